"""Making a damage roll, and what its result does."""

from msgspec.structs import replace

from engine.api import OMITTED, Modifier, Words, event, signed
from engine.confrontation.messages import names
from engine.confrontation.messages.rolls import Reason
from engine.confrontation.model import events
from engine.confrontation.model.hooks import Permission, Verb
from engine.confrontation.model.options import ADD_LEVELS
from engine.confrontation.model.state import Battle, Blow, DamageResult, Figure
from engine.confrontation.rules import traits
from engine.confrontation.rules.injury.damage import Damage
from engine.confrontation.rules.injury.wound_table import COLUMNS, LEVELS, cell
from engine.confrontation.rules.play import Play

DEAD = LEVELS["killed"]


def worsened(battle: Battle, target: Figure, result: DamageResult) -> int:
    """Its wound level afterwards, up to `DEAD`."""
    level = LEVELS[result]
    if battle.options.stacking == ADD_LEVELS or not level:
        return min(DEAD, target.wound + level)
    return level if level > target.wound else target.wound + 1


def is_fatal(battle: Battle, target: Figure, result: DamageResult) -> bool:
    if target.profile.structure:
        return LEVELS[result] >= target.structure
    return worsened(battle, target, result) >= DEAD


def may_be_stunned(battle: Battle, figure: Figure) -> bool:
    return not figure.profile.structure and traits.may(battle, figure, Permission.BE_STUNNED)


def outcome(battle: Battle, target: Figure, result: DamageResult) -> Words:
    """What a result leaves the target with, given the wounds that it already has."""
    if is_fatal(battle, target, result):
        return names.DAMAGE_RESULTS["killed"]
    if not LEVELS[result]:
        return names.DAMAGE_RESULTS[result if may_be_stunned(battle, target) else "none"]
    if target.profile.structure:
        return signed(-LEVELS[result])
    return names.WOUNDS[worsened(battle, target, result)]


def roll(play: Play, target_id: str, damage: Damage, by: Figure | None = None, cause: Words = "") -> DamageResult:
    """`by` is the figure whose weapon strikes. Damage that comes from no figure has a `cause`."""
    target, striker_id = play[target_id], by.id if by else ""
    audience = play.insiders(target_id, striker_id)
    roller = by.army if by else play.state.other(target.army).id
    faces = play.roll(damage.spec, roller, secret=audience is not None).faces
    pair = damage.pair(faces)
    result, total = damage.result(pair), damage.total(pair)

    points = LEVELS[result] if target.profile.structure else OMITTED
    public = events.DamageRolled(target.name, result, None, cause, double=False, where="", points=points)
    in_full = replace(public, total=total, double=pair[0] == pair[1], where=COLUMNS[cell(pair, total)[1]])
    terms = (Modifier(Reason.higher_die, max(pair)), *damage.spec.modifiers)
    play.log(event(in_full, faces, terms).kept_for(audience, event(public)))
    leaves, rows = outcome(play.state, target, result), damage.shift_for(pair).rows
    play.show(Blow(target_id, pair, total, result, leaves, striker_id, rows or OMITTED))

    _inflict(play, target, result)
    return result


def heal(play: Play, figure_id: str, levels: int) -> None:
    figure = play[figure_id]
    if figure.wound and levels > 0:
        wound = max(0, figure.wound - levels)
        play.update(figure_id, wound=wound)
        play.log(events.Healed(figure.name, names.WOUNDS[wound]))


def kill(play: Play, figure_id: str) -> None:
    figure = play[figure_id]
    fate = "fallen" if traits.of(play.state, figure).doing(Verb.RISE) else "killed"
    play.update(figure_id, fate=fate, structure=0, routed=False, stunned=False, reeling=False, poison=0)
    play.log(events.Killed(figure.name, destroyed=bool(figure.profile.structure)))


def _inflict(play: Play, target: Figure, result: DamageResult) -> None:
    if is_fatal(play.state, target, result):
        kill(play, target.id)
    elif target.profile.structure:
        if lost := LEVELS[result]:
            play.update(target.id, structure=target.structure - lost)
            play.confide(target, event(events.StructureLost(target.name, lost, target.structure - lost)))
    elif result == "stun":
        if may_be_stunned(play.state, target):
            play.update(target.id, stunned=True)
    elif (level := worsened(play.state, target, result)) != target.wound:
        play.update(target.id, wound=level)
        if level != LEVELS[result]:
            play.log(events.WoundWorsened(target.name, names.WOUNDS[level]))
