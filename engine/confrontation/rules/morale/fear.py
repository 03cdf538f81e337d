"""Standing against FEAR."""

from collections.abc import Iterable
from fractions import Fraction

from engine.api import RollSpec, chance_to_pass
from engine.confrontation.messages.rolls import Purpose
from engine.confrontation.model import events
from engine.confrontation.model.hooks import Permission
from engine.confrontation.model.state import Battle, Figure
from engine.confrontation.rules import rolls, stats, traits
from engine.confrontation.rules.morale import leadership
from engine.confrontation.rules.play import Play


def to_face(battle: Battle, figure: Figure, foes: Iterable[Figure]) -> int:
    """The FEAR that it must test against, or 0."""
    worst = max((stats.fear(battle, foe) for foe in foes), default=0)
    if not worst or worst <= max(stats.fear(battle, figure), figure.braved) or figure.profile.scenery:
        return 0
    return worst if traits.may(battle, figure, Permission.BE_FRIGHTENED) else 0


def courage_test(battle: Battle, figure: Figure, fear: int) -> RollSpec:
    return rolls.against(leadership.describe_test(battle, figure, "courage", Purpose.courage), fear)


def chance(battle: Battle, figure: Figure, fear: int) -> Fraction:
    return chance_to_pass(courage_test(battle, figure, fear)) if fear else Fraction(1)


def stands(play: Play, figure_id: str, foes: Iterable[Figure]) -> bool:
    battle, figure = play.state, play[figure_id]
    fear = to_face(battle, figure, foes)
    if not fear:
        return True
    trial = rolls.attempt(
        play, figure, courage_test(battle, figure, fear), leadership.lenders(battle, figure, "courage")
    )
    rolls.report(play, trial, events.CourageRolled)
    if trial.passed:
        play.update(figure_id, braved=fear)
    else:
        play.update(figure_id, routed=True)
    return trial.passed
