"""Converts uploads one at a time, each in a process of its own, so that the server neither stalls nor swells."""

import shutil
import subprocess
import sys
import tempfile
import threading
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
        with tempfile.TemporaryDirectory(prefix="fraytable-") as folder:
            source, target = Path(folder, "upload"), Path(folder, "picture.webp")
            with source.open("wb") as file:
                shutil.copyfileobj(upload, file)
            command = [sys.executable, "-m", "webapp.pictures.convert", str(source), str(target), str(side)]
            try:
                with self._turn:
                    done = subprocess.run(command, capture_output=True, timeout=_MOST_SECONDS, cwd=_ROOT, check=False)
            except subprocess.TimeoutExpired:
                raise Refusal("That picture took too long to convert. Scale it down first.") from None
            if done.returncode == REFUSED:
                raise Refusal(done.stdout.decode())
            if done.returncode:
                raise Refusal(
                    "The server could not convert that picture, perhaps for lack of memory. Scale it down first."
                )
            return target.read_bytes()
