"""Measures fog on a 100 x 100 map with 2,000 wall segments, 30 lights and 40 pieces: python -m e2e.bench.fog [MOVES]

In each game, a player explores with sight on, and then makes the same moves with fog off. A move is timed from its
command until it has been pushed to that player, the GM and the display, in this process and with no network.
"""

import json
import sys
import tempfile
import time
from itertools import islice, product
from pathlib import Path
from statistics import mean, median

import msgspec
from msgspec.structs import replace

from engine.core.content.floor_plans import Light, Plan, Segment
from engine.core.game.viewer import GM, Viewer
from engine.core.vision.state import FogSetting
from engine.open.model.tokens import Token
from engine.open.rules.maps import ground_of
from engine.registry import installed_games
from tests.webapp.kit import ApiTable, Site
from webapp.tables import access

SIZE, SEGMENTS, LIGHTS, PIECES_A_SIDE = 100, 2000, 30, 20
ROOM = 8
MOVES = 60
# Centimetres to a square, in Confrontation.
SQUARE = 2.5
# The rooms' doorways are in line along this row, and the mover walks there.
ROW = 4


def plan():
    """Square rooms, with a doorway three squares wide in each wall. Each segment is one square long."""
    segments = []
    for line, along in product(range(ROOM, SIZE, ROOM), range(SIZE)):
        if abs(along % ROOM - ROW) > 1:
            segments.append(Segment((line, along), (line, along + 1), "wall"))
            segments.append(Segment((along, line), (along + 1, line), "wall"))
    corners = product(range(2, SIZE - ROOM, ROOM), repeat=2)
    stubs = (Segment((x + n, y + 4), (x + n + 1, y + 4), "wall") for x, y in corners for n in range(4))
    segments += islice(stubs, SEGMENTS - len(segments))
    assert len(segments) == SEGMENTS
    return Plan("Bench", SIZE, SIZE, tuple(segments))


def fog(mode, square):
    places = islice(product(range(2, SIZE, 2 * ROOM), repeat=2), LIGHTS)
    lights = tuple(Light(((x + 0.5) * square, (y + 0.5) * square), 6 * square) for y, x in places)
    return FogSetting(mode, dark=True, lights=lights, explores=True)


