"""A piece's move can be taken back once in an activation. With no limit, a player could search for hidden pieces."""

from collections.abc import Container, Iterable, Sequence
from typing import Protocol

from engine.core.errors import require


class Piece(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...


def check(mover: Piece, taken_back: Container[str]) -> None:
    # Two players with no GM undo by consent, so this names nobody to ask.
    require(
        mover.id not in taken_back,
        f"{mover.name} has already taken a move back this activation. Ask for an undo instead.",
    )


def recorded(movers: Sequence[Piece], then: Iterable[str], now: Iterable[str]) -> tuple[str, ...]:
    """The pieces that have taken a move back, once these have. Going back to `then` forgets none of them."""
    before = {*then, *now}
    for mover in movers:
        check(mover, before)
    return tuple(sorted({*before, *(mover.id for mover in movers)}))
