"""Finding a character's powers, and what they cost in charge dice."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from engine.anima.messages.refusals import Refused
from engine.anima.messages.terms import POWER_KINDS, Count, Phrase
from engine.anima.model.content import Power, PowerKind
from engine.anima.model.hooks import Fact, Permission, Value, about
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules import vortex
from engine.anima.rules.content_traits import is_text_only
from engine.anima.rules.traits import HeldTraits, check_allowed, traits_of
from engine.api import HouseRules, Modifier, Refusal, Words, listed, require, total_of


def powers_of(fighter: Fighter, kind: PowerKind) -> list[Power]:
    return [power for power in fighter.sheet.powers if power.kind == kind]


def chosen_powers(fighter: Fighter, kind: PowerKind, ids: tuple[str, ...]) -> list[Power]:
    if not ids:
        return []
    known = {power.id: power for power in powers_of(fighter, kind)}
    if not known.keys() >= set(ids):
        raise Refusal(Refused.no_power(fighter.name, POWER_KINDS[kind]))
    require(len(set(ids)) == len(ids), Refused.power_repeated)
    return [known[power_id] for power_id in ids]


def surcharges(user: HeldTraits, powers: Iterable[Power]) -> tuple[Modifier, ...]:
    """What each of the user's traits adds to the cost of these powers together."""
    return _surcharges(user, tuple(powers))


# Every menu prices each power several times.
@lru_cache(maxsize=4096)
def _surcharges(user: HeldTraits, powers: tuple[Power, ...]) -> tuple[Modifier, ...]:
    by_reason = Counter[Words]()
    for power in powers:
        using = user.given({about(Fact.POWER, power.kind): True})
        for surcharge in using.modifiers(Value.POWER_COST, power.cost):
            by_reason[surcharge.reason] += surcharge.amount
    return tuple(Modifier(reason, amount) for reason, amount in by_reason.items())


def price(user: HeldTraits, powers: Sequence[Power]) -> int:
    if not powers:
        return 0
    return max(0, sum(power.cost for power in powers) + total_of(surcharges(user, powers)))


def check_can_use(conflict: Conflict, fighter: Fighter, powers: Sequence[Power], cost: int | None = None) -> None:
    """`cost` is for an action power, whose options and targets add to the price."""
    if not powers:
        return
    user = traits_of(conflict, fighter)
    check_allowed(user, fighter, Permission.USE_POWERS)
    vortex.check_clear(conflict, fighter)
    if cost is None:
        cost = price(user, powers)
    if cost <= fighter.charge:
        return
    dice, held = Count.charge_dice(cost), fighter.charge or Count.none
    if raisers := [surcharge.reason for surcharge in surcharges(user, powers) if surcharge.amount > 0]:
        raise Refusal(Refused.cannot_pay_more(dice, listed(raisers), fighter.name, held))
    raise Refusal(Refused.cannot_pay(dice, fighter.name, held))


def by_hand(rules: HouseRules, powers: Iterable[Power]) -> tuple[Words, ...]:
    """What the GM is to apply, for those of these powers that are only text."""
    return tuple(Phrase.power_in_words(power.name, power.text) for power in powers if is_text_only(rules, power))
