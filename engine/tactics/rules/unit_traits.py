"""How a rule asks about a unit's banes and boons. Each question carries the facts of the moment."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from engine.api import HeldTrait, Modifier, Outcome, Refusal, RollSpec, Traits, Words, rule_id, total_of
from engine.tactics.data import house_rules, traits
from engine.tactics.messages.refusals import Refused
from engine.tactics.model.content import Technique
from engine.tactics.model.grid import ROUGH, distance
from engine.tactics.model.hooks import Fact, Occasion, Permission, Roll, Value
from engine.tactics.model.state import Battle, Unit
from engine.tactics.rules import facing

Terms = tuple[Modifier, ...]
# The bot asks about averages, which are not whole.
Number = TypeVar("Number", int, float)


class Use(NamedTuple):
    """A technique in hand, with one of its targets where the question is about one."""

    user: Unit
    technique: Technique
    target: Unit | None = None
    risky: bool = False
    charged: bool = False
    reaction: bool = False

    def at(self, target: Unit) -> "Use":
        return Use(self.user, self.technique, target, self.risky, self.charged, self.reaction)


class UnitTraits:
    """A unit's traits at one moment. Most questions concern none of them, so the facts are worked out on demand."""

    def __init__(self, held: Traits, facts: Callable[[], dict[str, int]]) -> None:
        self._held = held
        self._subjects = held.subjects
        self._facts = facts

    def value(self, of: Value, base: Number) -> Number:
        """Never below 0."""
        return max(0, self._held.value(of, base, **self._facts()) if of in self._subjects else base)

    def modifiers(self, of: Value, base: int) -> Terms:
        return self._held.modifiers(of, base, **self._facts()) if of in self._subjects else ()

    def terms(self, of: Value, reason: Words, base: int) -> Terms:
        """A number and what each trait adds to it, for the log's arithmetic. There are none if it comes to 0."""
        changes = self.modifiers(of, base)
        if not changes:
            return (Modifier(reason, base),) if base else ()
        terms = (Modifier(reason, base), *changes) if base else changes
        return terms if total_of(terms) else ()

    def shape(self, roll: Roll, spec: RollSpec) -> RollSpec:
        return self._held.shape(roll, spec, **self._facts()) if roll in self._subjects else spec

    def forbids(self, permission: Permission) -> HeldTrait | None:
        return self._held.forbids(permission, **self._facts()) if permission in self._subjects else None

    def on(self, occasion: Occasion) -> list[Outcome]:
        return self._held.on(occasion, **self._facts()) if occasion in self._subjects else []


NO_TRAITS = UnitTraits(Traits(), dict)


def may_have_traits(battle: Battle, unit: Unit) -> bool:
    """Most units have none, which spares the rules some work. A reaction's trigger is not counted."""
    return bool(unit.conditions or battle.house_rules)


def traits_of(battle: Battle, unit: Unit, use: Use | None = None, *, with_trigger: bool = False) -> UnitTraits:
    """`with_trigger` adds that of its reaction, which matters only when it is attacked."""
    if not (with_trigger or may_have_traits(battle, unit)):
        return NO_TRAITS
    return UnitTraits(_held(battle, unit, with_trigger), partial(_facts, battle, unit, use))


def own_rule_for(battle: Battle, ability: Technique) -> str:
    """The id of the house rule that a unit has by knowing this ability, if there is one."""
    book = house_rules.abilities(battle.house_rules)
    return next((each for each in (ability.id, rule_id(ability.name)) if each in book), "")


def without_rules(battle: Battle, unit: Unit) -> list[Technique]:
    """Its abilities that are only reminders."""
    return [ability for ability in unit.sheet.abilities if ability.is_text_only and not own_rule_for(battle, ability)]


def _held(battle: Battle, unit: Unit, with_trigger: bool = False) -> Traits:
    """Its conditions, and its abilities that have house rules."""
    ids = [timed.condition for timed in unit.conditions]
    if with_trigger and unit.sheet.reaction:
        ids.append(unit.sheet.reaction.trigger)
    held, own = house_rules.conditions(battle.house_rules).held(ids), house_rules.abilities(battle.house_rules)
    return held + own.held(own_rule_for(battle, ability) for ability in unit.sheet.abilities) if own else held


def full_hp(battle: Battle, unit: Unit) -> int:
    """It is asked with no fact but the tier, since others depend on it."""
    if unit.blank or not may_have_traits(battle, unit):
        return unit.sheet.hp
    held = _held(battle, unit)
    if Value.FULL_HP not in held.subjects:
        return unit.sheet.hp
    return max(1, held.value(Value.FULL_HP, unit.sheet.hp, tier=battle.tier(unit)))


def check_allowed(battle: Battle, unit: Unit, permission: Permission, use: Use | None = None) -> None:
    """Refuses in the words of the condition that forbids it."""
    held = traits_of(battle, unit, use).forbids(permission)
    if held is None:
        return
    if own_words := traits.own_text(held.trait.id, traits.REFUSAL):
        raise Refusal(replace(own_words, args=(("who", unit.name),)))
    raise Refusal(Refused.under_condition(unit.name, held.name))


def _facts(battle: Battle, unit: Unit, use: Use | None) -> dict[str, int]:
    facts = _unit_facts(battle, unit)
    if use:
        facts |= _technique_facts(use)
    if use and use.target:
        facts |= _position_facts(battle, use.user, use.target)
    return facts


def _unit_facts(battle: Battle, unit: Unit) -> dict[str, int]:
    turn = battle.turn
    return {
        Fact.TIER: battle.tier(unit),
        Fact.ROUND: battle.round,
        Fact.HEIGHT: battle.grid.height(unit.tile),
        Fact.WOUNDED: 2 * unit.hp <= full_hp(battle, unit),
        Fact.LEADER: unit.sheet.leader,
        Fact.MOVED: turn is not None and turn.unit == unit.id and turn.moved,
        Fact.CHANNELING: unit.channel is not None,
        Fact.ON_ROUGH: battle.grid.kind(unit.tile) == ROUGH,
    }


def _technique_facts(use: Use) -> dict[str, int]:
    technique, sheet = use.technique, use.user.sheet
    return {
        Fact.WEAPON: technique == sheet.weapon,
        Fact.ABILITY: technique in sheet.abilities,
        Fact.ITEM: technique in sheet.items,
        Fact.MELEE: technique.melee,
        Fact.AREA: technique.area != "one",
        Fact.CHARGED: use.charged,
        Fact.RISKY: use.risky,
        Fact.REACTION: use.reaction,
    }


def _position_facts(battle: Battle, user: Unit, target: Unit) -> dict[str, int]:
    side = facing.side_struck(user.tile, target)
    rise = battle.grid.rise(user.tile, target.tile)
    return {
        Fact.DISTANCE: distance(user.tile, target.tile),
        Fact.FROM_SIDE: side == "side",
        Fact.FROM_BEHIND: side == "behind",
        Fact.FROM_ABOVE: rise < 0,
        Fact.FROM_BELOW: rise > 0,
    }
