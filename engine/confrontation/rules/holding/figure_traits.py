"""The traits of one figure, ready to be asked about any hook."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from engine.api import ABOUT, HeldTrait, Modifier, Outcome, RollSpec, Traits, ValueEffect
from engine.confrontation.model.hooks import WHEN_DONE, Moment, Permission, Roll, Trigger, Value, Verb
from engine.confrontation.rules.holding.facts import IN_BATTLE, KnownFacts

N = TypeVar("N", int, float)


class FigureTraits:
    """It knows the facts about the figure. A question adds the facts of its own moment."""

    def __init__(self, abilities: Traits, conditions: Traits, facts: KnownFacts) -> None:
        self.abilities, self.conditions, self.facts = abilities, conditions, facts
        self._traits, self._facts = abilities + conditions, dict(facts)
        used = facts_used(self._traits)
        self.battle_facts_used = tuple(fact for fact in IN_BATTLE if fact in used)
        self.asks_about_others = any(fact.startswith(ABOUT) for fact in used)
        # Most questions are about something that none of its traits touches.
        self.subjects = self._traits.subjects
        self._changed = _values_changed(self._traits)
        self._rolls_changed = {name.partition(".")[0] for name in self._changed if "." in name}

    def changes(self, value: Value) -> bool:
        """A trait has an effect on this, whether or not it applies just now."""
        return value in self._changed

    def ability_changes(self, value: Value) -> bool:
        """Conditions are left out, since they are never secret."""
        return value in _values_changed(self.abilities)

    def value(self, of: Value, base: N, /, **facts: int) -> N:
        return self._traits.value(of, base, **self._facts | facts) if of in self._changed else base

    def modifiers(self, of: Value, base: int = 0, /, **facts: int) -> tuple[Modifier, ...]:
        return self._traits.modifiers(of, base, **self._facts | facts) if of in self._changed else ()

    def shape(self, roll: Roll, spec: RollSpec, /, **facts: int) -> RollSpec:
        if roll not in self._rolls_changed:
            return spec
        known = self._facts | facts
        changing = self._traits.changing(roll, **known)
        names = (held.name for held, part in changing if part != "total")
        spends = (held.trait.id for held, _part in changing if _is_chosen(held, Verb.FOR_ONE_ROLL))
        return replace(
            self._traits.shape(roll, spec, **known),
            shaped_by=tuple(dict.fromkeys((*spec.shaped_by, *names))),
            spends=tuple(dict.fromkeys((*spec.spends, *spends))),
        )

    def grants(self, permission: Permission, /, **facts: int) -> HeldTrait | None:
        return self._traits.grants(permission, **self._facts | facts) if permission in self.subjects else None

    def forbids(self, permission: Permission, /, **facts: int) -> HeldTrait | None:
        return self._traits.forbids(permission, **self._facts | facts) if permission in self.subjects else None

    def on(self, trigger: Trigger, /, **facts: int) -> list[Outcome]:
        return self._traits.on(trigger, **self._facts | facts) if trigger in self.subjects else []

    def choices(self, moment: Moment, /, **facts: int) -> list[Outcome]:
        return self._traits.choices(moment, **self._facts | facts) if moment in self.subjects else []

    def doing(self, verb: Verb) -> Outcome | None:
        """The first effect that would set off this procedure at its time."""
        for time in WHEN_DONE[verb]:
            for outcome in self.choices(time) if isinstance(time, Moment) else self.on(time):
                if outcome.do == verb:
                    return outcome
        return None

    def chosen_for(self, verb: Verb) -> list[HeldTrait]:
        return [held for held in self.abilities.held if _is_chosen(held, verb)]


def facts_used(traits: Traits) -> set[str]:
    return {fact for held in traits.held for fact in _facts_of(held)}


def _facts_of(held: HeldTrait) -> Iterator[str]:
    if held.word:
        yield ABOUT + held.word
    for effect in held.trait.effects:
        yield from (*effect.when, *effect.unless, effect.per)
        if isinstance(amount := getattr(effect, "amount", None), str):
            yield amount.removeprefix("-")


def _is_chosen(held: HeldTrait, verb: Verb) -> bool:
    return bool(held.facts) and any(each.do == verb and each.name in dict(held.facts) for each in held.trait.choices)


def _values_changed(traits: Traits) -> set[str]:
    return {effect.of for held in traits.held for effect in held.trait.effects if isinstance(effect, ValueEffect)}
