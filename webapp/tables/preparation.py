"""What a GM did to the game before anyone else could see the table. It is in no player's log or replay."""

from collections.abc import Iterable
from typing import Any

from engine.core.contract import Game
from engine.core.data import Change
from engine.core.messages import Words
from webapp.common.names import Names
from webapp.tables.commands import commands_of
from webapp.tables.commands.scenes import ShowScene

_JOINING = ("join", "claim")
_GOING_BACK = ("undo", "restore")


def last_private_step(steps: Iterable[tuple[int, Words, Any]], game: Game, *, watched: bool) -> int:
    """`steps` run up to the first look by a key or a display, if the table was `watched`, and else to the latest.

    Everything up to the GM's last concealment is private. For those who come by the invite, so are all the edits
    before the first move, or a shorter log would tell them that something had been hidden.
    """
    kinds = {kind.__struct_config__.tag: kind for kind in commands_of(game)}
    # The first release had this command for it.
    kinds["stage"] = ShowScene
    last_concealment = last_edit_before_play = 0
    played = False
    for seq, author, command in steps:
        tag = command.get("type") if isinstance(command, dict) else None
        if tag in _JOINING or author not in (Names.gm, Names.gm_for_player, Names.computer, ""):
            watched = tag not in _JOINING
            break
        kind = kinds.get(tag) if isinstance(tag, str) else None
        if kind is None:
            continue
        is_a_move = kind in game.rules.commands
        if is_a_move and game.rules.freeform:
            # Such a game is set up with the same commands as it is played with.
            last_edit_before_play = seq
        elif is_a_move:
            played = True
        if issubclass(kind, Change):
            if not played:
                last_edit_before_play = seq
            may_conceal_again = last_concealment and tag in _GOING_BACK
            if kind.conceals or _leaves_the_game(command) or may_conceal_again:
                last_concealment = seq
    return last_concealment if watched else max(last_concealment, last_edit_before_play)


def _leaves_the_game(command: dict[str, Any]) -> bool:
    is_a_scene = command["type"] == ShowScene.__struct_config__.tag
    return is_a_scene or command.get("prepare") is True or command.get("stage", "play") != "play"
