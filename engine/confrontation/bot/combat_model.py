"""The bot's rough model of a combat, in floats: one figure against one or more, blow by blow."""

from functools import lru_cache
from typing import NamedTuple

from engine.confrontation.rules import rolls

# An attack of 1 always fails.
_LANDS = 5 / 6
# Wounds cost a figure more of its fight than of its life.
_WEAKENING = 1.3


class Fighter(NamedTuple):
    attack: int
    defence: int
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
    attacks, blocks = [f.attack_dice for f in fighters], [f.defence_dice for f in fighters]
    vigour, lost = [1.0] * len(fighters), [0.0] * len(fighters)

    def strike(by: int, at: int, share: float) -> None:
        to_come = attacks[0] if at else sum(attacks[1:])
        guard = min(blocks[at], max(1, blocks[at] // to_come))
        attacks[by] -= 1
        blocks[at] -= guard
        hit = vigour[by] * _LANDS * (1 - _blocked(fighters[by].attack - fighters[at].defence, guard))
        lost[at] = min(1, lost[at] + hit * share)
        vigour[at] *= 1 - hit * min(1, _WEAKENING * share)

    lones_turn = lone_first
    while any(attacks):
        for n, opponent in enumerate(opponents, 1):
            if lones_turn and attacks[0]:
                strike(0, n, opponent.suffers)
            elif not lones_turn and attacks[n]:
                strike(n, 0, opponent.inflicts)
        lones_turn = not lones_turn
    return sum(share * f.price for share, f in zip(lost[1:], fighters[1:], strict=True)) - lost[0] * lone.price


@lru_cache(maxsize=256)
def _blocked(margin: int, dice: int) -> float:
    return float(sum(rolls.chance(0, margin + face, dice) for face in range(2, 7))) / 5 if dice else 0
