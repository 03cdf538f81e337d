"""The game's tables and names as templates print them, from the numbers and the data that the rules use."""

from engine.api import RATING, Words, _, joined
from engine.confrontation.data.trait_books import ABILITIES, CONDITIONS
from engine.confrontation.messages import names
from engine.confrontation.model.options import Options
from engine.confrontation.rules.injury import wound_table
from engine.confrontation.rules.magic import mystical

_MANA_ROWS: dict[Words, int] = {
    _("0 or less"): 0,
    **{f"{low}–{low + 2}": low for low in range(1, 22, 3)},
    _("22 or more"): 22,
}
_MANA = [(name, [mystical.mana(total, rank) for rank in mystical.MAGIC_RANKS]) for name, total in _MANA_ROWS.items()]
_FAITH = [
    (_("Faithful"), list(mystical.FAITHFUL_BASE.values())),
    (_("War monk"), [*mystical.WAR_MONK_BASE.values(), Options().avatar_monk_faith]),
    (_("Believers a point"), list(mystical.BELIEVERS_A_POINT.values())),
]
_ABILITIES = [
    {
        "id": ability.id,
        "name": joined("/", (ABILITIES.names[ability.id], RATING if ability.rated else "")),
        "text": ABILITIES.text(ability.id),
        "source": ability.source,
    }
    for ability in ABILITIES.values()
]

CHARTS = {
    "wounds": (wound_table.COLUMNS, wound_table.ROWS, wound_table.TABLE),
    "mana": (list(names.MAGIC_RANKS.values()), _MANA),
    "faith": (list(names.PRIEST_RANKS.values()), _FAITH),
    "abilities": _ABILITIES,
    "names": {
        "stats": names.STATS,
        "elements": names.ELEMENTS,
        "magic_ranks": names.MAGIC_RANKS,
        "priest_ranks": names.PRIEST_RANKS,
        "sizes": names.SIZES,
        "results": names.DAMAGE_RESULTS,
        "conditions": CONDITIONS.names,
    },
    "result_id": names.result_id,
}
