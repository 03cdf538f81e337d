"""The offers while exploring."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.api import Offer, why_not
from engine.tactics.messages.offers import Offered
from engine.tactics.model.commands import Engage, ExploreOn, StandBy
from engine.tactics.model.state import Unit
from engine.tactics.rules import exploring, fog_map
from engine.tactics.rules.view import View

_ICON = "walking-boot"


def movers(view: View) -> list[Unit]:
    """The GM can also move an enemy on the board, but is not offered that for each."""
    battle = view.battle
    if battle.share and battle.share.halted:
        return []
    enemies = fog_map.enemy_clans(battle)
    return [unit for unit in battle.standing() if view.viewer.controls(unit.clan) and unit.clan not in enemies]


def clan_offers(view: View) -> Iterator[Offer]:
    """Exploring on is among the buttons of each unit, so that a player need not pick the clan to find it."""
    yield from rulings(view)
    battle = view.battle
    for clan in exploring.explorers(battle):
        if view.viewer.controls(clan.id):
            command = ExploreOn(clan.id)
            closed = why_not(exploring.check, battle, command)
            offer = Offer(
                "", Offered.explore_on, command, clan.id, hint=Offered.explore_on_hint, icon=_ICON, closed=closed
            )
            for piece in [unit.id for unit in battle.standing(clan.id)] or [""]:
                yield replace(offer, key=f"{piece or clan.id}.explore", piece=piece)


def rulings(view: View) -> list[Offer]:
    """For the seat of the GM's first clan of enemies. Starting the fight comes first."""
    battle = view.battle
    if not (battle.phase == "explore" and (battle.fog.sighted or battle.fog.passed)):
        return []
    seat = fog_map.enemy_clans(battle)[0]
    if not view.viewer.controls(seat):
        return []
    if not battle.fog.sighted:
        return [Offer("engage", Offered.engage, Engage(seat), seat)]
    return [
        Offer("engage", Offered.engage, Engage(seat), seat, question=Offered.sighted),
        Offer("stand-by", Offered.stand_by, StandBy(seat), seat, question=Offered.sighted),
    ]
