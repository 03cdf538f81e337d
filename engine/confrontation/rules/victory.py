"""Scores, and the end of the battle."""

from functools import lru_cache

from engine.api import Msg
from engine.confrontation.messages.status import Verdict
from engine.confrontation.model import events
from engine.confrontation.model.content import Objective
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import SLACK
from engine.confrontation.model.hooks import Permission
from engine.confrontation.model.state import Battle, Ending
from engine.confrontation.rules import traits
from engine.confrontation.rules.play import Play


# The board and both scores show these.
@lru_cache(maxsize=16)
def holders(battle: Battle) -> tuple[str, ...]:
    """The army that holds each objective, or nothing."""
    return tuple(holder(battle, objective) for objective in battle.objectives)


def is_gone(battle: Battle, army_id: str) -> bool:
    """It has no figure on the table or still to arrive."""
    figures = (figure for figure in battle.figures if figure.army == army_id and not figure.profile.scenery)
    army = battle.army(army_id)
    return all(figure.fate in ("killed", "fled") for figure in figures) and not (army.to_bring or army.veiled)


def holder(battle: Battle, objective: Objective) -> str:
    """The army with more figures at it that may hold it, or the only army left."""

    def strength(army_id: str) -> int:
        if is_gone(battle, army_id):
            return -1
        there = (figure for figure in battle.fighters(army_id) if is_at(figure, objective))
        return sum(traits.may(battle, figure, Permission.HOLD_OBJECTIVES) for figure in there)

    (fewer, _loser), (more, winner) = sorted((strength(army.id), army.id) for army in battle.armies)
    return winner if more > fewer else ""


def is_at(figure: Figure, objective: Objective, slack: float = SLACK) -> bool:
    return figure.footprint.distance_to(objective.at) <= objective.radius + slack


def scores(battle: Battle) -> tuple[int, ...]:
    if battle.objectives:
        return tuple(holders(battle).count(army.id) for army in battle.armies)
    lost = [figure for figure in battle.figures if figure.lost]
    return tuple(sum(figure.profile.value for figure in lost if figure.army != army.id) for army in battle.armies)


def conclude(play: Play, winner: str | None = None) -> None:
    """By the scores, unless the winner is given."""
    first, second = tally = scores(play.state)
    by_score = "" if first == second else play.state.armies[second > first].id
    outcome = Ending(by_score if winner is None else winner, tally, winner is not None)
    play.enter(
        "over",
        outcome=outcome,
        turn=None,
        fray=None,
        frays=(),
        open=(),
        rite=None,
        plans=(),
        refusing=False,
        contested="",
        picks=(),
    )
    play.log(events.BattleEnded(result(play.state)))


def result(battle: Battle) -> Msg:
    ending = battle.outcome
    assert ending is not None
    low, high = sorted(ending.scores)
    if not ending.winner:
        draw = Verdict.draw_on_objectives if battle.objectives else Verdict.draw_on_points
        return Verdict.draw if ending.by_gm else draw(high, low)
    army = battle.army(ending.winner).name
    victory = Verdict.victory_on_objectives if battle.objectives else Verdict.victory_on_points
    return Verdict.victory(army) if ending.by_gm else victory(army, high, low)
