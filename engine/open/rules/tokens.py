"""Adding, editing, copying, hiding and removing tokens."""

from collections.abc import Iterable
from functools import partial
from typing import get_args

from msgspec import UNSET
from msgspec.structs import replace

from engine.api import GM_ONLY, Place, Refusal, event, require
from engine.open.messages.refusals import Refused
from engine.open.model import events
from engine.open.model.commands import tokens as commands
from engine.open.model.state import Board
from engine.open.model.tokens import GM_SEAT, MAX_GM_TOKENS, MAX_PLAYER_TOKENS, Aura, Colour, Token
from engine.open.rules import naming, numbers, placing, sight, turns, walls
from engine.open.rules.play import Play, edited, given, tidy

_COLOURS: tuple[Colour, ...] = get_args(Colour)
# A change to these could show a player more of the map.
_OF_SIGHT = ("size", "light", "dark_sight")
# Others see no change in these.
_PRIVATE = {"notes", "light", "dark_sight"}
_PARTS: dict[str, events.Part] = {
    "notes": "notes",
    "facing": "facing",
    "size": "size",
    "colour": "look",
    "emblem": "look",
    "picture": "look",
}


def colour_of(board: Board, seat: str) -> Colour:
    """Grey is the last, and is the GM's."""
    seats = [each.id for each in board.seats]
    return _COLOURS[seats.index(seat) % (len(_COLOURS) - 1)] if seat in seats else "grey"


def add(play: Play, command: commands.AddToken) -> None:
    board, owner = play.state, command.owner or play.seat
    if command.hidden or owner not in play.viewer.seats:
        play.require_gm()
    play.check_seat(owner)
    require(play.by_gm or not board.fog.on or command.size <= 1, Refused.sight_is_the_gms)
    colour = command.colour or colour_of(board, owner)
    token = Token(command.name, owner=owner, size=command.size, colour=colour, hidden=command.hidden)
    token = replace(token, emblem=command.emblem, picture=command.picture)
    _bring(play, [token], [command.at or _default_place(play, owner)])


def import_tokens(play: Play, change: commands.ImportTokens) -> None:
    for token in change.tokens:
        play.check_seat(token.owner)
        numbers.check_distinct(token)
    _bring(play, list(change.tokens), [change.at or placing.middle(play.state)] * len(change.tokens))


def copy(play: Play, command: commands.CopyTokens) -> None:
    originals = play.selected(command.tokens)
    (x, y), (to_x, to_y) = originals[0].at, command.to or originals[0].at
    places = [(token.at[0] + to_x - x, token.at[1] + to_y - y) for token in originals]
    _bring(play, [replace(token, locked=False) for token in originals], places)


def edit(play: Play, command: commands.EditTokens) -> None:
    tokens, fields = play.selected(command.tokens), given(command, "tokens")
    if "owner" in fields or "group" in fields:
        play.require_gm()
    if command.owner is not UNSET:
        play.check_seat(command.owner)
        handed = sum(token.owner != command.owner for token in tokens)
        if handed and handed > _room_of(play.state, command.owner):
            raise Refusal(Refused.no_room_for_tokens(play.name_of(command.owner), _limit_of(command.owner)))
    changes_sight = any(fields.get(name, getattr(t, name)) != getattr(t, name) for t in tokens for name in _OF_SIGHT)
    require(play.by_gm or not (play.state.fog.on and changes_sight), Refused.sight_is_the_gms)
    play.put(_edited(play.state, token, command) for token in tokens)
    ids = naming.meet(play, [token.id for token in tokens])
    now = [play.state.by_id[each] for each in ids]
    if "name" in fields:
        for old, new in zip(tokens, now, strict=True):
            if old.name != new.name:
                # A token that players have only now met had no old name for them.
                audience = sight.audience(play.state, new) if naming.is_met(old) else GM_ONLY
                play.log(event(events.TokenRenamed(old.name, new.name)).kept_for(audience))
    if command.owner is not UNSET:
        play.tell(ids, partial(events.TokensHanded, to=play.name_of(command.owner)))
    if fields.keys() == {"locked"}:
        play.tell(ids, partial(events.TokensLocked, locked=bool(command.locked)))
    elif fields.keys() - {"name", "owner", "group", *_PRIVATE}:
        play.tell(ids, partial(events.TokensEdited, part=_part_of(fields.keys() - _PRIVATE)))
    elif fields.keys() - {"name", "owner"}:
        numbers.tell_edited(play, now, "gm" if "group" in fields else "owner", _part_of(fields))


