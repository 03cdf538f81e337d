"""What must always hold, and what is secret, stated apart from the rules for the conformance suite."""

from collections.abc import Iterator
from random import Random
from typing import get_args

from msgspec.structs import replace

from engine.api import Viewer
from engine.tactics.data import classes, house_rules, traits
from engine.tactics.model.changes import Stat
from engine.tactics.model.hooks import Kind
from engine.tactics.model.party import Record
from engine.tactics.model.state import Battle, Bid, Clash, Spend, Unit
from engine.tactics.rules import actions, conditions, fog_map, swagger
from engine.tactics.rules.party import members
from engine.tactics.rules.unit_traits import full_hp


def faults(battle: Battle) -> Iterator[str]:
    """The invariants that are broken, for a programmer."""
    for unit in battle.units:
        yield from (f"{unit.name}: {invariant}" for invariant, holds in _unit_invariants(battle, unit) if not holds)
    yield from (invariant for invariant, holds in _invariants(battle) if not holds)
    for record in battle.party.records if battle.party else ():
        invariants = _record_invariants(battle, record)
        yield from (f"{record.name}: {invariant}" for invariant, holds in invariants if not holds)


def _record_invariants(battle: Battle, record: Record) -> Iterator[tuple[str, bool]]:
    assert battle.party is not None
    items = {*classes.ITEMS, *(item.id for item in record.own_items)}
    ids = [member.id for member in record.members]
    yield "it has a seat", any(clan.id == record.id and not clan.gm for clan in battle.clans)
    yield "it owes nothing", min(record.coin, record.renown, *(member.training for member in record.members)) >= 0
    yield "its units have ids of their own", len(ids) == len(set(ids))
    yield "its store holds items that exist", set(record.store) <= items
    for member in record.members:
        own = member.own.abilities if member.own else ()
        yield "its units have classes", member.role in members.roles(member)
        yield "what is learned exists", set(member.learned) <= {*classes.ABILITIES, *(each.id for each in own)}
        yield "what is readied is learned", set(member.readied) <= set(member.learned)
        yield (
            "no more is readied than may be",
            members.readiable(battle.party, member, member.readied) == member.readied,
        )
        yield "what is carried exists", set(member.items) <= items
        yield "no pouch is too full", len(member.items) <= battle.party.numbers.readied_items
        yield "no unit is on the field twice", sum(unit.member == member.id for unit in battle.units) <= 1


def _invariants(battle: Battle) -> Iterator[tuple[str, bool]]:
    tiles = [unit.tile for unit in battle.standing()]
    yield "no two units stand on one tile", len(tiles) == len(set(tiles))
    yield "Swagger is within its pool", all(0 <= clan.swagger <= swagger.CAP for clan in battle.clans)
    yield "the round limit holds", battle.round <= battle.round_limit
    yield "a clash waits for a decision", not battle.clash or bool(battle.decisions)
    yield "bids exist only before Initiative", not battle.bids or battle.phase == "initiative"
    yield "only a finished battle has an outcome", (battle.phase == "over") == bool(battle.outcome)
    yield "no question has one answer", all(len(decision.choices) > 1 for decision in battle.decisions)
    fallen = {unit.id for unit in battle.fielded() if not unit.standing and battle.fog.on and not battle.outcome}
    yield "no fallen attacker stays exposed", not any(unit in fallen for unit, _team in battle.fog.exposed)
    yield "nobody has a second turn", not battle.turn or not battle.unit(battle.turn.unit).acted


def _unit_invariants(battle: Battle, unit: Unit) -> Iterator[tuple[str, bool]]:
    held = [timed.condition for timed in unit.conditions]
    on_the_ground = battle.grid.passable(unit.tile)
    yield "it is on passable ground", on_the_ground
    yield "HP is within bounds", 0 <= unit.hp <= full_hp(battle, unit)
    yield "its conditions exist", set(held) <= set(house_rules.of_kind(battle.house_rules, Kind.BANE, Kind.BOON))
    yield "the traits on its sheet exist", not any(traits.unknown_in_sheet(unit.sheet))
    yield "no condition stacks", len(set(held)) == len(held)
    yield "no condition outstays", all(timed.turns > 0 for timed in unit.conditions)
    yield "the knocked out have no conditions", unit.standing or not (held or unit.channel)
    if unit.channel and on_the_ground:
        yield "nobody channels who may not", conditions.may_channel(battle, unit)
    uses = (actions.uses_left(unit, technique) for technique in (*unit.sheet.abilities, *unit.sheet.items))
    yield "nothing is used too often", all(left is None or left >= 0 for left in uses)


def vary_secrets(battle: Battle, viewer: Viewer, rng: Random) -> Battle:
    def other_plans(clash: Clash | None) -> Clash | None:
        if clash is None or (clan := battle.unit(clash.user).clan) in viewer.seats:
            return clash
        return replace(clash, planned=(Spend("force", clan, rng.randint(0, swagger.CAP)),))

    def other_numbers(unit: Unit) -> Unit:
        if not unit.veiled or unit.clan in viewer.seats:
            return unit
        numbers = {stat: rng.randint(1, 50) for stat in get_args(Stat)}
        sheet = replace(unit.sheet, abilities=(), items=(), reaction=None, **numbers)
        return replace(unit, sheet=sheet, hp=sheet.hp if unit.standing else 0, used=(), abilities=(), items=())

    def other_bid(bid: Bid) -> Bid:
        return (
            bid if bid.clan in viewer.seats or (bid.by_gm and viewer.gm) else Bid(bid.clan, rng.randint(0, swagger.CAP))
        )

    def other_record(record: Record) -> Record:
        if record.id in viewer.seats:
            return record
        return replace(record, coin=rng.randint(0, 999), renown=rng.randint(0, 9), members=(), store=(), due=None)

    own_hidden = [unit for unit in battle.lurkers if unit.sheet.hidden and unit.clan in viewer.seats]
    other_hidden = [unit for unit in battle.lurkers if unit not in own_hidden]
    if battle.fog.on and any(map(viewer.controls, fog_map.enemy_clans(battle))):
        # They keep watch for the GM's side.
        own_hidden, other_hidden = list(battle.lurkers), []
    return replace(
        battle,
        party=battle.party and replace(battle.party, records=tuple(map(other_record, battle.party.records))),
        units=tuple(map(other_numbers, battle.units)),
        lurkers=(*own_hidden, *(replace(unit, tile=(0, 0), id="another") for unit in other_hidden[1:])),
        bids=tuple(map(other_bid, battle.bids)),
        clash=other_plans(battle.clash),
        last_clash=other_plans(battle.last_clash),
        orders=tuple(order for order in battle.orders if order.seat in viewer.seats),
        plans=tuple(plan for plan in battle.plans if plan.seat in viewer.seats),
        planned_turn=None,
        present="",
    )
