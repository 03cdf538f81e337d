"""Limits on how often a socket may do something."""

import time
from collections import Counter


class Allowance:
    """So many times for each key, in each period."""

    def __init__(self, times: int, seconds: float) -> None:
        self._times, self._seconds = times, seconds
        self._ends = 0.0
        self._used = Counter[str]()

    def spend(self, key: str) -> float:
        """Returns 0, or if the key has none left, the seconds until it has more."""
        now = time.monotonic()
        if now >= self._ends:
            self._ends, self._used = now + self._seconds, Counter()
        self._used[key] += 1
        return 0 if self._used[key] <= self._times else self._ends - now

    def wait_for(self, key: str) -> None:
        """For what must not be dropped. A socket's later messages wait behind it."""
        if seconds := self.spend(key):
            time.sleep(seconds)
