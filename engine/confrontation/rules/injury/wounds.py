"""Making a damage roll, and what its result does."""

from msgspec.structs import replace

from engine.api import OMITTED, Modifier, Rolled, Words, event, signed
from engine.confrontation.messages import names
from engine.confrontation.messages.abilities import Did
from engine.confrontation.messages.rolls import Reason
from engine.confrontation.model import events
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Permission, Value, Verb
from engine.confrontation.model.options import ADD_LEVELS
from engine.confrontation.model.state import Battle
from engine.confrontation.model.trials import Blow, DamageResult
from engine.confrontation.model.usage import Condition
from engine.confrontation.rules import choices, plain_die, traits
from engine.confrontation.rules.injury.damage import STRENGTH_DIE, Damage
from engine.confrontation.rules.injury.wound_table import COLUMNS, LEVELS, cell
from engine.confrontation.rules.play import Play

CRITICAL, DEAD = LEVELS["critical"], LEVELS["killed"]
_DYING = Condition("dying")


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


def is_dying(figure: Figure) -> bool:
    """It has been killed, and fights on until Maintenance. No wound does anything more to it."""
    return any(condition.id == _DYING.id for condition in figure.conditions)


def lives_left(battle: Battle, figure: Figure) -> int:
    """How many more deaths would only leave it Critical."""
    if figure.profile.structure:
        return 0
    return max(0, traits.of(battle, figure).value(Value.LIVES, 0) - figure.record.deaths)


def outcome(battle: Battle, target: Figure, result: DamageResult) -> Words:
    """What a result leaves the target with, given the wounds that it already has."""
    if is_dying(target):
        return names.DAMAGE_RESULTS["none"]
    if is_fatal(battle, target, result):
        return names.DAMAGE_RESULTS["critical" if lives_left(battle, target) else "killed"]
    if not LEVELS[result]:
        return names.DAMAGE_RESULTS[result if may_be_stunned(battle, target) else "none"]
    if target.profile.structure:
        return signed(-LEVELS[result])
    return names.WOUNDS[worsened(battle, target, result)]


def roll(play: Play, target_id: str, damage: Damage, by: Figure | None = None, cause: Words = "") -> DamageResult:
    """`by` is the figure that does the damage. Any but a blow or a shot has a `cause`."""
    target, striker_id = play[target_id], by.id if by else ""
    if damage.saved_by and plain_die.works(play, target, damage.saved_by, damage.survives_from, "survival"):
        return "none"
    audience = play.insiders(target_id, striker_id)
    roller, secret = by.army if by else play.state.other(target.army).id, audience is not None
    if by and damage.boosted_by:
        damage = _with_strength_die(play, damage, by, secret)
    rolled = _throw(play, damage, roller, striker_id, target_id, secret)
    damage = replace(damage, spec=rolled.spec)
    choices.spend_on_roll(play, striker_id, rolled)

    pair = damage.pair(rolled.faces)
    result, total = damage.result(pair), damage.total(pair)
    points = LEVELS[result] if target.profile.structure else OMITTED
    public = events.DamageRolled(target.name, result, None, cause, double=False, where="", points=points)
    in_full = replace(
        public,
        total=total,
        double=damage.is_exceptional(pair),
        where=COLUMNS[cell(pair, total)[1]],
        shaped_by=damage.spec.shaped_by or OMITTED,
        discarded=rolled.discarded or OMITTED,
    )
    terms = (Modifier(Reason.higher_die, max(pair)), *damage.spec.modifiers)
    play.log(event(in_full, rolled.faces, terms).kept_for(audience, event(public)))
    leaves, rows = outcome(play.state, target, result), damage.shift_for(pair).rows
    play.show(Blow(target_id, pair, total, result, leaves, striker_id, rows or OMITTED))
    _inflict(play, play[target_id], result, striker_id)
    return result


def may_heal(battle: Battle, figure: Figure) -> bool:
    return bool(figure.wound) and traits.may(battle, figure, Permission.BE_HEALED)


