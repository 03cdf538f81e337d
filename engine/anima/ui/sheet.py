"""One character in full, with the GM's controls."""

from engine.anima.data.powers import POWERS
from engine.anima.data.traits import NEMESIS_PASSIONS
from engine.anima.messages.terms import KINDS, NUMBERS, POWER_KINDS
from engine.anima.model.content import Power
from engine.anima.model.state import Fighter
from engine.anima.rules import numbers, pools, powers, wounds
from engine.anima.rules.defense import defense_of
from engine.anima.rules.view import View
from engine.anima.ui import cards
from engine.api import Region, capitalised, why_not

# Only these, so that an open sheet is not drawn again each time that the turn passes.
_SHOWN = (
    "id", "name", "sheet", "side", "place", "summoner", "veiled", "action", "strike", "charge", "tokens", "wounds",
    "conditions", "disarmed", "marked_skills", "marked_traits",
)  # fmt: skip


def region(view: View, piece: str) -> Region:
    conflict, fighter = view.conflict, view.conflict.fighter(piece)
    options, sheet = conflict.options, fighter.sheet
    value = {
        "fighter": {name: getattr(fighter, name) for name in _SHOWN},
        "gm": view.viewer.gm,
        "kind": capitalised(KINDS[sheet.kind]),
        "defense": defense_of(conflict, fighter),
        "boxes": wounds.boxes(fighter),
        "action_cap": pools.cap(options, fighter, "action"),
        "charge_cap": pools.cap(options, fighter, "charge"),
        "focus": cards.focus_name(conflict, fighter),
        "nemesis_faction": sheet.nemesis_faction if sheet.passion in NEMESIS_PASSIONS else "",
        "powers": [(power, POWER_KINDS[power.kind]) for power in sheet.powers],
        "eidolons": conflict.eidolons(fighter),
        "numbers": [(number, NUMBERS[number], *span) for number, span in numbers.ranges(options, fighter).items()],
        "teachable": _teachable(fighter) if view.viewer.gm else [],
    }
    return Region("anima/sheet.html", value)


def _teachable(fighter: Fighter) -> list[Power]:
    known = [power.id for power in fighter.sheet.powers]
    unknown = [power for power in POWERS.values() if power.id not in known]
    return [power for power in unknown if not why_not(powers.check_may_have, fighter, power)]
