"""Standing against FEAR."""

from collections.abc import Iterable
from fractions import Fraction

from engine.confrontation.model.state import Battle, Figure
from engine.confrontation.rules import leadership, rolls
from engine.confrontation.rules.play import Play


def to_face(figure: Figure, foes: Iterable[Figure]) -> int:
    """The FEAR that it must test against, or 0. A figure in rout has nothing left to lose."""
    worst = max((foe.profile.fear for foe in foes), default=0)
    immune = worst <= max(figure.profile.fear, figure.braved)
    return 0 if immune or figure.routed or figure.profile.scenery else worst


def chance(battle: Battle, figure: Figure, fear: int) -> Fraction:
    return rolls.chance(rolls.bonus(leadership.terms(battle, figure, "courage")), fear) if fear else Fraction(1)


def stands(play: Play, figure_id: str, foes: Iterable[Figure]) -> bool:
    figure = play[figure_id]
    fear = to_face(figure, foes)
    if not fear:
        return True
    terms = leadership.terms(play.state, figure, "courage")
    trial = rolls.attempt(play, figure, "Courage", terms, fear, about=leadership.lenders(play.state, figure, "courage"))
    rolls.report("courage", "fear", play, trial)
    play.update(figure_id, **({"braved": fear} if trial.passed else {"routed": True}))
    return trial.passed
