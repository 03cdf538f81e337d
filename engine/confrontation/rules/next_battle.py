"""Taking the armies of one battle on to the next."""

from collections.abc import Collection, Iterable
from itertools import cycle

from msgspec.structs import replace

from engine.api import MAX_NAME_LENGTH, NAMES, Dice, Label, Refusal, inherited, with_order
from engine.confrontation.model.content import MAX_ON_A_CARD, ArmyList, Profile, Scenario, Troop
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.series import OwnArmy
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import army_lists, crews, series, setup
from engine.confrontation.rules.concealment import hiding, naming
from engine.confrontation.rules.play import Play


class _HiddenTroop(Troop, frozen=True):
    """One figure that comes along still hidden. It is never stored: `recast` only hands it to `following`."""


def reseated(battle: Battle, scenario: Scenario) -> Scenario:
    """The scenario with its armies in the seats of this battle."""
    ids = inherited([army.id for army in scenario.armies], [army.id for army in battle.armies])
    armies = tuple(replace(army, id=ids[army.id]) for army in scenario.armies)
    return replace(scenario, armies=armies)


def with_players_armies(
    battle: Battle, scenario: Scenario, played: Collection[str]
) -> tuple[Scenario, tuple[OwnArmy, ...]]:
    """A prepared battle for these seats, and the armies that sit it out.

    A side with no player has the scenario's army, if it has one there.
    """
    # A player takes the side that was left empty for them, whichever seat they have.
    seats = sorted((army.id for army in battle.armies), key=lambda seat: seat not in played)
    scenario = _with_groups(scenario)
    first, second = scenario.armies
    if first.has_troops == second.has_troops and not scenario.defender:
        armies = reseated(battle, scenario).armies
    else:
        first_is_foe = first.id == scenario.defender if scenario.defender else first.has_troops
        first_seat, second_seat = reversed(seats) if first_is_foe else seats
        armies = (replace(first, id=first_seat), replace(second, id=second_seat))
    replaced = [army.id for army in armies if army.has_troops and army.id not in played]
    own = {seat: _own_army(battle, seat) for seat in seats}
    coming = [
        own[seat] if own[seat].has_troops else _on_the_field(battle, seat) for seat in seats if seat not in replaced
    ]
    cast = _with_armies(battle, replace(scenario, armies=armies), coming)
    for army in cast.armies:
        if army.has_troops and (why := army_lists.why_no_room(cast.ground, army)):
            raise Refusal(why)
    return cast, tuple(own[seat] for seat in replaced)


def set_aside_on_resuming(left: Battle, now: Battle) -> tuple[OwnArmy, ...]:
    """A battle is resumed with the armies that it had. One that was brought meanwhile waits for the next."""
    waiting = {army.seat: army for army in left.set_aside}
    for seat in (army.id for army in now.armies if army.id in {each.id for each in left.armies}):
        own = _own_army(now, seat)
        if own.has_troops and _make_up(own) != _make_up(_own_army(left, seat)):
            waiting[seat] = own
    return tuple(waiting.values())


def _make_up(army: OwnArmy) -> tuple[str, list[str]]:
    return army.name, sorted(troop.profile.id for troop in (*army.troops, *army.hidden) for _ in range(troop.count))


def _own_army(battle: Battle, seat: str) -> OwnArmy:
    return next((army for army in battle.set_aside if army.seat == seat), None) or _on_the_field(battle, seat)


def _on_the_field(battle: Battle, seat: str) -> OwnArmy:
    army = battle.army(seat)
    return OwnArmy(seat, army.name, army.emblem, army.blurb, troops_of(battle, seat), _hidden_troops(battle, seat))


def _with_groups(scenario: Scenario) -> Scenario:
    """Each of the defender's cards names its group, so that the same army defends once the other has troops."""

    def grouped(army: ArmyList) -> ArmyList:
        troops = (replace(troop, group=troop.group or troop.name or troop.profile.name) for troop in army.troops)
        return replace(army, troops=tuple(troops)) if army.id == scenario.defender and scenario.fog.explores else army

    return replace(scenario, armies=tuple(map(grouped, scenario.armies)))


def without_figures_of(battle: Battle, seats: Collection[str]) -> Battle:
    return replace(battle, figures=tuple(figure for figure in battle.figures if figure.army not in seats))


def recast(battle: Battle, scenario: Scenario) -> Scenario:
    """The scenario with the armies of this battle in place of its own. It keeps its scenery."""
    return _with_armies(battle, scenario, [_on_the_field(battle, army.id) for army in battle.armies])


