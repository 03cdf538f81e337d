"""A spreadsheet whose columns are whatever its maker chose, for a game that takes one during play."""

from typing import NamedTuple

from engine.core.messages import Words


class FreeRow(NamedTuple):
    """One row of such a spreadsheet."""

    # Such as "Row 4", to begin a refusal with.
    place: Words
    # Each cell that is not empty, by its heading. No two headings are alike.
    cells: dict[str, str]
