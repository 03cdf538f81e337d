"""How a rule asks a piece's traits about a number, a permission, an event or a choice. It names no trait."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache
from math import floor
from typing import NamedTuple, Protocol, TypeVar

import msgspec
from msgspec.structs import replace

from engine.core.dice.modifiers import Modifier
from engine.core.dice.rolls import RollSpec
from engine.core.messages import Msg, Words, _, named, p_
from engine.core.rules.trait_data import (
    ABOUT,
    RATING,
    ROLL_PARTS,
    Amount,
    AnyEffect,
    ChoiceEffect,
    EventEffect,
    Hooks,
    PermissionEffect,
    Trait,
    ValueEffect,
    subject_of,
)

N = TypeVar("N", int, float)
# What is so at the moment of asking: a switch for `when` and `unless`, or a number for an amount.
Fact = bool | int | float

_ORDER = ("set", "add", "times", "at_least", "at_most")
_TWICE: dict[str, Callable[[list[int]], int]] = {"highest": max, "lowest": min, "sum": sum}


class Holding(NamedTuple):
    """A trait's id, with what is particular to one piece's having it."""

    id: str
    rating: int = 0
    word: str = ""
    # Facts that only this trait's effects know, such as how often each of its choices has been made.
    facts: tuple[tuple[str, int], ...] = ()


class Limits(Protocol):
    """How far a table's own trait can take a number, whatever its rating and the facts."""

    def bounds_of_value(self, of: str) -> tuple[float, float]: ...

    def bounds_of_verb(self, verb: str) -> tuple[float, float]: ...


class OwnTrait(NamedTuple):
    """A trait of one table's, with its words. None of them is registered as a message."""

    trait: Trait
    name: Msg
    # From its rating.
    text: Callable[[int | Words], Words]
    texts: Mapping[str, Msg]
    limits: Limits


def about(*words: str) -> dict[str, bool]:
    """The facts that say what a question is about, for the traits that have a word."""
    return {ABOUT + word: True for word in words}


@dataclass(frozen=True)
class HeldTrait:
    """A trait as one piece has it."""

    trait: Trait
    name: Words
    rating: int = 0
    # By the English of each effect's `reason`.
    reasons: tuple[tuple[str, Msg], ...] = ()
    word: str = ""
    facts: tuple[tuple[str, int], ...] = ()
    limits: Limits | None = field(default=None, compare=False)

    def knowing(self, facts: Mapping[str, Fact]) -> Mapping[str, Fact]:
        """The facts of a question, with its own."""
        if not (self.word or self.facts):
            return facts
        return {**facts, **dict(self.facts), RATING: facts.get(ABOUT + self.word, False)}


@dataclass(frozen=True)
class Outcome:
    """What a trait does at an event, or offers at a choice. The game has a function for each verb."""

    held: HeldTrait
    do: str
    amount: int
    effect: EventEffect | ChoiceEffect


