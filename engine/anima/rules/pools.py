"""The three pools and their caps."""

from typing import Literal

from engine.anima.model.options import Options
from engine.anima.model.state import Fighter, Play

Pool = Literal["action", "strike", "charge"]
POOLS: tuple[Pool, ...] = ("action", "strike", "charge")


def held(fighter: Fighter, pool: Pool) -> int:
    return {"action": fighter.action, "strike": fighter.strike, "charge": fighter.charge}[pool]


def cap(options: Options, fighter: Fighter, pool: Pool) -> int | None:
    if pool == "action":
        return fighter.sheet.action_cap or options.action_cap
    if pool == "charge":
        return fighter.sheet.charge_cap or options.charge_cap
    return options.strike_cap or None


def fitting(options: Options, fighter: Fighter, pool: Pool, dice: int) -> int:
    limit = cap(options, fighter, pool)
    return dice if limit is None else max(0, min(dice, limit - held(fighter, pool)))


def gain(play: Play, who: str, pool: Pool, dice: int) -> int:
    """Adds dice and says how many fitted. The overflow is lost."""
    kept = fitting(play.state.options, play[who], pool, dice)
    play.update(who, **{pool: held(play[who], pool) + kept})
    return kept


def spend(play: Play, who: str, pool: Pool, dice: int) -> int:
    """Takes dice and says how many there were to take."""
    taken = min(dice, held(play[who], pool))
    play.update(who, **{pool: held(play[who], pool) - taken})
    if pool == "action":
        end_poison_if_empty(play, who)
    return taken


def end_poison_if_empty(play: Play, who: str) -> None:
    fighter = play[who]
    if fighter.action == 0 and "poisoned" in fighter.conditions:
        play.update(who, conditions=tuple(c for c in fighter.conditions if c != "poisoned"))
        play.tell("condition_lifted", "poisoned", who, condition="poisoned")
