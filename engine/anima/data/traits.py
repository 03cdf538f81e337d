"""The conditions, passions, weaknesses and weapon effects, read from the data beside this file."""

from collections.abc import Iterator
from typing import Any

import msgspec

from engine.anima.data.variants import variants
from engine.anima.model.hooks import EVENT_VERBS, HOOKS, VERBS_AT, ChoicePoint, Fact
from engine.anima.model.trait_ids import IN_DARKNESS
from engine.api import ChoiceEffect, EventEffect, Trait, TraitBook, bundled

BANE, BOON = "bane", "boon"
# The sentences that a passion needs if it is about someone in particular.
_PICK_TEXTS = ("pick", "picked", "card")


def trait_book(entries: list[Any], *, may_pick: bool = False) -> TraitBook:
    """All books share one prefix, so that the log can name any trait from its id alone."""
    book = TraitBook("anima.trait", msgspec.json.encode(entries), HOOKS)
    if problems := [problem for trait in book.values() for problem in _problems(trait, may_pick)]:
        raise ValueError(" ".join(problems))
    return book


def _problems(trait: Trait, may_pick: bool) -> Iterator[str]:
    for effect in trait.effects:
        if isinstance(effect, EventEffect) and effect.do not in EVENT_VERBS:
            yield f"The trait {trait.id} has “{effect.do}” follow an event, but that verb is for a choice."
        if not isinstance(effect, ChoiceEffect):
            continue
        if effect.do not in VERBS_AT[effect.at]:
            yield f"The trait {trait.id} can offer only {' or '.join(VERBS_AT[effect.at])} at “{effect.at}”."
        if effect.at == ChoicePoint.CONFLICT and not may_pick:
            yield f"The trait {trait.id} picks someone, which only a passion can do."
        elif effect.at == ChoicePoint.CONFLICT and not set(_PICK_TEXTS) <= set(trait.texts):
            yield f"The trait {trait.id} picks someone, and so needs these texts: {', '.join(_PICK_TEXTS)}."


def offering(book: TraitBook, *verbs: str) -> list[str]:
    """The ids of the traits that offer a choice with any of these verbs."""
    return [
        trait.id
        for trait in book.values()
        if any(isinstance(effect, ChoiceEffect) and effect.do in verbs for effect in trait.effects)
    ]


def _minds_nemesis(trait: Trait) -> bool:
    facts = {fact for effect in trait.effects for fact in (*effect.when, *effect.unless)}
    return bool(facts & {Fact.NEMESIS_HERE, Fact.NEMESIS_ALONE})


def _check_kinds(conditions: TraitBook) -> None:
    for condition in conditions.values():
        if condition.kind not in (BANE, BOON, IN_DARKNESS):
            raise ValueError(f"The condition {condition.id} needs the kind “{BANE}” or “{BOON}”.")


CONDITIONS = trait_book(bundled(__package__, "conditions"))
PASSIONS = trait_book(bundled(__package__, "passions"), may_pick=True)
WEAKNESSES = trait_book(variants(bundled(__package__, "weaknesses")))
# Those that are on the hooks. The others are bonus dice or a condition, which a weapon stores.
WEAPON_RULES = trait_book(variants(entry for entry in bundled(__package__, "weapon_effects") if "effects" in entry))
_check_kinds(CONDITIONS)

# The passions for which a sheet names a nemesis.
NEMESIS_PASSIONS = tuple(passion.id for passion in PASSIONS.values() if _minds_nemesis(passion))
# Those that are taken with an element or a condition.
WORDED_WEAKNESSES = frozenset(WEAKNESSES) - {entry["id"] for entry in bundled(__package__, "weaknesses")}
# A sheet has these by naming the ally whom it is bound to.
BOND_WEAKNESSES = tuple(each.id for each in WEAKNESSES.values() if "bound_to" in each.tags)