def _with_armies(battle: Battle, scenario: Scenario, armies: Iterable[OwnArmy]) -> Scenario:
    scenario, kept = _with_groups(scenario), {army.seat: army for army in armies if army.has_troops}
    if scenario.defender == battle.defender and kept.get(scenario.defender) not in battle.set_aside:
        # Those who wait belong to the place.
        kept.pop(scenario.defender, None)
    elif scenario.defender in kept:
        scenario = replace(scenario, fog=replace(scenario.fog, explores=False))
    newcomers = [army_list.name for army_list in scenario.armies if army_list.id not in kept]

    def with_kept_troops(army_list: ArmyList) -> ArmyList:
        army = kept.get(army_list.id)
        if army is None:
            return army_list
        places = cycle([troop.at for troop in army_list.troops if not troop.profile.scenery] or [None])
        hidden = (_HiddenTroop(troop.name, troop.profile, veiled=troop.veiled) for troop in army.hidden)
        troops = [replace(troop, at=next(places)) for troop in (*army.troops, *hidden)]
        troops += [troop for troop in army_list.troops if troop.profile.scenery]
        name = NAMES.free(army.name, newcomers)
        return replace(army_list, name=name, emblem=army.emblem, blurb=army.blurb, troops=tuple(troops))

    return replace(scenario, armies=tuple(map(with_kept_troops, scenario.armies)))


def following(previous: Battle, scenario: Scenario, dice: Dice) -> Battle:
    """The next battle, laid out. Armies start afresh, but keep their standing orders and their series."""
    # Hidden figures come last, so that those in view have the names, ids and places that they would have anyway.
    in_view = replace(scenario, armies=tuple(map(_in_view, scenario.armies)))
    play = Play(replace(setup.lay_out(in_view, previous.options), house_rules=previous.house_rules), dice)
    for army in scenario.armies:
        for troop in army.troops:
            if isinstance(troop, _HiddenTroop):
                _add_hidden(play, army.id, troop)
    seats = [army.id for army in scenario.armies]
    for order in previous.orders:
        if order.seat in seats:
            play.set(orders=with_order(play.state.orders, order))
    play.set(private_orders=tuple(army for army in previous.private_orders if army in seats))
    # Ids go on counting, so that a command left over from the last battle is late.
    play.set(serial=previous.serial, series=series.carried(previous), set_aside=previous.set_aside)
    play.restamp()
    return play.state


def troops_of(battle: Battle, army_id: str) -> tuple[Troop, ...]:
    """An army as it is now, made whole, but for scenery and hidden figures."""
    troops = []
    for card in battle.cards:
        figures = [figure for figure in battle.figures if figure.card == card.id and figure.fate != "hidden"]
        figures = [figure for figure in figures if not figure.record.summoner]
        machines = [figure for figure in figures if crews.crew_of(battle, figure)]
        others = [figure for figure in figures if figure not in machines]
        if card.army == army_id:
            troops += [_troop(card.name, others, battle.fog.on)] if others else []
            # A machine keeps the name of its profile, by which its crew knows it.
            troops += [Troop("", machine.profile, veiled=machine.veiled) for machine in machines]
    return tuple(troops)


def _troop(card_name: str, figures: list[Figure], fogged: bool) -> Troop:
    first = figures[0]
    # Under fog even a lone figure has a number, which is no part of its name.
    has_own_name = len(figures) == 1 and not (fogged and NAMES.split(first.name)[0] == first.profile.name)
    profile = _named_profile(first) if has_own_name else first.profile
    name = "" if card_name == first.name else card_name[:MAX_NAME_LENGTH]
    return Troop(
        name,
        profile,
        len(figures),
        veiled=any(figure.veiled for figure in figures),
        serves=first.record.serves,
        light=first.light,
        dark_sight=first.dark_sight,
    )


def _hidden_troops(battle: Battle, army_id: str) -> tuple[Troop, ...]:
    return tuple(
        Troop(battle.card(figure.card).name[:MAX_NAME_LENGTH], _named_profile(figure), veiled=figure.veiled)
        for figure in hiding.hidden(battle)
        if figure.card and figure.army == army_id
    )


def _named_profile(figure: Figure) -> Profile:
    return replace(figure.profile, name=figure.name[:MAX_NAME_LENGTH])


def _in_view(army: ArmyList) -> ArmyList:
    return replace(army, troops=tuple(troop for troop in army.troops if not isinstance(troop, _HiddenTroop)))


def _add_hidden(play: Play, army_id: str, troop: Troop) -> None:
    battle = play.state
    enlisted = setup.enlist(battle, army_id, troop, numbering=False)
    label = naming.labels(battle).for_newcomer(Label(troop.profile.id, troop.profile.name), hidden=True)
    figure = replace(enlisted.figures[-1], id=label.id, name=label.name, fate="hidden")
    figure = replace(figure, at=hiding.spot_for_hidden(battle, figure))
    if card_id := _shared_card(battle, army_id, troop):
        figure = replace(figure, card=card_id)
    else:
        play.set(cards=enlisted.cards)
    play.set(figures=(*battle.figures, figure))


def _shared_card(battle: Battle, army_id: str, troop: Troop) -> str:
    """The card of the comrades that it had in the last battle, if it had any."""
    for card in battle.cards:
        if (card.army, card.name) == (army_id, troop.name):
            comrades = [figure for figure in battle.figures if figure.card == card.id]
            if len(comrades) < MAX_ON_A_CARD and comrades[0].profile.id == troop.profile.id:
                return card.id
    return ""
