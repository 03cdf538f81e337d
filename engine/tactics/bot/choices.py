"""The bot: it takes the flank or the high ground, does the most good with each Action, and spends its Swagger."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from engine.core.data import Command
from engine.core.game.offers import Offer, why_not
from engine.core.rules.decisions import Answer
from engine.tactics.model import commands as c
from engine.tactics.model.grid import name_of
from engine.tactics.model.state import Battle, Clash, Unit
from engine.tactics.rules import actions, clash_numbers, movement, moves, suggestions, swagger

_SURE_ENOUGH_TO_RISK = 95
# Worth is counted in HP.
_KNOCK_OUT, _CONDITION, _BETTER_TILE = 8, 5, 9


def choose(battle: Battle, offers: Sequence[Offer], rng: Random) -> Command:
    command = max(offers, key=lambda offer: _worth(battle, offer.command) + rng.random() / 100).command
    if isinstance(command, c.Act) and (clash := actions.preview(battle, command)).technique.harmful:
        user, targets = battle.unit(clash.user), clash_numbers.targets(battle, clash)
        sure = all(
            battle.hostile(user, t) and clash_numbers.hit_chance(battle, clash, t) >= _SURE_ENOUGH_TO_RISK
            for t in targets
        )
        risky = replace(command, risky=sure and battle.clan(user.clan).swagger < swagger.CAP)
        return command if why_not(moves.check, battle, risky) else risky
    return command


def _worth(battle: Battle, command: Command) -> float:
    match command:
        case Answer():
            return 1000 - abs(int(command.choice) - _spend(battle, command))
        case c.Deployed():
            return 1000
        case c.Act():
            clash = actions.preview(battle, command)
            good = sum(_good(battle, clash, target) for target in clash_numbers.targets(battle, clash))
            # What is used up has to be better than a plain attack, and a better tile comes first.
            return good - (not isinstance(command, c.Attack)) - 20 * _should_move_first(battle, command)
        case c.Move():
            better = command.to != name_of(battle.unit(command.unit).tile) and _improves(battle, command)
            return (1 if isinstance(command, c.Rush) else _BETTER_TILE) if better else -1
        case c.UseDoor():
            return -1 if command.door in battle.open_doors else 2 * _BETTER_TILE
        case c.Wait():
            return 0.3
    return -1


def _improves(battle: Battle, move: c.Move) -> bool:
    unit = battle.unit(move.unit)
    return suggestions.best_tile(battle, unit, [unit.tile, battle.grid.tile(move.to)]) != unit.tile


def _should_move_first(battle: Battle, command: c.Act) -> bool:
    unit = battle.unit(command.unit)
    free = isinstance(command, c.Attack) and not (battle.turn and battle.turn.moved)
    return free and suggestions.best_tile(battle, unit, [unit.tile, *movement.destinations(battle, unit)]) != unit.tile


def _good(battle: Battle, clash: Clash, target: Unit) -> float:
    technique, user = clash.technique, battle.unit(clash.user)
    rolled = clash_numbers.dice_count(battle, clash) * (technique.sides + 1) / 2
    if not technique.harmful:
        healed = min(rolled, target.sheet.hp - target.hp) * (technique.does == "healing")
        eased = suggestions.good_done(battle, user, replace(technique, does="nothing"), [target])
        return 0.7 * healed + 2 * _KNOCK_OUT * (not target.standing) + 0.6 * _CONDITION * eased
    # Hidden HP is taken for two such blows, or for 1 where the technique rolls no dice.
    hp = max(1, rolled * 2) if target.blank else target.hp
    dealt = max(0, rolled - clash_numbers.mitigation(battle, clash, target)) * (technique.does == "damage")
    bane = _CONDITION * technique.rate / 100 * bool(technique.bane and not target.has(technique.bane))
    good = min(dealt, hp) + _KNOCK_OUT * (1 + target.sheet.leader) * min(1, dealt / hp) ** 2 + bane
    return good * clash_numbers.hit_chance(battle, clash, target) / 100 * (1 if battle.hostile(user, target) else -1.5)


def _spend(battle: Battle, answer: Answer) -> int:
    """Dice for a knock-out that is in reach, and otherwise one at a time."""
    decision, clash = next(d for d in battle.decisions if d.id == answer.decision), battle.clash
    targets = clash_numbers.targets(battle, clash) if clash else []
    if not (clash and targets):
        return int(battle.clan(decision.seat).swagger > 3)
    weakest, average = min(targets, key=lambda unit: unit.hp), (clash.technique.sides + 1) / 2
    short = (
        weakest.hp
        + clash_numbers.mitigation(battle, clash, weakest)
        - clash_numbers.dice_count(battle, clash) * average
    )
    if decision.kind == "force":
        return max(1, round(short / average) + 1) if short > -average else 0
    return int(short <= 0) if decision.kind in ("guard", "brace") else 0
