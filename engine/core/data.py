"""The base of all immutable data, and the kinds of text that users supply."""

from collections.abc import Iterable
from functools import cached_property
from itertools import count
from typing import Annotated, ClassVar

from msgspec import Meta, Struct
from msgspec.structs import astuple

MAX_NAME_LENGTH = 40
"""The most characters in a `Name`."""
MAX_TEXT_LENGTH = 2000
"""The most characters in a `Text`."""

Id = Annotated[str, Meta(pattern=r"^[a-z0-9][a-z0-9_-]*\Z", max_length=80)]
"""An id: small letters, digits, dashes and underscores."""
Name = Annotated[str, Meta(pattern=r"\S", max_length=MAX_NAME_LENGTH)]
"""A name that a user typed. It is never blank."""
Text = Annotated[str, Meta(max_length=MAX_TEXT_LENGTH)]
"""A description that a user typed."""
Speech = Annotated[str, Meta(pattern=r"\S", max_length=MAX_TEXT_LENGTH)]
Reference = Annotated[str, Meta(max_length=120)]
"""An id that a command gives. Its length is checked, and the rules check what it refers to."""

_identities = count()


class Data(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    """Plain data: it compares by value and survives a round trip through JSON."""


class Large(Data, frozen=True, dict=True):
    """Data with thousands of parts, such as a map. Two copies are compared part by part only once.

    Loading a game, as an undo does, makes a new copy of its map, and every lookup in a cache compares it with the old.
    """

    __hash__ = Data.__hash__

    @cached_property
    def _identity(self) -> int:
        """Shared by the copies that are known to be equal."""
        return next(_identities)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return False
        if self._identity != other._identity:
            if astuple(self) != astuple(other):
                return False
            vars(self)["_identity"] = vars(other)["_identity"] = min(self._identity, other._identity)
        return True


class Command(Data, frozen=True, tag_field="type"):
    """Something a person asks for. Each subclass has a `tag`, which is its `type` in JSON."""

    def pictures(self) -> Iterable[str]:
        """The hashes of the pictures that it names. A table refuses any that were not uploaded to it."""
        return ()


class Change(Command, frozen=True):
    """A GM's edit, which goes to `override` rather than to `play`."""

    # It makes or uses a secret that only a GM could keep, so two players cannot agree on it.
    needs_gm: ClassVar[bool] = False
    # It may take a piece, or its numbers, out of the players' sight.
    conceals: ClassVar[bool] = False
