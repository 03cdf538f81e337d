"""The work that is waiting on a server: commands to be stored, and tables to be pushed. Neither grows without bound."""

from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import gevent

from engine.core.messages import Words, _

# At a few milliseconds each, this is a wait of about half a second.
MAX_WAITING = 120
# One slow table must not shut the others out, so only this many of its commands count towards the server's limit.
COUNTED_A_TABLE = 10
MAX_WAITING_A_TABLE = 200
RETRY_SECONDS = 1

Broadcast = Callable[[], None]


class Busy(Exception):
    """A command was turned away unread. It can be sent again."""

    def __init__(self, reason: Words, status: int) -> None:
        super().__init__(reason)
        self.reason, self.status = reason, status


class Backlog:
    def __init__(self, *, in_background: bool = False) -> None:
        """Unless it works `in_background`, as a server's does, each push is made at once."""
        self._in_background = in_background
        self._commands = Counter[str]()
        self._counted = 0
        self._due: deque[Broadcast] = deque()
        self._is_pushing = False

    @contextmanager
    def admitting(self, table_id: str) -> Iterator[None]:
        """Counts a command for as long as it is being played, or raises `Busy`."""
        if self._commands[table_id] >= MAX_WAITING_A_TABLE:
            raise Busy(_("This table has too many commands waiting. Try again in a moment."), 429)
        if self._counted + len(self._due) >= MAX_WAITING:
            raise Busy(_("The server is too busy for that just now. Nothing is lost: try again in a moment."), 503)
        self._count(table_id, 1)
        try:
            yield
        finally:
            self._count(table_id, -1)

    def push(self, broadcast: Broadcast) -> None:
        """A table has one place in the queue. The steps that it stores while it waits go out in the same push."""
        if not self._in_background:
            broadcast()
        elif broadcast not in self._due:
            self._due.append(broadcast)
            if not self._is_pushing:
                self._is_pushing = True
                gevent.spawn(self._push_in_turn)

    def _count(self, table_id: str, change: int) -> None:
        before = self._commands.pop(table_id, 0)
        if after := before + change:
            self._commands[table_id] = after
        self._counted += min(after, COUNTED_A_TABLE) - min(before, COUNTED_A_TABLE)

    def _push_in_turn(self) -> None:
        """Each has a greenlet of its own, so that a slow table holds up no other. Replies go out between them."""
        while self._due:
            gevent.spawn(self._due.popleft())
            gevent.sleep(0)
        self._is_pushing = False
