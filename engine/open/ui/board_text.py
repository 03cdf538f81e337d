"""The map in words. Places are counted in cells from its top left corner."""

from collections.abc import Iterator
from math import floor

from engine.api import Msg, Place, Sighting, Words, _, sentences
from engine.open.messages.terms import Terms
from engine.open.model.ground import Grid
from engine.open.model.marks import Mark
from engine.open.model.state import Board
from engine.open.model.tokens import GM_SEAT, Marker, Number, Token
from engine.open.rules import grid as grids
from engine.open.ui import board_marks

# Facings run clockwise from the top of the map.
_COMPASS = (
    _("north"), _("north-east"), _("east"), _("south-east"), _("south"), _("south-west"), _("west"), _("north-west"),
)  # fmt: skip
_THE_MAP = _("The map")


def sightings(board: Board) -> Iterator[Sighting]:
    grid, ground = board.grid, board.ground
    owners: dict[str, Words] = {seat.id: seat.name for seat in board.seats}
    owners |= {**dict(board.players), GM_SEAT: Terms.gm}
    for token in board.tokens:
        yield Sighting(token.id, owners[token.owner], sentences(*_token(board, token)))
    across, down = (round(length / grid.size) for length in (ground.width, ground.height))
    cell = grids.in_words(grid, 1)
    size = _("{across} cells across and {down} down. A cell is {length}.", across=across, down=down, length=cell)
    yield Sighting("", _THE_MAP, size)
    for mark in board.marks:
        yield Sighting("", _THE_MAP, sentences(*_mark(grid, mark)))
    for index, wall in enumerate(ground.walls):
        if wall.kind == "door":
            middle = _place(grid, ((wall.a[0] + wall.b[0]) / 2, (wall.a[1] + wall.b[1]) / 2))
            is_open = index in board.open_doors
            door = _("An open door: {place}", place=middle) if is_open else _("A closed door: {place}", place=middle)
            yield Sighting("", _THE_MAP, sentences(door))


def _place(grid: Grid, place: Place) -> Msg:
    across, down = (floor(length / grid.size) + 1 for length in place)
    return _("{across} across, {down} down", across=across, down=down)


def _token(board: Board, token: Token) -> Iterator[Words]:
    if grids.is_on(board.ground, token.at):
        yield _("{name}: {place}", name=token.name, place=_place(board.grid, token.at))
    else:
        yield _("{name}: beside the map", name=token.name)
    if token.id == board.order.current:
        yield _("It has the turn")
    if token.size != 1:
        yield _("Size {size}", size=f"{token.size:g}")
    if token.facing is not None:
        yield _("Facing {way}", way=_COMPASS[round(token.facing / 45) % len(_COMPASS)])
    yield from (_number(number) for number in token.numbers if number.look != "sheet")
    yield from map(_marker, token.markers)
    if token.aura.radius:
        yield _("An aura of {length}", length=grids.in_words(board.grid, token.aura.radius / board.grid.scale))
    if token.hidden:
        yield _("Hidden")
    if token.locked:
        yield _("Locked")


def _number(number: Number) -> Msg:
    if number.maximum:
        return _("{name} {value} of {maximum}", name=number.name, value=number.value, maximum=number.maximum)
    return _("{name} {value}", name=number.name, value=number.value)


def _marker(marker: Marker) -> Words:
    return _("{name}, turns left: {turns}", name=marker.name, turns=marker.turns) if marker.turns else marker.name


def _mark(grid: Grid, mark: Mark) -> Iterator[Words]:
    at, to, size = _place(grid, mark.at), _place(grid, mark.to), board_marks.size_of(mark, grid)
    yield {
        "circle": _("A circle with a radius of {size}: {place}", size=size, place=at),
        "cone": _("A cone of {size}, from {start} to {end}", size=size, start=at, end=to),
        "line": _("A line of {size}, from {start} to {end}", size=size, start=at, end=to),
        "text": _("A text: {place}", place=at),
    }[mark.shape]
    if mark.text:
        yield mark.text
    if mark.hidden:
        yield _("Hidden")
