"""Every open roll of a table with its seeds, and nothing else of the game, so that any player may have it."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator

import msgspec

from engine.core.dice.sources import Roll
from webapp.common.names import Names, in_english, recognised
from webapp.tables.parts.dice import Seed

KIND = "dice"


class OpenRoll(msgspec.Struct):
    seq: int
    by: str
    purpose: str
    sides: int
    faces: tuple[int, ...]
    # The number of its first die, among those of its seed.
    first: int


class SeedRecord(msgspec.Struct):
    hash: str
    since: int
    revealed: str
    rolls: list[OpenRoll] = []


class DiceRecord(msgspec.Struct):
    fraytable: int
    kind: str
    seeds: list[SeedRecord]


def open_rolls(rolls: Iterable[tuple[int, Roll]]) -> Iterator[Roll]:
    return (shown for seq, roll in rolls if (shown := _as_shown(seq, roll)))


def record(seeds: Iterable[Seed], rolls: Iterable[tuple[int, Roll]]) -> DiceRecord:
    records = [SeedRecord(seed.hash, seed.since, seed.revealed) for seed in seeds]
    starts, used = [each.since for each in records], [0] * len(records)
    for seq, roll in rolls:
        if roll.typed:
            continue
        index = max(0, bisect_right(starts, seq) - 1)
        if shown := _as_shown(seq, roll):
            by, purpose = in_english(shown.by), in_english(roll.purpose)
            records[index].rolls.append(OpenRoll(seq, by, purpose, roll.sides, roll.faces, used[index]))
        used[index] += len(roll.faces)
    return DiceRecord(1, KIND, records)


def _as_shown(seq: int, roll: Roll) -> Roll | None:
    """A later roll with no name is older than the mark for secrecy, and so may have been secret."""
    if roll.secret or not roll.faces or not (roll.by or seq == 1):
        return None
    return msgspec.structs.replace(roll, by=recognised(roll.by) or Names.table)
