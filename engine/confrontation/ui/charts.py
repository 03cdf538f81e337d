"""The game's tables and names as templates print them, from the numbers and the data that the rules use."""

import json

from engine.api import RATING, Trait, Words, _, joined, p_
from engine.confrontation.data.trait_books import ABILITIES, ACTIVE, CHAPTERS, CONDITIONS, STATUS, chapter_file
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
_CHAPTERS = {
    "army": _("Building an army"), "deployment": _("Deployment and scouting"), "strategy": _("Strategy"),
    "movement": _("Movement"), "shooting": _("Shooting"), "combat_dice": _("Initiative and combat dice"),
    "attack_and_defence": _("Attack and defence"), "damage": p_("Confrontation", "Damage"),
    "morale": _("Fear and morale"),
    "magic": _("Magic and faith"), "maintenance": _("Maintenance and healing"), "equipment": _("Equipment"),
    "ours": _("Our own, which no card has"),
}  # fmt: skip


def _entry(ability: Trait) -> dict[str, object]:
    takes_x = ability.rated or (ability.worded and ability.default is None)
    return {
        "id": ability.id,
        "name": joined("/", (ABILITIES.names[ability.id], RATING if takes_x else "")),
        "french": next(iter(ability.aliases.get("French", ())), ""),
        "active": ability.kind == ACTIVE,
        "text": ABILITIES.text(ability.id),
        "source": ability.source,
        "ours": ABILITIES.texts[ability.id].get("ours", ""),
    }


_ABILITIES = [
    (_CHAPTERS[chapter], [_entry(ABILITIES[each["id"]]) for each in json.loads(chapter_file(chapter))])
    for chapter in CHAPTERS
]
_STATUSES = [
    (CONDITIONS.names[each.id], CONDITIONS.text(each.id)) for each in CONDITIONS.values() if each.kind == STATUS
]
CHARTS = {
    "wounds": (wound_table.COLUMNS, wound_table.ROWS, wound_table.TABLE),
    "mana": (list(names.MAGIC_RANKS.values()), _MANA),
    "faith": (list(names.PRIEST_RANKS.values()), _FAITH),
    "abilities": _ABILITIES,
    "statuses": _STATUSES,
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
