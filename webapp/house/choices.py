"""The effects that the editor offers for a rule."""

from collections.abc import Iterator

from engine.core.house.books import HouseBook
from engine.core.house.vocabulary import Vocabulary
from engine.core.messages import _
from engine.core.rules.trait_data import AnyEffect, ChoiceEffect, EventEffect, PermissionEffect, ValueEffect

HOWS = {
    "add": _("add"),
    "set": _("set to"),
    "times": _("multiply by"),
    "at_least": _("raise to at least"),
    "at_most": _("lower to at most"),
}


def effects_of_sort(words: Vocabulary, book: HouseBook, kind: str, sort: str) -> Iterator[AnyEffect]:
    """A plain effect for each value, roll, permission or moment that the rules ask a trait of this kind about."""
    every: dict[str, list[AnyEffect]] = {
        "value": [ValueEffect(of, 1) for of in words.values],
        "roll": [ValueEffect(f"{roll}.{words.parts[0]}", 1) for roll in words.rolls],
        "permission": [PermissionEffect(to) for to in words.permissions],
        "event": [EventEffect(on, "") for on in words.events if words.verbs_on.get(on)],
        "choice": [ChoiceEffect(at, "") for at in words.choices if words.verbs_at.get(at)],
    }
    return (effect for effect in every[sort] if book.asks(kind, effect))
