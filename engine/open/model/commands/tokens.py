"""Commands for tokens and their sheets. Each takes the GM, or the owner of every token that it names."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import UNSET, Meta, UnsetType

from engine.api import Change, Command, Name, Reference, Text
from engine.open.model import tokens as t
from engine.open.model.ground import Spot

Selection = Annotated[tuple[Reference, ...], Meta(min_length=1, max_length=2 * t.MAX_GM_TOKENS)]


class AddToken(Command, frozen=True, tag="add_token"):
    """With no `at`, it goes on a free cell near the middle. With no `owner`, it is the sender's."""

    name: Name
    at: Spot | None = None
    owner: Reference = ""
    size: t.Size = 1.0
    colour: t.Colour | None = None
    emblem: t.Emblem = ""
    picture: t.Picture = ""
    hidden: bool = False

    def pictures(self) -> Iterable[str]:
        return (self.picture,)


class ImportTokens(Change, frozen=True, tag="import_tokens"):
    """They are set out side by side round `at`, whatever their own places and ids."""

    tokens: Annotated[tuple[t.Token, ...], Meta(min_length=1, max_length=t.MAX_GM_TOKENS)]
    at: Spot | None = None
    needs_gm: ClassVar[bool] = True

    def pictures(self) -> Iterable[str]:
        return {token.picture for token in self.tokens}


class MoveTokens(Command, frozen=True, tag="move"):
    """The first goes `to` a place, and the others keep their places beside it.

    Under fog, walls stop a player's tokens. If one is in the straight line, they go `via` these places instead.
    """

    tokens: Selection
    to: Spot
    via: Annotated[tuple[Spot, ...], Meta(max_length=64)] = ()
    snap: bool = True


class EditTokens(Command, frozen=True, tag="edit_tokens"):
    """Only the GM sets `owner` and `group`. A `facing` of null takes the facing away."""

    tokens: Selection
    name: Name | UnsetType = UNSET
    owner: Reference | UnsetType = UNSET
    size: t.Size | UnsetType = UNSET
    facing: t.Facing | UnsetType | None = UNSET
    colour: t.Colour | UnsetType = UNSET
    emblem: t.Emblem | UnsetType = UNSET
    picture: t.Picture | UnsetType = UNSET
    crop: t.Crop | UnsetType = UNSET
    locked: bool | UnsetType = UNSET
    notes: Text | UnsetType = UNSET
    light: t.Reach | UnsetType = UNSET
    dark_sight: t.Reach | UnsetType = UNSET
    group: t.GroupName | UnsetType = UNSET

    def pictures(self) -> Iterable[str]:
        return (self.picture or "",)


class SetAura(Command, frozen=True, tag="aura"):
    tokens: Selection
    radius: t.Reach | UnsetType = UNSET
    colour: t.Colour | UnsetType = UNSET
    shown: t.Shown | UnsetType = UNSET


class CopyTokens(Command, frozen=True, tag="copy_tokens"):
    """With `to`, the first copy goes there, and the others beside it. Otherwise each goes next to its original."""

    tokens: Selection
    to: Spot | None = None


class RemoveTokens(Command, frozen=True, tag="remove_tokens"):
    tokens: Selection


class HideTokens(Change, frozen=True, tag="hide_tokens"):
    tokens: Selection
    hidden: bool = True
    conceals: ClassVar[bool] = True
    needs_gm: ClassVar[bool] = True


class PutNumber(Command, frozen=True, tag="put_number"):
    """Changes the number of this name, or adds it. A new bar with no `maximum` starts full, and a full one stays so."""

    tokens: Selection
    name: Name
    value: t.Amount | UnsetType = UNSET
    maximum: t.Maximum | UnsetType = UNSET
    look: t.Look | UnsetType = UNSET
    shown: t.Shown | UnsetType = UNSET
    rename: Name | UnsetType = UNSET


class AdjustNumber(Command, frozen=True, tag="adjust_number"):
    """Adds to the number of this name, on each token that has one. A bar stops at 0 and at its maximum."""

    tokens: Selection
    name: Name
    by: t.Amount


class TypeNumber(Command, frozen=True, tag="type_number"):
    """Sets the number of this name, on each token that has one.

    A bar or counter is changed by what has a sign, as "-7" has, and is set to -7 by "=-7".
    """

    tokens: Selection
    name: Name
    typed: Annotated[str, Meta(max_length=40)]


class NudgeNumber(Change, frozen=True, tag="nudge_number"):
    """From the GM screen. It stops at no maximum."""

    token: Reference
    name: Name
    by: int = 0


class RemoveNumber(Command, frozen=True, tag="remove_number"):
    tokens: Selection
    name: Name


class PutMarker(Command, frozen=True, tag="put_marker"):
    """It takes the place of any marker of the same name."""

    tokens: Selection
    name: Name
    icon: t.Emblem = ""
    turns: t.Turns = 0


class RemoveMarker(Command, frozen=True, tag="remove_marker"):
    tokens: Selection
    name: Name


class SaveRoll(Command, frozen=True, tag="put_roll"):
    """Adds a saved roll, or puts it in the place of the one that it `replaces`."""

    token: Reference
    name: Name
    dice: t.Notation
    replaces: Reference = ""


class RemoveRoll(Command, frozen=True, tag="remove_roll"):
    token: Reference
    name: Name


class RollFor(Command, frozen=True, tag="roll_for"):
    """Makes the saved roll of this `name`, or rolls these `dice` with the token's numbers.

    A `secret` roll is for the GM and the token's owner.
    """

    token: Reference
    name: Reference = ""
    dice: t.Notation | None = None
    secret: bool = False
