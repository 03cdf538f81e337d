"""Standing orders: answers that a seat gives once and for all."""

from collections.abc import Iterable

from engine.core.data import Command, Data, Reference
from engine.core.errors import NotYours, require
from engine.core.game.offers import Choice
from engine.core.game.refusals import Refused
from engine.core.game.viewer import Viewer
from engine.core.messages import Words

ASK = "ask"
"""The standing order that has a question asked every time."""


class Order(Command, frozen=True, tag="order"):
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

    def given(self, orders: Iterable[Order], seat: str, *, by_post: bool) -> str:
        """The choice that holds for this seat."""
        return standing_order(orders, seat, self.id, self.by_post if by_post else ASK)


def standing_order(orders: Iterable[Order], seat: str, kind: str, otherwise: str = ASK) -> str:
    """The choice that a seat has ordered for a kind of question, if any."""
    return next((order.choice for order in orders if (order.seat, order.kind) == (seat, kind)), otherwise)


def check_order(viewer: Viewer, order: Order, kinds: Iterable[OrderKind], seats: Iterable[str]) -> None:
    if not viewer.controls(order.seat):
        raise NotYours(Refused.order_for_another)
    require(order.seat in seats, Refused.no_such_seat)
    known = {(kind.id, choice.id) for kind in kinds for choice in kind.choices}
    require((order.kind, order.choice) in known, Refused.no_such_order)


def with_order(orders: Iterable[Order], order: Order) -> tuple[Order, ...]:
    """The orders, with this one in place of its seat's last of the same kind."""
    return (*(old for old in orders if (old.seat, old.kind) != (order.seat, order.kind)), order)
