"""The parts of the page, each as the smallest value that it can be drawn from."""

from collections.abc import Mapping
from itertools import islice

from engine.core.game.ui import Region
from engine.tactics.model.content import BOONS, MAX_CLANS
from engine.tactics.model.state import Battle, Unit
from engine.tactics.rules import actions, bench, conditions, describe, hiding, movement, targeting, turns, victory
from engine.tactics.rules.view import View

_TURNS_SHOWN = 12


def regions(view: View, players: Mapping[str, str]) -> dict[str, Region]:
    battle = view.battle
    parts = {
        "board": Region("tactics/board.html", None),
        "terrain": Region("table/data.html", ("terrain", battle.grid)),
        "features": Region("table/data.html", ("features", _features(battle))),
        "clans": Region("tactics/clans.html", _clans(view, players)),
        "strip": Region("tactics/strip.html", _strip(battle)),
        "stage": Region("tactics/stage.html", _stage(battle)),
        "units": Region("tactics/units.html", [unit.id for unit in on_show(battle)]),
        **{f"unit-{unit.id}": Region("tactics/unit.html", _unit(battle, unit)) for unit in on_show(battle)},
        "game-prompts": Region("tactics/prompts.html", [bid.amount for bid in battle.bids if bid.amount]),
    }
    if view.viewer.gm:
        parts["game-tools"] = Region("tactics/tools.html", _tools(battle))
    return parts


def on_show(battle: Battle) -> tuple[Unit, ...]:
    return (*battle.fielded(), *hiding.lurking(battle))


def sheet(view: View, piece: str) -> Region:
    battle, unit = view.battle, view.battle.lurker(piece) or view.battle.unit(piece)
    clan = battle.clan(unit.clan)
    lines = {
        heading: [
            (t, describe.summary(t, clan.tier), t.id in readied, actions.uses_left(unit, t))
            for t in dict.fromkeys(known)
        ]
        for heading, known, readied in (
            ("Weapon", (unit.sheet.weapon,), (unit.sheet.weapon.id,)),
            ("Abilities", unit.sheet.abilities, unit.abilities),
            ("Item Pouch", unit.sheet.items, unit.items),
        )
    }
    value = {"tier": clan.tier, "lines": lines, "meanings": conditions.MEANINGS, "gm": view.viewer.gm}
    return Region("tactics/sheet.html", _unit(battle, unit) | value)


def _colour(battle: Battle, clan_id: str) -> int:
    """A clan beyond the fourth takes a colour that is not in use."""
    first, later = battle.clans[:MAX_CLANS], [clan.id for clan in battle.clans[MAX_CLANS:] if not clan.benched]
    unused = [n for n, clan in enumerate(first) if clan.benched]
    colours = {clan.id: n for n, clan in enumerate(first)} | dict(zip(later, unused, strict=False))
    return colours.get(clan_id, 0)


def _unit(battle: Battle, unit: Unit) -> dict[str, object]:
    return {
        "unit": unit,
        "clan": battle.clan(unit.clan).name,
        "colour": _colour(battle, unit.clan),
        "hidden": unit in battle.lurkers,
        "active": bool(battle.turn and battle.turn.unit == unit.id),
        "move": movement.allowance(unit),
        "height": battle.grid.height(unit.tile),
        "conditions": [(c.condition, c.turns, c.condition in BOONS) for c in unit.conditions],
    }


def _features(battle: Battle) -> dict[str, object]:
    """What is marked on the ground, apart from the terrain, which never changes."""
    threatened = [
        tile
        for unit in battle.standing()
        if unit.channel
        for tile in targeting.area(
            battle, unit, unit.channel.ability, targeting.aimed_tile(battle, unit.channel.target)
        )
    ]
    deploying = [clan for clan in battle.clans if battle.phase == "deploy" and not clan.benched]
    return {
        "openDoors": battle.open_doors,
        "hold": battle.hold.tiles if battle.hold else (),
        "zones": [{"colour": _colour(battle, clan.id), "tiles": clan.zone} for clan in deploying],
        "threatened": threatened,
        "struck": battle.clash.area if battle.clash else (),
    }


def _clans(view: View, players: Mapping[str, str]) -> list[dict[str, object]]:
    battle = view.battle
    clans = [clan for clan in battle.clans if not clan.benched]
    allied = len(victory.teams(battle)) < len(clans)
    return [
        {
            "name": clan.name,
            "emblem": clan.emblem,
            "colour": _colour(battle, clan.id),
            "player": "You" if clan.id in view.viewer.seats else players.get(clan.id, "GM"),
            "tier": clan.tier,
            "team": clan.team if allied else 0,
            "swagger": clan.swagger,
        }
        for clan in clans
    ]


def _strip(battle: Battle) -> dict[str, object]:
    """The coming turns, each with the abilities that go off as it ends."""
    coming = list(islice(turns.coming(battle), _TURNS_SHOWN))
    landings: list[list[str]] = [[] for _ in coming]
    later = []
    for unit in battle.standing():
        if channel := unit.channel:
            # A turn that began a Charging is still in the strip, but does not count.
            place = channel.turns - 1 + channel.fresh
            if battle.options.channeling == "all" and 0 <= place < len(coming):
                landings[place].append(channel.ability.name)
            else:
                later.append((channel.ability.name, channel.turns))
    return {
        "turns": [
            (_colour(battle, c), battle.clan(c).name, landing) for c, landing in zip(coming, landings, strict=True)
        ],
        "later": later,
        "own": battle.options.channeling == "own",
        "hold": max(battle.hold.round, battle.round) if battle.hold and not battle.outcome else 0,
        "leaders": [unit.name for unit in battle.standing() if unit.sheet.leader and not battle.outcome],
    }


def _stage(battle: Battle) -> dict[str, object] | None:
    clash = battle.clash or battle.last_clash
    if clash is None:
        return None
    return {
        "id": clash.id,
        "who": battle.unit(clash.user).name,
        "technique": clash.technique,
        "charged": clash.charged,
        "shots": [(battle.unit(shot.target).name, shot) for shot in clash.shots],
        "faces": clash.faces,
    }


def _tools(battle: Battle) -> dict[str, object]:
    return {
        "phase": battle.phase if battle.phase in ("deploy", "over") else "play",
        "clans": battle.clans,
        "needs_room": bench.needs_room(battle),
        "round_limit": battle.round_limit,
        "doors": bool(battle.grid.doors),
        "results": [(team, " and ".join(victory.team_names(battle, team))) for team in victory.teams(battle)],
    }
