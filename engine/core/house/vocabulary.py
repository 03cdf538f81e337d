"""A game's hook names in plain words, with where each may be used and how far a house rule may take it."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from engine.core.house.data import MAX_AMOUNT
from engine.core.messages import Msg, named
from engine.core.rules.trait_data import Hooks

Bounds = tuple[float, float]
ANY_NUMBER: Bounds = (-MAX_AMOUNT, MAX_AMOUNT)
_ANY_VERB: Bounds = (0, MAX_AMOUNT)


def labels(prefix: str, texts: Mapping[Any, Msg]) -> dict[str, Msg]:
    """Named messages by hook name, for a `Vocabulary`."""
    return named(prefix, {str(name): text for name, text in texts.items()})


@dataclass(frozen=True)
class Vocabulary:
    """Each label is a named message, in the form of the example above its field."""

    # "its Defence", and "its attack tests"
    values: Mapping[str, Msg]
    rolls: Mapping[str, Msg]
    # It may "shoot".
    permissions: Mapping[str, Msg]
    # "when it is killed"
    events: Mapping[str, Msg]
    choices: Mapping[str, Msg]
    # "it regains {amount} HP", or "it gains {trait}"
    verbs: Mapping[str, Msg]
    # If "it is charging". Those that are numbers: "its wound level".
    facts: Mapping[str, Msg]
    numbers: Mapping[str, Msg]
    # The parts of a roll that its rules read.
    parts: tuple[str, ...]
    # The verbs that work at each event, and at each choice.
    verbs_on: Mapping[str, Collection[str]]
    verbs_at: Mapping[str, Collection[str]]
    # The hook names that a fact comes with, unless it comes with all.
    comes_with: Mapping[str, Collection[str]] = field(default_factory=dict)
    # For a verb that names a trait: the id of that trait's book.
    gives: Mapping[str, str] = field(default_factory=dict)
    # The traits in those books that no verb can give.
    not_given: Collection[str] = ()
    # The events that a verb can cause. Loops are found by these.
    sets_off: Mapping[str, Collection[str]] = field(default_factory=dict)
    # How far a house rule can take a value. "attack.dice" is one roll's part, and ".dice" every roll's.
    value_bounds: Mapping[str, Bounds] = field(default_factory=dict)
    verb_bounds: Mapping[str, Bounds] = field(default_factory=dict)

    def bounds_of_value(self, of: str) -> Bounds:
        part = of.partition(".")[2]
        return self.value_bounds.get(of) or self.value_bounds.get(f".{part}", ANY_NUMBER)

    def bounds_of_verb(self, verb: str) -> Bounds:
        return self.verb_bounds.get(verb, _ANY_VERB)

    def is_given(self, fact: str, subject: str) -> bool:
        """Whether the rules give a fact when they ask about this value, roll, permission, event or choice."""
        return fact not in self.comes_with or subject.partition(".")[0] in self.comes_with[fact]

    def unlabelled(self, hooks: Hooks) -> Iterator[str]:
        """The names that traits may use and that have no label. A game's tests check that there are none."""
        for sort in ("values", "rolls", "permissions", "events", "choices", "verbs", "facts"):
            labelled = {*getattr(self, sort), *(self.numbers if sort == "facts" else ())}
            yield from (f"{sort}: {name}" for name in getattr(hooks, sort) if name not in labelled)
