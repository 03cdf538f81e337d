"""A simulation for a page: in a process of its own, one at a time, and for a bounded time."""

import subprocess
import sys
import threading
import time
from collections.abc import Generator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from engine.core.contract import Game
from engine.core.game.status import Result
from engine.core.messages import Words, _
from engine.core.simulation import Party, Totals, sides_of
from webapp.common.temp_folders import temporary_folder

MAX_GAMES = 1000
MAX_SECONDS = 600
_SECONDS_A_REPORT = 0.4
# A cancelled run takes a report or two to notice.
_SECONDS_TO_WAIT = 3
_ROOT = Path(__file__).parents[2]


@dataclass(frozen=True)
class Progress:
    totals: Totals
    # Why it stopped short.
    problem: Words = ""


class Simulator:
    def __init__(self) -> None:
        self._turn = threading.Lock()

    def run(
        self, game: Game, scenario: Any, games: int, seed: int, party: Party | None = None
    ) -> Generator[Progress, None, None]:
        """Closing the generator ends the process."""
        totals = Totals(sides_of(game, scenario, party))
        if not self._turn.acquire(timeout=_SECONDS_TO_WAIT):
            yield Progress(totals, _("Another simulation is running on this server. Try again when it is done."))
            return
        try:
            with temporary_folder() as folder:
                source, results = folder / "scenario", folder / "results"
                source.write_bytes(msgspec.json.encode((scenario, party)))
                command = [sys.executable, "-m", "webapp.simulator.job", game.id, str(games), str(seed)]
                with source.open("rb") as given, results.open("wb") as taken:
                    process = subprocess.Popen(command, stdin=given, stdout=taken, cwd=_ROOT)
                try:
                    yield from _follow(process, results, totals)
                finally:
                    process.kill()
                    process.wait()
        finally:
            self._turn.release()


def _follow(process: "subprocess.Popen[bytes]", results: Path, totals: Totals) -> Generator[Progress, None, None]:
    """It reports even when there is no news, since only writing to a page shows that it has gone."""
    deadline = time.monotonic() + MAX_SECONDS
    while time.monotonic() < deadline:
        ended = process.poll()
        for line in results.read_bytes().split(b"\n")[totals.games : -1]:
            result = msgspec.json.decode(line, type=tuple[Result, int] | Words)
            if not isinstance(result, tuple):
                yield Progress(totals, _("The computer could not finish a game. {reason}", reason=result))
                return
            totals.add(*result)
        yield Progress(totals, _("The simulation failed. The server’s console has the details.") if ended else "")
        if ended is not None:
            return
        time.sleep(_SECONDS_A_REPORT)
    yield Progress(totals, _("It stopped at the limit of {limit} minutes.", limit=MAX_SECONDS // 60))
