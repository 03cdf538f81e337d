"""The regions of the GM screen."""

from typing import Any

from engine.core.game.status import Status
from engine.core.game.ui import Region
from webapp.tables.access import BOT_NAME, GM_NAME
from webapp.tables.live_table import LiveTable
from webapp.tables.request import player_seats


def regions(live: LiveTable, view: Any, status: Status) -> dict[str, Region]:
    table, game, ledger = live.table, live.game, live.game.gm.screen(view)
    seats = {seat.id: seat.name for seat in game.rules.seats(view)}
    players = table.players
    hands = players | dict.fromkeys(table.bots, BOT_NAME)
    groups = [(g.id, g.name, g.numbers, [row.id for row in g.rows]) for g in ledger.groups]
    waiting = {
        "waits": list(
            dict.fromkeys((hands.get(w.seat, GM_NAME), seats.get(w.seat, ""), w.task) for w in status.waiting)
        ),
        "skips": ledger.skips,
        "settle": bool(game.rules.defaults(view)),
    }
    guises = [(member.id, member.name) for member in table.members]
    guises += [(seat.id, str(seat.name)) for seat in player_seats(table, game) if seat.id not in players]
    scenes = {
        "stage": table.stage,
        "title": status.title,
        "running": not (status.over or status.preparing),
        "samples": [
            (sample.id, sample.title)
            for sample in sorted(game.rules.samples.values(), key=lambda s: s.id == table.scenario)
        ],
        "recasts": game.ui.mapped,
        "has_content": game.has_content,
        "text": table.scene_text,
        "picture": table.scene_picture,
    }
    recruits = {"kinds": ledger.kinds, "sides": ledger.sides, "has_content": game.has_content}
    return {
        "ledger": Region("table/gm_screen/combatants.html", groups),
        **{
            f"combatant-{row.id}": Region("table/gm_screen/combatant.html", row)
            for group in ledger.groups
            for row in group.rows
        },
        "recruits": Region("table/gm_screen/recruits.html", recruits),
        "waiting": Region("table/gm_screen/waiting.html", waiting),
        "scenes": Region("table/gm_screen/scenes.html", scenes),
        "guises": Region("table/gm_screen/view_as.html", guises),
    }
