"""Keeps a second server off an SQLite database, where neither would hear of the other's steps."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from webapp.storage.database import Unusable


class ServerLock:
    def __init__(self, database_file: Path) -> None:
        self._database_file = database_file
        self._lock = FileLock(f"{database_file}.lock", blocking=False)
        # A file of its own, since Windows lets nobody read one that is locked.
        self._holder = Path(f"{database_file}.server")

    @contextmanager
    def held(self) -> Iterator[None]:
        """The system frees the lock when the process ends, however it ends."""
        try:
            self._lock.acquire()
        except Timeout:
            raise Unusable(
                f"Another Fraytable is already serving {self._database_file}: {self._read_holder()}. "
                "Use that one, stop it first, or give this one another --data-dir."
            ) from None
        try:
            self.describe("still starting")
            yield
        finally:
            self._lock.release()

    def describe(self, state: str) -> None:
        """For a second server to quote. A full disk must not stop this one from starting."""
        with suppress(OSError):
            self._holder.write_text(f"process {os.getpid()} on {socket.gethostname()}, {state}", "utf-8")

    def _read_holder(self) -> str:
        with suppress(OSError):
            if holder := self._holder.read_text("utf-8"):
                return holder
        return "a process that left no name"
