"""Confrontation's content, laid out for editing."""

from collections.abc import Iterator
from typing import get_args

from engine.confrontation.editor import mapping
from engine.confrontation.model.content import (
    MAX_FIGURES,
    Ability,
    ArmyList,
    Ground,
    Objective,
    Profile,
    Scenario,
    Talent,
    Terrain,
    Troop,
    Weapon,
)
from engine.confrontation.model.magic import SHORT, Effect, Faith, Magic, Miracle, Spell
from engine.confrontation.model.options import Options
from engine.confrontation.rules import describe
from engine.core.content.forms import (
    BACKDROP,
    BLURB,
    EMBLEM,
    NAME,
    OPTIONS,
    TITLE,
    Field,
    Form,
    Problem,
    namesakes,
    option_form,
)
from engine.core.words import counted

RATED: tuple[Talent, ...] = ("leadership", "poison", "regeneration", "healer", "rise")
_EFFECTS = {
    "damage": "A damage roll", "heal": "Heals", "modify": "Changes a characteristic", "move": "Moves it",
    "stun": "Stuns it", "rout": "Routs it", "rally": "Rallies it", "poison": "Poisons it",
}  # fmt: skip
_DIFFICULTIES: dict[object, str] = {n: str(n) for n in range(21)}
_DIFFICULTIES |= {stat: f"The target’s {short}" for stat, short in SHORT.items()}
_ASPECTS = tuple(Field(aspect, aspect.title()) for aspect in ("creation", "alteration", "destruction"))


def points(army: ArmyList) -> str:
    fielded = [troop for troop in army.troops if not troop.profile.scenery]
    return ", ".join((
        counted(sum(troop.count * troop.profile.cost for troop in army.troops), "point"),
        counted(sum(troop.count for troop in fielded), "figure"),
        counted(sum(len(troop.cards) for troop in fielded), "card"),
    ))  # fmt: skip


def _profile_line(p: Profile) -> str:
    fighting = f"ATT {p.attack}/{p.strength} · DEF {p.defence}/{p.resilience}"
    return f"{counted(p.cost, 'point')} · MOV {p.move:g} · INI {p.initiative} · {fighting}"


def _check_profile(profile: Profile) -> Iterator[Problem]:
    if profile.scenery and not profile.structure:
        yield ("structure",), "Scenery needs Structure points."
    if profile.weapon and not profile.aim:
        yield ("aim",), "A figure with a ranged weapon needs an AIM."
    if profile.magic and profile.faith:
        yield ("faith",), "A figure is a magician or a priest, not both."


def _check_ability(ability: Ability) -> Iterator[Problem]:
    if ability.name in RATED and not ability.value:
        yield ("value",), "Give it a value."


def _check_weapon(weapon: Weapon) -> Iterator[Problem]:
    if not 0 < weapon.ranges[0] <= weapon.ranges[1] <= weapon.ranges[2]:
        yield ("ranges",), "Each range must be above 0, and no shorter than the one before."


def _check_effect(effect: Effect) -> Iterator[Problem]:
    if effect.does in ("damage", "heal", "poison") and effect.amount < int(effect.does != "damage"):
        yield ("amount",), f"Must be at least {int(effect.does != 'damage')}."


def _check_invocation(known: Spell | Miracle) -> Iterator[Problem]:
    if not known.effects and not known.text.strip():
        yield ("text",), "Give it an effect, or say what it does for the players to apply."
    lasts = known.duration or (isinstance(known, Spell) and known.upkeep)
    if any(effect.does == "modify" for effect in known.effects) and not lasts:
        yield ("duration",), "A change to a characteristic must last at least this round."


def _check_magic(magic: Magic) -> Iterator[Problem]:
    yield from namesakes("spells", magic.spells)
    for spell in magic.spells:
        if lacking := [element for element in (*spell.cost, *spell.upkeep) if element not in magic.elements]:
            yield ("elements",), f"{spell.name} takes gems of {lacking[0]}."


