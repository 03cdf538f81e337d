"""The game's tables as the rules reference prints them, from the numbers that the rules use."""

from engine.confrontation.model.options import Options
from engine.confrontation.rules import mystical, wounds

_MANA_ROWS = {"0 or less": 0, **{f"{low}–{low + 2}": low for low in range(1, 22, 3)}, "22 or more": 22}

CHARTS = {
    "wounds": (wounds.COLUMNS, wounds.ROWS, wounds.TABLE),
    "mana": (
        mystical.MAGIC_RANKS,
        [(name, [mystical.mana(total, rank) for rank in mystical.MAGIC_RANKS]) for name, total in _MANA_ROWS.items()],
    ),
    "faith": (
        tuple(mystical.FAITHFUL_BASE),
        [
            ("Faithful", list(mystical.FAITHFUL_BASE.values())),
            ("War monk", [*mystical.WAR_MONK_BASE.values(), Options().avatar_monk_faith]),
            ("Believers a point", list(mystical.BELIEVERS_A_POINT.values())),
        ],
    ),
}
