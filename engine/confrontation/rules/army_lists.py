"""Whether an army may be fielded, and whether it fits in its zone."""

import shapely

from engine.api import Words, _, long_call, stock_name
from engine.confrontation.messages.refusals import RefusedArmy
from engine.confrontation.model.bases import ROUND_BASES
from engine.confrontation.model.content import MAX_CARDS, ArmyList, Ground, Outline
from engine.confrontation.model.geometry import SLACK
from engine.confrontation.rules.space.ground import polygon

# Bases need this many times the square that each stands on, to be set down with room between them.
ROOM_FOR_A_BASE = 1.5

_FIRST_ARMY, _SECOND_ARMY = stock_name(_("First army")), stock_name(_("Second army"))


def why_unfit(army: ArmyList) -> Words:
    troops = [troop for troop in army.troops if not troop.profile.scenery]
    if (cards := sum(len(troop.cards) for troop in troops)) > MAX_CARDS:
        return RefusedArmy.too_many_cards(MAX_CARDS, cards)
    return "" if any(troop.count and not troop.arrives for troop in troops) else RefusedArmy.nobody_at_start


@long_call
def why_no_room(ground: Ground, army: ArmyList) -> Words:
    if len(army.zone) < 3:
        return RefusedArmy.no_zone(army.name)
    zone = polygon(army.zone).buffer(0).intersection(shapely.box(0, 0, ground.width, ground.depth))
    solid = (polygon(piece.outline) for piece in ground.terrain if piece.blocks_movement)
    clear = zone.difference(shapely.union_all([piece for piece in solid if piece.intersects(zone)]))
    starting = (troop for troop in army.troops if not (troop.profile.scenery or troop.arrives))
    bases = [ROUND_BASES[troop.profile.size] for troop in starting for _figure in range(troop.count)]
    needed = ROOM_FOR_A_BASE * sum(base**2 for base in bases)
    if clear.area < needed or clear.buffer(SLACK - max(bases) / 2).is_empty:
        return RefusedArmy.zone_too_small(army.name)
    return ""


def empty_armies(first_zone: Outline = (), second_zone: Outline = ()) -> tuple[ArmyList, ArmyList]:
    """For two players who bring their own."""
    return (
        ArmyList("first", _FIRST_ARMY, (), first_zone, "knight-banner"),
        ArmyList("second", _SECOND_ARMY, (), second_zone, "cross-shield"),
    )
