"""Anima Prime's content, laid out for editing."""

from dataclasses import replace as with_fields

from engine.anima.data.catalogue import WEAKNESS_LIST
from engine.anima.data.traits import BOND_WEAKNESSES, NEMESIS_PASSIONS, PASSIONS, WEAKNESSES, offering
from engine.anima.editor import checks, goal_forms, labels, summaries
from engine.anima.model.content import (
    Cast,
    Effect,
    Power,
    PowerOption,
    Scenario,
    Sheet,
    Skill,
    Weapon,
    WeaponEffect,
)
from engine.anima.model.hooks import ChoiceVerb
from engine.anima.model.options import Options
from engine.anima.rules import designs
from engine.api import (
    BLURB_FIELD,
    EMBLEM_FIELD,
    NAME_FIELD,
    OPTIONS_FIELD,
    TITLE_FIELD,
    Field,
    Form,
    Msg,
    Words,
    _,
    listed,
    option_form,
    starting_name,
)

_PEOPLE = ("character", "adversary")
_IF_ACTION = ("kind", ("action",))
_IF_CONDITION = ("do", ("inflict", "lift", "clear"))
_ON_SOMEONE = ("inflict", "lift", "wound", "heal", "refresh", "vortex", "spawn")
_IF_NO_RULE = ("rule", (None,))
_NOBODY = {"": _("Nobody")}
_IF_LOVING = ("passion", tuple(offering(PASSIONS, ChoiceVerb.PICK_ALLY)))
_IF_NEMESIS = ("passion", NEMESIS_PASSIONS)

_SCENARIO = Form(
    "scenario",
    _("scenario"),
    lambda: Scenario("scenario", starting_name(_("New conflict")), "", (), ()),
    (
        TITLE_FIELD,
        BLURB_FIELD,
        Field("party", _("The party"), _("Each is a seat for a player."), "character"),
        Field("foes", _("Adversaries"), form="adversary"),
        Field("goals", _("Goals"), _("What a side can achieve, besides defeating the other."), "goal"),
        Field("round_limit", _("A draw after round"), group=_("The conflict")),
        Field("darkness", _("It starts in Darkness")),
        Field(
            "overarching",
            _("Overarching conditions"),
            _("Each covers everyone, and only a goal ends it."),
            words=labels.CONDITION_NAMES,
        ),
        Field("conditions", _("Starting conditions"), form="starting", inline=True),
        OPTIONS_FIELD,
    ),
    kept=True,
    plural=_("Scenarios"),
    check=checks.check_scenario,
    summary=summaries.of_scenario,
    advice=summaries.threat_of,
)
_CAST = Form(
    "roster",
    _("cast"),
    lambda: Cast(starting_name(_("New cast"))),
    (NAME_FIELD, BLURB_FIELD, Field("members", _("Characters"), form="character")),
    kept=True,
    plural=_("Casts"),
    summary=summaries.of_cast,
)


# Characters.

_WEAKNESS_HINT = _(
    "With commas between. These are automatic, also with another element or condition: {names}.",
    names=listed(_("“{text}”", text=each.first) for each in WEAKNESS_LIST.values() if each.id not in BOND_WEAKNESSES),
)
_NUMBERS = (
    Field("kind", _("Type"), group=_("Numbers"), words=labels.TYPES),
    Field("defense", _("Defense"), _("Successes needed for each wound.")),
    Field("wound_boxes", _("Wound boxes")),
    Field("action", _("Action dice at the start"), _("Empty is a full pool.")),
    Field("strike", _("Strike dice at the start")),
    Field("charge", _("Charge dice at the start")),
    Field("action_cap", _("Action Pool holds"), _("Empty is the table’s limit.")),
    Field("charge_cap", _("Charge Pool holds"), _("Empty is the table’s limit.")),
)
_PERSONALITY = (
    Field("traits", _("Traits"), _("With commas between. Each buys a reroll."), group=_("Who they are")),
    Field("passion", _("Passion"), words=labels.PASSION_OR_NONE),
    Field("loves", _("Loves"), when=_IF_LOVING, words={"": _("Picked in play")}, among=_PEOPLE),
    Field("nemesis", _("Nemesis"), when=_IF_NEMESIS, words={"": _("Not here")}, among=_PEOPLE),
    Field("nemesis_faction", _("The nemesis’s faction"), when=_IF_NEMESIS),
    Field("faction", _("Faction")),
    Field("weaknesses", _("Weaknesses"), _WEAKNESS_HINT, known=tuple(each.name for each in WEAKNESSES.values())),
    Field("powers", _("Powers"), form="power"),
    Field("weapon", _("Soulbound Weapon"), form="weapon"),
)
_SKILLS = Field(
    "skills", _("Skills"), _("Up to three. A player’s character usually has 4, 3 and 2."), "skill", inline=True
)
_EIDOLONS = Field("eidolons", _("Eidolons"), form="eidolon")


def _sheet_form(form_id: str, noun: Words, plural: Words, new_name: Msg, *more_numbers: Field) -> Form:
    return Form(
        form_id,
        noun,
        lambda: Sheet(form_id, starting_name(new_name), (Skill(starting_name(_("Fighting")), 4),)),
        (NAME_FIELD, EMBLEM_FIELD, BLURB_FIELD, _SKILLS, *_NUMBERS, *more_numbers, *_PERSONALITY, _EIDOLONS),
        kept=True,
        plural=plural,
        family="sheet",
        piece=True,
        check=checks.check_sheet,
        summary=summaries.of_sheet,
    )


