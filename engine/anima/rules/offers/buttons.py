"""The button for each of a character's moves. `forms` fills in its command and its fields."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from engine.anima.messages.moves import Button
from engine.anima.model import commands
from engine.anima.model.content import Power
from engine.anima.model.state import Conflict, Fighter, TableRules
from engine.anima.rules import costs, eidolons, powers, tokens, turns
from engine.anima.rules.traits import HeldTraits, traits_of
from engine.api import Offer, Words, remembered, why_not


class _Position(NamedTuple):
    """All that the buttons are built from. It holds no conflict, so it stays the same while others act."""

    fighter: Fighter
    traits: HeldTraits
    rules: TableRules
    # Why it is not this character's turn. Empty when it is.
    waiting: Words
    acted: bool
    any_goals: bool
    any_armed_enemy: bool
    eidolon_name: str


def buttons_of(conflict: Conflict, fighter: Fighter) -> tuple[Offer, ...]:
    eidolon = eidolons.present(conflict, fighter)
    position = _Position(
        fighter,
        traits_of(conflict, fighter),
        conflict.table_rules,
        waiting=why_not(turns.check_turn, conflict, fighter),
        acted=turns.has_acted(conflict, fighter),
        any_goals=bool(conflict.goals),
        any_armed_enemy=any(enemy.weapon for enemy in conflict.enemies(fighter)),
        eidolon_name=eidolon.name if eidolon else "",
    )
    return _buttons(position)


@remembered
def _buttons(position: _Position) -> tuple[Offer, ...]:
    who = position.fighter.id
    others = (*_repeatable(position), *_free(position))
    if position.acted:
        end = _button(position, "end", commands.EndTurn(who=who), "check-mark", Button.end_turn, Button.end_turn_hint)
        return replace(end, confirm=False), *others
    command = commands.Maneuver(who=who, skill=0, dice=0)
    maneuver = _button(position, "maneuver", command, "acrobatic", Button.maneuver, Button.maneuver_hint)
    return maneuver, *others, _breathe(position)


def _repeatable(position: _Position) -> Iterator[Offer]:
    """The actions that a token can buy once more."""
    who = position.fighter.id
    strike = commands.Strike(who=who, target="", dice=0)
    yield _button(position, "strike", strike, "sword-clash", Button.strike, Button.strike_hint)
    if position.any_goals:
        achieve = commands.Achieve(who=who, goal="", skill=0, dice=0)
        yield _button(position, "achieve", achieve, "stairs-goal", Button.achieve, Button.achieve_hint)
    for power in costs.powers_of(position.fighter, "action"):
        yield _power(position, power)


def _free(position: _Position) -> Iterator[Offer]:
    """The moves that take no action."""
    who = position.fighter.id
    if position.any_armed_enemy:
        label = Button.for_tokens(Button.disarm, tokens.DISARM)
        yield _button(position, "disarm", commands.Disarm(who=who, target=""), "drop-weapon", label, Button.disarm_hint)
    if position.eidolon_name:
        label = Button.dismiss(position.eidolon_name)
        yield _button(position, "dismiss", commands.Dismiss(who=who), "magic-portal", label, Button.dismiss_hint)


def _power(position: _Position, power: Power) -> Offer:
    command = commands.UsePower(who=position.fighter.id, power=power.id)
    button = _button(position, f"power.{power.id}", command, "magic-swirl", power.name, power.text)
    price = costs.price(position.traits, [power])
    may_rise = powers.has_chosen_cost(power) or powers.adds_level(power)
    return replace(button, cost=f"{price}+" if may_rise else str(price))


def _breathe(position: _Position) -> Offer:
    fighter, traits, rules = position.fighter, position.traits, position.rules
    dice = turns.dice_regained(rules, fighter, traits)
    hint = Button.breathe_hint(dice) if dice else Button.breathe_in_vain
    return _button(position, "breathe", commands.Breathe(who=fighter.id), "lungs", Button.breathe, hint)


def _button(position: _Position, key: str, command: commands.Move, icon: str, label: Words, hint: Words) -> Offer:
    fighter = position.fighter
    command = replace(command, stamp=fighter.stamp)
    if isinstance(command, commands.Repeatable) and position.acted:
        command = replace(command, extra=True)
        label = Button.for_tokens(label, tokens.EXTRA_ACTION)
    return Offer(
        key=f"{fighter.id}.{key}",
        label=label,
        command=command,
        seat=fighter.seat,
        piece=fighter.id,
        hint=hint,
        icon=icon,
        confirm=True,
        closed=position.waiting,
    )
