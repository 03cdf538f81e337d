"""How dangerous adversaries are, by a rule of thumb."""

from collections.abc import Sequence

from engine.anima.model.content import ENEMIES, EVERYONE, Scenario, Sheet
from engine.anima.model.hooks import Value
from engine.anima.model.options import Options
from engine.anima.rules.traits import sheet_traits_of
from engine.api import HouseRules, Words, _, joined, listed

# The total threat for each player's character.
EASY, EVEN, HARD = 2, 3, 4
STARTING_POWERS = 9
_POWERS_PER_POINT = 3
_DEFENSE_FOR_A_GOAL = 5


def of_sheet(rules: HouseRules, sheet: Sheet) -> int:
    base = _from_numbers(rules, sheet) if sheet.threat is None else sheet.threat
    return sheet_traits_of(rules, sheet).value(Value.THREAT, base)


def _from_numbers(rules: HouseRules, sheet: Sheet) -> int:
    """The weights are fitted so that each template has its listed threat."""
    traits = sheet_traits_of(rules, sheet)
    successes_to_defeat = _defense(rules, sheet) * traits.value(Value.WOUND_BOXES, sheet.wound_boxes)
    action_dice = traits.value(Value.ACTION_CAP, sheet.action_cap or Options().action_cap)
    best_skill = max(skill.rating for skill in sheet.skills)
    powers = sum(not traits.of_power(power).value(Value.THREAT, 0) for power in sheet.powers)
    in_24ths = 6 * successes_to_defeat + 3 * action_dice + 4 * powers + 6 * (best_skill - 3)
    return max(1, in_24ths // 24)


def _defense(rules: HouseRules, sheet: Sheet) -> int:
    return max(1, sheet_traits_of(rules, sheet).value(Value.DEFENSE, sheet.defense))


def guide(rules: HouseRules, party: Sequence[Sheet], scenario: Scenario, starting: int = STARTING_POWERS) -> Words:
    """How hard a conflict is for this party, who each began with `starting` powers."""
    total = sum(of_sheet(rules, foe) for foe in scenario.foes)
    return joined(" ", filter(None, [_rating(total, party, starting), _advice(rules, scenario)]))


def _rating(total: int, party: Sequence[Sheet], starting: int) -> Words:
    if not party:
        return _("Threat {total}. For each character, 2 is easy, 3 is even and 4 is hard.", total=total)
    gained = max(0, min(len(sheet.powers) for sheet in party) - starting)
    easy, even, hard = (each * len(party) + gained // _POWERS_PER_POINT for each in (EASY, EVEN, HARD))
    if 2 * total <= easy + even:
        verdict = _("easy")
    elif 2 * total <= even + hard:
        verdict = _("even")
    else:
        verdict = _("hard") if 2 * (total - hard) <= len(party) else _("more than hard")
    return _(
        "Threat {total}: {verdict}. For this party, {easy} is easy, {even} is even and {hard} is hard.",
        total=total,
        verdict=verdict,
        easy=easy,
        even=even,
        hard=hard,
    )


def _advice(rules: HouseRules, scenario: Scenario) -> Words:
    effects = [effect for goal in scenario.goals if goal.side != "foes" for effect in goal.effects]
    lowered = {effect.whom for effect in effects if effect.do == "defense" and effect.amount < 0}
    stout = [foe for foe in scenario.foes if _defense(rules, foe) >= _DEFENSE_FOR_A_GOAL]
    names = [foe.name for foe in stout if not lowered & {foe.id, "foes", ENEMIES, EVERYONE}]
    if not names:
        return ""
    return _(
        "Offer a goal that lowers the defense of {names}: six dice meet a defense of 5 only 35% of the time.",
        names=listed(names),
    )
