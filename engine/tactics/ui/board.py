"""The parts of the page, each as the smallest value that it can be drawn from."""

from collections.abc import Mapping
from itertools import islice

from msgspec.structs import replace

from engine.api import Region, remembered
from engine.tactics.model.content import MAX_CLANS
from engine.tactics.model.grid import Tile
from engine.tactics.model.state import Battle, Clash, Unit
from engine.tactics.rules import bench, hiding, swagger, targeting, turns, victory
from engine.tactics.rules.offers import menu
from engine.tactics.rules.party import lineup
from engine.tactics.rules.unseen_clans import UNKNOWN_NAME
from engine.tactics.rules.view import View
from engine.tactics.ui import terrain
from engine.tactics.ui.units import colour_of, unit_value

_TURNS_SHOWN = 12


def regions(view: View, players: Mapping[str, str]) -> dict[str, Region]:
    battle = view.battle
    parts = {
        # Viewers mostly differ only in their questions, orders and bids. Without those, they share the board.
        **_board(replace(battle, decisions=(), orders=(), plans=(), bids=(), party=None)),
        "clans": Region("tactics/clans.html", _clans(view, players)),
        "game-prompts": Region("tactics/prompts.html", _prompts(view)),
    }
    if view.viewer.gm:
        parts["game-tools"] = Region("tactics/tools.html", _tools(battle))
    return parts


def _prompts(view: View) -> dict[str, object]:
    battle = view.battle
    return {
        "bids": [(battle.clan(bid.clan).name, bid.amount) for bid in battle.bids if bid.amount],
        "ambushes": [(offer.label, offer.hint, offer.command) for offer in menu.ambushes(view)],
        "picking": [seat for seat in view.viewer.seats if lineup.is_picking(battle, seat) and battle.clan(seat).places],
    }


@remembered
def _board(battle: Battle) -> Mapping[str, Region]:
    units = hiding.on_board(battle)
    return {
        "board": Region("tactics/board.html", None),
        **terrain.regions(battle),
        "features": Region("table/data.html", ("features", _features(battle))),
        "turn-order": Region("tactics/turn_order.html", _turn_order(battle)),
        "stage": Region("tactics/stage.html", _stage(battle)),
        "units": Region("tactics/units.html", [unit.id for unit in units]),
        **{f"unit-{unit.id}": Region("tactics/unit.html", unit_value(battle, unit)) for unit in units},
    }


def _features(battle: Battle) -> dict[str, object]:
    """What is marked on the ground, apart from the terrain, which seldom changes."""
    deploying = [clan for clan in battle.clans if battle.phase == "deploy" and not clan.benched]
    return {
        "openDoors": battle.open_doors,
        "hold": battle.hold.tiles if battle.hold else (),
        "zones": [{"colour": colour_of(battle, clan.id), "tiles": clan.zone} for clan in deploying],
        "threatened": _threatened(battle),
        "struck": battle.clash.area if battle.clash else (),
    }


def _threatened(battle: Battle) -> list[Tile]:
    """The tiles on which a charged ability will go off."""
    tiles = []
    for unit in battle.standing():
        if unit.channel and unit.channel.target:
            centre = targeting.aimed_tile(battle, unit.channel.target)
            tiles += targeting.area(battle, unit, unit.channel.ability, centre)
    return tiles


def _clans(view: View, players: Mapping[str, str]) -> list[dict[str, object]]:
    battle = view.battle
    clans = [clan for clan in battle.clans if not clan.benched]
    allied = len(victory.teams(battle)) < len(clans)
    return [
        {
            "name": clan.name,
            "emblem": clan.emblem,
            "colour": colour_of(battle, clan.id),
            "mine": view.viewer.sits_in(clan.id),
            "player": players.get(clan.id, ""),
            "tier": clan.tier,
            "team": clan.team if allied else 0,
            "swagger": None if clan.id in battle.unseen_clans else clan.swagger,
        }
        for clan in clans
        if clan.name != UNKNOWN_NAME or clan.id not in battle.unseen_clans
    ]


def _turn_order(battle: Battle) -> dict[str, object]:
    """The coming turns, each with the abilities that go off as it ends."""
    coming = [battle.clan(clan) for clan in islice(turns.coming(battle), _TURNS_SHOWN)]
    landings: list[list[str]] = [[] for _ in coming]
    later = []
    for unit in battle.standing():
        if channel := unit.channel:
            # A turn that began a Charging is still listed, but does not count.
            place = channel.turns - 1 + channel.fresh
            if battle.options.channeling == "all" and 0 <= place < len(coming):
                landings[place].append(channel.ability.name)
            else:
                later.append((channel.ability.name, channel.turns))
    leaders = [unit for unit in battle.standing() if unit.sheet.leader and not battle.outcome]
    wards = [unit for unit in leaders if _is_ward(battle, unit)]
    return {
        "turns": [
            (colour_of(battle, clan.id), clan.name, landing) for clan, landing in zip(coming, landings, strict=True)
        ],
        "later": later,
        "own": battle.options.channeling == "own",
        "hold": max(battle.hold.round, battle.round) if battle.hold and not battle.outcome else 0,
        "leaders": [unit.name for unit in leaders if unit not in wards],
        "wards": [unit.name for unit in wards],
    }


def _is_ward(battle: Battle, leader: Unit) -> bool:
    """It is the GM's, and every player is on its side."""
    clan = battle.clan(leader.clan)
    return clan.gm and {other.team for other in battle.clans if not (other.gm or other.benched)} == {clan.team}


def _stage(battle: Battle) -> dict[str, object] | None:
    clash = battle.clash or battle.last_clash
    return _clash(battle, clash) if clash else None


def _clash(battle: Battle, clash: Clash) -> dict[str, object]:
    return {
        "provoked_by": _clash(battle, clash.provoked_by) if clash.provoked_by else None,
        "id": clash.id,
        "who": battle.unit(clash.user).name,
        "technique": clash.technique,
        "charged": clash.charged,
        "shots": [(battle.unit(shot.target).name, shot) for shot in clash.shots],
        "faces": clash.faces,
    }


def _tools(battle: Battle) -> dict[str, object]:
    return {
        "phase": battle.phase if battle.phase in ("none", "deploy", "over") else "play",
        "clans": battle.clans,
        "max_swagger": swagger.CAP,
        "teams": MAX_CLANS if battle.stakes else min(MAX_CLANS, len(battle.clans)),
        "needs_room": bench.needs_room(battle),
        "round_limit": battle.round_limit,
        "doors": bool(battle.grid.doors),
        "results": [(team, victory.team_name(battle, team)) for team in victory.teams(battle)],
    }
