"""A piece's move can be taken back once in an activation. With no limit, a player could search for hidden pieces."""

from collections.abc import Container, Iterable, Sequence
from typing import Protocol

from engine.core.errors import require
from engine.core.game.refusals import Refused


class Piece(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...


def check(mover: Piece, taken_back: Container[str]) -> None:
    require(mover.id not in taken_back, Refused.second_takeback(mover.name))


def recorded(movers: Sequence[Piece], then: Iterable[str], now: Iterable[str]) -> tuple[str, ...]:
    """The pieces that have taken a move back, once these have. Going back to `then` forgets none of them."""
    before = {*then, *now}
    for mover in movers:
        check(mover, before)
    return tuple(sorted({*before, *(mover.id for mover in movers)}))
