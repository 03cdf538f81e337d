"""What must always hold, and what is secret, stated apart from the rules for the conformance suite."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from engine.core.game.viewer import Viewer
from engine.tactics.model.grid import IMPASSABLE
from engine.tactics.model.state import Battle, Bid, Clash, Spend, Unit
from engine.tactics.rules import actions, swagger


def faults(battle: Battle) -> Iterator[str]:
    for unit in battle.units:
        yield from (f"{unit.name}: {rule}" for rule, holds in _unit_rules(battle, unit) if not holds)
    tiles = [unit.tile for unit in battle.standing()]
    rules = {
        "no two units stand on one tile": len(tiles) == len(set(tiles)),
        "Swagger is within its pool": all(0 <= clan.swagger <= swagger.CAP for clan in battle.clans),
        "the round limit holds": battle.round <= battle.round_limit,
        "a clash waits for a decision": not battle.clash or battle.decisions,
        "bids exist only before Initiative": not battle.bids or battle.phase == "initiative",
        "only a finished battle has an outcome": (battle.phase == "over") == bool(battle.outcome),
        "no question has one answer": all(len(decision.choices) > 1 for decision in battle.decisions),
        "nobody has a second turn": not battle.turn or not battle.unit(battle.turn.unit).acted,
    }
    yield from (rule for rule, holds in rules.items() if not holds)


def _unit_rules(battle: Battle, unit: Unit) -> Iterator[tuple[str, bool]]:
    names = [lasting.condition for lasting in unit.conditions]
    yield "it is on passable ground", unit.tile in battle.grid and battle.grid.kind(unit.tile) != IMPASSABLE
    yield "HP is within bounds", 0 <= unit.hp <= unit.sheet.hp
    yield "no condition stacks or outstays", len(set(names)) == len(names) and all(c.turns > 0 for c in unit.conditions)
    yield "the knocked out have no conditions", unit.standing or not (names or unit.channel)
    yield "nobody channels asleep or silenced", not (unit.channel and {"sleep", "silence"} & set(names))
    techniques = (*unit.sheet.abilities, *unit.sheet.items)
    yield "nothing is used too often", all((actions.uses_left(unit, t) or 0) >= 0 for t in techniques)


def vary_secrets(battle: Battle, viewer: Viewer, rng: Random) -> Battle:
    def replanned(clash: Clash | None) -> Clash | None:
        if clash is None or (clan := battle.unit(clash.user).clan) in viewer.seats:
            return clash
        return replace(clash, planned=(Spend("force", clan, rng.randint(0, 10)),))

    def renumbered(unit: Unit) -> Unit:
        if not unit.veiled or unit.clan in viewer.seats:
            return unit
        numbers = {
            stat: rng.randint(1, 50) for stat in ("hp", "move", "jump", "accuracy", "evade", "shield", "mitigation")
        }
        sheet = replace(unit.sheet, abilities=(), items=(), reaction=None, **numbers)
        return replace(unit, sheet=sheet, hp=unit.hp and sheet.hp, used=(), abilities=(), items=())

    return replace(
        battle,
        units=tuple(map(renumbered, battle.units)),
        lurkers=tuple(replace(unit, tile=(0, 0), id="another") for unit in battle.lurkers[1:]),
        bids=tuple(b if b.clan in viewer.seats else Bid(b.clan, rng.randint(0, 10)) for b in battle.bids),
        clash=replanned(battle.clash),
        last_clash=replanned(battle.last_clash),
        orders=tuple(order for order in battle.orders if order.seat in viewer.seats),
    )
