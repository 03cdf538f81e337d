"""A figure's main chances, so that a choice can be shown with what it changes."""

from fractions import Fraction
from itertools import product
from typing import NamedTuple

from engine.api import (
    RollSpec,
    Words,
    chance_to_pass,
    totals,
)
from engine.confrontation.messages import names
from engine.confrontation.messages.abilities import Outlook
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Permission
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import stats, traits
from engine.confrontation.rules.activation import shooting
from engine.confrontation.rules.combat import combat_dice, melee_tests
from engine.confrontation.rules.injury import damage
from engine.confrontation.rules.morale import fear
from engine.confrontation.rules.offers import injuries
from engine.confrontation.rules.space import contact

# For a figure that has no FEAR in sight to measure itself by.
_USUAL_FEAR = 7


class Change(NamedTuple):
    label: Words
    before: Fraction
    after: Fraction


def changes(before: Battle, after: Battle, figure_id: str) -> list[Change]:
    then, now = (_chances(battle, battle.figure(figure_id)) for battle in (before, after))
    return [Change(label, chance, now[label]) for label, chance in then.items() if now.get(label, chance) != chance]


def _chances(battle: Battle, figure: Figure) -> dict[Words, Fraction]:
    """Against its first opponent, or else the nearest enemy."""
    fray = battle.fray if battle.fray and figure.id in battle.fray.figures else None
    foes = combat_dice.foes(battle, fray, figure) if fray else contact.nearest_enemies(battle, figure)
    foe = next((each for each in foes if not each.blank), None)
    found = _in_melee(battle, figure, foe) if foe else {}
    if fray and foe:
        found = {Outlook.any_hit: _chance_to_land_any(battle, figure, foe, len(foes)), **found}
    if not (fray and fray.hands):
        dread = max((stats.fear(battle, each) for each in foes), default=0) or _USUAL_FEAR
        found[Outlook.courage(dread)] = chance_to_pass(fear.courage_test(battle, figure, dread))
        if foe:
            found[Outlook.initiative] = _chance_to_lead(
                *(melee_tests.initiative(battle, each) for each in (figure, foe))
            )
        if figure.profile.weapon:
            found[Outlook.shot] = chance_to_pass(shooting.aim_test(battle, figure, shooting.BANDS[1:2]))
    return found


def _in_melee(battle: Battle, figure: Figure, foe: Figure) -> dict[Words, Fraction]:
    held = traits.of(battle, figure)
    attack = melee_tests.attack(battle, figure, all_out=bool(held.forbids(Permission.DEFEND)))
    blocking = melee_tests.chance_to_block(melee_tests.attack(battle, foe), melee_tests.defence(battle, figure))
    blow = damage.in_melee(battle, figure, foe, paired=bool(held.grants(Permission.PAIR_ATTACK_DICE)))
    dealt = injuries.spread(battle, blow, figure, foe, "melee")
    taken = injuries.spread(battle, damage.in_melee(battle, foe, figure), foe, figure, "melee")
    return {
        Outlook.hit: _chance_to_land(attack, melee_tests.defence(battle, foe)),
        Outlook.block: Fraction() if held.forbids(Permission.DEFEND) else blocking,
        Outlook.wound: _chance_to_wound(dealt),
        Outlook.kill: dealt.get(names.DAMAGE_RESULTS["killed"], Fraction()),
        Outlook.wounded: _chance_to_wound(taken),
    }


def _chance_to_land(attack: RollSpec, defence: RollSpec) -> Fraction:
    return (1 - totals(attack).failure) * (1 - melee_tests.chance_to_block(attack, defence))


def _chance_to_land_any(battle: Battle, figure: Figure, foe: Figure, opponents: int) -> Fraction:
    """If each of its attacks meets one defence die."""
    attacks = combat_dice.max_in_attack(battle, figure, combat_dice.dice_against(battle, figure, opponents))
    if traits.of(battle, figure).grants(Permission.PAIR_ATTACK_DICE) and attacks > 1:
        attacks -= 1
    each = _chance_to_land(melee_tests.attack(battle, figure, all_out=True), melee_tests.defence(battle, foe))
    return 1 - (1 - each) ** attacks


def _chance_to_wound(spread: dict[Words, Fraction]) -> Fraction:
    return 1 - sum((spread.get(names.DAMAGE_RESULTS[result], Fraction()) for result in ("none", "stun")), Fraction())


def _chance_to_lead(own: RollSpec, theirs: RollSpec) -> Fraction:
    """With each 6 kept. A failure loses to any total, and a tie is rolled again."""
    ours, others = totals(own), totals(theirs)
    wins, losses = (1 - ours.failure) * others.failure, (1 - others.failure) * ours.failure
    for (total, chance), (other, other_chance) in product(ours.chances().items(), others.chances().items()):
        wins += chance * other_chance * (total > other)
        losses += chance * other_chance * (total < other)
    return wins / (wins + losses) if wins else Fraction()
