"""Lets the callers who arrive during one commit share the next."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")
# That many steps are within the 999 values that any SQLite allows a statement.
_MAX_BATCH = 64


@dataclass(eq=False)
class _Waiting(Generic[T]):
    item: T
    # Released when the item has been dealt with, or when it is this caller's turn to commit.
    called: threading.Lock
    done: bool = False
    error: BaseException | None = None


class Batches(Generic[T]):
    """There is no timer: the caller at the head of the queue commits at once, for all who are in it."""

    def __init__(self, commit: Callable[[list[T]], Sequence[Exception | None]]) -> None:
        """`commit` returns each item's error, or None for one that is stored."""
        self._commit = commit
        self._queue: list[_Waiting[T]] = []
        self._queue_lock = threading.Lock()

    def add(self, item: T) -> None:
        """Returns once the item is committed, or raises its error."""
        own = _Waiting(item, threading.Lock())
        own.called.acquire()
        with self._queue_lock:
            self._queue.append(own)
            is_first = len(self._queue) == 1
        if not is_first:
            own.called.acquire()
        if not own.done:
            self._commit_next()
        if own.error:
            raise own.error

    def _commit_next(self) -> None:
        batch = self._queue[:_MAX_BATCH]
        errors: Sequence[BaseException | None]
        try:
            errors = self._commit([each.item for each in batch])
        except BaseException as error:
            errors = [error] * len(batch)
        with self._queue_lock:
            del self._queue[: len(batch)]
            # The next commit starts first, so that the disk works while these callers go on.
            if self._queue:
                self._queue[0].called.release()
        for each, outcome in zip(batch, errors, strict=True):
            each.done, each.error = True, outcome
            each.called.release()
