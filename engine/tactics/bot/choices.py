"""The bot: it takes the flank or the high ground, and does the most good with each Action. Worth is counted in HP."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from engine.api import Answer, Command, Offer, average, why_not
from engine.tactics.bot import spending
from engine.tactics.data import house_rules
from engine.tactics.model import commands
from engine.tactics.model.content import Technique
from engine.tactics.model.grid import name_of
from engine.tactics.model.hooks import Permission
from engine.tactics.model.state import Battle, Clash, Unit
from engine.tactics.rules import actions, clash_rolls, dice, dispatch, doors, movement, swagger
from engine.tactics.rules.offers import aiming, positioning

_SURE_ENOUGH_TO_RISK = 95

_URGENT = 1000
_KNOCK_OUT = 8
_CONDITION = 5
_CONDITION_PER_TIER = 0.5
# A bane that takes a unit's turns is worth this many others.
_LOST_TURNS = 3
_BETTER_TILE = 9
_BETTER_TILE_BY_RUSH = 1
_WAITING = 0.3
_POINTLESS = -1
# What is used up has to be better than a plain attack.
_COST_OF_A_USE = 1
_COST_OF_NOT_MOVING_FIRST = 20
# Helping a friend is worth less than doing as much to an enemy.
_HEALING_SHARE, _BOON_SHARE = 0.7, 0.6


def choose(battle: Battle, offers: Sequence[Offer], rng: Random) -> Command:
    def worth(offer: Offer) -> float:
        # The small random part breaks ties.
        return _worth(battle, offer.command) + rng.random() / 100

    command = max(offers, key=worth).command
    return _risky_if_sure(battle, command) if isinstance(command, commands.Act) else command


def _risky_if_sure(battle: Battle, command: commands.Act) -> commands.Act:
    clash = actions.preview(battle, command)
    user = battle.unit(clash.user)
    if not clash.technique.harmful or battle.clan(user.clan).swagger >= swagger.CAP:
        return command
    for target in clash_rolls.targets(battle, clash):
        if not battle.hostile(user, target) or clash_rolls.hit_percent(battle, clash, target) < _SURE_ENOUGH_TO_RISK:
            return command
    risky = replace(command, risky=True)
    return command if why_not(dispatch.check, battle, risky) else risky


def _worth(battle: Battle, command: Command) -> float:
    match command:
        case Answer():
            return _URGENT - abs(int(command.choice) - spending.wanted(battle, command))
        case commands.Muster():
            return 2 * _URGENT
        case commands.Engage():
            return 2 * _URGENT
        case commands.Deployed() | commands.ExploreOn():
            return _URGENT
        case _ if battle.phase == "explore":
            return _POINTLESS
        case commands.Act():
            return _action_worth(battle, command)
        case commands.Move() if _improves(battle, command):
            return _BETTER_TILE_BY_RUSH if isinstance(command, commands.Rush) else _BETTER_TILE
        case commands.UseDoor() if doors.number(battle, command) not in battle.open_doors:
            return 2 * _BETTER_TILE
        case commands.Wait():
            return _WAITING
    return _POINTLESS


def _improves(battle: Battle, move: commands.Move) -> bool:
    unit = battle.unit(move.unit)
    if move.to == name_of(unit.tile):
        return False
    return positioning.best_tile(battle, unit, [unit.tile, battle.grid.tile(move.to)]) != unit.tile


def _action_worth(battle: Battle, command: commands.Act) -> float:
    clash = actions.preview(battle, command)
    worth_at = _harm_worth if clash.technique.harmful else _help_worth
    worth = sum(worth_at(battle, clash, target) for target in clash_rolls.targets(battle, clash))
    if not isinstance(command, commands.Attack):
        return worth - _COST_OF_A_USE
    return worth - _COST_OF_NOT_MOVING_FIRST if _has_better_tile(battle, battle.unit(command.unit)) else worth


def _has_better_tile(battle: Battle, unit: Unit) -> bool:
    if battle.turn and battle.turn.moved:
        return False
    return positioning.best_tile(battle, unit, [unit.tile, *movement.destinations(battle, unit)]) != unit.tile


def _help_worth(battle: Battle, clash: Clash, target: Unit) -> float:
    technique, healed = clash.technique, 0.0
    if technique.does == "healing":
        healed = clash_rolls.recovery(battle, clash, target).healed(average(clash_rolls.amount_roll(battle, clash)))
    revival = 0 if target.standing else 2 * _KNOCK_OUT
    boons_and_cures = aiming.good_done(battle, battle.unit(clash.user), replace(technique, does="nothing"), [target])
    return _HEALING_SHARE * healed + revival + _BOON_SHARE * _condition_worth(battle, target) * boons_and_cures


def _condition_worth(battle: Battle, target: Unit) -> float:
    """In a campaign it grows with the Tier, as blows do. The one-off samples are balanced for a flat worth."""
    if not battle.stakes:
        return _CONDITION
    return _CONDITION + _CONDITION_PER_TIER * (battle.tier(target) - 1)


def _bane_worth(battle: Battle, technique: Technique, target: Unit) -> float:
    assert technique.bane is not None
    bane = house_rules.conditions(battle.house_rules).held([technique.bane])
    takes_turns = battle.stakes is not None and bane.forbids(Permission.TAKE_TURN) is not None
    return _condition_worth(battle, target) * (_LOST_TURNS if takes_turns else 1)


def _harm_worth(battle: Battle, clash: Clash, target: Unit) -> float:
    technique = clash.technique
    rolled = average(clash_rolls.amount_roll(battle, clash))
    # Hidden HP is taken for two such blows, or for 1 where the technique rolls no dice.
    hp = max(1, rolled * 2) if target.blank else target.hp
    dealt = clash_rolls.protection(battle, clash, target).dealt(rolled) if technique.does == "damage" else 0
    knock_out = 2 * _KNOCK_OUT if target.sheet.leader else _KNOCK_OUT
    worth = min(dealt, hp) + knock_out * min(1, dealt / hp) ** 2
    if technique.bane and not target.has(technique.bane):
        worth += (
            _bane_worth(battle, technique, target)
            * dice.percent(clash_rolls.affliction_roll(battle, clash, target))
            / 100
        )
    worth = worth * clash_rolls.hit_percent(battle, clash, target) / 100
    return worth if battle.hostile(battle.unit(clash.user), target) else worth * aiming.FRIENDLY_FIRE
