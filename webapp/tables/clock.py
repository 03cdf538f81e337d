"""The timer on interrupts. Its deadlines are stored with the table, so that a restart does not wind it back."""

import threading
from collections.abc import Callable, Mapping

from engine.core.contract import Game
from webapp.storage.store import as_json, now
from webapp.tables.table import Table
from webapp.tables.turns import waiting_defaults

# For a question whose time ran out while the server was away: enough for a page to reconnect and be answered.
_MIN_SECONDS_LEFT = 10


def timed(table: Table, game: Game) -> dict[str, str]:
    """The seat of each question on the timer. The GM's are not, nor those of someone yet to follow an import."""
    people, seconds = table.people, table.fight.timer
    if not seconds or table.post.on:
        return {}
    seats = [seat for member in people.members if member.id not in people.unclaimed for seat in member.seats]
    # These names are stored. With the length in each, changing the timer starts them all afresh.
    if pending := table.dice.pending:
        return {f"{seconds} throw {pending.id}": pending.seat} if pending.seat in seats else {}
    offers = [offer for seat in seats for offer in waiting_defaults(table, game, seat)]
    return {f"{seconds} {as_json(offer.command)}": offer.seat for offer in offers}


def deadlines(table: Table, game: Game, at: int) -> dict[str, int]:
    """A question that was already waiting keeps its deadline."""
    fight = table.fight
    return {question: fight.deadlines.get(question, at + 1000 * fight.timer) for question in timed(table, game)}


class Clock:
    def __init__(self, time_up: Callable[[str, str], None]) -> None:
        """`time_up` is given the question and its seat."""
        self._time_up = time_up
        self._running: dict[str, tuple[threading.Timer, int]] = {}

    def watch(self, questions: Mapping[str, str], table: Table) -> None:
        """Times each of these questions, for its seat, and stops timing any other."""
        for question in self._running.keys() - questions.keys():
            self._running.pop(question)[0].cancel()
        for question in questions.keys() - self._running.keys():
            seconds = _seconds_left(table, question)
            timer = threading.Timer(seconds, self._time_up, (question, questions[question]))
            timer.daemon = True
            self._running[question] = (timer, now() + 1000 * seconds)
            timer.start()

    @property
    def deadline(self) -> int:
        """The next, in milliseconds since 1970, or 0."""
        return min((deadline for _, deadline in self._running.values()), default=0)


def _seconds_left(table: Table, question: str) -> int:
    if question not in table.fight.deadlines:
        return table.fight.timer
    left = round((table.fight.deadlines[question] - now()) / 1000)
    # Never more than its length, whatever the clock has done.
    return min(table.fight.timer, max(_MIN_SECONDS_LEFT, left))
