"""What all rolls share: bonus dice, successes, and rerolls bought with traits."""

from collections.abc import Iterable
from fractions import Fraction

from engine.anima.model.content import Kind, Power, RollKind
from engine.anima.model.state import Action, Conflict, Fighter, Play
from engine.anima.rules import conditions
from engine.core import words
from engine.core.dice.modifiers import Modifier
from engine.core.dice.odds import binomial
from engine.core.errors import require
from engine.core.game.events import Event
from engine.core.game.offers import Choice
from engine.core.rules.decisions import Decision

SIDES = 6
LOWEST_SUCCESS = 3
SUCCESS_CHANCE = Fraction(SIDES - LOWEST_SUCCESS + 1, SIDES)
MAX_STRIKE_DICE = 6
KEEP = "keep"


def successes(faces: Iterable[int]) -> int:
    return sum(face >= LOWEST_SUCCESS for face in faces)


def failures(faces: tuple[int, ...]) -> int:
    return len(faces) - successes(faces)


def size(pool: Iterable[Modifier]) -> int:
    return max(0, sum(modifier.amount for modifier in pool))


def success_spread(dice: int, kept: int = 0) -> dict[int, Fraction]:
    return {kept + n: chance for n, chance in binomial(dice, SUCCESS_CHANCE).items()}


def check_strike_dice(fighter: Fighter, dice: int) -> None:
    require(fighter.strike, f"{fighter.name} has no strike dice. Maneuver to earn some.")
    require(1 <= dice <= MAX_STRIKE_DICE, f"A roll takes 1 to {MAX_STRIKE_DICE} strike dice, not {dice}.")
    require(dice <= fighter.strike, f"{fighter.name} has only {words.dice(fighter.strike, 'strike')}.")


def power_dice(power: Power, against: Kind | None) -> int:
    return sum(e.amount for e in power.effects if e.do == "dice" and e.against in (None, against))


def bonus_dice(
    conflict: Conflict,
    roller: Fighter,
    kind: RollKind,
    powers: Iterable[Power] = (),
    against: Kind | None = None,
) -> list[Modifier]:
    bonuses = [Modifier(power.name, power_dice(power, against)) for power in powers]
    if weapon := roller.weapon:
        dice = sum(e.dice for e in weapon.effects if e.roll == kind and e.against in (None, against))
        bonuses += [Modifier(weapon.name, dice)] if dice else []
    return bonuses + conditions.roll_modifiers(conflict, roller, kind)


def roll(play: Play, **facts: object) -> None:
    """Throws the pool of the action under way."""
    action = play.action
    faces = play.dice.roll(size(action.pool), SIDES, roller=action.who, purpose=action.kind, secret=_is_secret(play))
    play.update_action(stage="reroll", faces=faces, thrown=tuple(range(len(faces))))
    _log(play, "rolled", action.kind, faces, action.pool, facts)


def reroll_question(conflict: Conflict, action: Action) -> list[Decision]:
    roller = conflict.fighter(action.who)
    owners = [roller, *([conflict.fighter(roller.summoner)] if roller.summoner else [])]
    traits = [
        Choice(
            f"{owner.id}.{trait}",
            f"Reroll: {owner.sheet.traits[trait]}",
            f"Unmarks this trait of {owner.name}",
        )
        for owner in owners
        for trait in owner.marked_traits
    ]
    failed = failures(action.faces)
    if not (failed and traits):
        return []
    made = words.counted(successes(action.faces), "success", "successes")
    question = f"{roller.name} has {made}. Spend a trait to reroll {words.dice(failed, 'failed')}?"
    return [Decision("reroll", roller.seat, roller.id, question, (Choice(KEEP, "Keep the roll"), *traits), KEEP)]


def reroll(play: Play, choice: str) -> None:
    owner_id, _, index = choice.rpartition(".")
    owner, action = play[owner_id], play.action
    play.update(owner_id, marked_traits=tuple(t for t in owner.marked_traits if t != int(index)))
    failed = tuple(place for place, face in enumerate(action.faces) if face < LOWEST_SUCCESS)
    fresh = play.dice.roll(len(failed), SIDES, roller=action.who, purpose="reroll", secret=_is_secret(play))
    replaced = dict(zip(failed, fresh, strict=True))
    faces = tuple(replaced.get(place, face) for place, face in enumerate(action.faces))
    play.update_action(faces=faces, thrown=failed, rerolls=action.rerolls + 1)
    _log(play, "rerolled", "traits", fresh, (), {"trait": owner.sheet.traits[int(index)]})


def _is_secret(play: Play) -> bool:
    """A maneuver's faces would spell out a hidden character's pools. Those of the other rolls would not."""
    return play.action.kind == "maneuver" and play[play.action.who].insiders is not None


def _log(
    play: Play,
    kind: str,
    rule: str,
    faces: tuple[int, ...],
    pool: tuple[Modifier, ...],
    facts: dict[str, object],
) -> None:
    action, roller = play.action, play[play.action.who]
    counted = {"who": roller.name, "roll": action.kind, "successes": successes(action.faces), **facts}
    plain = {name: fact for name, fact in counted.items() if name not in ("skill", "trait")}
    cover = Event(kind, rule, plain, faces)
    if _is_secret(play):
        cover = Event(kind, rule, {name: fact for name, fact in plain.items() if name != "successes"})
    play.log(Event(kind, rule, counted, faces, pool).kept_for(roller.insiders, cover))
