"""Measures a move at the open table with 10 tokens and with 300: python -m e2e.bench.tokens [MOVES]

A move is timed in CPU, from its command until it has been pushed to the GM, four players and the display, with
no network. Each token has a bar, a sheet and a saved roll.
"""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.webapp.kit import Site, pushes

MOVES = 100
SEATS = ("red", "blue", "green", "yellow")
SHEET = {
    "numbers": [
        {"name": "HP", "value": 9, "maximum": 9, "look": "bar", "shown": "gm"},
        *({"name": name, "value": 2} for name in ("AC", "Str", "Dex")),
    ],
    "rolls": [{"name": "Bite", "dice": "d20+@str"}],
}


def moves(site, count, fog):
    """Yields the milliseconds of each."""
    table = site.table("open")
    for seat in SEATS:
        table.do(seat, type="add_token", name=seat.title())
    # A few at a time, to stay under the limit on a command's size.
    for first in range(len(SEATS), count, 100):
        table.do("gm", type="import_tokens", tokens=[{"name": "Rat", **SHEET}] * min(100, count - first))
    table.do("gm", type="fog", mode=fog)
    sockets = [table.listen(who) for who in ("gm", *SEATS, "display")]
    own = table.get("red").json["view"]["board"]["tokens"][0]["id"]
    for step in range(sys.maxsize):
        began = time.process_time()
        table.do("red", type="move", tokens=[own], to=(1.5 + step % 27, 1.5 + step // 27 % 17))
        yield 1000 * (time.process_time() - began)
        assert all(pushes(socket) for socket in sockets)


def main(count):
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder))
        print(f"{'a move (ms)':16}{'10 tokens':>12}{'300 tokens':>12}{'ratio':>8}")
        for fog in ("off", "sight"):
            # The two tables move by turns, so that a busy machine slows both alike.
            _, few, many = zip(
                *zip(range(count), moves(site, 10, fog), moves(site, 300, fog), strict=False), strict=True
            )
            print(f"{'fog ' + fog:16}{median(few):12.1f}{median(many):12.1f}{median(many) / median(few):8.2f}")
        site.database.close()


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else MOVES)
