"""A plain way to play: close in, do the most good with each Action, and take a risk when the hit is nearly sure."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from engine.core.data import Command
from engine.core.decisions import Answer
from engine.core.offers import Offer
from engine.tactics import actions, hints, reckoning
from engine.tactics import commands as c
from engine.tactics.state import Battle

_SURE_ENOUGH_TO_RISK = 95
_SPENT_ON = ("force", "guard")


def choose(battle: Battle, offers: Sequence[Offer], rng: Random) -> Command:
    command = max(offers, key=lambda offer: _worth(battle, offer.command) + rng.random() / 100).command
    if isinstance(command, c.Act) and (clash := actions.preview(battle, command)).technique.harmful:
        user, targets = battle.unit(clash.user), reckoning.targets(battle, clash)
        sure = all(
            battle.hostile(user, t) and reckoning.hit_chance(battle, clash, t) >= _SURE_ENOUGH_TO_RISK for t in targets
        )
        return replace(command, risky=sure)
    return command


def _worth(battle: Battle, command: Command) -> float:
    match command:
        case Answer():
            kind = next(d.kind for d in battle.decisions if d.id == command.decision)
            return 100 - abs(int(command.choice) - (kind in _SPENT_ON))
        case c.Deployed():
            return 100
        case c.Act():
            clash = actions.preview(battle, command)
            good = hints.good_done(battle, battle.unit(clash.user), clash.technique, reckoning.targets(battle, clash))
            return good * (reckoning.dice_count(battle, clash) or 1.2) - 1
        case c.Move():
            unit = battle.unit(command.unit)
            tiles = [unit.tile, battle.grid.tile(command.to)]
            better = hints.best_tile(battle, unit, tiles) != unit.tile
            return (0.3 if isinstance(command, c.Rush) else 3) if better else -1
        case c.UseDoor():
            return -1 if command.door in battle.open_doors else 4
        case c.Wait():
            return 0.1
    return -1
