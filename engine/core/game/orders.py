"""Standing orders: answers that a seat gives once and for all."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.core.data import Command, Data, Reference
from engine.core.errors import NotYours, require
from engine.core.game.offers import Choice
from engine.core.game.refusals import Refused
from engine.core.game.viewer import Viewer
from engine.core.messages import Words

ASK = "ask"
"""The standing order that has a question asked every time."""
PRIVATE = "private"
"""In a GM's view, in place of an order that a player keeps from the GM."""
DEFAULT = "usual"
"""The order that takes a seat's own back, so that by post the default holds again."""


class GivenAhead(Command, frozen=True):
    """A command that only says what to do later. It is no move, and so Undo does not stop at it."""


class Order(GivenAhead, frozen=True, tag="order"):
    """A seat's standing order: how to answer one kind of question without being asked."""

    seat: Reference
    kind: Reference
    choice: Reference


class OrderKind(Data, frozen=True):
    """A question that a seat can answer once and for all. Its first choice is `ASK`."""

    id: str
    label: Words
    choices: tuple[Choice, ...]
    # By post, the choice of a seat that has given no order.
    by_post: str = ASK
    # Further choices, which only a table that is played by post offers.
    post_choices: tuple[Choice, ...] = ()
    only_by_post: bool = False
    hint: Words = ""

    def given(self, orders: Iterable[Order], seat: str, *, by_post: bool) -> str:
        """The choice that holds for this seat."""
        choice = standing_order(orders, seat, self.id, self.by_post if by_post else ASK)
        lapses = self.only_by_post or any(each.id == choice for each in self.post_choices)
        return ASK if lapses and not by_post else choice

    def holding(self, orders: Iterable[Order], seat: str, *, by_post: bool, present: bool) -> str:
        """Like `given`, but a player who is `present` is asked rather than given the default."""
        orders = tuple(orders)
        if present and not standing_order(orders, seat, self.id, ""):
            return ASK
        return self.given(orders, seat, by_post=by_post)

    def label_of(self, choice: str) -> Words:
        return next((each.label for each in (*self.choices, *self.post_choices) if each.id == choice), "")


def kinds_offered(kinds: Iterable[OrderKind], by_post: bool) -> list[OrderKind]:
    """Each with all the choices that it has at this table."""
    if not by_post:
        return [kind for kind in kinds if not kind.only_by_post]
    return [replace(kind, choices=(*kind.choices, *kind.post_choices), post_choices=()) for kind in kinds]


def standing_order(orders: Iterable[Order], seat: str, kind: str, otherwise: str = ASK) -> str:
    """The choice that a seat has ordered for a kind of question, if any."""
    choice = next((order.choice for order in orders if (order.seat, order.kind) == (seat, kind)), DEFAULT)
    return otherwise if choice == DEFAULT else choice


def check_order(viewer: Viewer, order: Order, kinds: Iterable[OrderKind], seats: Iterable[str]) -> None:
    if not viewer.controls(order.seat):
        raise NotYours(Refused.order_for_another)
    require(order.seat in seats, Refused.no_such_seat)
    known = {(kind.id, choice) for kind in kinds for choice in (DEFAULT, *(each.id for each in kind.choices))}
    require((order.kind, order.choice) in known, Refused.no_such_order)


def with_order(orders: Iterable[Order], order: Order) -> tuple[Order, ...]:
    """The orders, with this one in place of its seat's last of the same kind."""
    return (*(old for old in orders if (old.seat, old.kind) != (order.seat, order.kind)), order)
