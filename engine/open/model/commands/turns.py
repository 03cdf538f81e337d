"""Commands for the turn order."""

from typing import ClassVar

from msgspec import UNSET, UnsetType

from engine.api import Change, Command, Name, Reference
from engine.open.model.commands.tokens import Selection
from engine.open.model.tokens import Notation
from engine.open.model.turns import Initiative


class JoinOrder(Command, frozen=True, tag="join_order"):
    """With no `value`, each token rolls. One that is in the order already gets its new place."""

    tokens: Selection
    value: Initiative | None = None
    hidden: bool = False


class AddEntry(Change, frozen=True, tag="add_entry"):
    """An entry that is no token, such as a collapsing roof."""

    name: Name
    value: Initiative
    hidden: bool = False


class EditEntry(Command, frozen=True, tag="edit_entry"):
    entry: Reference
    value: Initiative | UnsetType = UNSET
    hidden: bool | UnsetType = UNSET


class LeaveOrder(Command, frozen=True, tag="leave_order"):
    entry: Reference


class NextTurn(Command, frozen=True, tag="next_turn"):
    """Starts the first round, or ends a turn. With the `entry` whose turn it is, a second click ends no other."""

    entry: Reference | None = None


class GoToTurn(Change, frozen=True, tag="go_to_turn"):
    """No marker runs down, and the round stays as it is."""

    entry: Reference


class EndOrder(Change, frozen=True, tag="end_order"):
    needs_gm: ClassVar[bool] = True


class SetInitiativeDice(Change, frozen=True, tag="initiative_dice"):
    dice: Notation
