"""What is wrong with a piece of content that fits its types, and where."""

from collections.abc import Iterator

from engine.anima.data.powers import POWERS
from engine.anima.editor.labels import GOAL_VERBS
from engine.anima.messages.refusals import Refused
from engine.anima.messages.terms import POWER_KINDS
from engine.anima.model.content import (
    MAX_CHARACTERS,
    ON_THE_CONFLICT,
    Effect,
    Goal,
    Power,
    PowerKind,
    PowerVerb,
    Scenario,
    Sheet,
)
from engine.anima.rules import designs, new_goals
from engine.api import Problem, Words, _, either, namesakes

# Any other verb belongs to action powers.
_KINDS_FOR: dict[PowerVerb, tuple[PowerKind, ...]] = {
    "dice": ("strike", "achievement"),
    "widen": ("boost",),
    "uncap": ("passive",),
}
_EIDOLON_TARGETS = {
    "summon": ("own_eidolon", _("For that, the power must be used on one’s own eidolon.")),
    "banish": ("enemy_eidolon", _("For that, the power must be used on an enemy’s eidolon.")),
}


def check_power(power: Power) -> Iterator[Problem]:
    for place, option in enumerate(power.options):
        if option.extra_targets and power.targets not in ("enemy", "ally", "fallen"):
            problem = _("Only a power that is used on one enemy or ally can reach more.")
            yield ("options", place, "extra_targets"), problem
    yield from _misfits(power, power.effects)
    for place, option in enumerate(power.options):
        for path, why in _misfits(power, option.effects):
            yield ("options", place, *path), why
    if power.rule in POWERS and power.kind != POWERS[power.rule].kind:
        yield ("rule",), _("That belongs to {kinds} powers.", kinds=POWER_KINDS[POWERS[power.rule].kind])
    if not power.effects and not power.text.strip():
        yield ("text",), _("Give it an effect, or say what it does for the GM to apply.")
    if power.options and power.kind != "action":
        yield ("options",), _("Only an action power has options.")


def _misfits(power: Power, effects: tuple[Effect, ...]) -> Iterator[Problem]:
    for place, effect in enumerate(effects):
        if why := _why_misfit(power, effect):
            yield ("effects", place, "do"), why


def _why_misfit(power: Power, effect: Effect) -> Words:
    kinds = _KINDS_FOR.get(effect.do, ("action",))
    if power.kind not in kinds:
        return _("That belongs to {kinds} powers.", kinds=either(POWER_KINDS[kind] for kind in kinds))
    if power.kind != "action":
        return ""
    if effect.do in _EIDOLON_TARGETS:
        needed, problem = _EIDOLON_TARGETS[effect.do]
        return "" if power.targets == needed and effect.on == "target" else problem
    if power.targets == "own_eidolon":
        return _("A power that is used on one’s own eidolon can only call it.")
    if power.targets == "none" and effect.on == "target" and effect.do not in ON_THE_CONFLICT:
        return _("That needs a target. Say whom the power is used on.")
    return ""


def check_effect(effect: Effect) -> Iterator[Problem]:
    if effect.do in ("inflict", "lift", "clear") and not effect.conditions:
        yield ("conditions",), _("Tick at least one.")


def check_sheet(sheet: Sheet) -> Iterator[Problem]:
    yield from namesakes("powers", sheet.powers)
    if any(eidolon.eidolons for eidolon in sheet.eidolons):
        yield ("eidolons",), _("An eidolon has no eidolons of its own.")
    if sheet.eidolons and not any(power.does("summon") for power in sheet.powers):
        yield ("powers",), _("Add a power that calls an eidolon, such as Summoning.")


def check_eidolon(eidolon: Sheet) -> Iterator[Problem]:
    yield from check_sheet(eidolon)
    if eidolon.by_level:
        yield from designs.eidolon_problems((), eidolon)


def check_goal(goal: Goal) -> Iterator[Problem]:
    for place, effect in enumerate(goal.effects):
        if effect.do not in GOAL_VERBS:
            yield ("effects", place, "do"), _("Pick one of the effects listed.")
        if effect.do in ("inflict", "lift", "overarch") and not effect.condition:
            yield ("effects", place, "condition"), _("Pick a condition.")
    if clash := new_goals.clash(goal):
        yield (clash[0],), clash[1]


def check_scenario(scenario: Scenario) -> Iterator[Problem]:
    yield from namesakes("party", scenario.party)
    if not scenario.foes:
        yield ("foes",), _("Add an adversary.")
    yield from namesakes("foes", scenario.foes)
    if sum(1 + len(sheet.eidolons) for sheet in (*scenario.party, *scenario.foes)) > MAX_CHARACTERS:
        yield ("foes",), Refused.too_many_characters(MAX_CHARACTERS)
    for place, sheet in enumerate(scenario.party):
        if barred := [power.name for power in sheet.powers if power.adversaries_only]:
            yield ("party", place, "powers"), Refused.adversaries_only(barred[0])
    yield from _check_goals_together(scenario.goals)
    for place, starting in enumerate(scenario.conditions):
        if not starting.whom:
            yield ("conditions", place, "whom"), _("Pick whom it affects.")


def _check_goals_together(goals: tuple[Goal, ...]) -> Iterator[Problem]:
    # Each pass drops the goals whose locks can all be opened. What is left waits in a circle.
    waiting = {goal.id: {goal.after, goal.foes_after} for goal in goals}
    for _pass in goals:
        waiting = {goal: locks for goal, locks in waiting.items() if locks & waiting.keys()}
    for place, goal in enumerate(goals):
        if goal.id in waiting:
            yield ("goals", place, "after"), _("These goals wait for each other, so none could ever be tried.")
        for number, effect in enumerate(goal.effects):
            if effect.do in ("defense", "inflict", "lift") and not effect.whom:
                yield ("goals", place, "effects", number, "whom"), _("Pick whom it affects.")
