"""The abilities and the conditions, read from the data beside this file."""

from collections.abc import Iterable
from dataclasses import dataclass
from importlib.resources import files

from engine.api import ChoiceEffect, EventEffect, Trait, TraitBook
from engine.confrontation.model.hooks import HOOKS, WHEN_DONE, Moment, Trigger, Verb

# The `kind` of an ability that a figure in rout cannot use, and of a condition that follows from a figure's profile.
ACTIVE, STATUS = "active", "status"
_OF_ABILITIES, _OF_CONDITIONS = (ACTIVE, "passive", ""), ("bane", "boon", "rout", "wound", "altitude", STATUS, "")
# The files in `abilities/`, in the order of the rules reference.
CHAPTERS = (
    "army", "deployment", "strategy", "movement", "shooting", "combat_dice", "attack_and_defence", "damage", "morale",
    "magic", "maintenance", "equipment", "ours",
)  # fmt: skip


@dataclass(frozen=True, eq=False)
class Books:
    """The traits that one battle is played with."""

    abilities: TraitBook
    conditions: TraitBook


def read_book(prefix: str, documents: Iterable[bytes], kinds: tuple[str, ...] = _OF_ABILITIES) -> TraitBook:
    """Raises `ValueError` for a trait that would silently do nothing."""
    book = TraitBook(prefix, documents, HOOKS)
    for trait in book.values():
        if trait.kind not in kinds:
            raise ValueError(f"The trait {trait.id} needs one of these kinds: {', '.join(filter(None, kinds))}.")
        _check_verbs(trait)
    return book


def chapter_file(chapter: str) -> bytes:
    return (files(__package__) / "abilities" / f"{chapter}.json").read_bytes()


def _check_verbs(trait: Trait) -> None:
    for effect in trait.effects:
        if isinstance(effect, EventEffect | ChoiceEffect):
            given = Trigger(effect.on) if isinstance(effect, EventEffect) else Moment(effect.at)
            expected = WHEN_DONE[Verb(effect.do)]
            if not any(given is time for time in expected):
                times = (f"the {'event' if isinstance(time, Trigger) else 'choice'} “{time}”" for time in expected)
                raise ValueError(f"The trait {trait.id} can do “{effect.do}” only at {' or '.join(times)}.")


ABILITIES = read_book("confrontation.ability", map(chapter_file, CHAPTERS))
CONDITIONS = read_book(
    "confrontation.condition", [(files(__package__) / "conditions.json").read_bytes()], _OF_CONDITIONS
)
BUILT_IN = Books(ABILITIES, CONDITIONS)
