"""The regions of the GM screen."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.core.game.gm_screen import GmScreen, Row
from engine.core.game.ui import Region
from engine.core.remembering import remembered
from webapp.render import colour_seats, fog, view_as
from webapp.tables.live_table import LiveTable
from webapp.tables.turns import THE_COMPUTER, THE_GM
from webapp.tables.views import Seen

# A page comes without these.
SENT_WHEN_OPENED = ("combatants", "recruits", "waiting", "view-as", "fog-setting")


def regions(live: LiveTable, seen: Seen) -> dict[str, Region]:
    if not live.table.fight.exists:
        empty = {name: Region("table/gm_screen/no_fight.html", name) for name in ("combatants", "recruits", "waiting")}
        empty["fog-setting"] = Region("table/fog/setting.html", None)
        return empty | {"view-as": Region("table/gm_screen/view_as.html", view_as.viewers(live.table, live.game))}
    screen = live.game.gm.screen(seen.view)
    players, unused = colour_seats.players(live.table, live.game), colour_seats.unused(live.table, live.game)
    groups = [
        (group.id, players.get(group.id, group.name), group.numbers, [row.id for row in group.rows])
        for group in screen.groups
    ]
    parts = {"combatants": Region("table/gm_screen/combatants.html", groups)}
    for group in screen.groups:
        for row in group.rows:
            parts |= _combatant(row)
    sides = [replace(side, label=players.get(side.id, side.label)) for side in screen.sides if side.id not in unused]
    recruits = {"kinds": screen.kinds, "sides": sides, "has_content": live.game.has_content}
    return parts | {
        "recruits": Region("table/gm_screen/recruits.html", recruits),
        "fog-setting": fog.setting(live.game, seen.view),
        "waiting": Region("table/gm_screen/waiting.html", _waiting(live, seen, screen)),
        "view-as": Region("table/gm_screen/view_as.html", view_as.viewers(live.table, live.game)),
    }


@remembered
def _combatant(row: Row) -> Mapping[str, Region]:
    """Its numbers change far more often than its buttons."""
    return {
        f"combatant-{row.id}": Region("table/gm_screen/combatant.html", replace(row, numbers=())),
        f"cells-{row.id}": Region("table/gm_screen/cells.html", (row.id, row.name, row.numbers)),
    }


def _waiting(live: LiveTable, seen: Seen, screen: GmScreen) -> dict[str, object]:
    people, rules, status = live.table.people, live.game.rules, seen.status
    seat_names = {seat.id: seat.name for seat in seen.seats}
    players = people.players | dict.fromkeys(people.bots, THE_COMPUTER)
    waits = [(players.get(wait.seat, THE_GM), seat_names.get(wait.seat, ""), wait.task) for wait in status.waiting]
    return {"waits": list(dict.fromkeys(waits)), "skips": screen.skips, "settle": bool(rules.defaults(seen.view))}