class Traits:
    """All the traits of one piece. Each question takes the facts of the moment as keywords."""

    def __init__(self, held: Iterable[HeldTrait] = ()) -> None:
        self.held = tuple(held)
        self._effects: dict[tuple[type, str], list[tuple[HeldTrait, AnyEffect]]] = {}
        for each in self.held:
            for effect in each.trait.effects:
                self._effects.setdefault((type(effect), subject_of(effect)), []).append((each, effect))
        # The names that any effect is on. A game need not work out the facts for a question about another.
        self.subjects = frozenset(subject.partition(".")[0] for _hook, subject in self._effects)

    def __add__(self, other: "Traits") -> "Traits":
        return Traits((*self.held, *other.held)) if other.held else self

    def value(self, of: str, base: N, /, **facts: Fact) -> N:
        """A number after every effect on it: `set` first, then `add`, `times`, `at_least` and `at_most`."""
        for _reason, changed in self._steps(of, base, facts):
            base = changed
        return base

    def modifiers(self, of: str, base: int = 0, /, **facts: Fact) -> tuple[Modifier, ...]:
        """What each trait adds to a number, with its reason. They add up to `value` less the base."""
        found = []
        for reason, changed in self._steps(of, base, facts):
            if changed != base:
                found.append(Modifier(reason, changed - base))
            base = changed
        return tuple(found)

    def shape(self, roll: str, spec: RollSpec, /, **facts: Fact) -> RollSpec:
        """A roll of this name as these traits change it."""
        if roll not in self.subjects:
            return spec
        # Without `top_from`, only the top face counts as itself. So "at most 5" means what it says.
        spec = replace(spec, top_from=spec.top_from or spec.sides)
        fields = {part: self.value(f"{roll}.{part}", getattr(spec, part), **facts) for part in ROLL_PARTS[2:]}
        if fields["top_from"] >= spec.sides:
            fields["top_from"] = 0
        pool = (*spec.pool, *self.modifiers(f"{roll}.dice", spec.count, **facts))
        modifiers = (*spec.modifiers, *self.modifiers(f"{roll}.total", spec.bonus, **facts))
        return replace(spec, pool=pool, modifiers=modifiers, **fields)

    def grants(self, permission: str, /, **facts: Fact) -> HeldTrait | None:
        """The trait that allows what is normally not allowed, unless another forbids it."""
        return None if self.forbids(permission, **facts) else self._ruling(permission, True, facts)

    def forbids(self, permission: str, /, **facts: Fact) -> HeldTrait | None:
        """The trait that forbids something, so that a refusal can name it."""
        return self._ruling(permission, False, facts)

    def on(self, event: str, /, **facts: Fact) -> list[Outcome]:
        """What follows from an event."""
        return self._outcomes(EventEffect, event, facts)

    def choices(self, moment: str, /, **facts: Fact) -> list[Outcome]:
        """What the piece's player may choose at a moment."""
        return self._outcomes(ChoiceEffect, moment, facts)

    def changing(self, roll: str, /, **facts: Fact) -> list[tuple[HeldTrait, str]]:
        """Each trait that has an effect on a roll of this name, with the part that it changes."""
        parts = ROLL_PARTS if roll in self.subjects else ()
        return [
            (held, part) for part in parts for held, _effect in self._applying(ValueEffect, f"{roll}.{part}", facts)
        ]

    def _applying(self, hook: type, subject: str, facts: Mapping[str, Fact]) -> list[tuple[HeldTrait, AnyEffect]]:
        return [pair for pair in self._effects.get((hook, subject), ()) if _applies(*pair, facts)]

    def _steps(self, of: str, number: N, facts: Mapping[str, Fact]) -> Iterator[tuple[Words, N]]:
        if (ValueEffect, of) not in self._effects:
            return
        effects = [
            (held, each) for held, each in self._applying(ValueEffect, of, facts) if isinstance(each, ValueEffect)
        ]
        for held, effect in sorted(effects, key=lambda pair: _ORDER.index(pair[1].how)):
            changed = _changed(number, effect.how, _amount(effect, held, facts))
            if held.limits:
                low, high = held.limits.bounds_of_value(of)
                changed = min(max(changed, min(low, number)), max(high, number))
            number = floor(changed) if isinstance(number, int) else changed
            yield dict(held.reasons).get(effect.reason, effect.reason) or held.name, number

    def _ruling(self, permission: str, allow: bool, facts: Mapping[str, Fact]) -> HeldTrait | None:
        for held, effect in self._applying(PermissionEffect, permission, facts):
            if isinstance(effect, PermissionEffect) and effect.allow == allow:
                return held
        return None

    def _outcomes(self, hook: type, subject: str, facts: Mapping[str, Fact]) -> list[Outcome]:
        return [
            Outcome(held, effect.do, _verb_amount(effect, held, facts), effect)
            for held, effect in self._applying(hook, subject, facts)
            if isinstance(effect, EventEffect | ChoiceEffect)
        ]


