"""Confrontation's content, laid out for editing."""

from collections.abc import Callable, Iterator

from engine.api import (
    BACKDROP_FIELD,
    BLURB_FIELD,
    EMBLEM_FIELD,
    NAME_FIELD,
    OPTIONS_FIELD,
    TITLE_FIELD,
    ArmyBuilder,
    Field,
    Form,
    Msg,
    Problem,
    Words,
    _,
    capitalised,
    joined,
    n_,
    namesakes,
    option_form,
    signed,
    starting_name,
)
from engine.confrontation.data.trait_books import ABILITIES
from engine.confrontation.editor import battlefields
from engine.confrontation.messages import names
from engine.confrontation.messages.descriptions import TARGETS, Description
from engine.confrontation.messages.refusals import RefusedArmy
from engine.confrontation.messages.status import Progress
from engine.confrontation.messages.summaries import Summary
from engine.confrontation.model.basics import Ability
from engine.confrontation.model.content import (
    MAX_FIGURES,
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
from engine.confrontation.rules import army_limits, army_lists, descriptions

_EFFECTS = {
    "damage": _("A damage roll"), "heal": _("Heals"), "modify": _("Changes a characteristic"), "move": _("Moves it"),
    "stun": _("Stuns it"), "rout": _("Routs it"), "rally": _("Rallies it"), "poison": _("Poisons it"),
}  # fmt: skip
_LOOKS = {
    "stone": _("Stone"), "wood": _("Wood"), "water": _("Water"), "marsh": _("Marsh"), "hedge": _("Hedge"),
    "rubble": _("Rubble"),
}  # fmt: skip
_SIZES = {size: capitalised(name) for size, name in names.SIZES.items()}
_STATS = {stat: names.STATS[stat] for stat in STATS}
_IN_BOLD = {stat: _("Bold {stat}", stat=name) for stat, name in _STATS.items()}
_DIFFICULTIES: dict[object, Words] = {n: str(n) for n in range(21)}
_DIFFICULTIES |= {stat: capitalised(Description.targets_stat(name)) for stat, name in _STATS.items()}
_RATED = tuple(ability.id for ability in ABILITIES.values() if ability.rated)
_WORDED = tuple(ability.id for ability in ABILITIES.values() if ability.worded)
_ZERO_IS_A_VALUE = "may-be-zero"
_REMINDER = "reminder"
_ABILITY_NAMES = {**dict(sorted(ABILITIES.names.items())), _REMINDER: _("A reminder, with no rule")}
_ABILITIES_FIELD = Field("abilities", _("Abilities"), form="ability", inline=True)
_OTHER_STATS = (
    Field("air_move", _("MOV in the air"), _("For a flier.")),
    *(Field(stat, name) for stat, name in _STATS.items() if stat not in ("move", "power")),
    Field("fear", _("FEAR"), _("Above 0, it replaces COU.")),
)
_ASPECTS = tuple(Field(aspect, name) for aspect, name in names.ASPECTS.items())


def _army_line(army: ArmyList) -> Words:
    fielded = [troop for troop in army.troops if not troop.profile.scenery]
    figures = Summary.figures(sum(troop.count for troop in fielded))
    cards = Summary.cards(sum(len(troop.cards) for troop in fielded))
    return joined(", ", (_cost(army), figures, cards))


def _cost(army: ArmyList) -> Msg:
    return Summary.points(army_limits.value(army.troops))


def _scenario_line(scenario: Scenario) -> Msg:
    first, second = map(_cost, scenario.armies)
    return Progress.combat(first, second)


def _profile_line(profile: Profile) -> Msg:
    return _(
        "{points} · MOV {move} · INI {initiative} · ATT {attack}/{strength} · DEF {defence}/{resilience}",
        points=n_("{n} point", "{n} points", profile.value),
        move=profile.move,
        initiative=profile.initiative,
        attack=profile.attack,
        strength=profile.strength,
        defence=profile.defence,
        resilience=profile.resilience,
    )


def _ability_line(ability: Ability) -> Words:
    return (
        ABILITIES.text(ability.name, ability.word or ability.value)
        if ability.name in ABILITIES
        else _reminder_line(ability)
    )


def _reminder_line(ability: Ability) -> Words:
    return _("{name} has no rule. It shows on the figure as a reminder.", name=ability.label) if ability.label else ""


def _artifact_line(artifact: Artifact) -> Words:
    changes = (joined(" ", (signed(change.amount), _STATS[change.stat])) for change in artifact.changes)
    abilities = (ABILITIES.names.get(ability.name, ability.label) for ability in artifact.abilities)
    return joined(", ", (Summary.points(artifact.points), *changes, *abilities))


def _check_profile(profile: Profile) -> Iterator[Problem]:
    if profile.scenery and not profile.structure:
        yield ("structure",), _("Scenery needs Structure points.")
    # A war machine fires with its crew's AIM.
    if profile.weapon and not (profile.aim or profile.weapon.artillery or profile.structure):
        yield ("aim",), _("A figure with a ranged weapon needs an AIM.")
    if profile.magic and profile.faith:
        yield ("faith",), _("A figure is a magician or a priest, not both.")


def _check_ability(ability: Ability) -> Iterator[Problem]:
    if ability.name not in ABILITIES:
        if not ability.label.strip():
            yield ("name",), _("Pick one of the game’s abilities, or give the reminder a name.")
    elif ABILITIES[ability.name].default is None:
        if ability.name in _RATED and not ability.value and _ZERO_IS_A_VALUE not in ABILITIES[ability.name].tags:
            yield ("value",), _("Give it a value.")
        if ability.name in _WORDED and not ability.word.strip():
            yield ("word",), _("Say what it is about.")


def _check_weapon(weapon: Weapon) -> Iterator[Problem]:
    if not 0 < weapon.ranges[0] <= weapon.ranges[1] <= weapon.ranges[2]:
        yield ("ranges",), _("Each range must be above 0, and no shorter than the one before.")


def _check_effect(effect: Effect) -> Iterator[Problem]:
    least = {"damage": 0, "heal": 1, "poison": 1}.get(effect.does)
    if least is not None and effect.amount < least:
        yield ("amount",), _("Must be at least {least}.", least=least)


def _check_invocation(known: Spell | Miracle) -> Iterator[Problem]:
    if not (known.effects or known.summons or known.text.strip()):
        yield ("text",), _("Give it an effect, or say what it does for the players to apply.")
    lasts = known.duration or (isinstance(known, Spell) and known.upkeep)
    if any(effect.does == "modify" for effect in known.effects) and not lasts:
        yield ("duration",), _("A change to a characteristic must last at least this round.")


def _check_magic(magic: Magic) -> Iterator[Problem]:
    yield from namesakes("spells", magic.spells)
    for n, spell in enumerate(magic.spells):
        if lacking := [element for element in (*spell.cost, *spell.upkeep) if element not in magic.elements]:
            element, field = names.ELEMENTS[lacking[0]], "cost" if lacking[0] in spell.cost else "upkeep"
            yield ("spells", n, field), _("This magician has no gems of {element}.", element=element)


def _check_scenario(scenario: Scenario) -> Iterator[Problem]:
    yield from namesakes("armies", scenario.armies)
    if sum(troop.count for army in scenario.armies for troop in army.troops) > MAX_FIGURES:
        yield ("armies",), RefusedArmy.too_many_figures(MAX_FIGURES)
    for n, army in enumerate(scenario.armies):
        if not army.has_troops:
            if len(army.zone) < 3:
                yield ("ground",), RefusedArmy.no_zone(army.name)
        elif why := army_lists.why_unfit(army):
            yield ("armies", n, "troops"), why
        elif why := army_lists.why_no_room(scenario.ground, army):
            yield ("ground",), why
        for m, troop in enumerate(army.troops):
            if troop.arrives > scenario.rounds:
                too_late = _("The battle ends with round {round}.", round=scenario.rounds)
                yield ("armies", n, "troops", m, "arrives"), too_late
    for objective in scenario.objectives:
        if not battlefields.on_table(scenario.ground, objective.at):
            yield ("ground",), _("{name} is off the table.", name=objective.name)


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
        check=_check_invocation,
        summary=_invocation_line,
    )