def _check_scenario(scenario: Scenario) -> Iterator[Problem]:
    yield from namesakes("armies", scenario.armies)
    if sum(troop.count for army in scenario.armies for troop in army.troops) > MAX_FIGURES:
        yield ("armies",), f"A battle holds at most {MAX_FIGURES} figures."
    for n, army in enumerate(scenario.armies):
        if why := mapping.why_unfit(army):
            yield ("armies", n, "troops"), why
        elif why := mapping.why_no_room(scenario.ground, army):
            yield ("ground",), why
        for m, troop in enumerate(army.troops):
            if troop.arrives > scenario.rounds:
                yield ("armies", n, "troops", m, "arrives"), f"The battle ends with round {scenario.rounds}."
    for objective in scenario.objectives:
        if not mapping.on_table(scenario.ground, objective.at):
            yield ("ground",), f"{objective.name} is off the table."


def _invocation_form(blank: Spell | Miracle, *price: Field) -> Form:
    targets = {"enemy": "An enemy", "friend": "A friend", "any": "Any figure", "self": "Its user"}
    fields = (
        NAME, Field("difficulty", "Difficulty", words=_DIFFICULTIES), Field("target", "Used on", words=targets),
        Field("range", "Range in cm", when=("target", ("enemy", "friend", "any"))),
        Field("area", "Area in cm", "Others this near to the target are reached too."),
        Field("duration", "Rounds that it lasts", "0 is instant."),
        Field("frequency", "Tries in an activation"),
        Field("text", "Description"),
        *price,
        Field("effects", "Effects", "With none, it is applied by hand.", "effect", inline=True),
    )  # fmt: skip
    return Form(
        blank.id, blank.id, blank, fields, kept=True, check=_check_invocation,
        summary=lambda known: f"{describe.cost(known)}. {describe.invocation(known)}",
    )  # fmt: skip


_PROFILE = Profile("profile", "New figure", 10, 3, 3, 4, 3, 5, 3, 3, cost=12)
_ARMIES = (ArmyList("first", "First army"), ArmyList("second", "Second army"))
_BOLT = (Effect("damage", 5),)

