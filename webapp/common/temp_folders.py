"""Temporary folders that can be cleared after a kill.

Each has a lock file beside it. The system frees a dead process's locks, so a free lock marks an abandoned folder.
"""

import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

_PREFIX = "fraytable-scratch-"


@contextmanager
def temporary_folder() -> Iterator[Path]:
    folder = Path(tempfile.gettempdir(), _PREFIX + secrets.token_hex(16))
    with _removed_afterwards(folder):
        folder.mkdir(0o700)
        yield folder


def clear_abandoned() -> None:
    for folder in Path(tempfile.gettempdir()).glob(_PREFIX + "?" * 32):
        # One that is in use, or is another user's, cannot be locked.
        with suppress(OSError), _removed_afterwards(folder):
            pass


@contextmanager
def _removed_afterwards(folder: Path) -> Iterator[None]:
    lock_file = folder.with_suffix(".lock")
    lock = FileLock(lock_file, blocking=False)
    lock.acquire()
    try:
        yield
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        lock.release()
        lock_file.unlink(missing_ok=True)