def _invocation_line(known: Spell | Miracle) -> Words:
    points = Summary.points(known.points) if known.points else ""
    return joined(". ", (points, descriptions.cost(known), descriptions.invocation(known)))


def _new_profile() -> Profile:
    return Profile("profile", starting_name(_("New figure")), 10, 3, 3, 4, 3, 5, 3, 3, cost=12)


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
            Field("rounds", _("Rounds"), group=_("The battle")),
            OPTIONS_FIELD,
        ),
        kept=True,
        check=_check_scenario,
        plural=_("Scenarios"),
        summary=_scenario_line,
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
        summary=_army_line,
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
            Field("at", _("Place"), placed=True, drawn=True),
            Field("serves", _("Crew of"), _("The name of its war machine, which acts on this card.")),
            Field("profile", _("Profile"), form="profile", inline=True),
        ),
        wraps="profile",
        summary=lambda troop: joined(" × ", (str(troop.count), _profile_line(troop.profile))),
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
            Field("people", _("People"), _("Figures of another people are Allies.")),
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
        check=_check_profile,
        summary=_profile_line,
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
        check=_check_ability,
        summary=_ability_line,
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
        summary=_artifact_line,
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
        check=_check_weapon,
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
        check=_check_magic,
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
        check=_check_effect,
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
        (Field("name", _("Objective")), Field("radius", _("Radius in cm")), Field("at", _("Place"), drawn=True)),
    ),
    option_form(Options),
)
