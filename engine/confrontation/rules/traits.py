"""A figure's abilities and conditions. The other rules ask these about a hook, and never about a trait by name."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TypeVar

from msgspec.structs import replace

from engine.api import HeldTrait, Modifier, Msg, Outcome, Refusal, RollSpec, Trait, Traits, ValueEffect
from engine.confrontation.data.trait_books import ABILITIES, ACTIVE, CONDITIONS
from engine.confrontation.messages.refusals import Refused
from engine.confrontation.model.hooks import WHEN_DONE, Fact, Moment, Permission, Roll, Trigger, Value, Verb
from engine.confrontation.model.state import Battle, Figure
from engine.confrontation.rules.space import contact

N = TypeVar("N", int, float)

KnownFacts = tuple[tuple[str, int], ...]

# By wound level.
_WOUNDS = {1: "light", 2: "serious", 3: "critical"}
_MAX_REMEMBERED = 4096


class FigureTraits:
    """The traits of one figure, with the facts about it. A question adds the facts of its own moment."""

    def __init__(self, abilities: Traits, conditions: Traits, facts: KnownFacts) -> None:
        self.abilities, self.conditions = abilities, conditions
        self._traits = abilities + conditions
        self.facts_used = {fact for held in self._traits.held for fact in _facts_used(held.trait)}
        self.facts = tuple((name, fact) for name, fact in facts if name in self.facts_used)
        self._facts = dict(self.facts)
        # Most questions are about something that none of its traits touches.
        self._changed = _values_changed(self._traits)
        self._rolls_changed = {name.partition(".")[0] for name in self._changed if "." in name}

    def ability_changes(self, value: Value) -> bool:
        """An ability has an effect on this, whether or not it applies just now. Conditions are never secret."""
        return value in _values_changed(self.abilities)

    def value(self, of: Value, base: N, /, **facts: int) -> N:
        return self._traits.value(of, base, **self._facts, **facts) if of in self._changed else base

    def modifiers(self, of: Value, base: int = 0, /, **facts: int) -> tuple[Modifier, ...]:
        return self._traits.modifiers(of, base, **self._facts, **facts) if of in self._changed else ()

    def shape(self, roll: Roll, spec: RollSpec, /, **facts: int) -> RollSpec:
        return self._traits.shape(roll, spec, **self._facts, **facts) if roll in self._rolls_changed else spec

    def grants(self, permission: Permission, /, **facts: int) -> HeldTrait | None:
        return self._traits.grants(permission, **self._facts, **facts) if self._traits.held else None

    def forbids(self, permission: Permission, /, **facts: int) -> HeldTrait | None:
        return self._traits.forbids(permission, **self._facts, **facts) if self._traits.held else None

    def on(self, trigger: Trigger, /, **facts: int) -> list[Outcome]:
        return self._traits.on(trigger, **self._facts, **facts)

    def doing(self, verb: Verb) -> Outcome | None:
        """The first effect that would set off this procedure at its time."""
        when = WHEN_DONE[verb]
        ask = self._traits.choices if isinstance(when, Moment) else self._traits.on
        return next((outcome for outcome in ask(when, **self._facts) if outcome.do == verb), None)


def of(battle: Battle, figure: Figure) -> FigureTraits:
    alone = _apart_from_others(figure)
    if Fact.OPPONENTS not in alone.facts_used and Fact.EXTRA_OPPONENTS not in alone.facts_used:
        return alone
    opponents = len(contact.opponents(battle, figure))
    counts = ((Fact.OPPONENTS.value, opponents), (Fact.EXTRA_OPPONENTS.value, max(0, opponents - 1)))
    return _shared(alone.abilities, alone.conditions, (*alone.facts, *counts))


def may(battle: Battle, figure: Figure, permission: Permission) -> bool:
    """For what a figure may do unless a trait forbids it."""
    return not of(battle, figure).forbids(permission)


def wound_penalty(figure: Figure) -> int:
    """The rating of its wound condition. Only its abilities change that."""
    abilities = ABILITIES.held(_usable_abilities(figure))
    return max(0, abilities.value(Value.WOUND_PENALTY, figure.wound, **dict(_facts_about(figure))))


def check_may(battle: Battle, figure: Figure, permission: Permission) -> None:
    if held := of(battle, figure).forbids(permission):
        raise Refusal(why_forbidden(figure, held, permission))


def why_forbidden(figure: Figure, held: HeldTrait, permission: Permission) -> Msg:
    """In the trait's own words, if it has a text under the name of the permission."""
    book = CONDITIONS if CONDITIONS.get(held.trait.id) is held.trait else ABILITIES
    if text := book.texts[held.trait.id].get(permission):
        return replace(text, args=(("who", figure.name),))
    return Refused.forbidden(figure.name, held.name)


# Figures that have the same traits and facts share one object, which other caches can then use as a key.
_shared = lru_cache(maxsize=_MAX_REMEMBERED)(FigureTraits)


@lru_cache(maxsize=_MAX_REMEMBERED)
def _apart_from_others(figure: Figure) -> FigureTraits:
    abilities = ABILITIES.held(_usable_abilities(figure))
    conditions = CONDITIONS.held(_conditions(figure, wound_penalty(figure) if figure.wound else 0))
    return _shared(abilities, conditions, _facts_about(figure))


def _usable_abilities(figure: Figure) -> list[tuple[str, int]]:
    """Its passive abilities and its conditions decide whether it has the active ones."""
    known = [(ability.name, ability.value) for ability in figure.profile.abilities if ability.name in ABILITIES]
    passive = [(name, rating) for name, rating in known if ABILITIES[name].kind != ACTIVE]
    if passive == known:
        return known
    deciding = ABILITIES.held(passive) + CONDITIONS.held(_conditions(figure, figure.wound))
    return passive if deciding.forbids(Permission.USE_ACTIVE_ABILITIES, **dict(_facts_about(figure))) else known


def _conditions(figure: Figure, wound_rating: int) -> Iterator[str | tuple[str, int]]:
    """The entries of `conditions.json` that its stored state stands for."""
    if figure.wound in _WOUNDS:
        yield _WOUNDS[figure.wound], wound_rating
    if figure.routed:
        yield "rout"
    if figure.stunned:
        yield "stunned"
    if figure.reeling:
        yield "charged"
    if figure.poison:
        yield "poisoned", figure.poison
    if "stuck" in figure.deeds:
        yield "held"
    if "cover" in figure.deeds:
        yield "under-cover"


def _facts_about(figure: Figure) -> KnownFacts:
    return (
        (Fact.ROUTED.value, figure.routed),
        (Fact.STUNNED.value, figure.stunned),
        (Fact.WOUND.value, figure.wound),
        (Fact.HAS_MOVED.value, figure.has_moved),
        (Fact.HAS_CHARGED.value, "charge" in figure.deeds),
        (Fact.REELING.value, figure.reeling),
        (Fact.HAS_RISEN.value, figure.risen),
        (Fact.CHARACTER.value, figure.profile.character),
    )


def _facts_used(trait: Trait) -> Iterator[str]:
    for effect in trait.effects:
        yield from (*effect.when, *effect.unless, effect.per)
        if isinstance(amount := getattr(effect, "amount", None), str):
            yield amount.removeprefix("-")


def _values_changed(traits: Traits) -> set[str]:
    return {effect.of for held in traits.held for effect in held.trait.effects if isinstance(effect, ValueEffect)}