FORMS = (
    Form(
        "scenario", "scenario", Scenario("scenario", "New battle", "", _ARMIES),
        (
            TITLE, BLURB,
            Field("armies", "Armies", form="roster"),
            Field("ground", "Battlefield", "With the zones where the armies deploy.", "map"),
            Field(
                "objectives", "Objectives", "Move them on the table. With none, victory goes by points destroyed.",
                "objective", inline=True,
            ),
            Field("rounds", "Rounds", group="The battle"),
            OPTIONS,
        ),
        kept=True, check=_check_scenario,
        summary=lambda s: " against ".join(points(army).split(",")[0] for army in s.armies),
    ),
    Form(
        "roster", "army", ArmyList("army", "New army"),
        (NAME, EMBLEM, BLURB, Field("zone", "Zone", placed=True, drawn=True), Field("troops", "Cards", form="card")),
        kept=True, family="army", piece=True, summary=points,
    ),
    Form(
        "card", "card", Troop("", _PROFILE),
        (
            Field("count", "Figures", "More than three are shared out over several cards."),
            Field("name", "Name of the card", "Empty is the profile’s."),
            Field("arrives", "Arrives in round", "0 deploys with the rest.", placed=True),
            Field("veiled", "Its numbers start hidden", placed=True),
            Field("at", "Place", placed=True, drawn=True),
            Field("profile", "Profile", form="profile", inline=True),
        ),
        wraps="profile", summary=lambda troop: f"{troop.count} × {_profile_line(troop.profile)}",
    ),
    Form(
        "profile", "profile", _PROFILE,
        (
            NAME, Field("cost", "Cost in points"), Field("size", "Size"), EMBLEM,
            Field("move", "MOV", "In cm.", group="Characteristics"),
            *(Field(stat, short) for stat, short in SHORT.items() if stat not in ("move", "power")),
            Field("fear", "FEAR", "Above 0, it replaces COU."),
            Field("structure", "Structure", "For a war machine or scenery."),
            Field("character", "It is a character"),
            Field("scenery", "It is scenery", "It has no card, and never fights."),
            BLURB,
            Field("abilities", "Abilities", form="ability", inline=True),
            Field("weapon", "Ranged weapon", form="weapon", inline=True),
            Field("magic", "Magic", form="magic", inline=True),
            Field("faith", "Faith", form="faith", inline=True),
        ),
        kept=True, check=_check_profile, summary=_profile_line,
    ),
    Form(
        "ability", "ability", Ability("brutal"),
        (
            Field("name", "Ability", words={talent: talent.capitalize() for talent in get_args(Talent)}),
            Field("value", "Value", when=("name", RATED)),
        ),
        check=_check_ability, summary=lambda ability: describe.ability(ability)[1],
    ),
    Form(
        "weapon", "ranged weapon", Weapon("bow", 3, (20, 40, 60)),
        (
            Field("name", "Weapon"), Field("strength", "STR of a shot"),
            Field("ranges", "Ranges in cm", words={0: "Short", 1: "Medium", 2: "Long"}),
        ),
        check=_check_weapon,
    ),
    Form(
        "magic", "magic", Magic(3, "initiate", ("fire",)),
        (
            Field("power", "POW"), Field("rank", "Rank"), Field("elements", "Elements"),
            Field("spells", "Spells", form="spell"),
        ),
        check=_check_magic,
    ),
    Form(
        "faith", "faith", Faith("devout", 10, 1, 1, 1),
        (
            Field("rank", "Rank"), Field("aura", "Aura in cm"), *_ASPECTS, Field("war_monk", "A war monk"),
            Field("miracles", "Miracles", form="miracle"),
        ),
        check=lambda faith: namesakes("miracles", faith.miracles),
    ),
    _invocation_form(
        Spell(id="spell", name="New spell", difficulty=6, range=20, cost=("fire", "fire"), effects=_BOLT),
        Field("cost", "Cost in gems", tally=True), Field("upkeep", "Gems each round to keep it going", tally=True),
    ),
    _invocation_form(
        Miracle(id="miracle", name="New miracle", difficulty=6, range=20, fervour=2, effects=_BOLT),
        Field("fervour", "Fervour", "The faith that it costs.", group="What it asks of a priest"), *_ASPECTS,
    ),
    Form(
        "effect", "effect", _BOLT[0],
        (
            Field("does", "Effect", words=_EFFECTS),
            Field("stat", "Characteristic", when=("does", ("modify",)), words=SHORT),
            Field(
                "amount", "Amount", "STR, levels, the change, or cm away.",
                when=("does", ("damage", "heal", "modify", "move", "poison")),
            ),
        ),
        check=_check_effect,
    ),
    Form(
        "map", "battlefield", Ground(),
        (
            NAME, BACKDROP, *(Field(name, name.title(), drawn=True) for name in ("width", "depth", "walls")),
            Field("terrain", "Terrain", form="terrain", inline=True),
        ),
        kept=True, summary=mapping.summary,
    ),
    Form(
        "terrain", "piece of terrain", Terrain("a rock", ((2, 2), (8, 2), (8, 8), (2, 8)), True, True),
        (
            Field("name", "Called"), Field("look", "Looks like"), Field("blocks_movement", "Blocks movement"),
            Field("blocks_sight", "Blocks sight"), Field("cover", "Gives cover"), Field("rough", "Costs double"),
            Field("outline", "Outline", drawn=True),
        ),
    ),
    Form(
        "objective", "objective", Objective("Objective", (10, 10)),
        (Field("name", "Objective"), Field("radius", "Radius in cm"), Field("at", "Place", drawn=True)),
    ),
    option_form(Options),
)  # fmt: skip
