"""The abilities and the conditions, read from the data beside this file."""

from importlib.resources import files

from engine.api import ChoiceEffect, EventEffect, Trait, TraitBook
from engine.confrontation.model.hooks import HOOKS, WHEN_DONE, Moment, Trigger, Verb

# The `kind` of an ability that a figure in rout cannot use.
ACTIVE = "active"
_OF_ABILITIES, _OF_CONDITIONS = (ACTIVE, "passive", ""), ("bane", "boon", "rout", "wound", "")


def read_book(prefix: str, document: bytes, kinds: tuple[str, ...] = _OF_ABILITIES) -> TraitBook:
    """Raises `ValueError` for a trait that would silently do nothing."""
    book = TraitBook(prefix, document, HOOKS)
    for trait in book.values():
        if trait.kind not in kinds:
            raise ValueError(f"The trait {trait.id} needs one of these kinds: {', '.join(filter(None, kinds))}.")
        _check_verbs(trait)
    return book


def _check_verbs(trait: Trait) -> None:
    for effect in trait.effects:
        if isinstance(effect, EventEffect | ChoiceEffect):
            given = Trigger(effect.on) if isinstance(effect, EventEffect) else Moment(effect.at)
            expected = WHEN_DONE[Verb(effect.do)]
            if given is not expected:
                hook = "event" if isinstance(expected, Trigger) else "choice"
                raise ValueError(f"The trait {trait.id} can do “{effect.do}” only at the {hook} “{expected}”.")


ABILITIES = read_book("confrontation.ability", (files(__package__) / "abilities.json").read_bytes())
CONDITIONS = read_book("confrontation.condition", (files(__package__) / "conditions.json").read_bytes(), _OF_CONDITIONS)