def heal(play: Play, figure_id: str, levels: int) -> None:
    figure = play[figure_id]
    if levels > 0 and may_heal(play.state, figure):
        wound = max(0, figure.wound - levels)
        play.update(figure_id, wound=wound)
        play.log(events.Healed(figure.name, names.WOUNDS[wound]))


def worsen(play: Play, figure_id: str, levels: int) -> None:
    """With no damage roll. A war machine loses that many Structure points."""
    figure = play[figure_id]
    if is_dying(figure):
        return
    if figure.structure <= levels if figure.profile.structure else figure.wound + levels >= DEAD:
        kill(play, figure_id)
    elif figure.profile.structure:
        _lose_structure(play, figure, levels)
    else:
        play.update(figure_id, wound=figure.wound + levels)
        play.log(events.WoundWorsened(figure.name, names.WOUNDS[figure.wound + levels]))


def kill(play: Play, figure_id: str, killer_id: str = "") -> None:
    figure = play[figure_id]
    held = traits.of(play.state, figure)
    if lives_left(play.state, figure):
        play.update(figure_id, wound=CRITICAL, record=replace(figure.record, deaths=figure.record.deaths + 1))
        play.log(events.AbilityUsed(figure.name, held.modifiers(Value.LIVES)[-1].reason, Did.survives_death))
        return
    play.update_record(figure_id, killed_by=killer_id)
    if not figure.profile.structure and (fighting_on := held.doing(Verb.FIGHT_ON)):
        play.update(figure_id, wound=CRITICAL)
        play.give_condition(figure_id, _DYING)
        play.log(events.AbilityUsed(figure.name, fighting_on.held.name, Did.fights_on))
    else:
        remove(play, figure_id)


def remove(play: Play, figure_id: str) -> None:
    """Takes it off the table as killed."""
    figure = play[figure_id]
    fate = "fallen" if traits.of(play.state, figure).doing(Verb.RISE) else "killed"
    lasting = tuple(condition for condition in figure.conditions if condition.until == "battle")
    play.update(figure_id, fate=fate, structure=0, routed=False, stunned=False, reeling=False, poison=0)
    play.update(figure_id, conditions=lasting)
    play.log(events.Killed(figure.name, destroyed=bool(figure.profile.structure)))


def _with_strength_die(play: Play, damage: Damage, by: Figure, secret: bool) -> Damage:
    books = traits.books(play.state)
    name = books.abilities.names.get(damage.boosted_by) or books.conditions.names[damage.boosted_by]
    rolled = play.roll(STRENGTH_DIE, by.army, secret=secret, piece=by.id)
    if rolled.total is None:
        play.spend(by.id, damage.boosted_by, for_good=True)
        play.log_ability(by, name, Did.misfires, rolled.faces)
    return damage.with_strength(Modifier(name, rolled.total or 0))


def _throw(play: Play, damage: Damage, roller: str, striker_id: str, target_id: str, secret: bool) -> Rolled:
    """A second chance is taken when the first roll gives no wound."""
    first = play.roll(damage.spec, roller, secret=secret, piece=striker_id, against=(target_id,))
    damage = replace(damage, spec=first.spec)
    if damage.spec.second_chances > 0 and not LEVELS[damage.result(damage.pair(first.faces))]:
        second = play.roll(damage.spec, roller, secret=secret, piece=striker_id, against=(target_id,))
        return replace(second, discarded=first.faces)
    return first


def _inflict(play: Play, target: Figure, result: DamageResult, striker_id: str) -> None:
    if is_dying(target):
        return
    if is_fatal(play.state, target, result):
        kill(play, target.id, striker_id)
    elif target.profile.structure:
        if LEVELS[result]:
            _lose_structure(play, target, LEVELS[result])
    elif result == "stun":
        if may_be_stunned(play.state, target):
            play.update(target.id, stunned=True)
    elif (level := worsened(play.state, target, result)) != target.wound:
        play.update(target.id, wound=level)
        if level != LEVELS[result]:
            play.log(events.WoundWorsened(target.name, names.WOUNDS[level]))


def _lose_structure(play: Play, target: Figure, lost: int) -> None:
    play.update(target.id, structure=target.structure - lost)
    play.confide(target, event(events.StructureLost(target.name, lost, target.structure - lost)))
