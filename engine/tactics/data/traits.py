"""The banes, the boons and the triggers of reactions, read from traits.json."""

from collections.abc import Iterator
from importlib.resources import files

from engine.api import EventEffect, Msg, Trait, TraitBook, Words
from engine.tactics.model.content import Reaction, Sheet, Technique
from engine.tactics.model.hooks import ATTACKED, HOOKS, Kind, Occasion, Verb

# The keys that a trait's `texts` may have.
RULE, REFUSAL, ROLL, LOST_TURN = TEXT_KEYS = ("rule", "refusal", "roll", "lost_turn")


def load(document: bytes) -> TraitBook:
    book = TraitBook("tactics.trait", document, HOOKS)
    for trait in book.values():
        for problem in _problems(trait):
            raise ValueError(f"The trait {trait.id} {problem}.")
    return book


def _problems(trait: Trait) -> Iterator[str]:
    """What the names alone do not rule out."""
    if trait.kind not in tuple(Kind):
        yield f"needs one of these kinds: {', '.join(Kind)}"
    if trait.rated:
        yield "is rated, and this game gives a condition no rating"
    if not set(trait.texts) <= set(TEXT_KEYS):
        yield f"may have only these texts: {', '.join(TEXT_KEYS)}"
    events = [effect for effect in trait.effects if isinstance(effect, EventEffect)]
    reactions = [effect for effect in events if effect.do == Verb.REACT]
    if trait.kind == Kind.TRIGGER and len(reactions) < len(trait.effects):
        yield "is a trigger, and so can only react"
    if any(effect.on not in ATTACKED for effect in reactions):
        yield f"can react only on: {', '.join(ATTACKED)}"
    if any(effect.on == Occasion.HURT and effect.do in (Verb.LOSE_HP, Verb.ROLL_DAMAGE) for effect in events):
        yield "loses HP on being hurt, which would never stop"


TRAITS = load((files(__package__) / "traits.json").read_bytes())
BANES = tuple(trait.id for trait in TRAITS.values() if trait.kind == Kind.BANE)
BOONS = tuple(trait.id for trait in TRAITS.values() if trait.kind == Kind.BOON)
TRIGGERS = tuple(trait.id for trait in TRAITS.values() if trait.kind == Kind.TRIGGER)
CONDITIONS = (*BANES, *BOONS)


def name(trait_id: str) -> Words:
    """A stored battle may name a trait that has since left the file. That one goes by its id, and does nothing."""
    return TRAITS.names.get(trait_id, trait_id)


def meaning(trait_id: str) -> Words:
    return TRAITS.text(trait_id) if trait_id in TRAITS else ""


def own_text(trait_id: str, key: str) -> Msg | None:
    """One of a trait's `texts`, where it has words of its own for something."""
    return TRAITS.texts.get(trait_id, {}).get(key)


def unknown_in_technique(technique: Technique) -> Iterator[str]:
    """The ids in it that name no trait of the right kind."""
    if technique.bane and technique.bane not in BANES:
        yield technique.bane
    if technique.boon and technique.boon not in BOONS:
        yield technique.boon


def unknown_in_reaction(reaction: Reaction) -> Iterator[str]:
    if reaction.trigger not in TRIGGERS:
        yield reaction.trigger
    if reaction.technique:
        yield from unknown_in_technique(reaction.technique)


def unknown_in_sheet(sheet: Sheet) -> Iterator[str]:
    for technique in (sheet.weapon, *sheet.abilities, *sheet.items):
        yield from unknown_in_technique(technique)
    if sheet.reaction:
        yield from unknown_in_reaction(sheet.reaction)
