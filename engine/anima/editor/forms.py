"""Anima Prime's content, laid out for editing."""

from collections.abc import Iterator
from typing import get_args

from engine.anima.model.content import (
    MAX_CHARACTERS,
    WEAK_SPOT,
    Cast,
    Effect,
    Goal,
    GoalEffect,
    Power,
    PowerKind,
    PowerOption,
    Scenario,
    Sheet,
    Skill,
    Verb,
    Weapon,
    WeaponEffect,
)
from engine.anima.model.options import Options
from engine.core.content.forms import BLURB, EMBLEM, NAME, OPTIONS, TITLE, Field, Form, Problem, namesakes, option_form
from engine.core.words import counted, listed

_VERBS: dict[Verb, str] = {
    "inflict": "Sets conditions", "lift": "Lifts conditions", "wound": "Wounds", "heal": "Heals wounds",
    "refresh": "Gives action dice", "drain": "Drains action dice", "darken": "Brings Darkness",
    "brighten": "Ends Darkness", "combo": "Lends the dice paid to a strike", "summon": "Calls the eidolon",
    "banish": "Sends the eidolon away", "dice": "Adds bonus dice", "widen": "Lets a power reach squads and swarms",
    "uncap": "Lifts the limit on a maneuver’s gain",
}  # fmt: skip
_KIND_OF: dict[Verb, tuple[PowerKind, ...]] = dict.fromkeys(get_args(Verb), ("action",))
_KIND_OF |= {"dice": ("strike", "achievement"), "widen": ("boost",), "uncap": ("passive",)}
_TARGETS = {
    "none": "Nobody", "enemy": "An enemy", "ally": "An ally", "allies": "Several allies", "every_enemy": "Every enemy",
    "fallen": "A defeated ally", "own_eidolon": "One’s own eidolon", "enemy_eidolon": "An enemy’s eidolon",
}  # fmt: skip
_GOAL_VERBS = {
    "defense": "Changes defense", "inflict": "Sets a condition", "lift": "Lifts a condition",
    "darken": "Brings Darkness", "brighten": "Ends Darkness", "end": "Wins the conflict",
}  # fmt: skip
_AGAINST = {None: "Any enemy", "individual": "Individuals", "squad": "Squads", "swarm": "Swarms"}
_PEOPLE = ("character", "adversary")
_ACTION = ("kind", ("action",))


def _check_power(power: Power) -> Iterator[Problem]:
    effects = [(("effects", n), effect) for n, effect in enumerate(power.effects)]
    for n, option in enumerate(power.options):
        effects += [(("options", n, "effects", m), effect) for m, effect in enumerate(option.effects)]  # type: ignore[misc]
        if option.extra_targets and power.targets not in ("enemy", "ally", "fallen"):
            yield ("options", n, "extra_targets"), "Only a power that is used on one enemy or ally can reach more."
    for path, effect in effects:
        if why := _misfit(power, effect):
            yield (*path, "do"), why
    if not power.effects and not power.text.strip():
        yield ("text",), "Give it an effect, or say what it does for the GM to apply."
    if power.options and power.kind != "action":
        yield ("options",), "Only an action power has options."


def _misfit(power: Power, effect: Effect) -> str:
    if power.kind not in _KIND_OF[effect.do]:
        return f"That belongs to {listed(_KIND_OF[effect.do], 'or')} powers."
    needed = {"summon": "own_eidolon", "banish": "enemy_eidolon"}.get(effect.do)
    if needed and (power.targets != needed or effect.on != "target"):
        return f"For that, the power must be used on {_TARGETS[needed].lower()}."
    if power.kind == "action" and power.targets == "own_eidolon" and not needed:
        return "A power that is used on one’s own eidolon can only call it."
    aimed = power.kind == "action" and effect.on == "target" and effect.do not in ("darken", "brighten")
    return "That needs a target. Say whom the power is used on." if aimed and power.targets == "none" else ""


def _check_effect(effect: Effect) -> Iterator[Problem]:
    if effect.do in ("inflict", "lift") and not effect.conditions:
        yield ("conditions",), "Tick at least one."


def _check_sheet(sheet: Sheet) -> Iterator[Problem]:
    yield from namesakes("powers", sheet.powers)
    if any(eidolon.eidolons for eidolon in sheet.eidolons):
        yield ("eidolons",), "An eidolon has no eidolons of its own."
    if sheet.eidolons and not any(power.does("summon") for power in sheet.powers):
        yield ("powers",), "Add a power that calls an eidolon, such as Summoning."


