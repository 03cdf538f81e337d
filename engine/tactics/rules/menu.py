"""What a Tactician is offered: the bounds of each move, and a sensible way to make it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from random import Random
from typing import Literal

from msgspec.structs import replace

from engine.core.game.offers import Choice, Offer, Param, why_not
from engine.core.messages import Words
from engine.core.rules.decisions import answer_offers
from engine.core.words import listed
from engine.tactics.model import commands as c
from engine.tactics.model.content import MAX_READIED_ABILITIES, MAX_READIED_ITEMS, Technique
from engine.tactics.model.grid import STEPS, name_of
from engine.tactics.model.state import LATER, Battle, Turn, Unit
from engine.tactics.rules import actions, deployment, describe, movement, moves, suggestions, swagger, turns
from engine.tactics.rules.view import View

_HOW_TO_DEPLOY = "Pick a unit, then a lit tile to place it. Pick it again to turn it."
_FACING = Param("facing", "Facing", "one", tuple(Choice(facing, facing.title()) for facing in STEPS))
# The most units for which the best tiles and aims are worked out at once.
MAX_UNITS_WEIGHED = 6

# How much goes into an offer. Each has a legal command: "fields" adds their bounds, and "best" a sensible choice too.
_Detail = Literal["button", "fields", "best"]


def menu_for(view: View) -> list[Offer]:
    units = _choosable(view)
    detail: _Detail = "best" if len(units) <= MAX_UNITS_WEIGHED else "fields"
    return [*_before_turns(view), *_turn_offers(view.battle, tuple(units), detail)]


def buttons(view: View) -> list[Offer]:
    return [*_before_turns(view), *_turn_offers(view.battle, tuple(_choosable(view)), "button")]


def offer(view: View, key: str) -> Offer | None:
    unit_id = key.partition(".")[0]
    units = (unit for unit in _choosable(view) if unit.id == unit_id)
    own = (offer for unit in units for offer in _Moves(view.battle, unit, "button", in_hand=key).on_turn())
    return next((offer for offer in chain(own, _before_turns(view)) if offer.key == key), None)


def bot_offers(view: View, rng: Random) -> list[Offer]:
    """Every unit has its turn in the round, so a large clan loses little by looking at a few each time."""
    units: Sequence[Unit] = _choosable(view)
    if len(units) > MAX_UNITS_WEIGHED:
        units = rng.sample(units, MAX_UNITS_WEIGHED)
    offers = (*_before_turns(view), *_turn_offers(view.battle, tuple(units), "best"))
    return [offer for offer in offers if not offer.closed]


def _choosable(view: View) -> list[Unit]:
    battle = view.battle
    return turns.choosable(battle) if battle.order and view.viewer.controls(battle.order[0]) else []


def _before_turns(view: View) -> Iterator[Offer]:
    """Deploying, and the questions that hold up a turn."""
    battle, viewer = view.battle, view.viewer
    deploying = [clan for clan in deployment.undeployed(battle) if viewer.controls(clan.id)]
    laden = [unit.name for clan in deploying for unit in battle.standing(clan.id) if _must_choose(unit)]
    how = _HOW_TO_DEPLOY + (f" Choose what is readied for {listed(laden)}." if laden else "")
    for clan in deploying:
        label = f"{clan.name} is ready"
        yield Offer(f"{clan.id}.deployed", label, c.Deployed(clan.id), clan.id, question=how)
    for unit in (unit for clan in deploying for unit in battle.standing(clan.id)):
        yield from _Moves(battle, unit).deploying()
    for decision in battle.decisions:
        if viewer.controls(decision.seat):
            yield from answer_offers(decision, decision.kind)


# The GM and the Tactician are both shown these.
@lru_cache(maxsize=32)
def _turn_offers(battle: Battle, units: tuple[Unit, ...], detail: _Detail) -> tuple[Offer, ...]:
    return tuple(offer for unit in units for offer in _Moves(battle, unit, detail).on_turn())


def _must_choose(unit: Unit) -> bool:
    return len(unit.sheet.abilities) > MAX_READIED_ABILITIES or len(unit.sheet.items) > MAX_READIED_ITEMS


class _Moves:
    def __init__(self, battle: Battle, unit: Unit, detail: _Detail = "best", in_hand: str = "") -> None:
        """The offer whose key is `in_hand` is worked out in full, whatever the `detail` of the others."""
        self.detail = detail
        self.in_hand = in_hand
        self.battle = battle
        self.me = unit
        self.clan = battle.clan(unit.clan)
        self.turn = battle.turn or Turn(unit.id)

    def offer(self, key: str, label: str, icon: str, hint: str, command: c.UnitCommand, *params: Param) -> Offer:
        if isinstance(command, c.TurnCommand):
            command = replace(command, stamp=self.battle.stamp)
        return Offer(
            f"{self.me.id}.{key}", label, command, self.me.clan, self.me.id, params, hint, icon,
            confirm=not isinstance(command, c.Wait | c.TakeBack | c.UseDoor),
            closed=why_not(moves.check, self.battle, command),
        )  # fmt: skip

    def detail_of(self, key: str) -> _Detail:
        return "best" if f"{self.me.id}.{key}" == self.in_hand else self.detail

    def deploying(self) -> Iterator[Offer]:
        me, sheet = self.me, self.me.sheet
        zone = Param("to", "Tile", "one", anywhere=True, places=tuple(map(name_of, self.clan.zone)))
        command = c.Place(unit=me.id, to=name_of(me.tile), facing=me.facing)
        yield self.offer(
            "place", "Place", "walking-boot", "Onto a friend’s tile, the two change places.", command, zone, _FACING
        )
        if _must_choose(me):
            yield self.offer(
                "ready", "Ready abilities and items", "knapsack",
                "Only what is readied can be used.",
                c.Ready(unit=me.id, abilities=me.abilities, items=me.items),
                Param("abilities", f"Abilities, up to {MAX_READIED_ABILITIES}", "many", self.choices(sheet.abilities)),
                Param("items", f"Items, up to {MAX_READIED_ITEMS}", "many", self.choices(sheet.items)),
            )  # fmt: skip

    def choices(self, techniques: tuple[Technique, ...]) -> tuple[Choice, ...]:
        return tuple(Choice(t.id, t.name, describe.summary(t, self.clan.tier)) for t in techniques)

    def on_turn(self) -> Iterator[Offer]:
        me, sheet = self.me, self.me.sheet
        wait = c.Wait(unit=me.id, facing=turns.watchful_facing(self.battle, me))
        if not self.turn.acted:
            yield self.act("attack", "Attack", "sword-clash", sheet.weapon, c.Attack(unit=me.id, target=""))
        if not self.turn.moved:
            yield self.stride("Move", "Go up to this unit’s Move.", c.Move(unit=me.id, to=""))
        if not self.turn.acted:
            for ability in (a for a in sheet.abilities if a.id in me.abilities):
                command = c.UseAbility(unit=me.id, ability=ability.id, target="")
                yield self.act(f"ability.{ability.id}", ability.name, "magic-swirl", ability, command)
            for item in dict.fromkeys(i for i in sheet.items if i.id in me.items):
                yield self.act(
                    f"item.{item.id}", item.name, "round-potion", item, c.UseItem(unit=me.id, item=item.id, target="")
                )
        if self.turn.moved and not self.turn.acted:
            yield self.stride("Rush", "Spend the Action on a second Move.", c.Rush(unit=me.id, to=""))
        hint = "End the turn facing the nearest enemy. To face another way, click the unit and then an arrow."
        yield self.offer("wait", "End turn" if self.battle.turn else "Wait", "check-mark", hint, wait, _FACING)
        for door in movement.doors_beside(self.battle, me):
            label = "Close the door" if door in self.battle.open_doors else "Open the door"
            yield self.offer(
                f"door.{door}", label, "wooden-door", "It costs nothing.", c.UseDoor(unit=me.id, door=door)
            )
        if self.turn.strides:
            yield self.offer(
                "back", "Take back", "anticlockwise-rotation", "Undo the last move.", c.TakeBack(unit=me.id)
            )

    def stride(self, label: str, hint: str, command: c.Move) -> Offer:
        detail = self.detail_of(label.lower())
        tiles = list(islice(movement.destinations(self.battle, self.me), 1 if detail == "button" else None))
        if tiles:
            tile = suggestions.best_tile(self.battle, self.me, tiles) if detail == "best" else tiles[0]
            command = replace(command, to=name_of(tile))
        where = Param("to", "To", "one", anywhere=True, places=() if detail == "button" else tuple(map(name_of, tiles)))
        return self.offer(label.lower(), label, "walking-boot", hint, command, where)

    def act(self, key: str, label: str, icon: str, technique: Technique, command: c.Act) -> Offer:
        battle, me, detail = self.battle, self.me, self.detail_of(key)
        ordered = swagger.ordered(battle, me.clan, "aim") is not None
        target = (suggestions.best_aim if detail == "best" else suggestions.any_aim)(battle, me, technique)
        command = replace(command, target=target, aim=LATER if ordered else 0)
        params = () if detail == "button" else self.act_params(technique, command, ordered)
        hint = f"{describe.summary(technique, self.clan.tier)}. {technique.text}".strip()
        left = actions.uses_left(me, technique)
        return replace(self.offer(key, label, icon, hint, command, *params), cost="" if left is None else f"×{left}")

    def act_params(self, technique: Technique, command: c.Act, ordered: bool) -> list[Param]:
        targets = tuple(
            Choice(unit.id, unit.name) for unit in suggestions.units_in_reach(self.battle, self.me, technique)
        )
        params = [
            Param("target", "Target", "one", targets, technique.least, technique.most, on_board=True, anywhere=True)
        ]
        if isinstance(command, c.UseAbility) and technique.column:
            params.append(Param("charge", "Charge it", "flag"))
        if technique.harmful:
            params.append(Param("risky", "Risky: −20 To Hit, +1 Swagger", "flag"))
        if technique.harmful and self.clan.swagger:
            now = Param("aim", "Swagger To Hit", "number", high=self.clan.swagger, unless="charge")
            params.append(self.set_ahead("aim", now.label) if ordered else now)
        if technique.does == "damage":
            params.append(self.set_ahead("force", "Swagger dice"))
        if technique.bane:
            params.append(self.set_ahead("venom", f"Swagger on {technique.bane.title()}"))
        return params

    def set_ahead(self, moment: str, label: Words) -> Param:
        ordered = swagger.ordered(self.battle, self.me.clan, moment) is not None
        later = Choice(str(LATER), "As ordered" if ordered else "Ask", "Leave it until its moment.")
        amounts = (Choice(str(n), str(n)) for n in range(max(1, self.clan.swagger) + 1))
        # With an empty pool there is something to spend only if Risky earns it.
        return Param(
            moment, label, "one", (later, *amounts), needs="" if self.clan.swagger else "risky", unless="charge"
        )
