"""The regions of the GM screen."""

from typing import Any

from engine.core.game.gm_screen import GmScreen
from engine.core.game.status import Status
from engine.core.game.ui import Region
from engine.core.messages import Words
from webapp.common.names import Names
from webapp.tables.live_table import LiveTable
from webapp.tables.seats import player_seats


def regions(live: LiveTable, view: Any, status: Status) -> dict[str, Region]:
    screen = live.game.gm.screen(view)
    groups = [(group.id, group.name, group.numbers, [row.id for row in group.rows]) for group in screen.groups]
    parts = {"combatants": Region("table/gm_screen/combatants.html", groups)}
    for group in screen.groups:
        for row in group.rows:
            parts[f"combatant-{row.id}"] = Region("table/gm_screen/combatant.html", row)
    recruits = {"kinds": screen.kinds, "sides": screen.sides, "has_content": live.game.has_content}
    return parts | {
        "recruits": Region("table/gm_screen/recruits.html", recruits),
        "waiting": Region("table/gm_screen/waiting.html", _waiting(live, view, status, screen)),
        "scenes": Region("table/gm_screen/scenes.html", _scenes(live, status)),
        "view-as": Region("table/gm_screen/view_as.html", _viewers(live)),
    }


def _waiting(live: LiveTable, view: Any, status: Status, screen: GmScreen) -> dict[str, object]:
    people, rules = live.table.people, live.game.rules
    seat_names = {seat.id: seat.name for seat in rules.seats(view)}
    players = people.players | dict.fromkeys(people.bots, Names.computer)
    waits = [(players.get(wait.seat, Names.gm), seat_names.get(wait.seat, ""), wait.task) for wait in status.waiting]
    return {"waits": list(dict.fromkeys(waits)), "skips": screen.skips, "settle": bool(rules.defaults(view))}


def _scenes(live: LiveTable, status: Status) -> dict[str, object]:
    table, game = live.table, live.game
    # The one being played comes last.
    samples = sorted(game.rules.samples.values(), key=lambda sample: sample.id == table.fight.scenario)
    return {
        "stage": table.scene.stage,
        "title": status.title,
        "running": not (status.over or status.preparing),
        "samples": [(sample.id, sample.title) for sample in samples],
        "recasts": game.ui.mapped,
        "has_content": game.has_content,
        "text": table.scene.text,
        "picture": table.scene.picture,
    }


def _viewers(live: LiveTable) -> list[tuple[str, Words]]:
    """Those as whom the GM can look at the table: each member, and each free seat."""
    people = live.table.people
    free = [seat for seat in player_seats(live.table, live.game) if seat.id not in people.players]
    return [(member.id, member.name) for member in people.members] + [(seat.id, seat.name) for seat in free]
