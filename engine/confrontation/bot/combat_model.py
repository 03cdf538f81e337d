"""The bot's rough model of a combat, in floats: one figure against one or more, blow by blow."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from engine.api import Data, Modifier, RollSpec, totals
from engine.confrontation.rules import rolls
from engine.confrontation.rules.combat import melee_tests

# Wounds cost a figure more of its fight than of its life.
_WEAKENING = 1.3


class Skill(Data, frozen=True, cache_hash=True):
    """A figure's attack test, and its defence test with one die, both without their reasons."""

    attack: RollSpec
    defence: RollSpec


class Fighter(NamedTuple):
    skill: Skill
    # Taken off both of its tests, such as for a charge that is being considered.
    penalty: int
    price: float
    attack_dice: int
    defence_dice: int


class Opponent(NamedTuple):
    fighter: Fighter
    # The share of a figure that one blow takes: from it, and from the lone fighter.
    suffers: float
    inflicts: float


@lru_cache(maxsize=4096)
def outcome(lone: Fighter, opponents: tuple[Opponent, ...], lone_first: bool) -> float:
    """The points that the lone fighter should take, less those that it should lose."""
    fighters = [lone, *(opponent.fighter for opponent in opponents)]
    attacks = [fighter.attack_dice for fighter in fighters]
    blocks = [fighter.defence_dice for fighter in fighters]
    vigour, lost = [1.0] * len(fighters), [0.0] * len(fighters)

    def strike(by: int, at: int, share: float) -> None:
        to_come = attacks[0] if at else sum(attacks[1:])
        guard = min(blocks[at], max(1, blocks[at] // to_come))
        attacks[by] -= 1
        blocks[at] -= guard
        attacker, defender = fighters[by], fighters[at]
        lands, blocked = _odds(attacker.skill, defender.skill, guard, attacker.penalty - defender.penalty)
        hit = vigour[by] * lands * (1 - blocked)
        lost[at] = min(1, lost[at] + hit * share)
        vigour[at] *= 1 - hit * min(1, _WEAKENING * share)

    lones_turn = lone_first
    while any(attacks):
        for index, opponent in enumerate(opponents, 1):
            if lones_turn and attacks[0]:
                strike(0, index, opponent.suffers)
            elif not lones_turn and attacks[index]:
                strike(index, 0, opponent.inflicts)
        lones_turn = not lones_turn
    taken = sum(share * fighter.price for share, fighter in zip(lost[1:], fighters[1:], strict=True))
    return taken - lost[0] * lone.price


@lru_cache(maxsize=4096)
def _odds(attacker: Skill, defender: Skill, guard: int, defenders_edge: int) -> tuple[float, float]:
    """That an attack does not fail, and that it is then blocked with this many dice."""
    lands = float(1 - totals(attacker.attack).failure)
    if not guard:
        return lands, 0
    defence = replace(defender.defence, dice=defender.defence.dice + guard - 1)
    defence = rolls.with_terms(defence, Modifier("", defenders_edge))
    return lands, float(melee_tests.chance_to_block(attacker.attack, defence))
