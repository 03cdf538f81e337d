"""How a process that reads an upload tells the server that the file itself is at fault."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from engine.core.errors import Refusal
from engine.core.messages import Msg

_EXIT_STATUS = 3


@contextmanager
def sending() -> Iterator[None]:
    """Ends this process on a refusal. Its reason goes as a message: only the server knows the reader's language."""
    try:
        yield
    except Refusal as refusal:
        sys.stdout.buffer.write(msgspec.json.encode(refusal.reason))
        sys.exit(_EXIT_STATUS)


def raise_if_sent(process: subprocess.CompletedProcess[bytes]) -> None:
    if process.returncode == _EXIT_STATUS:
        raise Refusal(msgspec.json.decode(process.stdout, type=str | Msg))
