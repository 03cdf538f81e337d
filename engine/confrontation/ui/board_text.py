"""The table in words. Places are centimetres from its top left corner, and north is up."""

from collections.abc import Iterator

from engine.confrontation.model.geometry import Point, cm, heading
from engine.confrontation.model.state import Battle, Figure
from engine.confrontation.rules import contact, describe
from engine.confrontation.rules.view import View
from engine.confrontation.ui import board
from engine.core.game.ui import Sighting
from engine.core.words import listed, sentences

# Angles run clockwise from the east.
_COMPASS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")


def sightings(view: View) -> Iterator[Sighting]:
    battle, ground = view.battle, view.battle.ground
    for figure in board.on_show(view):
        yield Sighting(figure.id, battle.army(figure.army).name, _in_words(battle, figure))
    yield Sighting("", "The table", f"{cm(ground.width)} cm across and {cm(ground.depth)} cm down.")
    for objective in battle.objectives:
        yield Sighting("", "The table", sentences(f"{objective.name}, an objective: {_named(objective.at)}"))
    for piece in ground.terrain:
        xs, ys = zip(*piece.outline, strict=True)
        extent = f"{min(xs):.0f} to {max(xs):.0f} across, {min(ys):.0f} to {max(ys):.0f} down"
        yield Sighting("", "The table", sentences(f"{piece.name}: {extent}"))


def _named(place: Point) -> str:
    return f"{place[0]:.0f} across, {place[1]:.0f} down"


def _compass(angle: float) -> str:
    return _COMPASS[round(angle / 45) % len(_COMPASS)]


def _in_words(battle: Battle, figure: Figure) -> str:
    return sentences(
        f"{figure.name}: {_named(figure.at)}, facing {_compass(figure.facing)}",
        *(name for _, name, _ in describe.states(battle, figure)),
        "Being deployed" if figure.fate == "placing" else _enemies(battle, figure),
    )


def _enemies(battle: Battle, figure: Figure) -> str:
    if opponents := contact.opponents(battle, figure):
        return f"In contact with {listed(other.name for other in opponents)}"
    enemy = min(battle.enemies(figure), key=figure.gap, default=None)
    if enemy is None:
        return ""
    length = f"{cm(figure.gap(enemy))} cm " if battle.measured else ""
    return f"Nearest enemy: {enemy.name}, {length}to the {_compass(heading(figure.at, enemy.at))}"