def set_aura(play: Play, command: commands.SetAura) -> None:
    """An aura that only the GM sees is none to a player, whose own then takes its place."""
    if command.shown == "gm":
        play.require_gm()
    for token in play.selected(command.tokens):
        old = token.aura if play.by_gm or token.aura.shown != "gm" else Aura()
        aura = edited(old, command, "tokens")
        play.put([replace(token, aura=aura)])
        numbers.tell_edited(play, [token], aura.shown, "aura")


def hide(play: Play, change: commands.HideTokens) -> None:
    tokens = [token for token in play.selected(change.tokens) if token.hidden != change.hidden]
    play.put(replace(token, hidden=change.hidden) for token in tokens)
    ids = naming.unmeet(play, [token.id for token in tokens])
    play.tell(naming.meet(play, ids), partial(events.TokensHidden, hidden=change.hidden))


def remove(play: Play, command: commands.RemoveTokens) -> None:
    tokens = play.selected(command.tokens)
    check_unlocked(tokens)
    ids = [token.id for token in tokens]
    play.tell(ids, events.TokensRemoved)
    turns.take_out(play, ids)
    gone = set(ids)
    play.set(tokens=tuple(token for token in play.state.tokens if token.id not in gone))


def check_unlocked(tokens: Iterable[Token]) -> None:
    for token in tokens:
        require(not token.locked, Refused.locked(token.name))


def _bring(play: Play, tokens: list[Token], places: list[Place]) -> None:
    """Each seat has a limit of its own, so that no refusal counts what the sender cannot see."""
    for owner in {token.owner for token in tokens}:
        count = sum(token.owner == owner for token in tokens)
        require(count <= _room_of(play.state, owner), Refused.too_many_tokens(_limit_of(owner)))
    play.tell(naming.added(play, placing.set_out(play, tokens, places)), events.TokensAdded)


def _part_of(fields: Iterable[str]) -> events.Part:
    parts: set[events.Part] = {_PARTS.get(name, "") for name in fields}
    return parts.pop() if len(parts) == 1 else ""


def _limit_of(seat: str) -> int:
    return MAX_GM_TOKENS if seat == GM_SEAT else MAX_PLAYER_TOKENS


def _room_of(board: Board, seat: str) -> int:
    return _limit_of(seat) - sum(token.owner == seat for token in board.tokens)


def _default_place(play: Play, owner: str) -> Place:
    """A player's token joins the others."""
    party = (token for token in play.state.tokens if token.owner != GM_SEAT and not token.hidden)
    return next((token.at for token in party if owner != GM_SEAT), placing.middle(play.state))


def _edited(board: Board, token: Token, command: commands.EditTokens) -> Token:
    new = edited(token, command, "tokens")
    if new.name != token.name:
        new = replace(new, name=tidy(new.name), numbered=False)
    if new.owner != token.owner and new.colour == colour_of(board, token.owner):
        new = replace(new, colour=colour_of(board, new.owner))
    if new.picture != token.picture:
        new = replace(new, crop=command.crop)
    if new.size != token.size:
        place = placing.at(board, new.at, new.size)
        if not board.fog.on or walls.of(board).are_clear(new.at, place):
            new = replace(new, at=place)
    return walls.stepped_off(board, replace(new, group=tidy(new.group)))
