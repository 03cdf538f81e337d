"""How a table refers to something long that it does not hold itself."""

from engine.core.data import Data


class DocumentId(Data, frozen=True, array_like=True):
    # The step that wrote it, and its place among what that step wrote.
    seq: int
    place: int = 0
