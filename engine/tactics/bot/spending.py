"""How much Swagger the bot spends at a Break."""

from engine.api import Answer, average
from engine.tactics.model.state import Battle
from engine.tactics.rules import breaks, clash_rolls

# It bids on Initiative only with more Swagger than this.
_RESERVE = 3


def wanted(battle: Battle, answer: Answer) -> int:
    """Dice for a knock-out that is in reach, and 1 against a knock-out that threatens."""
    decision = next(decision for decision in battle.decisions if decision.id == answer.decision)
    clash = battle.clash
    targets = clash_rolls.targets(battle, clash) if clash else []
    if not (clash and targets):
        return 1 if battle.clan(decision.seat).swagger > _RESERVE else 0
    weakest = min(targets, key=lambda unit: unit.hp)
    roll = clash_rolls.amount_roll(battle, clash)
    one_die = (roll.sides + 1) / 2
    shortfall = weakest.hp + clash_rolls.protection(battle, clash, weakest).mitigation - average(roll)
    if decision.kind == "force":
        return max(1, round(shortfall / one_die) + 1) if shortfall > -one_die else 0
    return 1 if decision.kind in breaks.DEFENSIVE and shortfall <= 0 else 0
