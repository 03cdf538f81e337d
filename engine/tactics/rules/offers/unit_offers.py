"""One unit's offers: the bounds of each move, and a legal way to make it."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Literal

from msgspec.structs import replace

from engine.api import ASK, PRIVATE, Choice, Offer, Param, Words, why_not
from engine.tactics.data import traits
from engine.tactics.messages.offers import FieldLabel, Offered
from engine.tactics.messages.terms import FACINGS
from engine.tactics.model import commands
from engine.tactics.model.commands import LATER
from engine.tactics.model.content import MAX_READIED_ABILITIES, MAX_READIED_ITEMS, Technique
from engine.tactics.model.grid import name_of
from engine.tactics.model.state import Battle, Moment, Turn, Unit
from engine.tactics.rules import actions, deployment, dispatch, doors, facing, movement, orders, targeting
from engine.tactics.rules.offers import aiming, describe, positioning

# How much goes into an offer. Each has a legal command: "fields" adds their bounds, and "best" a sensible choice too.
Detail = Literal["button", "fields", "best"]

_FACING = Param("facing", FieldLabel.facing, "one", tuple(Choice(way, label) for way, label in FACINGS.items()))
_SENT_AT_ONCE = (commands.Wait, commands.TakeBack, commands.UseDoor)


class UnitOffers:
    def __init__(self, battle: Battle, unit: Unit, detail: Detail = "best", in_hand: str = "") -> None:
        """The offer whose key is `in_hand` is worked out in full, whatever the `detail` of the others."""
        self._battle = battle
        self._unit = unit
        self._clan = battle.clan(unit.clan)
        self._detail = detail
        self._in_hand = in_hand

    def deploying(self) -> Iterator[Offer]:
        unit = self._unit
        zone = Param("to", FieldLabel.tile, "one", anywhere=True, places=tuple(map(name_of, self._clan.zone)))
        place = commands.Place(unit=unit.id, to=name_of(unit.tile), facing=unit.facing)
        yield self._offer("place", Offered.place, "walking-boot", Offered.place_hint, place, zone, _FACING)
        yield from self._readying()

    def _readying(self) -> Iterator[Offer]:
        unit = self._unit
        if deployment.must_ready(unit):
            abilities = self._to_ready("abilities", FieldLabel.abilities(MAX_READIED_ABILITIES), unit.sheet.abilities)
            items = self._to_ready("items", FieldLabel.items(MAX_READIED_ITEMS), unit.sheet.items)
            ready = commands.Ready(unit=unit.id, abilities=unit.abilities, items=unit.items)
            yield self._offer("ready", Offered.ready, "knapsack", Offered.ready_hint, ready, abilities, items)

    def on_turn(self) -> Iterator[Offer]:
        unit = self._unit
        if self._battle.phase == "explore":
            yield self._move("move", Offered.move, Offered.free_move_hint, commands.Move(unit=unit.id, to=""))
            yield from map(self._door, doors.within_reach(self._battle, unit.id))
            yield from self.helpful_actions()
            if deployment.must_ready(unit) and deployment.is_yet_to_set_out(self._battle, unit.clan):
                yield from self._readying()
            return
        turn = self._battle.turn or Turn(unit.id)
        if not turn.acted:
            attack = commands.Attack(unit=unit.id, target="")
            yield self._action("attack", Offered.attack, "sword-clash", unit.sheet.weapon, attack)
        if not turn.moved:
            yield self._move("move", Offered.move, Offered.move_hint, commands.Move(unit=unit.id, to=""))
        if not turn.acted:
            yield from self._abilities(unit.sheet.abilities)
            yield from self._items(unit.sheet.items)
        if turn.moved and not turn.acted:
            yield self._move("rush", Offered.rush, Offered.rush_hint, commands.Rush(unit=unit.id, to=""))
        yield self._wait()
        yield from map(self._door, doors.within_reach(self._battle, unit.id))
        if turn.strides:
            back = commands.TakeBack(unit=unit.id)
            yield self._offer("back", Offered.take_back, "anticlockwise-rotation", Offered.take_back_hint, back)

    def helpful_actions(self) -> Iterator[Offer]:
        """Healing is left out while nobody needs it."""
        needed = aiming.needs_healing(self._battle, self._clan.team)

        def helps(technique: Technique) -> bool:
            return not technique.harmful and (needed or technique.does != "healing")

        yield from self._abilities(filter(helps, self._unit.sheet.abilities))
        yield from self._items(filter(helps, self._unit.sheet.items))

    def _offer(
        self, key: str, label: Words, icon: str, hint: Words, command: commands.UnitCommand, *params: Param
    ) -> Offer:
        # Players explore at once, so no move is stale then.
        if isinstance(command, commands.TurnCommand) and self._battle.phase != "explore":
            command = replace(command, stamp=self._battle.stamp)
        return Offer(
            key=f"{self._unit.id}.{key}",
            label=label,
            command=command,
            seat=self._clan.id,
            piece=self._unit.id,
            params=params,
            hint=hint,
            icon=icon,
            confirm=not isinstance(command, _SENT_AT_ONCE),
            closed=why_not(dispatch.check, self._battle, command),
        )

    def _detail_of(self, key: str) -> Detail:
        return "best" if f"{self._unit.id}.{key}" == self._in_hand else self._detail

    def _to_ready(self, field: str, label: Words, known: tuple[Technique, ...]) -> Param:
        choices = tuple(Choice(each.id, each.name, describe.summary(each, self._clan.tier)) for each in known)
        return Param(field, label, "many", choices)

    def _wait(self) -> Offer:
        wait = commands.Wait(unit=self._unit.id, facing=facing.toward_nearest_enemy(self._battle, self._unit))
        label = Offered.end_turn if self._battle.turn else Offered.wait
        return self._offer("wait", label, "check-mark", Offered.wait_hint, wait, _FACING)

    def _door(self, door: int) -> Offer:
        label = Offered.close_door if door in self._battle.open_doors else Offered.open_door
        name = self._battle.grid.doors[door].name if self._battle.share else door
        command = commands.UseDoor(unit=self._unit.id, door=name)
        return self._offer(f"door.{name}", label, "wooden-door", Offered.door_hint, command)

    def _move(self, key: str, label: Words, hint: Words, command: commands.Move) -> Offer:
        detail = self._detail_of(key)
        destinations = movement.destinations(self._battle, self._unit)
        tiles = list(islice(destinations, 1) if detail == "button" else destinations)
        if tiles:
            tile = positioning.best_tile(self._battle, self._unit, tiles) if detail == "best" else tiles[0]
            command = replace(command, to=name_of(tile))
        places = () if detail == "button" else tuple(map(name_of, tiles))
        destination = Param("to", FieldLabel.destination, "one", anywhere=True, places=places)
        return self._offer(key, label, "walking-boot", hint, command, destination)

    def _abilities(self, known: Iterable[Technique]) -> Iterator[Offer]:
        for ability in known:
            if ability.id in self._unit.abilities:
                command = commands.UseAbility(unit=self._unit.id, ability=ability.id, target="")
                yield self._action(f"ability.{ability.id}", ability.name, "magic-swirl", ability, command)

    def _items(self, known: Iterable[Technique]) -> Iterator[Offer]:
        for item in dict.fromkeys(known):
            if item.id in self._unit.items:
                command = commands.UseItem(unit=self._unit.id, item=item.id, target="")
                yield self._action(f"item.{item.id}", item.name, "round-potion", item, command)

    def _action(self, key: str, label: Words, icon: str, technique: Technique, command: commands.Act) -> Offer:
        detail = self._detail_of(key)
        aim = aiming.best_aim if detail == "best" else aiming.any_aim
        target = aim(self._battle, self._unit, technique)
        command = replace(command, target=target, aim=LATER if self._has_order("aim") else 0)
        params = () if detail == "button" else self._action_params(technique, command)
        offer = self._offer(key, label, icon, describe.hint(technique, self._clan.tier), command, *params)
        left = actions.uses_left(self._unit, technique)
        return offer if left is None else replace(offer, cost=f"×{left}")

    def _action_params(self, technique: Technique, command: commands.Act) -> Iterator[Param]:
        in_reach = targeting.units_in_reach(self._battle, self._unit, technique)
        targets = tuple(Choice(unit.id, unit.name) for unit in in_reach)
        most = targeting.longest_range(self._battle, self._unit, technique)
        yield Param("target", FieldLabel.target, "one", targets, technique.least, most, on_board=True, anywhere=True)
        if actions.can_charge(command, technique) and self._battle.phase != "explore":
            yield Param("charge", FieldLabel.charge, "flag")
        if technique.harmful:
            yield Param("risky", FieldLabel.risky, "flag")
        if technique.harmful and self._clan.swagger:
            if self._has_order("aim"):
                yield self._break_set_ahead("aim", FieldLabel.aim)
            else:
                yield Param("aim", FieldLabel.aim, "number", high=self._clan.swagger, unless="charge")
        if technique.does == "damage":
            yield self._break_set_ahead("force", FieldLabel.force)
        if technique.bane:
            yield self._break_set_ahead("venom", FieldLabel.venom(traits.name(technique.bane)))

    def _break_set_ahead(self, moment: Moment, label: Words) -> Param:
        later = FieldLabel.as_ordered if self._has_order(moment) else FieldLabel.ask
        amounts = (Choice(str(amount), str(amount)) for amount in range(max(1, self._clan.swagger) + 1))
        choices = (Choice(str(LATER), later, FieldLabel.later_hint), *amounts)
        # With an empty pool there is something to spend only if Risky earns it.
        needs = "" if self._clan.swagger else "risky"
        return Param(moment, label, "one", choices, needs=needs, unless="charge")

    def _has_order(self, moment: Moment) -> bool:
        return orders.holding(self._battle, self._clan.id, moment, present=True) not in (ASK, PRIVATE)
