"""A person's tables, as the home page lists them. A table is loaded only if its summary is out of date."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from math import inf

import msgspec
from sqlalchemy.exc import SQLAlchemyError

from engine.core.contract import Game
from webapp import identity
from webapp.services import services
from webapp.storage.database import Unusable
from webapp.storage.store import now
from webapp.tables.access import DISPLAY_ROLE, GM_ROLE, Mode, subjects
from webapp.tables.registry import GameMissing, NoSuchTable
from webapp.tables.summaries import DISPLAY, Standing, Summary, summary_of

# The latest played. Of these, only as many as are listed may be loaded.
_TABLES_SEARCHED, _TABLES_LISTED = 500, 50


@dataclass(frozen=True)
class WayIn:
    """One of a person's pages at a table."""

    table_id: str
    mode: Mode
    game: Game
    summary: Summary
    standing: Standing

    @property
    def minutes_left(self) -> int:
        deadline = self.standing.deadline
        return max(0, (deadline.due - now()) // 60_000) if deadline else 0


def listed() -> tuple[list[WayIn], list[GameMissing]]:
    """Those that wait for this person come first, the most urgent at the top. Then the tables that have no game."""
    store, games, person = services().store, services().registry.games, identity.person()
    table_ids = [table_id for table_id, _played in store.access.tables_of(person, _TABLES_SEARCHED)]
    stored = store.summaries.current(table_ids) if table_ids else {}
    ways, missing = [], []
    for place, table_id in enumerate(table_ids):
        summary, is_recent = _decoded(stored.get(table_id, "")), place < _TABLES_LISTED
        try:
            if summary is None and is_recent:
                summary = _afresh(table_id)
            if summary and summary.ruleset not in games:
                raise GameMissing(summary.title, summary.ruleset)
        except GameMissing as table:
            missing += [table] if is_recent else []
        except (Unusable, NoSuchTable):
            # One table that this version cannot read must not take the whole page with it.
            continue
        else:
            if summary and (is_recent or summary.by_post):
                found = _ways_in(table_id, games[summary.ruleset], summary, store.access.roles(person, table_id))
                ways += [way for way in found if is_recent or way.standing.task]
    return sorted(ways, key=_urgency), missing


def _urgency(way: WayIn) -> tuple[bool, bool, float]:
    """By post, someone is waiting now. A live table that was left in the middle of a turn can wait."""
    task, deadline = way.standing.task, way.standing.deadline
    return not task, not (task and way.summary.by_post), deadline.due if task and deadline else inf


def _decoded(body: str) -> Summary | None:
    try:
        return msgspec.json.decode(body, type=Summary)
    except msgspec.DecodeError:
        # There is none, or another version wrote it.
        return None


def _afresh(table_id: str) -> Summary:
    live = services().registry.load(table_id)
    with live.lock:
        # It can still be listed while the disk is full.
        with suppress(SQLAlchemyError):
            return live.store_summary()
        return summary_of(live.table, live.own_game)


def _ways_in(table_id: str, game: Game, summary: Summary, roles: tuple[str, ...]) -> Iterator[WayIn]:
    standings = summary.standings
    if GM_ROLE in roles and GM_ROLE in standings:
        yield WayIn(table_id, "gm", game, summary, standings[GM_ROLE])
    people = (*subjects(roles, "member"), *(f"seat:{seat}" for seat in subjects(roles, "seat")))
    if own := [standings[person] for person in people if person in standings]:
        yield WayIn(table_id, "play", game, summary, next((each for each in own if each.task), own[0]))
    if DISPLAY_ROLE in roles:
        yield WayIn(table_id, "display", game, summary, standings[DISPLAY])
