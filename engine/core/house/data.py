"""A house rule as a game's state stores it, the changes that make one, and their events."""

from typing import Annotated, Any, Literal
from zlib import crc32

from msgspec import Meta

from engine.core.data import MAX_NAME_LENGTH, Change, Data, Id, Reference
from engine.core.game.events import Facts
from engine.core.messages import Words
from engine.core.rules.trait_data import AnyEffect
from engine.core.words import folded, slug

MAX_RULES = 40
MAX_EFFECTS = 30
# In each of an effect's `when` and `unless`.
MAX_FACTS = 4
MAX_AMOUNT = 99
MAX_RULE_TEXT = 600

_Phrase = Annotated[str, Meta(max_length=MAX_NAME_LENGTH)]


class HouseRule(Data, frozen=True, omit_defaults=True):
    """A table's own trait. With the id of a built-in one it replaces only that one's text and effects."""

    book: Id
    id: Id
    name: _Phrase = ""
    # With none, its effects are read back as its text.
    text: Annotated[str, Meta(max_length=MAX_RULE_TEXT)] = ""
    kind: Reference = ""
    # What is written after its name, as in Leadership/10 or Immunity/Fire.
    x: Literal["", "number", "word"] = ""
    effects: Annotated[tuple[AnyEffect, ...], Meta(max_length=MAX_EFFECTS)] = ()


HouseRules = tuple[HouseRule, ...]
"""The type of a state's `house_rules`."""


def rule_id(name: str) -> str:
    """The id of the house rule that a written name stands for, in any script."""
    return slug(name) or f"rule-{crc32(folded(name.strip()).encode(errors='replace')):x}"


class HouseChange(Change, frozen=True):
    """A change that a game's `House` carries out."""


class SetHouseRule(HouseChange, frozen=True, tag="house_rule"):
    rule: HouseRule


class DropHouseRule(HouseChange, frozen=True, tag="drop_house_rule"):
    """Deletes a new trait, or puts a built-in one back."""

    book: Reference
    rule: Reference


class GiveTrait(HouseChange, frozen=True, tag="give_trait"):
    """Gives a piece one of the table's new traits, or takes it away."""

    piece: Reference
    book: Reference
    rule: Reference
    on: bool = True
    # Its X, or whatever number its book asks for.
    number: Annotated[int, Meta(ge=-MAX_AMOUNT, le=MAX_AMOUNT)] = 0
    word: _Phrase = ""


class SetOptions(HouseChange, frozen=True, tag="options"):
    """Any option that is left out stays as it is."""

    options: dict[str, Any]


HOUSE_CHANGES = (SetHouseRule, DropHouseRule, GiveTrait, SetOptions)
"""For the `changes` of a `HouseGm`."""


class HouseRuleSet(Facts, frozen=True, tag="gm_house_rule"):
    """It holds all that the rule says, since an opponent agrees to this."""

    name: Words
    sort: Words
    replaces: bool
    text: Words
    effects: tuple[Words, ...]


class HouseRuleDropped(Facts, frozen=True, tag="gm_house_dropped"):
    name: Words
    restores: bool


class OptionsSet(Facts, frozen=True, tag="gm_house_options"):
    # Each option's title, what it was, and what it now is.
    changed: tuple[tuple[Words, Words, Words], ...]


class TraitGiven(Facts, frozen=True, tag="gm_trait_given"):
    """A piece was given one of the table's own traits, or lost it."""

    who: str
    name: Words
    on: bool
