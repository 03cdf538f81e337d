"""Banes and boons, and losing or regaining HP."""

from msgspec.structs import replace

from engine.core.game.events import Event, note
from engine.tactics.model.content import BANES, Condition
from engine.tactics.model.state import Lasting, Play, insiders_of

MEANINGS: dict[Condition, str] = {
    "poison": "Loses 1d6 HP at the end of each of its turns.",
    "blind": "−30 To Hit.",
    "slow": "Half Move.",
    "immobile": "Cannot Move or Rush.",
    "silence": "Cannot use abilities.",
    "sleep": "Misses its turn, and has no Evade or Shield. Damage wakes it.",
    "haste": "+2 Move.",
    "protect": "Adds the Clan Tier to Mitigation.",
    "regen": "Regains 1d6 HP at the end of each of its turns.",
    "focus": "+10 To Hit.",
}
TICK_DIE = 6


def give(play: Play, unit_id: str, condition: Condition, turns: int) -> None:
    """A condition given twice lasts for the longer of the two times."""
    unit, turn = play[unit_id], play.state.turn
    old = next((lasting for lasting in unit.conditions if lasting.condition == condition), None)
    if old is None or old.turns <= turns:
        own_turn = turn is not None and turn.unit == unit_id
        # One that was already running still has this turn's effect, so it is lengthened rather than made fresh.
        running = old is not None and not old.fresh
        new = Lasting(condition, turns + (own_turn and running), fresh=own_turn and not running)
        play.update(unit_id, conditions=(*(c for c in unit.conditions if c is not old), new))
    play.tell("condition_set", condition, unit_id, condition=condition, turns=max(turns, old.turns if old else 0))
    if condition in ("silence", "sleep"):
        break_channel(play, unit_id)


def lift(play: Play, unit_id: str, condition: Condition) -> None:
    unit = play[unit_id]
    if unit.has(condition):
        play.update(unit_id, conditions=tuple(c for c in unit.conditions if c.condition != condition))
        play.tell("condition_lifted", condition, unit_id, condition=condition)


def cure(play: Play, unit_id: str) -> None:
    for bane in BANES:
        lift(play, unit_id, bane)


def break_channel(play: Play, unit_id: str) -> None:
    if channel := play[unit_id].channel:
        play.update(unit_id, channel=None)
        play.tell("channel_broken", "charging", unit_id, ability=channel.ability.name)


def hurt(play: Play, unit_id: str, damage: int) -> None:
    if not damage:
        return
    play.update(unit_id, hp=max(0, play[unit_id].hp - damage))
    if play[unit_id].standing:
        lift(play, unit_id, "sleep")
    else:
        play.tell("knocked_out", "knock-out", unit_id)
        break_channel(play, unit_id)
        play.update(unit_id, conditions=())


def heal(play: Play, unit_id: str, amount: int) -> int:
    unit = play[unit_id]
    healed = min(amount, unit.sheet.hp - unit.hp)
    play.update(unit_id, hp=unit.hp + healed)
    return healed


def end_of_turn(play: Play, unit_id: str) -> None:
    """Poison, then Regen, and then each condition is a turn older."""
    for condition in ("poison", "regen"):
        if any(c.condition == condition and not c.fresh for c in play[unit_id].conditions):
            _tick(play, unit_id, condition)
    for lasting in play[unit_id].conditions:
        if lasting.turns == 1 and not lasting.fresh:
            lift(play, unit_id, lasting.condition)
    older = (replace(c, turns=c.turns - (not c.fresh), fresh=False) for c in play[unit_id].conditions)
    play.update(unit_id, conditions=tuple(older))


def _tick(play: Play, unit_id: str, condition: str) -> None:
    unit = play[unit_id]
    audience = insiders_of(unit)
    faces = play.dice.roll(1, TICK_DIE, roller=unit.clan, purpose=condition, secret=audience is not None)
    amount = heal(play, unit_id, faces[0]) if condition == "regen" else min(faces[0], unit.hp)
    told = Event("tick", condition, {"who": unit.name, "condition": condition, "amount": amount}, faces)
    cover = note("veiled_hp", "hidden", who=unit.name, gains=condition == "regen", some=bool(amount))
    play.log(told.kept_for(audience, cover))
    if condition == "poison":
        hurt(play, unit_id, amount)