class TraitBook(Mapping[str, Trait]):
    """A game's own traits by id, from JSON lists. Their names and texts become messages under `prefix`."""

    def __init__(self, prefix: str, document: bytes | Iterable[bytes], hooks: Hooks) -> None:
        documents = [document] if isinstance(document, bytes) else document
        entries = [entry for each in documents for entry in json.loads(each)]
        # A name whose English has another sense elsewhere has a context, which only translators see.
        contexts = [entry.pop("context", "") if isinstance(entry, dict) else "" for entry in entries]
        traits = [_trait(prefix, entry) for entry in entries]
        self._traits = {trait.id: trait for trait in traits}
        for trait in traits:
            if self._traits[trait.id] is not trait:
                raise ValueError(f"Two traits of {prefix} have the id {trait.id}.")
        if problems := [problem for trait in traits for problem in hooks.problems(trait)]:
            raise ValueError(" ".join(problems))
        self.names = named(
            prefix, {trait.id: p_(context, trait.name) for trait, context in zip(traits, contexts, strict=True)}
        )
        self._texts = named(f"{prefix}.text", {trait.id: _(trait.text) for trait in traits})
        # By a trait's id, and then by the key in its `texts`.
        self.texts = {trait.id: _further_texts(prefix, trait) for trait in traits}
        self._reasons = {trait.id: _reasons(f"{prefix}.{trait.id}", trait) for trait in traits}
        self._places = {trait.id: place for place, trait in enumerate(traits)}
        self._own: dict[str, OwnTrait] = {}
        self._held = lru_cache(maxsize=4096)(self._hold)

    def amended(self, own: Sequence[OwnTrait]) -> "TraitBook":
        """This book with a table's own traits, each in the place of any that has its id."""
        if not own:
            return self
        book = copy(self)
        book._own = by_id = {each.trait.id: each for each in own}
        book._traits = self._traits | {key: each.trait for key, each in by_id.items()}
        book.names = self.names | {key: each.name for key, each in by_id.items()}
        book.texts = self.texts | {key: {**self.texts.get(key, {}), **each.texts} for key, each in by_id.items()}
        book._places = {key: place for place, key in enumerate(book._traits)}
        book._held = lru_cache(maxsize=512)(book._hold)
        return book

    def is_own(self, trait_id: str) -> bool:
        """Whether a house rule has made or changed this trait."""
        return trait_id in self._own

    def __getitem__(self, trait_id: str) -> Trait:
        return self._traits[trait_id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._traits)

    def __len__(self) -> int:
        return len(self._traits)

    def text(self, trait_id: str, rating: int | Words = RATING) -> Words:
        if trait_id in self._own:
            return self._own[trait_id].text(rating)
        return replace(self._texts[trait_id], args=((RATING, rating),))

    def held(self, traits: Iterable[str | tuple[str, int] | Holding]) -> Traits:
        """From ids, each with its rating if it has one. They apply in the book's order, each once."""
        return self._held(tuple(traits))

    def _hold(self, traits: tuple[str | tuple[str, int] | Holding, ...]) -> Traits:
        alike: dict[tuple[str, str], list[Holding]] = {}
        for each in traits:
            holding = Holding(each) if isinstance(each, str) else Holding(*each)
            alike.setdefault((holding.id, holding.word), []).append(holding)
        in_order = sorted((key for key in alike if key[0] in self), key=lambda key: self._places[key[0]])
        return Traits(self._merged(alike[key]) for key in in_order)

    def _merged(self, holdings: list[Holding]) -> HeldTrait:
        trait_id, _rating, word, facts = holdings[0]
        trait = self._traits[trait_id]
        rating = _TWICE[trait.twice]([holding.rating for holding in holdings])
        limits = self._own[trait_id].limits if trait_id in self._own else None
        return HeldTrait(trait, self.names[trait_id], rating, self._reasons.get(trait_id, ()), word, facts, limits)


def _trait(prefix: str, entry: object) -> Trait:
    try:
        return msgspec.convert(entry, Trait)
    except msgspec.ValidationError as error:
        which = entry.get("id", entry) if isinstance(entry, dict) else entry
        raise ValueError(f"The trait {which} of {prefix} cannot be read: {error}.") from None


def _further_texts(prefix: str, trait: Trait) -> dict[str, Msg]:
    return named(f"{prefix}.texts.{trait.id}", {key: _(text) for key, text in trait.texts.items()})


def _reasons(prefix: str, trait: Trait) -> tuple[tuple[str, Msg], ...]:
    texts = {effect.of: effect.reason for effect in trait.effects if isinstance(effect, ValueEffect) and effect.reason}
    messages = named(prefix, {of: _(text) for of, text in texts.items()})
    return tuple((text, messages[of]) for of, text in texts.items())


def _applies(held: HeldTrait, effect: AnyEffect, facts: Mapping[str, Fact]) -> bool:
    if not (effect.when or effect.unless):
        return True
    known = held.knowing(facts)
    return all(map(known.get, effect.when)) and not any(map(known.get, effect.unless))


def _amount(effect: ValueEffect | EventEffect | ChoiceEffect, held: HeldTrait, facts: Mapping[str, Fact]) -> float:
    facts = held.knowing(facts)
    each = _number(effect.amount, held, facts)
    return each * facts.get(effect.per, 0) if effect.per else each


def _verb_amount(effect: EventEffect | ChoiceEffect, held: HeldTrait, facts: Mapping[str, Fact]) -> int:
    amount = _amount(effect, held, facts)
    if held.limits:
        low, high = held.limits.bounds_of_verb(effect.do)
        amount = min(max(amount, low), high)
    return int(amount)


def _number(amount: Amount, held: HeldTrait, facts: Mapping[str, Fact]) -> float:
    if not isinstance(amount, str):
        return amount
    name = amount.removeprefix("-")
    number = held.rating if name == RATING else facts.get(name, 0)
    return number if name == amount else -number


def _changed(number: float, how: str, amount: float) -> float:
    results = {
        "set": amount,
        "add": number + amount,
        "times": number * amount,
        "at_least": max(number, amount),
        "at_most": min(number, amount),
    }
    return results[how]
