"""Works on each upload in a process of its own, so that the server neither stalls nor swells."""

import errno
import shutil
import subprocess
import sys
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import IO
from weakref import WeakValueDictionary

from engine.core.errors import Refusal
from engine.core.messages import _
from webapp.common import temp_folders
from webapp.pictures import subprocess_refusals

MAX_PICTURE_SECONDS = 120
MAX_IMPORT_SECONDS = 600
MAX_WAIT_SECONDS = 120
# Pictures and imports each have this many processes, so a long import never delays a picture.
MAX_PROCESSES = 3
_ROOT = Path(__file__).parents[2]


class UploadWorker:
    def __init__(self) -> None:
        self._processes: dict[str, threading.Semaphore] = defaultdict(partial(threading.Semaphore, MAX_PROCESSES))
        self._turns: WeakValueDictionary[tuple[str, str], threading.Semaphore] = WeakValueDictionary()

    def convert_picture(self, upload: IO[bytes], side: int, owner: str) -> bytes:
        converter = "webapp.pictures.convert"
        with self.processed(upload, converter, str(side), owner=owner, seconds=MAX_PICTURE_SECONDS) as folder:
            return (folder / "picture.webp").read_bytes()

    @contextmanager
    def processed(self, upload: IO[bytes], module: str, *arguments: str, owner: str, seconds: int) -> Iterator[Path]:
        """Runs a module on the upload, and gives the folder where it has left its results.

        `owner` is the id of the table or library that the upload is for.
        """
        with temp_folders.temporary_folder() as folder:
            source = folder / "upload"
            with source.open("wb") as file:
                shutil.copyfileobj(upload, file)
            with self._turn(module, owner):
                _run([sys.executable, "-m", module, str(source), *arguments], seconds)
            yield folder

    @contextmanager
    def _turn(self, module: str, owner: str) -> Iterator[None]:
        """An owner has one process at a time, which leaves the rest to the other tables."""
        own_turn = self._turns.setdefault((module, owner), threading.Semaphore())
        with ExitStack() as held:
            for queue in (own_turn, self._processes[module]):
                if not queue.acquire(timeout=MAX_WAIT_SECONDS / 2):
                    raise Refusal(_("The server is still reading other files. Send this one again in a minute or two."))
                held.callback(queue.release)
            yield


def _run(command: list[str], seconds: int) -> None:
    try:
        done = subprocess.run(command, capture_output=True, timeout=seconds, cwd=_ROOT, check=False)
    except subprocess.TimeoutExpired:
        raise Refusal(_("That file took too long to read. Make it smaller first.")) from None
    subprocess_refusals.raise_if_sent(done)
    if done.returncode and f"[Errno {errno.ENOSPC}]".encode() in done.stderr:
        raise OSError(errno.ENOSPC, "No space left for an upload")
    if done.returncode:
        raise Refusal(_("The server could not read that file, perhaps for lack of memory. Make it smaller first."))
