"""Confrontation's content, laid out for editing."""

from collections.abc import Callable

from engine.api import (
    BACKDROP_FIELD,
    BLURB_FIELD,
    EMBLEM_FIELD,
    FOG_FIELD,
    FOG_FORM,
    NAME_FIELD,
    OPTIONS_FIELD,
    TITLE_FIELD,
    ArmyBuilder,
    Field,
    Form,
    Msg,
    Words,
    _,
    capitalised,
    joined,
    namesakes,
    option_form,
    p_,
    starting_name,
)
from engine.confrontation.data.trait_books import ABILITIES
from engine.confrontation.editor import battlefields, checks, summaries
from engine.confrontation.messages import names
from engine.confrontation.messages.descriptions import TARGETS, Description
from engine.confrontation.model.basics import Ability
from engine.confrontation.model.content import (
    ArmyList,
    Artifact,
    Ground,
    Objective,
    Profile,
    Scenario,
    StatChange,
    Terrain,
    Troop,
    Weapon,
)
from engine.confrontation.model.magic import STATS, Creature, Effect, Faith, Magic, Miracle, Spell
from engine.confrontation.model.options import FOR_NEW_BATTLES, Options

_EFFECTS = {
    "damage": _("A damage roll"), "heal": _("Heals"), "modify": _("Changes a characteristic"), "move": _("Moves it"),
    "stun": _("Stuns it"), "rout": _("Routs it"), "rally": _("Rallies it"), "poison": _("Poisons it"),
}  # fmt: skip
_LOOKS = {
    "stone": _("Stone"), "wood": _("Wood"), "water": _("Water"), "marsh": _("Marsh"), "hedge": _("Hedge"),
    "rubble": _("Rubble"), "building": _("Building"), "hill": _("Hill"),
}  # fmt: skip
_SIZES = {size: capitalised(name) for size, name in names.SIZES.items()}
_STATS = {stat: names.STATS[stat] for stat in STATS}
_IN_BOLD = {stat: _("Bold {stat}", stat=name) for stat, name in _STATS.items()}
_DIFFICULTIES: dict[object, Words] = {n: str(n) for n in range(21)}
_DIFFICULTIES |= {stat: capitalised(Description.targets_stat(name)) for stat, name in _STATS.items()}
_RATED = tuple(ability.id for ability in ABILITIES.values() if ability.rated)
_WORDED = tuple(ability.id for ability in ABILITIES.values() if ability.worded)
_REMINDER = "reminder"
_ABILITY_NAMES = {**dict(sorted(ABILITIES.names.items())), _REMINDER: _("A reminder, with no rule")}
_ABILITIES_FIELD = Field("abilities", _("Abilities"), form="ability", inline=True)
_OTHER_STATS = (
    Field("air_move", _("MOV in the air"), _("For a flier.")),
    *(Field(stat, name) for stat, name in _STATS.items() if stat not in ("move", "power")),
    Field("fear", _("FEAR"), _("Above 0, it replaces COU.")),
)
_ASPECTS = tuple(Field(aspect, name) for aspect, name in names.ASPECTS.items())


def _invocation_form(make_blank: Callable[[], Spell | Miracle], noun: Msg, plural: Msg, *price: Field) -> Form:
    targets = {target: capitalised(name) for target, name in TARGETS.items()}
    fields = (
        NAME_FIELD,
        Field("difficulty", _("Difficulty"), words=_DIFFICULTIES),
        Field("target", _("Used on"), words=targets),
        Field("range", _("Range in cm"), when=("target", ("enemy", "friend", "any"))),
        Field("area", _("Area in cm"), _("Others this near to the target are reached too.")),
        Field("duration", _("Rounds that it lasts"), _("0 is instant.")),
        Field("frequency", _("Tries in an activation")),
        Field("text", _("Description")),
        Field("points", _("Cost in points")),
        *price,
        Field("effects", _("Effects"), _("With none, it is applied by hand."), "effect", inline=True),
        Field("summons", _("Summons"), form="creature", inline=True),
    )
    return Form(
        make_blank().id,
        noun,
        make_blank,
        fields,
        kept=True,
        plural=plural,
        check=checks.of_invocation,
        summary=summaries.of_invocation,
    )


def _new_profile() -> Profile:
    return Profile(starting_name(_("New figure")), 10, 3, 3, 4, 3, 5, 3, 3, id="profile", cost=12)


def _new_ground() -> Ground:
    return Ground(name=starting_name(_("Battlefield")))


def _new_scenario() -> Scenario:
    armies = (ArmyList("first", starting_name(_("First army"))), ArmyList("second", starting_name(_("Second army"))))
    return Scenario(
        "scenario", starting_name(_("New battle")), "", armies, ground=_new_ground(), options=FOR_NEW_BATTLES
    )


_BOLT = (Effect("damage", 5),)

