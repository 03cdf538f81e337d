"""The wound table, as it is printed."""

from typing import get_args

from engine.confrontation.model.events import Location
from engine.confrontation.model.trials import DamageResult

RESULTS: tuple[DamageResult, ...] = get_args(DamageResult)
# A wound's level, which is also the Structure points that it takes.
LEVELS: dict[DamageResult, int] = {"none": 0, "stun": 0, "light": 1, "serious": 2, "critical": 3, "killed": 4}
COLUMNS: tuple[Location, ...] = get_args(Location)
ROWS = ("<0", *(f"{low}–{low + 1}" for low in range(0, 18, 2)), "18+")
TABLE: tuple[tuple[DamageResult, ...], ...] = (
    ("none",     "stun",     "stun",     "light",    "light"),
    ("stun",     "stun",     "light",    "light",    "serious"),
    ("stun",     "light",    "light",    "serious",  "critical"),
    ("light",    "light",    "serious",  "serious",  "critical"),
    ("light",    "serious",  "serious",  "critical", "killed"),
    ("light",    "serious",  "critical", "critical", "killed"),
    ("serious",  "serious",  "critical", "killed",   "killed"),
    ("serious",  "critical", "critical", "killed",   "killed"),
    ("serious",  "critical", "killed",   "killed",   "killed"),
    ("critical", "critical", "killed",   "killed",   "killed"),
    ("critical", "killed",   "killed",   "killed",   "killed"),
)  # fmt: skip


def cell(faces: tuple[int, ...], total: int, rows_down: int = 0) -> tuple[int, int]:
    """The row and the column. The lower die gives the column, where 5 and 6 are both the head."""
    row = _on_table(_on_table(total // 2 + 1) + rows_down)
    return row, min(min(faces), len(COLUMNS)) - 1


def worse_by(result: DamageResult, steps: int) -> DamageResult:
    return RESULTS[max(0, min(len(RESULTS) - 1, RESULTS.index(result) + steps))]


def _on_table(row: int) -> int:
    return max(0, min(len(TABLE) - 1, row))
