"""Infiltration: one move between deployment and the first round. Both sides make theirs at the same time."""

from msgspec.structs import replace

from engine.api import Late, Refusal
from engine.confrontation.messages.preparation import RefusedPreparing
from engine.confrontation.model import events
from engine.confrontation.model.commands import EndInfiltration, Infiltrate, Move
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import SLACK, cm
from engine.confrontation.model.state import Battle
from engine.confrontation.rules.abilities.triggers import INFILTRATING
from engine.confrontation.rules.activation import movement
from engine.confrontation.rules.concealment import hiding
from engine.confrontation.rules.pathfinding.paths import Path, Pathfinder
from engine.confrontation.rules.play import Play


def allowance(figure: Figure) -> int:
    return next((condition.rating for condition in figure.conditions if condition.id == INFILTRATING), 0)


def waiting(battle: Battle, army_id: str = "") -> list[Figure]:
    return [figure for figure in battle.standing(army_id) if allowance(figure)] if battle.stage == "muster" else []


def plan(battle: Battle, command: Infiltrate) -> Path:
    return movement.plan(battle, Move(figure=command.figure, to=command.to, via=command.via))


def check(battle: Battle, command: Infiltrate) -> None:
    figure = battle.figure(command.figure)
    if figure not in waiting(battle):
        raise Late(RefusedPreparing.not_infiltrating(figure.name))
    length = Pathfinder(battle, figure).cost(plan(battle, command))
    if battle.measured and length > allowance(figure) + SLACK:
        raise Refusal(RefusedPreparing.too_far(cm(length), allowance(figure)))


def infiltrate(play: Play, command: Infiltrate) -> None:
    battle, figure = play.state, play[command.figure]
    finder, path = Pathfinder(battle, figure), plan(play.known, command)
    if finder.cost(path) > allowance(figure) + SLACK:
        path = finder.follow(path, allowance(figure))
    _settle(play, figure)
    open_part = movement.until_stopped(play, finder, path, figure.facing)
    went = hiding.carry(play, play[figure.id], open_part, figure.facing)
    rest = int(allowance(figure) - finder.cost(went))
    if went == open_part != path and 0 < rest < allowance(figure):
        # Fog stopped it, so it keeps the whole centimetres that it has left.
        kept = next(condition for condition in figure.conditions if condition.id == INFILTRATING)
        play.give_condition(figure.id, replace(kept, rating=rest))
    play.log(events.Infiltrated(figure.name, cm(finder.cost(went))))


def check_end(battle: Battle, command: EndInfiltration) -> None:
    if not waiting(battle, command.army):
        raise Late(RefusedPreparing.nobody_infiltrating)


def end(play: Play, command: EndInfiltration) -> None:
    for figure in waiting(play.state, command.army):
        _settle(play, figure)


def _settle(play: Play, figure: Figure) -> None:
    play.update(figure.id, conditions=tuple(each for each in figure.conditions if each.id != INFILTRATING))
