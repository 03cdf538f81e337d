"""The timer on interrupts. It lives only in memory, so a restart gives everyone their full time again."""

import threading
from collections.abc import Callable, Mapping

from webapp.storage.store import now


class Clock:
    def __init__(self, time_up: Callable[[str, str], None]) -> None:
        """`time_up` is given the question and its seat."""
        self._time_up = time_up
        self._running: dict[tuple[str, int], tuple[threading.Timer, str, int]] = {}

    def watch(self, questions: Mapping[str, str], seconds: int) -> None:
        """Times each of these questions, for its seat. One that was already waiting keeps its deadline."""
        wanted = {(question, seconds): seat for question, seat in questions.items() if seconds}
        for key in self._running.keys() - wanted.keys():
            self._running.pop(key)[0].cancel()
        for key in wanted.keys() - self._running.keys():
            timer = threading.Timer(seconds, self._time_up, (key[0], wanted[key]))
            timer.daemon = True
            self._running[key] = (timer, wanted[key], now() + 1000 * seconds)
            timer.start()

    @property
    def deadline(self) -> int:
        """The next, in milliseconds since 1970, or 0."""
        return min((deadline for _, _, deadline in self._running.values()), default=0)
