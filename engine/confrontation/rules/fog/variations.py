"""For the conformance suite: a battle that differs only in what a viewer has never seen."""

from random import Random

from msgspec.structs import replace

from engine.api import Choice, Decision, Light, Share, Viewer, share_of
from engine.confrontation.model.armies import Army
from engine.confrontation.model.content import Terrain, Wall
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import Point
from engine.confrontation.model.state import Battle
from engine.confrontation.rules.vision import maps, unseen

# In centimetres: how far all that is changed keeps from known ground, and from any figure.
_MARGIN = 6
_PLACES_TRIED = 40


def vary_unseen(battle: Battle, viewer: Viewer, rng: Random) -> Battle:
    if viewer.gm or not battle.fog.on:
        return battle
    watched = unseen.with_hidden_watching(battle, viewer)
    share, out_of_sight = share_of(maps.map_state(watched), viewer), unseen.by_viewer(watched, viewer)
    figures = [_renamed(figure, rng) if figure.id in out_of_sight else figure for figure in battle.figures]
    varied = replace(battle, figures=tuple(figures))
    for army in unseen.veiled_armies(battle, viewer):
        varied = _with_other_cards(varied, army, viewer, out_of_sight)
    ground = battle.ground
    places = (
        (round(rng.uniform(3, ground.width - 3)), round(rng.uniform(3, ground.depth - 3))) for _ in range(_PLACES_TRIED)
    )
    place = next((place for place in places if _is_out_of_the_way(battle, share, place)), None)
    if place is None:
        return varied
    built = _built_on(varied, place, rng)
    # An onlooker knows less than either army does, and in the dark one sees across unknown ground.
    same = all(
        _sight(built, army.id) == _sight(varied, army.id) for army in battle.armies if army.id != battle.defender
    )
    return _with_one_more(built if same else varied, out_of_sight)


def _renamed(figure: Figure, rng: Random) -> Figure:
    name = f"Stranger {rng.getrandbits(32)}"
    return replace(figure, name=name, profile=replace(figure.profile, name=name, cost=rng.randint(1, 99)))


def _with_other_cards(battle: Battle, army: Army, viewer: Viewer, out_of_sight: frozenset[str]) -> Battle:
    """It has ordered its cards if it had not, has one left if it had none, and is between two turns out of sight."""
    held = {*army.pile, *army.reserve, *(battle.turn.cards if battle.turn else ())}
    cards = [card.id for card in battle.cards if card.army == army.id]
    unseen_cards = [card for card in cards if all(figure.id in out_of_sight for figure in battle.on_card(card))]
    if battle.stage == "order" and viewer.seats and not battle.other(army.id).ordered and not army.ordered:
        changed = replace(army, ordered=True, pile=tuple(unseen_cards))
    elif battle.stage == "activation" and battle.lead != army.id:
        if battle.by_post and {*army.pile, *army.reserve} - set(unseen_cards):
            # A card in sight may be played unasked within the viewer's own step, and is then rightly told of.
            return battle
        spare = () if army.pile or army.reserve else tuple(card for card in unseen_cards if card not in held)
        changed = replace(army, pile=spare, reserve=())
    elif (
        battle.turn and not battle.decisions and not battle.turn.charges and set(battle.turn.cards) <= set(unseen_cards)
    ):
        choosing = Decision("cards", army.id, "", "", (Choice("top", ""), Choice("reserve", "")), "top")
        changed = replace(army, pile=(*battle.turn.cards, *army.pile))
        battle = replace(battle, turn=None, decisions=(choosing,))
    else:
        return battle
    return replace(battle, armies=tuple(changed if each is army else each for each in battle.armies))


def _is_out_of_the_way(battle: Battle, share: Share, place: Point) -> bool:
    is_clear = all(figure.footprint.distance_to(place) > _MARGIN for figure in battle.figures)
    return is_clear and not share.known & share.lattice.stroke((place,), _MARGIN)


def _built_on(battle: Battle, place: Point, rng: Random) -> Battle:
    (x, y), ground, setting = place, battle.ground, battle.fog.setting
    walls = Wall((x - 2, y - 2), (x + 2, y - 2)), Wall((x - 2, y + 2), (x + 2, y + 2), True, locked=rng.random() < 0.5)
    pool = Terrain("a pool", ((x - 1, y - 1), (x + 1, y - 1), (x, y + 1)), look="water")
    return replace(
        battle,
        # In front, so that the indexes of all the other walls change.
        ground=replace(ground, walls=(*walls, *ground.walls), terrain=(pool, *ground.terrain)),
        open_doors=tuple(door + len(walls) for door in battle.open_doors),
        fog=replace(battle.fog, setting=replace(setting, lights=(Light(place, 1), *setting.lights))),
    )


def _sight(battle: Battle, army_id: str) -> Share:
    return share_of(maps.map_state(battle), Viewer((army_id,)))


def _with_one_more(battle: Battle, out_of_sight: frozenset[str]) -> Battle:
    """An enemy that was lost out of sight, and the count of ids that its turns would have advanced."""
    model = next((figure for figure in battle.figures if figure.id in out_of_sight), None)
    if model is None:
        return battle
    lost = replace(model, id="stranger", fate="killed", record=replace(model.record, unseen=True))
    return replace(battle, figures=(lost, *battle.figures), stamp=battle.stamp + 7, showing=battle.showing + 7)
