"""From army lists to cards and figures."""

from collections.abc import Sequence
from itertools import chain, cycle
from typing import Literal

from msgspec.structs import replace

from engine.api import (
    GM,
    MAX_LIGHTS,
    MAX_NAME_LENGTH,
    FogSetting,
    Late,
    Refusal,
    Substitute,
    numbered,
    opening_fog,
    require,
)
from engine.confrontation.messages.refusals import RefusedArmy
from engine.confrontation.model.armies import Army, Card
from engine.confrontation.model.bases import SHAPES
from engine.confrontation.model.content import MAX_FIGURES, Ground, Scenario, Troop, Wall
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import Point, heading, onward
from engine.confrontation.model.options import Options
from engine.confrontation.model.state import Battle
from engine.confrontation.model.usage import Record
from engine.confrontation.rules import army_lists, deployment, orders
from engine.confrontation.rules.concealment import hiding, naming
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.vision import known_ground, labels


def _first_fate(troop: Troop) -> Literal["standing", "hidden", "coming", "placing"]:
    if troop.arrives and not troop.profile.scenery:
        return "coming"
    if troop.hidden:
        return "hidden"
    return "standing" if troop.profile.scenery or troop.group else "placing"


# Lost figures stay in the battle's state, since they score and can be brought back.
MAX_FIGURES_WITH_LOST = 2 * MAX_FIGURES
# How far a torch lights, in centimetres.
_TORCH = 10.0
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


def lay_out(scenario: Scenario, options: Options) -> Battle:
    require(scenario.armies[0].id != scenario.armies[1].id, RefusedArmy.same_ids)
    armies = tuple(
        Army(army.id, army.name, army.emblem, army.blurb, army.zone, to_bring=not army.has_troops)
        for army in scenario.armies
    )
    ground = scenario.ground
    battle = Battle(
        scenario.title, scenario.blurb, options, _without_fog(ground), armies, (), (), scenario.rounds,
        scenario.objectives, lead=armies[0].id, orders=tuple(orders.at_the_start(army.id) for army in armies),
        open_doors=tuple(n for n, wall in enumerate(ground.walls) if _starts_open(wall)),
        fog=opening_fog(_fog_of(scenario)), defender=scenario.defender,
    )  # fmt: skip
    # Hidden figures come last, so that those in view have the names, ids and places that they would have anyway.
    for hidden in (False, True):
        for army in scenario.armies:
            battle = _muster(battle, army.id, [troop for troop in army.troops if troop.hidden == hidden])
    for seated in battle.armies:
        battle = known_ground.with_zone_known(battle, seated)
    return battle


def _fog_of(scenario: Scenario) -> FogSetting:
    """Where both players bring their armies, nobody waits to be found, and there is no exploring."""
    lights = (*scenario.fog.lights, *scenario.ground.lights)[:MAX_LIGHTS]
    return replace(scenario.fog, lights=lights, explores=scenario.fog.explores and bool(scenario.defender))


def _starts_open(wall: Wall) -> bool:
    return wall.door and wall.open and not (wall.locked or wall.secret)


def _without_fog(ground: Ground) -> Ground:
    """Its lights go into the battle's fog, which no view holds."""
    return replace(ground, lights=(), fog=None) if ground.lights or ground.fog else ground


def _muster(battle: Battle, army_id: str, troops: Sequence[Troop]) -> Battle:
    machines = {troop.profile.name.casefold(): troop.profile.name for troop in troops if not troop.profile.scenery}
    troops = _with_torches(battle, army_id, troops)
    first, unplaced = len(battle.figures), list[str]()
    for written in troops:
        machine = machines.get(written.serves.strip().casefold(), "")
        troop = replace(written, serves=machine if machine != written.profile.name else "")
        namesakes = sum(other.count for other in troops if other.profile.name == troop.profile.name)
        name = troop.name.strip() or troop.profile.name
        troop = replace(troop, group=_group(battle, army_id, troop, name))
        if troop.hidden:
            namesakes += any(figure.name == troop.profile.name for figure in battle.figures)
        for count in troop.cards:
            taken = [card.name for card in battle.cards if card.army == army_id]
            before = len(battle.figures)
            battle = enlist(battle, army_id, replace(troop, name=_card_name(name, taken), count=count), namesakes > 1)
            unplaced += [] if troop.at else [figure.id for figure in battle.figures[before:]]
    return deployment.with_mounts_in_front(_with_crews(battle, battle.figures[first:]), unplaced)


def _with_torches(battle: Battle, army_id: str, troops: Sequence[Troop]) -> Sequence[Troop]:
    """Or an army that was brought to a dark map could not explore it."""
    explores_the_dark = battle.fog.setting.dark and battle.defender not in ("", army_id)
    if not explores_the_dark or any(troop.light or troop.dark_sight for troop in troops):
        return troops
    return [troop if troop.profile.scenery else replace(troop, light=_TORCH) for troop in troops]


def _group(battle: Battle, army_id: str, troop: Troop, name: str) -> str:
    """Only the defender has groups. While exploring, each of its cards that names none waits by itself."""
    if army_id != battle.defender or troop.profile.scenery or troop.arrives:
        return ""
    return troop.group.strip() or (name if battle.fog.exploring else "")


