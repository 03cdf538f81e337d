"""Grid Tactics' content, laid out for editing."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from engine.api import (
    BACKDROP_FIELD,
    BLURB_FIELD,
    EMBLEM_FIELD,
    FOG_FIELD,
    FOG_FORM,
    NAME_FIELD,
    OPTIONS_FIELD,
    TITLE_FIELD,
    Field,
    Form,
    Words,
    _,
    joined,
    n_,
    option_form,
    p_,
    starting_name,
)
from engine.tactics.data import classes, traits
from engine.tactics.editor import checks, maps
from engine.tactics.messages.party import Asset, Setting
from engine.tactics.messages.summaries import Summary
from engine.tactics.messages.terms import COLUMNS, FACINGS, Term
from engine.tactics.model.content import (
    AS_WRITTEN,
    MAX_TIER,
    PARTY_TIER,
    Hold,
    Prize,
    Reaction,
    Roster,
    Scenario,
    Sheet,
    Technique,
)
from engine.tactics.model.grid import Grid
from engine.tactics.model.options import Options
from engine.tactics.rules.offers import describe


def new_weapon() -> Technique:
    return Technique("weapon", starting_name(_("Sword")), melee=True, dice=3)


def new_unit() -> Sheet:
    name, role = starting_name(_("New unit")), starting_name(_("Fighter"))
    return Sheet("unit", name, role, hp=30, move=4, jump=2, accuracy=85, weapon=new_weapon())


def _new_map() -> Grid:
    return replace(maps.flat(12, 12), name=starting_name(_("Map")))


def _new_scenario() -> Scenario:
    blue = Roster("blue", starting_name(_("Blue clan")), 1, facing="east")
    orange = Roster("orange", starting_name(_("Orange clan")), 2, facing="west", gm=True)
    return Scenario("scenario", starting_name(_("New battle")), "", _new_map(), (blue, orange))


def _optional_traits(ids: Iterable[str]) -> dict[str | None, Words]:
    return {None: _("None"), **{trait: traits.name(trait) for trait in ids}}


_AREAS = {"one": _("One tile"), "cross": _("A cross"), "line": _("A line"), "burst": _("A burst")}
_AFFECTED = {"enemies": _("Enemies"), "allies": _("Allies"), "everyone": _("Everyone"), "fallen": _("The knocked out")}
_EFFECTS = {"damage": _("Damage"), "healing": _("Healing"), "nothing": _("Nothing")}
_DICE = dict([(None, _("Its own")), *COLUMNS.items()])
_SCALES = {
    AS_WRITTEN: _("Its own Tier"),
    PARTY_TIER: _("The party’s Tier"),
    **{tier: _("Tier {tier}", tier=tier) for tier in range(1, MAX_TIER + 1)},
}
_ROLLS_DICE = ("does", ("damage", "healing"))
_HAS_OWN_DICE = ("column", (None,))

_TECHNIQUE_FIELDS = (
    NAME_FIELD,
    Field("text", _("Description")),
    Field("least", _("Shortest range"), _("0 can be used on oneself."), group=_("Reach")),
    Field("most", _("Longest range")),
    Field("melee", _("It is melee")),
    Field("area", _("Area"), words=_AREAS),
    Field("size", _("Size of the area"), when=("area", ("cross", "burst"))),
    Field("affects", _("Affects"), words=_AFFECTED),
    Field("does", _("Does"), group=_("Effect"), words=_EFFECTS),
    Field("column", _("Dice"), _("A column of the damage table grows with the tier."), when=_ROLLS_DICE, words=_DICE),
    Field("dice", _("Number of dice"), when=_HAS_OWN_DICE),
    Field("sides", _("Sides of each die"), when=_HAS_OWN_DICE),
    Field("bane", _("Bane"), words=_optional_traits(traits.BANES)),
    Field("rate", _("Chance of the bane, in percent")),
    Field("boon", _("Boon"), words=_optional_traits(traits.BOONS)),
    Field("turns", _("Turns that these last")),
    Field("cures", _("It cures all banes")),
)


def _technique_form(
    form_id: str, noun: Words, make_blank: Callable[[], Technique], *more: Field, plural: Words = ""
) -> Form:
    """One that has a `plural` can be kept in a library."""
    return Form(
        form_id,
        noun,
        make_blank,
        (*_TECHNIQUE_FIELDS, *more),
        kept=bool(plural),
        plural=plural,
        check=checks.check_technique,
        summary=lambda technique: describe.summary(technique, tier=1),
    )


def _scenario_summary(scenario: Scenario) -> Words:
    units = sum(len(clan.units) for clan in scenario.clans)
    return joined(", ", (n_("{n} clan", "{n} clans", len(scenario.clans)), n_("{n} unit", "{n} units", units)))


def _clan_summary(clan: Roster) -> Words:
    if clan.places and not (clan.units or clan.gm):
        return n_("Room for {n} unit of the party", "Room for {n} units of the party", clan.places)
    units = Summary.clan(len(clan.units), clan.tier)
    return Summary.played_by_gm(units) if clan.gm else units


def _unit_summary(unit: Sheet) -> Words:
    return _(
        "{role} · {hp} HP · Move {move} · {weapon}", role=unit.role, hp=unit.hp, move=unit.move, weapon=unit.weapon.name
    )


_SCENARIO = Form(
    "scenario",
    _("scenario"),
    _new_scenario,
    (
        TITLE_FIELD,
        BLURB_FIELD,
        Field(
            "clans",
            _("Clans"),
            _("Two to four. Each is a seat, unless the GM plays it. Duplicate one to seat another player on its team."),
            form="roster",
            keeps_places=True,
        ),
        Field("grid", _("Map"), _("With the zones where clans deploy."), form="map"),
        Field("hold", _("Tiles to hold"), _("A further way to win, besides a knockout."), form="hold", inline=True),
        Field(
            "prize", _("Rewards of its own"), _("For each clan that wins it in a campaign."), form="prize", inline=True
        ),
        Field("round_limit", _("A draw after round"), group=_("The battle")),
        FOG_FIELD,
        OPTIONS_FIELD,
    ),
    kept=True,
    plural=_("Scenarios"),
    check=checks.check_scenario,
    summary=_scenario_summary,
)
_CLAN = Form(
    "roster",
    _("clan"),
    lambda: Roster("clan", starting_name(_("New clan"))),
    (
        NAME_FIELD,
        EMBLEM_FIELD,
        BLURB_FIELD,
        Field("tier", Term.tier, _("It sets the dice of abilities.")),
        Field("team", _("Team"), _("Clans of one team are allies."), placed=True),
        Field("facing", _("Its units face"), words=FACINGS, placed=True),
        Field("gm", _("The GM plays it"), placed=True),
        Field(
            "places",
            _("Units that a campaign’s party fields here"),
            _("With a number here, this side needs no units. At 0, its units are counted instead."),
            when=("gm", (False,)),
            placed=True,
        ),
        Field("scaled_to", _("It fights at"), _("HP and dice are scaled to that Tier."), words=_SCALES, placed=True),
        Field("zone", _("Zone"), placed=True, drawn=True),
        Field("units", _("Units"), form="unit"),
    ),
    kept=True,
    plural=_("Clans"),
    family="clan",
    piece=True,
    check=checks.check_clan,
    summary=_clan_summary,
)
_UNIT = Form(
    "unit",
    _("unit"),
    new_unit,
    (
        NAME_FIELD,
        Field("role", _("Class"), known=tuple(classes.CLASSES)),
        EMBLEM_FIELD,
        BLURB_FIELD,
        Field("hp", Term.hp, group=_("Numbers")),
        Field("move", Term.move),
        Field("jump", Term.jump),
        Field("accuracy", Term.accuracy, _("In percent.")),
        Field("evade", Term.evade, _("In percent.")),
        Field("shield", Term.shield, _("In percent.")),
        Field("mitigation", Term.mitigation),
        Field("leader", _("It is a leader"), _("Its team loses if it falls.")),
        Field("veiled", _("Its numbers start hidden")),
        Field("light", _("Light carried, in tiles"), _("For a dark map."), group=_("Fog")),
        Field("dark_sight", _("Dark sight in tiles")),
        Field(
            "group",
            _("Waits in the group"),
            _("For the GM’s enemies. While players explore, those with none are grouped by where they stand."),
            placed=True,
        ),
        Field("hidden", _("It starts hidden"), _("Until the GM reveals it, or a unit runs into it."), placed=True),
        Field("start", p_("place", "Start"), placed=True, drawn=True),
        Field("weapon", _("Weapon"), form="weapon"),
        Field("abilities", p_("Grid Tactics", "Abilities"), _("The first four start readied."), form="ability"),
        Field("items", _("Items"), _("The first three start readied. Each is used once."), form="item"),
        Field("reaction", _("Reaction"), form="reaction"),
    ),
    kept=True,
    plural=_("Units"),
    family="unit",
    piece=True,
    check=checks.check_unit,
    summary=_unit_summary,
)
_ABILITY = _technique_form(
    "ability",
    p_("Grid Tactics", "ability"),
    lambda: Technique("ability", starting_name(p_("Grid Tactics", "New ability")), most=3, column="medium", uses=2),
    Field("uses", _("Uses in a battle"), _("0 is no limit.")),
    plural=p_("Grid Tactics", "Abilities"),
)
_ITEM = _technique_form(
    "item",
    _("item"),
    lambda: Technique("item", starting_name(_("New item")), least=0, affects="allies", does="healing", dice=3),
    plural=_("Items"),
)
_WEAPON = _technique_form("weapon", _("weapon"), new_weapon, plural=_("Weapons"))
_RESPONSE = _technique_form(
    "response", _("effect"), lambda: Technique("response", starting_name(_("Retort")), melee=True, dice=2)
)
_REACTION = Form(
    "reaction",
    _("reaction"),
    lambda: Reaction(starting_name(_("New reaction")), "", traits.TRIGGERS[0]),
    (
        NAME_FIELD,
        Field("trigger", _("Once a round, when"), words={trigger: traits.name(trigger) for trigger in traits.TRIGGERS}),
        Field("text", _("Description")),
        Field(
            "technique", _("What it does"), _("With nothing here, it strikes back with its weapon."), form="response"
        ),
    ),
    kept=True,
    plural=_("Reactions"),
    check=checks.check_reaction,
    summary=lambda reaction: traits.meaning(reaction.trigger),
)
_GRID = Form(
    "map",
    _("map"),
    _new_map,
    (
        NAME_FIELD,
        BACKDROP_FIELD,
        Field("heights", _("Heights"), drawn=True),
        Field("kinds", _("Kinds"), drawn=True),
        Field("walls", _("Walls"), drawn=True),
        Field("doors", _("Doors"), drawn=True),
        Field("windows", _("Windows"), drawn=True),
        Field("fog", _("Fog"), drawn=True),
        Field("overhead", _("It opens in the overhead view")),
        Field("underground", _("It is underground"), _("It is drawn as stone, and not as grass and water.")),
    ),
    kept=True,
    plural=_("Maps"),
    check=maps.check,
    summary=maps.summary,
)
_HOLD = Form(
    "hold",
    _("victory by holding tiles"),
    lambda: Hold((), 5),
    (
        Field("round", _("From the end of round"), _("Most units on them wins. Paint them on the map.")),
        Field("tiles", _("Tiles"), drawn=True),
    ),
)
_PRIZE = Form(
    "prize",
    _("reward"),
    Prize,
    (
        Field("renown", Asset.renown),
        Field("coin", Asset.coin),
        Field("training", Asset.training, Setting.each_fielded),
        Field("items", _("Items"), form="item"),
    ),
)

FORMS = (
    _SCENARIO,
    _CLAN,
    _UNIT,
    _ABILITY,
    _ITEM,
    _WEAPON,
    _RESPONSE,
    _REACTION,
    _GRID,
    _HOLD,
    _PRIZE,
    FOG_FORM,
    option_form(Options),
)
