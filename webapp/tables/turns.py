"""Whose move it is, as one viewer is told."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from msgspec.structs import replace

from engine.core.contract import Game
from engine.core.game.offers import Offer
from engine.core.game.status import Status, Wait
from engine.core.game.viewer import Viewer
from engine.core.messages import Words, _, either, joined, listed
from webapp.tables.games import has_open_scenes
from webapp.tables.table import Table
from webapp.tables.views import seen_by

# Within a sentence.
THE_GM, THE_COMPUTER = _("the GM"), _("the computer")


def status_shown(table: Table, game: Game, status: Status, viewer: Viewer) -> Status:
    if table.hides_game_from(viewer):
        return Status(table.title, _("Between scenes") if has_open_scenes(game) else _("Between fights"), ())
    if pending := table.dice.pending:
        return replace(status, waiting=(Wait(pending.seat, _("roll real dice")),))
    return status


def waiting_defaults(table: Table, game: Game, seat: str) -> list[Offer]:
    """The default answer to each question that is being put to this seat."""
    return game.rules.defaults(seen_by(Viewer((seat,)), table, game).view) if table.in_play else []


def without_bots(
    viewer: Viewer, players: Mapping[str, Words], bots: Collection[str]
) -> tuple[Viewer, dict[str, Words]]:
    """The viewer and the players as they are once the computer has its seats."""
    own = tuple(seat for seat in viewer.seats if seat not in bots)
    return replace(viewer, seats=own), {**players, **dict.fromkeys(bots, THE_COMPUTER)}


def own_tasks(status: Status, viewer: Viewer, players: Mapping[str, Words]) -> Words:
    """Such as "choose an action for Wren or Pike"."""
    tasks = []
    for task, waits in _by_task(wait for wait in status.waiting if viewer.runs(wait.seat, players)).items():
        pieces = [wait.piece for wait in waits if wait.piece]
        tasks.append(_("{task} for {pieces}", task=task, pieces=either(pieces)) if pieces else task)
    return joined("; ", tasks)


def others_tasks(status: Status, viewer: Viewer, players: Mapping[str, Words], stand_in: Words) -> Words:
    """Such as "Tom and the GM to choose an action". `stand_in` is whoever plays an empty seat."""
    tasks = []
    for task, waits in _by_task(wait for wait in status.waiting if not viewer.runs(wait.seat, players)).items():
        people = dict.fromkeys(players.get(wait.seat, stand_in) for wait in waits)
        tasks.append(_("{people} to {task}", people=listed(people), task=task))
    return joined("; ", tasks)


def _by_task(waits: Iterable[Wait]) -> dict[Words, list[Wait]]:
    grouped = defaultdict(list)
    for wait in waits:
        grouped[wait.task].append(wait)
    return grouped
