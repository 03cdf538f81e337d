"""The dice's seeds: showing a hash of each before it is used, and revealing it afterwards. See docs/dice.md."""

import hashlib
import secrets
from collections.abc import Sequence
from itertools import pairwise

import msgspec
from msgspec.structs import replace

from engine.core.data import Command
from engine.core.dice.sources import Dice
from engine.core.game.party import PartyCommand
from engine.core.game.viewer import Viewer
from engine.core.messages import Words
from webapp.storage.store import Store
from webapp.tables.commands.chat import Say
from webapp.tables.commands.proposals import Consent
from webapp.tables.commands.scenes import NextGame, ShowScene
from webapp.tables.parts.dice import Seed
from webapp.tables.table import Table


class SplitDice(Dice):
    """Secret rolls have a source of their own, so that the seed of the open ones can be revealed."""

    def __init__(self, for_open: Dice, for_secret: Dice, *, all_secret: bool) -> None:
        super().__init__()
        self._open, self._secret, self._all_secret = for_open, for_secret, all_secret

    def roll(self, count: int, sides: int, *, roller: str, purpose: Words, secret: bool = False) -> tuple[int, ...]:
        secret = secret or self._all_secret
        source = self._secret if secret else self._open
        faces = source.roll(count, sides, roller=roller, purpose=purpose, secret=secret)
        self.rolls.append(source.rolls[-1])
        return faces

    def _face(self, sides: int) -> int:
        raise NotImplementedError("Whole rolls are passed on to one of the sources.")


def out_of_sight(table: Table, command: Command) -> bool:
    """Whatever this command rolls, it rolls in a game that the players are not being shown."""
    if isinstance(command, NextGame):
        return command.prepare
    if isinstance(command, ShowScene):
        return command.private
    return not table.in_play and not isinstance(command, Say | Consent | PartyCommand)


def new_seed() -> bytes:
    return secrets.token_bytes(32)


def promise(seed: bytes, since: int) -> Seed:
    return Seed(hashlib.sha256(seed).hexdigest(), since)


def promised(seeds: tuple[Seed, ...], in_use: bytes) -> tuple[Seed, ...]:
    """A table from before hashes were shown has had one seed all along."""
    return seeds or (promise(in_use, 1),)


def retired(seeds: tuple[Seed, ...], in_use: bytes) -> tuple[Seed, ...]:
    *earlier, last = seeds
    return (*earlier, replace(last, revealed=in_use.hex()))


def with_new_seed(table: Table, in_use: bytes, successor: bytes, since: int) -> Table:
    return table.with_dice(seeds=(*retired(table.dice.seeds, in_use), promise(successor, since)), used=0)


def shown(seeds: tuple[Seed, ...], viewer: Viewer, secret_steps: Sequence[int]) -> list[Seed]:
    """A retired seed from which one of the `secret_steps` drew a secret roll is revealed to the GM alone."""
    listed = []
    for seed, successor in pairwise(seeds):
        withheld = any(seed.since <= step < successor.since for step in secret_steps)
        revealed = "" if withheld and not viewer.gm else seed.revealed
        listed.append(replace(seed, revealed=revealed, withheld=withheld))
    return [*listed, seeds[-1]]


def renew_all(store: Store) -> None:
    """For a restored backup, whose seeds may have been revealed since it was made."""
    for table_id in store.table_ids():
        if saved := store.load(table_id):
            seeds = promised(msgspec.convert(saved.state.get("seeds", ()), tuple[Seed, ...]), saved.seed)
            used = [seed for seed in retired(seeds, saved.seed) if seed.since <= saved.seq]
            successor = new_seed()
            renewed = (*used, promise(successor, saved.seq + 1))
            store.reseed(table_id, saved.seq, [(("seeds",), renewed), (("dice_used",), 0)], successor)
