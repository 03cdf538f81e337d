"""What a GM did to the game before anyone else could see the table. It is in no player's log or replay."""

from collections.abc import Iterable
from typing import Any

from engine.core.data import Change
from engine.core.game.contract import Game
from webapp.tables.access import BOT_NAME, GM_NAME
from webapp.tables.commands import TABLE_COMMANDS

_JOINING = ("join", "claim")
_GOING_BACK = ("undo", "restore")


def last_private_step(steps: Iterable[tuple[int, str, Any]], game: Game, *, watched: bool) -> int:
    """`steps` run up to the first look by a key or a display, if the table was `watched`, and else to the latest.

    Everything up to the GM's last concealment is private. For those who come by the invite, so are all the edits
    before the first move, or a shorter log would tell them that something had been hidden.
    """
    kinds = {kind.__struct_config__.tag: kind for kind in (*TABLE_COMMANDS, *game.rules.commands, *game.gm.changes)}
    concealed, set_up, played, may_reconceal = 0, 0, False, False
    for seq, author, command in steps:
        tag = command.get("type") if isinstance(command, dict) else None
        if tag in _JOINING or author not in (GM_NAME, BOT_NAME, ""):
            watched = tag not in _JOINING
            break
        kind = kinds.get(tag) if isinstance(tag, str) else None
        if kind is None:
            continue
        played = played or kind in game.rules.commands
        if issubclass(kind, Change):
            set_up = set_up if played else seq
            if kind.conceals or _leaves_the_game(command) or (may_reconceal and tag in _GOING_BACK):
                concealed, may_reconceal = seq, True
    return concealed if watched else max(concealed, set_up)


def _leaves_the_game(command: dict[str, Any]) -> bool:
    return command.get("prepare") is True or command.get("stage", "play") != "play"