def _check_goal(goal: Goal) -> Iterator[Problem]:
    for n, effect in enumerate(goal.effects):
        if effect.do not in _GOAL_VERBS:
            yield ("effects", n, "do"), "Pick one of the effects listed."
        if effect.do in ("inflict", "lift") and not effect.condition:
            yield ("effects", n, "condition"), "Pick a condition."


def _check_scenario(scenario: Scenario) -> Iterator[Problem]:
    for side, sheets, needed in (("party", scenario.party, "a character"), ("foes", scenario.foes, "an adversary")):
        yield from namesakes(side, sheets) if sheets else [((side,), f"Add {needed}.")]
    if sum(1 + len(sheet.eidolons) for sheet in (*scenario.party, *scenario.foes)) > MAX_CHARACTERS:
        yield ("foes",), f"A conflict holds at most {MAX_CHARACTERS} characters."
    for n, sheet in enumerate(scenario.party):
        if barred := [power.name for power in sheet.powers if power.adversaries_only]:
            yield ("party", n, "powers"), f"{barred[0]} is for adversaries only."
    locks = {goal.id: goal.after for goal in scenario.goals}
    for n, goal in enumerate(scenario.goals):
        before = goal.after
        for _ in locks:
            before = locks.get(before, "")
        if before:
            yield ("goals", n, "after"), "These goals wait for each other, so none could ever be tried."
        for m, effect in enumerate(goal.effects):
            if effect.do in ("defense", "inflict", "lift") and not effect.whom:
                yield ("goals", n, "effects", m, "whom"), "Pick whom it affects."


def _gift(effect: WeaponEffect) -> str:
    return f"+{effect.dice} on {effect.roll}s" if effect.dice else (effect.inflicts or "").title()


def _sheet_form(form_id: str, *more: Field) -> Form:
    fields = (
        NAME, EMBLEM, BLURB,
        Field("skills", "Skills", "Up to three. A player’s character usually has 4, 3 and 2.", "skill", inline=True),
        Field("kind", "Type", group="Numbers"),
        Field("defense", "Defense", "Successes needed for each wound."),
        Field("wound_boxes", "Wound boxes"),
        Field("action", "Action dice at the start", "Empty is a full pool."),
        Field("strike", "Strike dice at the start"),
        Field("charge", "Charge dice at the start"),
        Field("action_cap", "Action Pool holds", "Empty is the table’s limit."),
        Field("charge_cap", "Charge Pool holds", "Empty is the table’s limit."),
        *(each for each in more if not each.form),
        Field("traits", "Traits", "With commas between. Each buys a reroll.", group="Who they are"),
        Field("passion", "Passion"),
        Field("loves", "Loves", when=("passion", ("love",)), words={"": "Picked in play"}, among=_PEOPLE),
        Field("nemesis", "Nemesis", when=("passion", ("vengeance",)), words={"": "Not here"}, among=_PEOPLE),
        Field("nemesis_faction", "The nemesis’s faction", when=("passion", ("vengeance",))),
        Field("faction", "Faction"),
        Field("weaknesses", "Weaknesses", f"With commas between. Only “{WEAK_SPOT}” is automatic."),
        Field("powers", "Powers", form="power"),
        Field("weapon", "Soulbound Weapon", form="weapon"),
        *(each for each in more if each.form),
    )  # fmt: skip
    blank = Sheet(form_id, f"New {form_id}", (Skill("Fighting", 4),), level=int(form_id == "eidolon"))
    return Form(
        form_id, form_id, blank, fields, kept=form_id != "eidolon", family="sheet", piece=True, check=_check_sheet,
        summary=lambda s: f"{', '.join(f'{k.name} {k.rating}' for k in s.skills)} · defense {s.defense}",
    )  # fmt: skip


_EIDOLONS = Field("eidolons", "Eidolons", form="eidolon")
_EFFECTS = Field("effects", "Effects", "With none, it is paid for and the GM applies it.", "effect", inline=True)

