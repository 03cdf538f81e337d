"""The HTML of the regions that were drawn lately, at any table."""

from collections.abc import Hashable

# Pieces of HTML, and between each two the id of the region that goes there.
Drawing = tuple[str, ...]

_CHARACTERS_A_BATCH = 4_000_000
# What an entry costs besides its HTML.
_OVERHEAD = 300


class RecentHtml:
    """Keeps two batches, and drops the older when the newer is full. What is used again moves to the newer."""

    def __init__(self) -> None:
        self._newer: dict[Hashable, Drawing] = {}
        self._older: dict[Hashable, Drawing] = {}
        self._characters = 0

    def get(self, key: Hashable) -> Drawing | None:
        drawing = self._newer.get(key)
        if drawing is None and (drawing := self._older.get(key)) is not None:
            self[key] = drawing
        return drawing

    def __setitem__(self, key: Hashable, drawing: Drawing) -> None:
        if self._characters > _CHARACTERS_A_BATCH:
            self._older, self._newer, self._characters = self._newer, {}, 0
        self._newer[key] = drawing
        self._characters += sum(map(len, drawing)) + _OVERHEAD
