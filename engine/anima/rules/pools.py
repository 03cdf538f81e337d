"""The three pools and their caps."""

from typing import Literal

from engine.anima.model.hooks import Value
from engine.anima.model.state import Fighter, TableRules
from engine.anima.rules import moments
from engine.anima.rules.play import Play
from engine.anima.rules.traits import lasting_traits_of

Pool = Literal["action", "strike", "charge"]
POOLS: tuple[Pool, ...] = ("action", "strike", "charge")


def held(fighter: Fighter, pool: Pool) -> int:
    return {"action": fighter.action, "strike": fighter.strike, "charge": fighter.charge}[pool]


def base_cap(rules: TableRules, fighter: Fighter, pool: Literal["action", "charge"]) -> int:
    """Before any trait changes it."""
    if pool == "action":
        return fighter.sheet.action_cap or rules.options.action_cap
    return fighter.sheet.charge_cap or rules.options.charge_cap


def cap(rules: TableRules, fighter: Fighter, pool: Pool) -> int | None:
    """None is no limit."""
    if pool == "strike":
        return rules.options.strike_cap or None
    hook = Value.ACTION_CAP if pool == "action" else Value.CHARGE_CAP
    return max(1, lasting_traits_of(rules, fighter).value(hook, base_cap(rules, fighter, pool)))


def within_cap(rules: TableRules, fighter: Fighter, pool: Pool, dice: int) -> int:
    """How many of these dice the pool would hold if it were empty."""
    return min(dice, cap(rules, fighter, pool) or dice)


def fitting(rules: TableRules, fighter: Fighter, pool: Pool, dice: int) -> int:
    """How many of these dice there is room for."""
    now = held(fighter, pool)
    return max(0, within_cap(rules, fighter, pool, now + dice) - now)


def gain(play: Play, who: str, pool: Pool, dice: int) -> int:
    """Adds dice and says how many fitted. The overflow is lost."""
    kept = fitting(play.state.table_rules, play[who], pool, dice)
    play.update(who, **{pool: held(play[who], pool) + kept})
    return kept


def spend(play: Play, who: str, pool: Pool, dice: int) -> int:
    """Takes dice and says how many there were to take."""
    taken = max(0, min(dice, held(play[who], pool)))
    play.update(who, **{pool: held(play[who], pool) - taken})
    if taken and pool == "action":
        moments.on_action_pool_changed(play, who)
    return taken
