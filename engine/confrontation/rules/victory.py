"""Scores, and the end of the battle."""

from math import dist

from engine.confrontation.model.content import Objective
from engine.confrontation.model.geometry import SLACK
from engine.confrontation.model.state import Battle, Outcome
from engine.confrontation.rules.play import Play
from engine.core.game.events import note


def is_gone(battle: Battle, army_id: str) -> bool:
    """It has no figure on the table or still to arrive."""
    figures = (figure for figure in battle.figures if figure.army == army_id and not figure.profile.scenery)
    return all(figure.fate in ("killed", "fled") for figure in figures)


def holder(battle: Battle, objective: Objective) -> str:
    """The army with more figures at it that are not in rout, or the only army left."""

    def strength(army_id: str) -> int:
        steady = (figure for figure in battle.fighters(army_id) if not figure.routed)
        there = sum(dist(f.at, objective.at) - f.radius <= objective.radius + SLACK for f in steady)
        return -1 if is_gone(battle, army_id) else there

    fewer, more = sorted((strength(army.id), army.id) for army in battle.armies)
    return more[1] if more[0] > fewer[0] else ""


def scores(battle: Battle) -> tuple[int, ...]:
    if battle.objectives:
        holders = [holder(battle, objective) for objective in battle.objectives]
        return tuple(holders.count(army.id) for army in battle.armies)
    lost = [figure for figure in battle.figures if figure.fate in ("fallen", "killed", "fled")]
    return tuple(sum(figure.profile.cost for figure in lost if figure.army != army.id) for army in battle.armies)


def conclude(play: Play, winner: str | None = None) -> None:
    """By the scores, unless the winner is given."""
    first, second = tally = scores(play.state)
    by_score = "" if first == second else play.state.armies[second > first].id
    outcome = Outcome(by_score if winner is None else winner, tally, winner is not None)
    play.enter("over", outcome=outcome, turn=None, fray=None, frays=(), open=(), rite=None, refusing=False)
    play.log(note("outcome", "victory", result=result(play.state)))


def result(battle: Battle) -> str:
    assert battle.outcome is not None
    winner, (low, high) = battle.outcome.winner, sorted(battle.outcome.scores)
    verdict = f"Victory to {battle.army(winner).name}" if winner else "A draw"
    unit = "objectives" if battle.objectives else "points"
    return f"{verdict}." if battle.outcome.by_gm else f"{verdict}, {high} to {low} in {unit}."
