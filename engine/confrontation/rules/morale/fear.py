"""Standing against FEAR."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from engine.api import OMITTED, RollSpec, chance_to_pass, total_of
from engine.confrontation.messages.rolls import Purpose
from engine.confrontation.model import events
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Permission, Value
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import rolls, stats, traits
from engine.confrontation.rules.morale import leadership
from engine.confrontation.rules.play import Play


def to_face(battle: Battle, figure: Figure, foes: Iterable[Figure]) -> int:
    """The FEAR that it must test against, or 0."""
    return max((_fear_of(battle, figure, foe) for foe in foes), default=0)


def courage_test(battle: Battle, figure: Figure, fear: int, foes: Sequence[Figure] = ()) -> RollSpec:
    spec = leadership.describe_test(battle, figure, "courage", Purpose.courage)
    lost = (traits.against(battle, foe, figure).modifiers(Value.COURAGE_DICE_AGAINST) for foe in foes)
    return rolls.against(rolls.with_dice_lost(spec, min(lost, key=total_of, default=())), fear)


def discipline_test(battle: Battle, figure: Figure, fear: int) -> RollSpec | None:
    """For a figure that has this second way to stand."""
    if not traits.of(battle, figure).grants(Permission.STAND_BY_DISCIPLINE):
        return None
    return rolls.against(leadership.describe_test(battle, figure, "discipline", Purpose.discipline), fear)


def chance(battle: Battle, figure: Figure, foes: Sequence[Figure]) -> Fraction:
    """That it is not routed by them."""
    fear = to_face(battle, figure, foes)
    if not fear:
        return Fraction(1)
    brave, second = chance_to_pass(courage_test(battle, figure, fear, foes)), discipline_test(battle, figure, fear)
    return brave + (1 - brave) * chance_to_pass(second) if second else brave


def stands(play: Play, figure_id: str, foes: Sequence[Figure]) -> bool:
    battle, figure = play.state, play[figure_id]
    fear = to_face(battle, figure, foes)
    if not fear:
        return True
    # The log names the abilities of its foes that change the dice, which may be hidden.
    telling = (foe for foe in foes if traits.of(battle, foe).ability_changes(Value.COURAGE_DICE_AGAINST))
    about = (*leadership.lenders(battle, figure, "courage"), *telling)
    trial = rolls.attempt(play, figure, courage_test(battle, figure, fear, foes), about, tuple(foe.id for foe in foes))
    second = None if trial.passed else discipline_test(play.state, play[figure_id], fear)
    rolls.report(play, trial, events.CourageRolled, has_second_test=bool(second) or OMITTED)
    if trial.passed:
        play.update(figure_id, braved=fear)
    elif second:
        trial = rolls.attempt(play, figure, second, leadership.lenders(battle, figure, "discipline"))
        rolls.report(play, trial, events.DisciplineRolled)
    play.update(figure_id, routed=not trial.passed)
    return trial.passed


def _fear_of(battle: Battle, figure: Figure, foe: Figure) -> int:
    dread = stats.fear(battle, foe, figure)
    if dread <= figure.braved or figure.profile.scenery or figure.routed:
        return 0
    theirs = traits.against(battle, foe, figure)
    if not theirs.grants(Permission.FRIGHTEN_THE_IMMUNE) and _is_immune(battle, figure, foe, dread):
        return 0
    is_outdone = dread <= stats.own_fear(battle, figure, foe)
    return 0 if is_outdone and not theirs.grants(Permission.FRIGHTEN_THE_FEARSOME) else dread


def _is_immune(battle: Battle, figure: Figure, foe: Figure, dread: int) -> bool:
    held = traits.against(battle, figure, foe)
    is_fearless = held.forbids(Permission.BE_FRIGHTENED) or traits.ignores(battle, figure, "fear")
    return bool(is_fearless) or dread <= held.value(Value.UNAFRAID_UP_TO, 0)
