"""A piece's move can be taken back once in an activation. With no limit, a player could search for hidden pieces."""

from collections.abc import Container, Iterable, Sequence
from typing import Protocol

from engine.core.errors import require
from engine.core.game.refusals import Refused


class Mover(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...


def check_takeback(mover: Mover, taken_back: Container[str]) -> None:
    """Refuses if this piece is among those that have already taken a move back."""
    require(mover.id not in taken_back, Refused.second_takeback(mover.name))


def with_takebacks(movers: Sequence[Mover], then: Iterable[str], now: Iterable[str]) -> tuple[str, ...]:
    """The pieces that have taken a move back, once these have. Going back to `then` forgets none of them."""
    before = {*then, *now}
    for mover in movers:
        check_takeback(mover, before)
    return tuple(sorted({*before, *(mover.id for mover in movers)}))