FORMS = (
    Form(
        "scenario",
        _("scenario"),
        _new_scenario,
        (
            TITLE_FIELD,
            BLURB_FIELD,
            Field("armies", _("Armies"), form="roster"),
            Field("ground", _("Battlefield"), _("With the zones where the armies deploy."), "map"),
            Field(
                "objectives",
                _("Objectives"),
                _("Move them on the table. With none, victory goes by points destroyed."),
                "objective",
                inline=True,
            ),
            Field("rounds", _("Rounds"), _("With exploring, for each fight."), group=_("The battle")),
            FOG_FIELD,
            OPTIONS_FIELD,
        ),
        kept=True,
        check=checks.of_scenario,
        plural=_("Scenarios"),
        summary=summaries.of_scenario,
    ),
    Form(
        "roster",
        _("army"),
        lambda: ArmyList("army", starting_name(_("New army")), points=ArmyBuilder.usual_points),
        (
            NAME_FIELD,
            Field("points", _("Points limit"), _("0 shows no limits.")),
            EMBLEM_FIELD,
            Field("zone", _("Zone"), placed=True, drawn=True),
            Field("troops", _("Cards"), form="card"),
            BLURB_FIELD,
        ),
        kept=True,
        plural=_("Armies"),
        family="army",
        piece=True,
        summary=summaries.of_army,
    ),
    Form(
        "card",
        _("card"),
        lambda: Troop("", _new_profile()),
        (
            Field("count", _("Figures"), _("More than three are shared out over several cards.")),
            Field("name", _("Name of the card"), _("Empty is the profile’s.")),
            Field("arrives", _("Arrives in round"), _("0 deploys with the rest."), placed=True),
            Field("veiled", _("Its numbers start hidden"), placed=True),
            Field(
                "hidden",
                _("It starts hidden"),
                _("Until it acts, the GM reveals it, or a figure runs into it."),
                placed=True,
            ),
            Field(
                "group",
                _("Waits in the group"),
                _("For one army only. A group stands at its place, and takes no turns until it is sighted."),
                placed=True,
            ),
            Field("light", _("Light carried, in cm"), _("For a dark battlefield.")),
            Field("dark_sight", _("Dark sight in cm")),
            Field("at", p_("noun", "Place"), placed=True, drawn=True),
            Field("serves", _("Crew of"), _("The name of its war machine, which acts on this card.")),
            Field("profile", _("Profile"), form="profile", inline=True),
        ),
        wraps="profile",
        summary=lambda troop: joined(" × ", (str(troop.count), summaries.of_profile(troop.profile))),
    ),
    Form(
        "profile",
        _("profile"),
        _new_profile,
        (
            NAME_FIELD,
            Field("cost", _("Cost in points")),
            Field("size", _("Size"), words=_SIZES),
            Field("base", _("Base"), words={"": _("Usual for its size"), **names.BASES}),
            Field("rank", _("Rank"), words={"": _("None"), **names.RANKS}),
            Field("people", p_("of a figure", "People"), _("Figures of another people are Allies.")),
            EMBLEM_FIELD,
            Field("move", _("MOV"), _("In cm."), group=_("Characteristics")),
            *_OTHER_STATS,
            Field("structure", _("Structure"), _("For a war machine or scenery.")),
            Field("character", _("It is a character")),
            Field("scenery", _("It is scenery"), _("It has no card, and never fights.")),
            Field("bold", _("Printed in bold"), _("Concentration can raise these."), words=_IN_BOLD),
            BLURB_FIELD,
            Field("equipment", _("Equipment"), _("Sacred and steam gear go among the abilities.")),
            _ABILITIES_FIELD,
            Field("artifacts", _("Artifacts"), form="artifact"),
            Field("weapon", _("Ranged weapon"), form="weapon", inline=True),
            Field("magic", _("Magic"), form="magic", inline=True),
            Field("faith", _("Faith"), form="faith", inline=True),
        ),
        kept=True,
        plural=_("Profiles"),
        check=checks.of_profile,
        summary=summaries.of_profile,
    ),
    Form(
        "ability",
        _("ability"),
        lambda: Ability("brutal"),
        (
            Field("name", _("Ability"), words=_ABILITY_NAMES),
            Field("label", _("Name of the reminder"), when=("name", (_REMINDER,))),
            Field("value", _("Value"), when=("name", _RATED)),
            Field("word", _("About"), _("Such as fear, an element, a people or a name."), when=("name", _WORDED)),
        ),
        check=checks.of_ability,
        summary=summaries.of_ability,
    ),
    Form(
        "artifact",
        _("artifact"),
        lambda: Artifact(starting_name(_("New artifact")), 10),
        (
            NAME_FIELD,
            Field("points", _("Cost in points")),
            Field("text", _("Description"), _("Whatever it does beyond the lists below is applied by hand.")),
            Field("changes", _("Changes to characteristics"), form="change", inline=True),
            _ABILITIES_FIELD,
        ),
        kept=True,
        plural=_("Artifacts"),
        summary=summaries.of_artifact,
    ),
    Form(
        "change",
        _("change"),
        lambda: StatChange("attack", 1),
        (Field("stat", _("Characteristic"), words=_STATS), Field("amount", _("Amount"))),
    ),
    Form(
        "creature",
        _("summoned creature"),
        lambda: Creature(starting_name(_("New creature")), 10, 3, 3, 4, 3, 5, 3, 0),
        (
            NAME_FIELD,
            Field("size", _("Size"), words=_SIZES),
            EMBLEM_FIELD,
            Field("move", _("MOV"), _("In cm.")),
            *(field for field in _OTHER_STATS if field.name != "aim"),
            _ABILITIES_FIELD,
        ),
    ),
    Form(
        "weapon",
        _("ranged weapon"),
        lambda: Weapon(starting_name(_("bow")), 3, (20, 40, 60)),
        (
            Field("name", _("Weapon")),
            Field("strength", _("STR of a shot")),
            Field("ranges", _("Ranges in cm"), words={0: _("Short"), 1: _("Medium"), 2: _("Long")}),
            Field(
                "artillery",
                _("Artillery"),
                words={"": _("No"), "light": _("Light artillery"), "heavy": _("Heavy artillery")},
            ),
            Field("zone", _("It strikes a zone"), _("Otherwise it pierces."), when=("artillery", ("light", "heavy"))),
        ),
        check=checks.of_weapon,
    ),
    Form(
        "magic",
        _("magic"),
        lambda: Magic(3, "initiate", ("fire",)),
        (
            Field("power", _("POW")),
            Field("rank", _("Rank"), words=names.MAGIC_RANKS),
            Field("elements", _("Elements"), words=names.ELEMENTS),
            Field("paths", _("Paths")),
            Field("spells", _("Spells"), form="spell"),
        ),
        check=checks.of_magic,
    ),
    Form(
        "faith",
        _("faith"),
        lambda: Faith("devout", 10, 1, 1, 1),
        (
            Field("rank", _("Rank"), words=names.PRIEST_RANKS),
            Field("aura", _("Aura in cm")),
            *_ASPECTS,
            Field("war_monk", _("A war monk")),
            Field("miracles", _("Miracles"), form="miracle"),
        ),
        check=lambda faith: namesakes("miracles", faith.miracles),
    ),
    _invocation_form(
        lambda: Spell(
            id="spell", name=starting_name(_("New spell")), difficulty=6, range=20, cost=("fire", "fire"), effects=_BOLT
        ),
        _("spell"),
        _("Spells"),
        Field("cost", _("Cost in gems"), words=names.ELEMENTS, tally=True),
        Field("upkeep", _("Gems each round to keep it going"), words=names.ELEMENTS, tally=True),
    ),
    _invocation_form(
        lambda: Miracle(
            id="miracle", name=starting_name(_("New miracle")), difficulty=6, range=20, fervour=2, effects=_BOLT
        ),
        _("miracle"),
        _("Miracles"),
        Field("fervour", _("Fervour"), _("The faith that it costs."), group=_("What it asks of a priest")),
        *_ASPECTS,
    ),
    Form(
        "effect",
        _("effect"),
        lambda: _BOLT[0],
        (
            Field("does", _("Effect"), words=_EFFECTS),
            Field("stat", _("Characteristic"), when=("does", ("modify",)), words=_STATS),
            Field(
                "amount",
                _("Amount"),
                _("STR, levels, the change, or cm away."),
                when=("does", ("damage", "heal", "modify", "move", "poison")),
            ),
        ),
        check=checks.of_effect,
    ),
    Form(
        "map",
        _("battlefield"),
        _new_ground,
        (
            NAME_FIELD,
            BACKDROP_FIELD,
            Field("width", _("Width"), drawn=True),
            Field("depth", _("Depth"), drawn=True),
            Field("walls", _("Walls"), drawn=True),
            Field("lights", _("Lights"), drawn=True),
            Field("fog", _("Fog"), drawn=True),
            Field("terrain", _("Terrain"), form="terrain", inline=True),
        ),
        kept=True,
        plural=_("Battlefields"),
        summary=battlefields.summary,
    ),
    Form(
        "terrain",
        _("piece of terrain"),
        lambda: Terrain(starting_name(_("a rock")), ((2, 2), (8, 2), (8, 8), (2, 8)), True, True),
        (
            Field("name", _("Called")),
            Field("look", _("Looks like"), words=_LOOKS),
            Field("blocks_movement", _("Blocks movement")),
            Field("blocks_sight", _("Blocks sight")),
            Field("cover", _("Gives cover")),
            Field("rough", _("Costs double")),
            Field("height", _("Height in cm, for a leap (0 is the usual)")),
            Field("outline", _("Outline"), drawn=True),
        ),
    ),
    Form(
        "objective",
        _("objective"),
        lambda: Objective(starting_name(_("Objective")), (10, 10)),
        (
            Field("name", _("Objective")),
            Field("radius", _("Radius in cm")),
            Field("at", p_("noun", "Place"), drawn=True),
        ),
    ),
    FOG_FORM,
    option_form(Options),
)