def starts(side):
    """A piece in each of 20 rooms. The enemy's are far from the players'."""
    rooms = list(product(range(2), range(PIECES_A_SIDE // 2)))
    tiles = [(x * ROOM + 1, (y + 9 * side) * ROOM + 1) for y, x in rooms]
    return tiles if side else [(1, ROW), *tiles[1:]]


def tactics(game, mode):
    base = game.rules.samples["undercroft"]
    clans = []
    for side, clan in enumerate((base.clans[0], base.clans[-1])):
        units = (
            replace(clan.units[0], id=f"u{side}-{n}", name=f"U{side}-{n}", start=at)
            for n, at in enumerate(starts(side))
        )
        clans.append(replace(clan, zone=tuple(starts(side)), units=tuple(units)))
    grid = replace(game.content.from_plan(plan(), 1), fog=None)
    scenario = replace(base, id="bench", grid=grid, clans=tuple(clans), fog=fog(mode, 1))
    return scenario, lambda piece, x: {"type": "move", "unit": piece, "to": f"{x},{ROW}"}


def confrontation(game, mode):
    base, armies, side_length = game.rules.samples["causeway"], [], SIZE * SQUARE
    for side, army in enumerate(base.armies):
        kind = next(troop for troop in army.troops if troop.count > 1)
        group, light = ("Far", 0) if side else ("", 4 * SQUARE)
        troops = tuple(
            replace(kind, name=f"C{side}-{n}", count=1, at=(_cm(x), _cm(y)), group=group, light=light)
            for n, (x, y) in enumerate(starts(side))
        )
        top, bottom = side * side_length / 2, (side + 1) * side_length / 2
        zone = ((0, top), (side_length, top), (side_length, bottom), (0, bottom))
        armies.append(replace(army, troops=troops, zone=zone))
    ground = replace(game.content.from_plan(plan(), SQUARE), fog=None)
    scenario = replace(base, id="bench", ground=ground, armies=tuple(armies), objectives=(), fog=fog(mode, SQUARE))
    return scenario, lambda piece, x: {"type": "move", "figure": piece, "to": f"{_cm(x)},{_cm(ROW)}", "pace": "walk"}


def open_table(game, mode):
    ground, _ = ground_of(plan())
    tokens = tuple(
        Token(f"T{side}-{n}", at=(x + 0.5, y + 0.5), owner="gm" if side else "red", light=0 if side else 20)
        for side in (0, 1)
        for n, (x, y) in enumerate(starts(side))
    )
    scenario = replace(game.rules.samples["blank"], id="bench", ground=ground, tokens=tokens, fog=fog(mode, 1))
    return scenario, lambda piece, x: {"type": "move", "tokens": [piece], "to": (x + 0.5, ROW + 0.5)}


def _cm(square):
    return (square + 0.5) * SQUARE


def measure(site, make, mode, moves):
    """Yields None after each move, and then the figures."""
    game = installed_games()[make.__name__.removesuffix("_table")]
    scenario, move = make(game, mode)
    live = site.services.registry.create(game, scenario, {})
    seat = live.seen_by(GM).seats[0].id
    gm, display, player = access.mint(site.services.store, live.id, "gm", "display", f"seat:{seat}")
    table = ApiTable(site, {"id": live.id, "keys": {"gm": gm, "display": display, "seats": {seat: player}}})
    while live.status.preparing:
        offers = game.rules.offers(live.view(GM))
        table.do("gm", **msgspec.to_builtins(next(offer for offer in offers if not offer.closed).command))
    # With fog off, the enemy is in sight from the start.
    if game.ui.share(live.view(GM)).halted:
        table.do("gm", type="exploring_pass")
    sockets = [table.listen(who) for who in (seat, "gm", "display")]
    piece = next(piece for piece, owner in game.rules.owners(live.view(Viewer((seat,)))).items() if owner == seat)

    # There and back, three squares a move, so that the first way finds new ground and the second finds none.
    outward = list(range(4, SIZE, 3))[: (moves + 1) // 2]
    times, sizes, first_step = [], [], live.seq + 1
    for x in (*outward, *outward[-2::-1], 1):
        for socket in sockets:
            socket.get_received()
        began = time.perf_counter()
        table.do(seat, **move(piece, x))
        times.append(1000 * (time.perf_counter() - began))
        sizes.append(len(json.dumps(sockets[0].get_received())))
        yield None
    for socket in sockets:
        socket.disconnect()
    patches = [len(step.patch) for step in site.services.store.history(live.id, live.seq) if step.seq >= first_step]
    there, back = slice(len(outward)), slice(len(outward), None)
    yield {
        "move into new ground (ms)": round(median(times[there]), 1),
        "move over known ground (ms)": round(median(times[back]), 1),
        "slowest move (ms)": round(max(times), 1),
        "push to the mover, uncompressed (bytes)": round(median(sizes[there])),
        "history for a move into new ground (bytes)": round(mean(patches[there])),
        "history for a move over known ground (bytes)": round(mean(patches[back])),
    }


def main(moves):
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder))
        for make in (tactics, confrontation, open_table):
            # The two tables move by turns, so that a busy machine slows both alike.
            modes = ("off", "sight")
            *_, last = zip(*(measure(site, make, mode, moves) for mode in modes), strict=True)
            figures = dict(zip(modes, last, strict=True))
            print(f"{make.__name__:48}{'fog off':>10}{'sight':>10}{'ratio':>8}")
            for name, off in figures["off"].items():
                print(f"  {name:46}{off:>10}{figures['sight'][name]:>10}{figures['sight'][name] / off:>8.2f}")
        site.database.close()


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else MOVES)
