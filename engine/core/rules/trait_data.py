"""A trait as data. An ability, power or condition is a list of effects, each on one of four hooks."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Literal

from engine.core.data import Data, Id

# A number, the trait's rating "X", or a fact that is a number. A name may start with a minus sign.
Amount = int | float | str
RATING = "X"
"""Stands for a trait's rating, in an amount or a text."""
ABOUT = "is "
"""Starts a fact about the other piece or thing in a question, as in "is fire"."""
# Each roll has these values, as in "attack.dice". They change the fields of its `RollSpec`.
ROLL_PARTS = ("dice", "total", "success_from", "reroll_up_to", "top_from", "fails_up_to", "second_chances")


class TraitEffect(Data, frozen=True, tag_field="hook", kw_only=True, omit_defaults=True):
    """It applies while every fact in `when` holds, and none in `unless` does."""

    when: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    # A fact that its amount is multiplied by, as in 2 for each wound.
    per: str = ""


class ValueEffect(TraitEffect, frozen=True, tag="value"):
    """Changes a number. A whole number is rounded down after `times`."""

    of: str
    amount: Amount
    how: Literal["set", "add", "times", "at_least", "at_most"] = "add"
    # For the log's arithmetic, where the trait's name will not do.
    reason: str = ""


class PermissionEffect(TraitEffect, frozen=True, tag="permission"):
    """Allows or forbids something. Forbidding wins."""

    to: str
    allow: bool = True


class EventEffect(TraitEffect, frozen=True, tag="event"):
    """Does something when an event happens to its holder."""

    on: str
    do: str
    amount: Amount = 1
    # For a verb that gives another trait: its id. The amount is then its rating.
    trait: str = ""


class ChoiceEffect(TraitEffect, frozen=True, tag="choice"):
    """Lets its holder's player choose to do something at some moment."""

    at: str
    do: str
    amount: Amount = 1
    # The fact by which the trait's other effects know how many times this has been chosen.
    name: str = "chosen"
    # How many of those times may go to this one of the trait's choices. 0 is all.
    most: int = 0
    # It counts as chosen until its player says otherwise.
    default: bool = False


AnyEffect = ValueEffect | PermissionEffect | EventEffect | ChoiceEffect
"""An effect on any of the four hooks."""


def subject_of(effect: AnyEffect) -> str:
    """The value, permission, event or moment that an effect is on."""
    match effect:
        case ValueEffect(of=name) | PermissionEffect(to=name) | EventEffect(on=name) | ChoiceEffect(at=name):
            return name


class Trait(Data, frozen=True):
    """An ability, power or condition."""

    id: Id
    name: str
    # Its rule, for tips and the reference. "{X}" stands for its rating.
    text: str = ""
    effects: tuple[AnyEffect, ...] = ()
    # The game's own sorting, such as "bane" or "boon".
    kind: str = ""
    # It is written with a number, as in Leadership/10.
    rated: bool = False
    # It is written with a word, as in Immunity/Fire. The fact "X" holds when a question is about that word.
    worded: bool = False
    # The number or the word when none is written. With none here, it must be written.
    default: int | str | None = None
    # The rating of a piece that has it twice. With two different words, it has both.
    twice: Literal["highest", "lowest", "sum"] = "highest"
    # Labels that its game's rules go by.
    tags: tuple[str, ...] = ()
    # Other names that an import takes for it, by language.
    aliases: dict[str, tuple[str, ...]] = {}  # noqa: RUF012 - msgspec copies an empty default
    # Whether the rule is from the game's sheet, published elsewhere, or our default.
    source: Literal["sheet", "published", "default"] = "sheet"
    # Further sentences about it that its game shows, under keys of that game's choosing.
    texts: dict[str, str] = {}  # noqa: RUF012

    def __hash__(self) -> int:
        return hash((self.id, self.effects))

    @property
    def choices(self) -> list[ChoiceEffect]:
        return [effect for effect in self.effects if isinstance(effect, ChoiceEffect)]


@dataclass(frozen=True)
class Hooks:
    """The names that a game's rules ask about, and so the names that its traits may use."""

    values: Collection[str] = ()
    rolls: Collection[str] = ()
    permissions: Collection[str] = ()
    events: Collection[str] = ()
    choices: Collection[str] = ()
    verbs: Collection[str] = ()
    facts: Collection[str] = ()

    def problems(self, trait: Trait) -> Iterator[str]:
        """For the author of a game's data, who would otherwise get a trait that silently does nothing."""
        for effect in trait.effects:
            for what, name, known in self._names_in(effect, trait):
                if name not in set(known):
                    yield f"The trait {trait.id} names the {what} “{name}”. The game has: {', '.join(known) or 'none'}."

    def _names_in(self, effect: AnyEffect, trait: Trait) -> Iterator[tuple[str, str, Collection[str]]]:
        facts = [*self.facts, *(choice.name for choice in trait.choices)]
        for fact in filter(None, (*effect.when, *effect.unless, effect.per)):
            if not fact.startswith(ABOUT):
                yield "fact", fact, [*facts, *([RATING] if trait.worded else [])]
        if not isinstance(effect, PermissionEffect) and isinstance(effect.amount, str):
            yield "amount", effect.amount.removeprefix("-"), [*facts, *([RATING] if trait.rated else [])]
        match effect:
            case ValueEffect() if "." in effect.of:
                roll, _, part = effect.of.partition(".")
                yield "roll", roll, self.rolls
                yield "part of a roll", part, ROLL_PARTS
            case ValueEffect():
                yield "value", effect.of, self.values
            case PermissionEffect():
                yield "permission", effect.to, self.permissions
            case EventEffect():
                yield "event", effect.on, self.events
                yield "verb", effect.do, self.verbs
            case ChoiceEffect():
                yield "choice", effect.at, self.choices
                yield "verb", effect.do, self.verbs