def _card_name(name: str, taken: Sequence[str]) -> str:
    """Figures have numbers, so further cards of one name have Roman ones: Pikemen II."""
    numerals = (("X" * (n // 10)).replace("XXXX", "XL") + _ROMAN_UNITS[n % 10] for n in range(2, len(taken) + 2))
    others = (f"{name[: MAX_NAME_LENGTH - len(numeral) - 1]} {numeral}" for numeral in numerals)
    return next(each for each in chain([name], others) if each not in taken)


def _with_crews(battle: Battle, figures: Sequence[Figure]) -> Battle:
    """Each machine goes on a card of its crew, in turn, and arrives with it. The crew stands beside it."""
    for name in dict.fromkeys(figure.record.serves for figure in figures if figure.record.serves):
        crew = {figure.card: figure for figure in figures if figure.record.serves == name and figure.card}
        machines = [figure for figure in figures if figure.profile.name == name and not figure.record.serves]
        for machine, crewman in zip(machines, cycle(crew.values())):
            battle = battle.with_figure(replace(machine, card=crewman.card, fate=crewman.fate))
        for machine in machines:
            battle = deployment.with_crew_beside(battle, battle.figure(machine.id))
    emptied = {figure.card for figure in figures} - {figure.card for figure in battle.figures}
    return replace(battle, cards=tuple(card for card in battle.cards if card.id not in emptied))


def substitute(play: Play, change: Substitute) -> None:
    """The scenario's scenery stays, and a card of the same name arrives as it would have."""
    battle, army, army_list = play.state, play.state.army(change.seat), change.content
    going = [figure for figure in battle.figures if figure.army == army.id and figure.card and figure.fate != "hidden"]
    if battle.round or any(figure.fate not in ("placing", "coming") and not figure.group for figure in going):
        raise Late(RefusedArmy.deploying(army.name))
    old_cards = {figure.card for figure in going}
    arrivals = {card.name: card.arrives for card in battle.cards if card.id in old_cards}
    troops = tuple(
        replace(troop, arrives=arrivals.get(troop.name or troop.profile.name, 0), at=None, hidden=False)
        for troop in army_list.troops
    )
    army_list = replace(army_list, troops=troops, zone=army.zone)
    if why := army_lists.why_unfit(army_list) or army_lists.why_no_room(battle.ground, army_list):
        raise Refusal(why)
    require(army_list.name != battle.other(army.id).name, RefusedArmy.already_here(army_list.name))
    play.set(figures=tuple(figure for figure in battle.figures if figure not in going))
    play.set(cards=tuple(play.state.cards_in_view(GM)))
    # A player's refusals, names and ids are as they would be with nothing hidden.
    known = naming.without_hidden(play.state)
    check_room_for(known, sum(troop.count for troop in troops))
    mustered = _muster(known, army.id, troops)
    figures, cards = mustered.figures[len(known.figures) :], mustered.cards[len(known.cards) :]
    naming.make_way(play, figures, cards)
    play.set(figures=(*play.state.figures, *figures), cards=(*play.state.cards, *cards), fog=mustered.fog)
    play.state = known_ground.with_zone_known(play.state, army)
    play.update_army(army.id, name=army_list.name, emblem=army_list.emblem, blurb=army_list.blurb, to_bring=False)
    play.set(set_aside=tuple(other for other in battle.set_aside if other.seat != army.id))
    play.restamp()


def check_room_for(battle: Battle, more: int, returning: bool = False) -> None:
    present = sum(figure.fate not in ("killed", "fled") for figure in battle.figures)
    require(present + more <= MAX_FIGURES, RefusedArmy.too_many_figures(MAX_FIGURES))
    require(
        returning or len(battle.figures) + more <= MAX_FIGURES_WITH_LOST,
        RefusedArmy.too_many_in_all(MAX_FIGURES_WITH_LOST),
    )


def _first_place(battle: Battle, figure: Figure, troop: Troop) -> Point:
    """One that waits or hides stands where the scenario says, in its zone or out of it."""
    if troop.at and (troop.group or troop.hidden):
        figure = replace(figure, at=troop.at)
    else:
        figure = replace(figure, at=deployment.suggested_place(battle, figure))
    return hiding.spot_for_hidden(battle, figure) if troop.group or troop.hidden else figure.at


def enlist(battle: Battle, army_id: str, troop: Troop, numbering: bool) -> Battle:
    """Adds a card and its figures, in a rank at the suggested place."""
    profile, army = troop.profile, battle.army(army_id)
    stem = labels.card_stem(battle, army_id)
    card = Card(numbered(stem, [card.id for card in battle.cards]), troop.name, army_id, troop.arrives)
    facing = round(heading(deployment.middle(army.zone), deployment.middle(battle.other(army_id).zone)) / 45) * 45.0
    width = 2 * SHAPES[battle.has_square_bases, profile.size, profile.base].half_width
    for n in range(troop.count):
        figure = Figure(
            id=numbered(profile.id, [figure.id for figure in battle.figures]),
            name=numbered(profile.name, [other.name for other in battle.figures], " ") if numbering else profile.name,
            army=army_id,
            card="" if profile.scenery else card.id,
            profile=profile,
            at=onward(
                troop.at or deployment.middle(army.zone),
                facing % 180 - 90,
                n * (width + deployment.BASE_GAP),
            ),
            facing=facing,
            fate=_first_fate(troop),
            structure=profile.structure,
            veiled=troop.veiled,
            record=Record(serves=troop.serves),
            square=battle.has_square_bases,
            group=troop.group,
            light=troop.light,
            dark_sight=troop.dark_sight,
        )
        if labels.are_scattered(battle, army_id):
            label = labels.scattered(battle, army_id, troop)
            figure = replace(figure, id=label.id, name=label.name)
        if figure.fate != "coming":
            figure = replace(figure, at=_first_place(battle, figure, troop))
        battle = replace(battle, figures=(*battle.figures, figure))
    if troop.group and troop.group not in battle.fog.waiting:
        battle = replace(battle, fog=replace(battle.fog, waiting=(*battle.fog.waiting, troop.group)))
    return battle if profile.scenery else replace(battle, cards=(*battle.cards, card))
