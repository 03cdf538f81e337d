"""Whose move it is, from one standpoint."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from msgspec.structs import replace

from engine.core.game.status import Status, Wait
from engine.core.game.viewer import Viewer
from engine.core.messages import Words
from engine.core.words import listed
from webapp.tables.table import Table


def status_shown(table: Table, status: Status, viewer: Viewer) -> Status:
    if table.curtained(viewer):
        return Status(table.title, "Between fights", ())
    return replace(status, waiting=(Wait(table.throw.seat, "roll real dice"),)) if table.throw else status


def without_bots(viewer: Viewer, players: Mapping[str, str], bots: Collection[str]) -> tuple[Viewer, dict[str, str]]:
    """The viewer and the players as they are once the computer has its seats."""
    own = tuple(seat for seat in viewer.seats if seat not in bots)
    return replace(viewer, seats=own), {**players, **dict.fromkeys(bots, "the computer")}


def own_tasks(status: Status, viewer: Viewer, players: Mapping[str, str]) -> str:
    """Such as "choose an action for Wren or Pike"."""
    tasks = []
    for task, waits in _by_task([w for w in status.waiting if viewer.runs(w.seat, players)]).items():
        pieces = [wait.piece for wait in waits if wait.piece]
        tasks.append(f"{task} for {listed(pieces, 'or')}" if pieces else task)
    return "; ".join(map(str, tasks))


def others_tasks(status: Status, viewer: Viewer, players: Mapping[str, str], stand_in: str) -> str:
    """Such as "Tom and the GM to choose an action". `stand_in` is whoever plays an empty seat."""
    theirs = _by_task([w for w in status.waiting if not viewer.runs(w.seat, players)])
    return "; ".join(
        f"{listed(dict.fromkeys(players.get(wait.seat, stand_in) for wait in waits))} to {task}"
        for task, waits in theirs.items()
    )


def _by_task(waits: list[Wait]) -> dict[Words, list[Wait]]:
    grouped = defaultdict(list)
    for wait in waits:
        grouped[wait.task].append(wait)
    return grouped
