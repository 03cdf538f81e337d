"""A table in brief, for the home page and the schedule.

By post, it is stored with each step that changes it. Any other table's steps come too fast to be worth that, so its
summary is stored when it is next wanted, and holds until the next step.
"""

from sqlalchemy import Executable

from engine.core.contract import Game
from engine.core.data import Data
from engine.core.game.viewer import PUBLIC, Viewer
from engine.core.messages import Words, _
from webapp.storage.store import Store, as_json
from webapp.tables import deadlines, turns
from webapp.tables.access import GM_ROLE
from webapp.tables.awaited import awaited, viewer_of
from webapp.tables.games import game_of
from webapp.tables.parts.post import Deadline
from webapp.tables.request import public_status
from webapp.tables.seats import awaited_bots, bot_seats, player_seats
from webapp.tables.table import Table
from webapp.tables.views import seen_by

DISPLAY = "display"
# In milliseconds. If the computer has not moved by then, the server that held the table has probably stopped.
_FOR_THE_COMPUTER = 10_000


class Standing(Data, frozen=True, omit_defaults=True):
    """How a table stands, as one person may know it."""

    name: Words
    phase: Words
    # What they are awaited for, and what others are.
    task: Words = ""
    others: Words = ""
    # Their own, or else the soonest.
    deadline: Deadline | None = None
    # They may change the game by hand, or propose to.
    amends: bool = False


class Summary(Data, frozen=True):
    title: str
    ruleset: str
    members: tuple[Words, ...]
    by_post: bool
    # By person, as in `awaited.py`, or for the `DISPLAY`.
    standings: dict[str, Standing]
    # When a deadline next needs the server.
    acts_at: int | None = None
    computer_moves: bool = False


def summary_of(table: Table, own_game: Game) -> Summary:
    game, post = game_of(table, own_game), table.post
    keys = (f"seat:{seat.id}" for seat in player_seats(table, game))
    standings = {DISPLAY: _standing(table, own_game, DISPLAY, PUBLIC)}
    for person in (GM_ROLE, *(member.id for member in table.people.members), *keys):
        if viewer := viewer_of(table, person):
            standings[person] = _standing(table, own_game, person, viewer)
    return Summary(
        table.title,
        own_game.id,
        tuple(member.name for member in table.people.members),
        post.on,
        standings,
        min((deadlines.acts_at(each, post.hours) for each in post.deadlines if each.is_running), default=None),
        computer_moves=post.on and bool(awaited_bots(table, game, public_status(table, game))),
    )


def storing(store: Store, table_id: str, seq: int, summary: Summary, at: int) -> tuple[Executable, ...]:
    times = (summary.acts_at, at + _FOR_THE_COMPUTER if summary.computer_moves else None)
    wake_at = min((time for time in times if time is not None), default=None)
    return store.summaries.replacing(table_id, seq, as_json(summary), kept_current=summary.by_post, wake_at=wake_at)


def _standing(table: Table, own_game: Game, person: str, viewer: Viewer) -> Standing:
    game = game_of(table, own_game)
    status = turns.status_shown(table, own_game, seen_by(viewer, table, game).status, viewer)
    in_person, players = turns.without_bots(viewer, table.people.players, bot_seats(table, game))
    others = turns.others_tasks(status, in_person, players, turns.THE_GM if table.has_gm else _("a second player"))
    own, shown = awaited(table, game, person), deadlines.shown_to(table, viewer)
    return Standing(
        "" if person == DISPLAY else deadlines.name_of(table, game, person),
        status.phase,
        own.task if own else "",
        others,
        table.post.deadline_of(person) if own else next(iter(shown), None),
        amends=viewer.gm or (person != DISPLAY and not table.has_gm and game.rules.duel),
    )
