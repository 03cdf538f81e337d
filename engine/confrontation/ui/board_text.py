"""The table in words. Places are centimetres from its top left corner, and north is up."""

from collections.abc import Iterator

from engine.api import Msg, Sighting, Words, _, sentences
from engine.confrontation.model.content import Terrain, Wall
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import Point, between, cm, heading
from engine.confrontation.model.state import Battle
from engine.confrontation.rules.space import contact
from engine.confrontation.rules.view import View, on_show
from engine.confrontation.ui import states

# Angles run clockwise from the east.
_COMPASS = (
    _("east"), _("south-east"), _("south"), _("south-west"), _("west"), _("north-west"), _("north"), _("north-east"),
)  # fmt: skip
_MINES = {"trap": _("The trap"), "decoy": _("The decoy"), "": _("A trap or a decoy")}
_THE_TABLE = _("The table")


def sightings(view: View) -> Iterator[Sighting]:
    battle, ground = view.battle, view.battle.ground
    for figure in on_show(view):
        yield Sighting(figure.id, battle.army(figure.army).name, _figure(battle, figure))
    size = _("{width} cm across and {depth} cm down.", width=cm(ground.width), depth=cm(ground.depth))
    yield Sighting("", _THE_TABLE, size)
    for objective in battle.objectives:
        where = _("{name}, an objective: {place}", name=objective.name, place=_place(objective.at))
        yield Sighting("", _THE_TABLE, sentences(where))
    for mine in battle.mines:
        where = _(
            "{counter} of {army}: {place}",
            counter=_MINES[mine.kind],
            army=battle.army(mine.army).name,
            place=_place(mine.at),
        )
        yield Sighting("", _THE_TABLE, sentences(where))
    for piece in ground.terrain:
        yield Sighting("", _THE_TABLE, sentences(_terrain(piece)))
    # Under fog, the doors are the way on.
    for index, wall in enumerate(ground.walls if view.share else ()):
        if wall.door:
            yield Sighting("", _THE_TABLE, sentences(_door(wall, index in battle.open_doors)))


def _door(door: Wall, is_open: bool) -> Msg:
    place = _place(between(door.a, door.b, 0.5))
    if is_open:
        return _("An open door: {place}", place=place)
    if door.secret:
        return _("A secret door: {place}", place=place)
    return _("A locked door: {place}", place=place) if door.locked else _("A closed door: {place}", place=place)


def _terrain(piece: Terrain) -> Msg:
    xs, ys = zip(*piece.outline, strict=True)
    return _(
        "{name}: {left} to {right} across, {top} to {bottom} down",
        name=piece.name,
        left=round(min(xs)),
        right=round(max(xs)),
        top=round(min(ys)),
        bottom=round(max(ys)),
    )


def _place(place: Point) -> Msg:
    return _("{x} across, {y} down", x=round(place[0]), y=round(place[1]))


def _compass(angle: float) -> Msg:
    return _COMPASS[round(angle / 45) % len(_COMPASS)]


def _figure(battle: Battle, figure: Figure) -> Words:
    return sentences(
        _("{name}: {place}, facing {way}", name=figure.name, place=_place(figure.at), way=_compass(figure.facing)),
        *(state.name for state in states.states(battle, figure)),
        _("Being deployed") if figure.fate == "placing" else _enemies(battle, figure),
    )


def _enemies(battle: Battle, figure: Figure) -> Words:
    if opponents := contact.opponents(battle, figure):
        return _("In contact with {names}", names=tuple(other.name for other in opponents))
    enemy = min(battle.enemies(figure), key=figure.gap, default=None)
    if enemy is None:
        return ""
    way = _compass(heading(figure.at, enemy.at))
    if battle.measured:
        return _("Nearest enemy: {name}, {cm} cm to the {way}", name=enemy.name, cm=cm(figure.gap(enemy)), way=way)
    return _("Nearest enemy: {name}, to the {way}", name=enemy.name, way=way)
