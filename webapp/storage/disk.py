"""The disk under an SQLite database. Even deleting needs room to write, so some is always held back for it."""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

_MB = 2**20
# Far more than a second's writes, and than SQLite's log holds.
_PLENTY = 1024 * _MB


class Disk:
    def __init__(self, database_file: Path) -> None:
        self._file = database_file
        self._reserve = database_file.with_name(database_file.name + ".reserve")
        total = shutil.disk_usage(database_file.parent).total
        # The database leaves this much free.
        self._margin = min(2 * _MB, total // 16)
        # Other programs would take that too, so a file holds this much more.
        self._reserve_bytes = 4 * self._margin
        self._plenty_until = 0.0

    def is_full(self) -> bool:
        """True a little before the first write is refused."""
        return self._free() < 2 * self._margin

    def has_plenty(self) -> bool:
        """Whether a step can be stored without asking if it `fits`. A yes holds for a second."""
        if time.monotonic() >= self._plenty_until and self._free() > _PLENTY:
            self._plenty_until = time.monotonic() + 1
        return time.monotonic() < self._plenty_until

    def fits(self, database_bytes: int) -> bool:
        """Whether the database's file could grow to this size."""
        growth = database_bytes - self._file.stat().st_size
        return growth <= 0 or growth + self._margin <= self._free()

    def keep_reserve(self) -> None:
        if self._reserve.exists() or self._free() < 2 * self._reserve_bytes:
            return
        with suppress(OSError):
            # Zeros would take no room on a disk that compresses.
            self._reserve.write_bytes(os.urandom(self._reserve_bytes))

    def release_reserve(self) -> None:
        self._reserve.unlink(missing_ok=True)

    def _free(self) -> int:
        return shutil.disk_usage(self._file.parent).free
