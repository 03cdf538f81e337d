"""The dice's seeds: showing a hash of each before it is used, and revealing it afterwards. See docs/dice.md."""

import hashlib
import secrets

from msgspec.structs import replace

from engine.core.dice import Roll
from engine.core.notes import Note, note
from engine.core.steps import Step
from webapp.tables.table import Seed, Table


def new_seed() -> bytes:
    return secrets.token_bytes(32)


def promise(seed: bytes, since: int) -> Seed:
    return Seed(hashlib.sha256(seed).hexdigest(), since)


def promised(table: Table, live: bytes) -> tuple[Seed, ...]:
    """A table from before hashes were shown has had one seed all along."""
    return table.seeds or (promise(live, 1),)


def retired(step: Step[Table], live: bytes, successor: bytes, seq: int) -> Step[Table]:
    *earlier, last = step.state.seeds
    seeds = (*earlier, replace(last, revealed=live.hex()), promise(successor, seq + 1))
    return Step(replace(step.state, seeds=seeds, dice_used=0), (*step.notes, note("table_seed")))


def marked(rolls: list[Roll], step: Step[Table]) -> tuple[Roll, ...]:
    """Says which rolls the table has not been shown, so that the count of everyone's dice cannot give them away."""
    secret = step.state.stage != "play" or step.state.throw is not None or any(map(_hides_dice, step.notes))
    return tuple(replace(roll, secret=secret) for roll in rolls)


def _hides_dice(told: Note) -> bool:
    return bool(told.dice and told.audience and not (told.cover and told.cover.dice))
