"""Works on uploads one at a time, each in a process of its own, so that the server neither stalls nor swells."""

import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from engine.core.errors import Refusal
from webapp.pictures.limits import REFUSED

_MOST_SECONDS = 120
_ROOT = Path(__file__).parents[2]


class Darkroom:
    def __init__(self) -> None:
        self._turn = threading.Lock()

    def develop(self, upload: IO[bytes], side: int) -> bytes:
        with self.processed(upload, "webapp.pictures.convert", str(side)) as folder:
            return (folder / "picture.webp").read_bytes()

    @contextmanager
    def processed(self, upload: IO[bytes], module: str, *arguments: str) -> Iterator[Path]:
        """Runs a module on the upload, and gives the folder where it has left its results."""
        with tempfile.TemporaryDirectory(prefix="fraytable-") as folder:
            source = Path(folder, "upload")
            with source.open("wb") as file:
                shutil.copyfileobj(upload, file)
            command = [sys.executable, "-m", module, str(source), *arguments]
            try:
                with self._turn:
                    done = subprocess.run(command, capture_output=True, timeout=_MOST_SECONDS, cwd=_ROOT, check=False)
            except subprocess.TimeoutExpired:
                raise Refusal("That file took too long to read. Make it smaller first.") from None
            if done.returncode == REFUSED:
                raise Refusal(done.stdout.decode())
            if done.returncode:
                raise Refusal("The server could not read that file, perhaps for lack of memory. Make it smaller first.")
            yield Path(folder)