_CHARACTER = _sheet_form("character", _("character"), _("Characters"), _("New character"))
_ADVERSARY = with_fields(
    _sheet_form(
        "adversary",
        _("adversary"),
        _("Adversaries"),
        _("New adversary"),
        Field("threat", _("Threat"), _("Empty is worked out from its numbers.")),
        Field("bound_to", _("Bound to"), _("It is defeated when they are."), words=_NOBODY, among=("adversary",)),
        Field("hidden", _("Its numbers start hidden")),
    ),
    summary=summaries.of_adversary,
)


def _new_eidolon() -> Sheet:
    skills = (Skill(starting_name(_("Fighting")), 0),)
    weakness = next(iter(WEAKNESS_LIST.values())).first
    return designs.at_level(
        (), Sheet("eidolon", starting_name(_("New eidolon")), skills, level=1, weaknesses=(weakness,))
    )


def _unless_by_level(field: Field) -> Field:
    is_designed = field.name in ("kind", "faction", "weaknesses", "powers")
    return field if is_designed or field.when else with_fields(field, when=("by_level", (False,)))


_EIDOLON = with_fields(
    _CHARACTER,
    id="eidolon",
    noun=_("eidolon"),
    plural=_("Eidolons"),
    make_blank=_new_eidolon,
    fields=(
        NAME_FIELD,
        EMBLEM_FIELD,
        with_fields(BLURB_FIELD, hint=_("How it looks, and how it arrives.")),
        Field("level", _("Level"), _("From 1 to 5. It adds to the cost of calling or banishing it.")),
        Field("by_level", _("Its level gives its numbers"), _("Untick this to set them by hand.")),
        with_fields(_SKILLS, hint=_("One. If its level gives its numbers, that includes the rating.")),
        *map(_unless_by_level, (*_NUMBERS, *_PERSONALITY)),
    ),
    check=checks.check_eidolon,
    summary=summaries.of_eidolon,
)
_SKILL = Form(
    "skill",
    _("skill"),
    lambda: Skill(starting_name(_("New skill")), 2),
    (Field("name", _("Skill")), Field("rating", _("Rating"))),
)


# Powers and weapons.

_POWER = Form(
    "power",
    _("power"),
    lambda: Power("power", starting_name(_("New power")), "action", "", 2, "enemy"),
    (
        NAME_FIELD,
        Field("kind", _("Kind"), words=labels.KINDS_OF_POWER),
        Field("cost", _("Cost in charge dice")),
        Field("targets", _("Used on"), when=_IF_ACTION, words=labels.TARGETS),
        Field("individuals_only", _("Reaches individuals only"), when=_IF_ACTION),
        Field("adversaries_only", _("For adversaries only")),
        Field("only_if", _("Its target must be"), when=_IF_ACTION, words=labels.CONDITION_OR_ANY),
        Field("rule", _("Works as the standard power"), words=labels.POWER_RULES),
        Field("text", _("What it does, in words")),
        Field("effects", _("Effects"), _("With none, it is paid for and the GM applies it."), "effect", inline=True),
        Field("options", _("Options"), _("Extras that cost more."), "option", when=_IF_ACTION, inline=True),
    ),
    kept=True,
    plural=_("Powers"),
    check=checks.check_power,
    summary=summaries.of_power,
)
_POWER_EFFECT = Form(
    "effect",
    _("effect"),
    lambda: Effect("wound"),
    (
        Field("do", _("Effect"), words=labels.POWER_VERBS),
        Field("amount", _("How many"), when=("do", ("wound", "heal", "refresh", "drain", "dice", "gate", "spawn"))),
        Field("on", _("On whom"), when=("do", _ON_SOMEONE), words=labels.SUBJECTS),
        Field("against", _("Against"), when=("do", ("dice",)), words=labels.AGAINST),
        Field("conditions", _("Conditions"), when=_IF_CONDITION, words=labels.CONDITION_NAMES),
    ),
    check=checks.check_effect,
)
_POWER_OPTION = Form(
    "option",
    _("option"),
    lambda: PowerOption("option", starting_name(_("One more target")), 2, 1),
    (
        Field("name", _("Option")),
        Field("cost", _("Further cost")),
        Field("extra_targets", _("Further targets")),
        Field("effects", _("Further effects"), form="effect", inline=True),
    ),
)
_WEAPON = Form(
    "weapon",
    _("weapon"),
    lambda: Weapon(starting_name(_("New weapon")), (WeaponEffect(dice=1),)),
    (NAME_FIELD, Field("effects", _("What it gives"), form="gift", inline=True)),
    kept=True,
    plural=_("Weapons"),
    summary=summaries.of_weapon,
)
_WEAPON_EFFECT = Form(
    "gift",
    _("bonus"),
    lambda: WeaponEffect(dice=1),
    (
        Field("rule", _("Effect"), words=labels.WEAPON_RULE_NAMES),
        Field("dice", _("Bonus dice"), when=_IF_NO_RULE),
        Field("roll", _("On each"), when=_IF_NO_RULE, words=labels.KINDS_OF_ROLL),
        Field("against", _("Against"), when=("roll", ("strike",)), words=labels.AGAINST),
        Field("inflicts", _("Whoever it wounds is"), when=_IF_NO_RULE, words=labels.CONDITION_OR_NONE),
    ),
)


FORMS = (
    _SCENARIO,
    _CAST,
    _CHARACTER,
    _ADVERSARY,
    _EIDOLON,
    _SKILL,
    _POWER,
    _POWER_EFFECT,
    _POWER_OPTION,
    _WEAPON,
    _WEAPON_EFFECT,
    *goal_forms.FORMS,
    option_form(Options),
)