FORMS = (
    Form(
        "scenario", "scenario", Scenario("scenario", "New conflict", "", (), ()),
        (
            TITLE, BLURB,
            Field("party", "The party", "Each is a seat for a player.", "character"),
            Field("foes", "Adversaries", form="adversary"),
            Field("goals", "Goals", "What a side can achieve, besides defeating the other.", "goal"),
            Field("round_limit", "A draw after round", group="The conflict"),
            Field("darkness", "It starts in Darkness"),
            OPTIONS,
        ),
        kept=True, check=_check_scenario,
        summary=lambda s: f"{len(s.party)} against {len(s.foes)}, with {counted(len(s.goals), 'goal')}",
    ),
    Form(
        "roster", "cast", Cast("New cast"), (NAME, BLURB, Field("members", "Characters", form="character")),
        kept=True, summary=lambda cast: counted(len(cast.members), "character"),
    ),
    _sheet_form("character", _EIDOLONS),
    _sheet_form("adversary", Field("hidden", "Its numbers start hidden"), _EIDOLONS),
    _sheet_form("eidolon", Field("level", "Level", "Added to the cost of calling or banishing it.")),
    Form("skill", "skill", Skill("New skill", 2), (Field("name", "Skill"), Field("rating", "Rating"))),
    Form(
        "power", "power", Power("power", "New power", "action", "", 2, "enemy"),
        (
            NAME, Field("kind", "Kind"), Field("cost", "Cost in charge dice"),
            Field("targets", "Used on", when=_ACTION, words=_TARGETS),
            Field("individuals_only", "Reaches individuals only", when=_ACTION),
            Field("adversaries_only", "For adversaries only"),
            Field("text", "What it does, in words"),
            _EFFECTS,
            Field("options", "Options", "Extras that cost more.", "option", when=_ACTION, inline=True),
        ),
        kept=True, check=_check_power, summary=lambda p: f"{p.kind.capitalize()}, {p.cost} charge. {p.text}",
    ),
    Form(
        "effect", "effect", Effect("wound"),
        (
            Field("do", "Effect", words=_VERBS),
            Field("amount", "How many", when=("do", ("wound", "heal", "refresh", "drain", "dice"))),
            Field(
                "on", "On whom", when=("do", ("inflict", "lift", "wound", "heal", "refresh")),
                words={"target": "The target", "user": "Its user", "recipient": "An ally of the user’s choice"},
            ),
            Field("against", "Against", when=("do", ("dice",)), words=_AGAINST),
            Field("conditions", "Conditions", when=("do", ("inflict", "lift"))),
        ),
        check=_check_effect,
    ),
    Form(
        "option", "option", PowerOption("option", "One more target", 2, 1),
        (
            Field("name", "Option"), Field("cost", "Further cost"), Field("extra_targets", "Further targets"),
            Field("effects", "Further effects", form="effect", inline=True),
        ),
    ),
    Form(
        "weapon", "weapon", Weapon("New weapon", (WeaponEffect(dice=1),)),
        (NAME, Field("effects", "What it gives", form="gift", inline=True)),
        kept=True,
        summary=lambda weapon: listed(map(_gift, weapon.effects)),
    ),
    Form(
        "gift", "bonus", WeaponEffect(dice=1),
        (
            Field("dice", "Bonus dice"), Field("roll", "On each"),
            Field("against", "Against", when=("roll", ("strike",)), words=_AGAINST),
            Field("inflicts", "Whoever it wounds is"),
        ),
    ),
    Form(
        "goal", "goal", Goal("goal", "New goal", 4, side="party"),
        (
            NAME, Field("difficulty", "Difficulty", "Successes needed."),
            Field("side", "Open to", words={"party": "The party", "foes": "The adversaries", None: "Either side"}),
            Field("after", "Locked until", words={"": "Not locked"}, among=("goal",), placed=True),
            Field("story", "What happens in the story"),
            Field("effects", "Effects", "With none, it changes only the story.", "result", inline=True),
        ),
        kept=True, family="goal", piece=True, check=_check_goal, summary=lambda goal: f"Difficulty {goal.difficulty}",
    ),
    Form(
        "result", "effect", GoalEffect("defense", "foes", -1),
        (
            Field("do", "Effect", words=_GOAL_VERBS),
            Field(
                "whom", "On whom", when=("do", ("defense", "inflict", "lift")),
                words={"foes": "All adversaries", "party": "All the party"}, among=_PEOPLE,
            ),
            Field("amount", "By how much", when=("do", ("defense",))),
            Field("condition", "Condition", when=("do", ("inflict", "lift"))),
        ),
    ),
    option_form(Options),
)  # fmt: skip
