"""What all rolls share: a pool of six-sided dice, of which each 3 or more is a success."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TypeVar

from msgspec.structs import replace

from engine.anima.messages.refusals import Refused
from engine.anima.messages.terms import ROLLS, Count
from engine.anima.model import commands, events
from engine.anima.model.content import Power, RollKind
from engine.anima.model.state import Action, Conflict, Fighter
from engine.anima.rules.play import Play
from engine.anima.rules.traits import HeldTraits
from engine.api import OMITTED, Audience, Command, Faces, Modifier, Rolled, RollSpec, event, regroup, require, totals
from engine.api import RollKind as AdjustableRoll

RollFacts = TypeVar("RollFacts", events.Rolled, events.Rerolled)

LOWEST_SUCCESS = 3
MAX_STRIKE_DICE = 6
MADE_BY: dict[type[Command], str] = {
    commands.Maneuver: "maneuver",
    commands.Strike: "strike",
    commands.Achieve: "achievement",
    commands.DescribeReroll: "reroll",
}
# A reroll keeps the modifiers of its roll.
KINDS = {
    kind: AdjustableRoll(name, of_seat=kind == "roll_off", dice_only=kind == "reroll", bonus_dice=kind != "roll_off")
    for kind, name in ROLLS.items()
}


def plain_spec(kind: RollKind, pool: Iterable[Modifier] = (), dice: int = 0) -> RollSpec:
    """A roll that no trait has changed."""
    return RollSpec(ROLLS[kind], dice, pool=tuple(pool), keep="successes", success_from=LOWEST_SUCCESS)


def spec_with_traits(
    kind: RollKind, pool: Iterable[Modifier], roller: HeldTraits, powers: Iterable[Power] = ()
) -> RollSpec:
    """A roll as the powers paid for and the roller's traits change it."""
    spec = plain_spec(kind, pool)
    for power in powers:
        shaped = roller.of_power(power).shape(kind, spec)
        # A power that adds no dice is still listed, so that the log shows that it was used.
        spec = shaped if shaped.pool != spec.pool else replace(shaped, pool=(*spec.pool, Modifier(power.name, 0)))
    return roller.shape(kind, spec)


def spec_of(action: Action) -> RollSpec:
    """The roll that an action has made."""
    if isinstance(action.altered_spec, RollSpec):
        return replace(action.altered_spec, pool=action.pool)
    return plain_spec(action.kind, action.pool)


def successes(action: Action) -> int:
    spec = spec_of(action)
    return max(0, sum(map(spec.worth, action.faces)) + spec.bonus)


def most_successes(conflict: Conflict, action: Action) -> int:
    """What the roll would come to if every die succeeded, with all the dice that trait bonuses could add."""
    dice = len(action.faces)
    if conflict.options.trait_bonuses:
        dice += sum(len(owner.marked_traits) + len(owner.starred_traits) for owner in trait_owners(conflict, action))
    return max(0, dice + spec_of(action).bonus)


def trait_owners(conflict: Conflict, action: Action) -> list[Fighter]:
    """Those whose traits can reroll an action: its roller, and an eidolon's summoner."""
    roller = conflict.fighter(action.who)
    return [roller, conflict.fighter(roller.summoner)] if roller.summoner else [roller]


def failed_dice(action: Action) -> tuple[int, ...]:
    """Their places among the action's faces."""
    spec = spec_of(action)
    return tuple(place for place, face in enumerate(action.faces) if not spec.worth(face))


def lowest_six(spec: RollSpec) -> int:
    """The lowest face that counts as a 6."""
    return spec.top_from if 0 < spec.top_from < spec.sides else spec.sides


def success_odds(spec: RollSpec) -> dict[int, Fraction]:
    return regroup(totals(spec).chances(), lambda total: max(0, total))


def check_strike_dice(fighter: Fighter, dice: int) -> None:
    require(fighter.strike, Refused.no_strike_dice(fighter.name))
    require(1 <= dice <= MAX_STRIKE_DICE, Refused.roll_dice(MAX_STRIKE_DICE, dice))
    require(dice <= fighter.strike, Refused.few_strike_dice(fighter.name, Count.strike_dice(fighter.strike)))


def roll(play: Play, spec: RollSpec, facts: events.Rolled, needs: int | None = None) -> None:
    """Makes the roll of the action under way. Whoever rolls real dice is told how many successes it `needs`."""
    action = play.action
    rolled = throw(play, spec, needs)
    spec, faces = rolled.spec, rolled.faces
    without_pool = replace(spec, pool=())
    play.update_action(
        stage="reroll",
        pool=spec.pool,
        altered_spec=OMITTED if without_pool == plain_spec(action.kind) else without_pool,
        faces=faces,
        thrown=tuple(range(len(faces))),
    )
    log_dice(play, facts, replace(facts, skill=OMITTED), faces, spec.pool, action.kind)


def throw(play: Play, spec: RollSpec, needs: int | None = None) -> Rolled:
    return play.roll(spec, play.action.who, secret=_is_secret(play), against=play.action.targets, needs=needs)


def log_dice(
    play: Play, facts: RollFacts, cover: RollFacts, faces: Faces, pool: tuple[Modifier, ...], rule: str
) -> None:
    """Adds the successes to the facts. `cover` is for those who may not know the roller's numbers."""
    spec, made = spec_of(play.action), successes(play.action)
    lowest = min((face for face in range(1, spec.sides + 1) if spec.worth(face)), default=spec.sides + 1)
    success_from = OMITTED if lowest == LOWEST_SUCCESS else lowest
    facts = replace(facts, successes=made, success_from=success_from, extra=spec.modifiers or OMITTED)
    full = event(facts, faces, pool, rule=rule)
    if _is_secret(play):
        for_others = event(cover, rule=rule)
    else:
        for_others = event(replace(cover, successes=made, success_from=success_from), faces, rule=rule)
    play.log(full.kept_for(_insiders(play), for_others))


def _is_secret(play: Play) -> bool:
    """A maneuver's faces would spell out a hidden character's pools. Those of the other rolls would not."""
    return play.action.kind == "maneuver" and _insiders(play) is not None


def _insiders(play: Play) -> Audience | None:
    """Who may know what went into the roll. One participant with hidden numbers hides them all."""
    return next(filter(None, (play[who].insiders for who in play.action.participants)), None)
