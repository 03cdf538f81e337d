"""The bot's model of a combat, in floats: one figure against one or more, blow by blow."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from engine.api import Data, Modifier, RollSpec, totals
from engine.confrontation.bot.ladders import Ladder, Levels
from engine.confrontation.rules import rolls
from engine.confrontation.rules.combat import melee_tests

# A Counter-attack is declared when it is this likely to work.
_WORTH_COUNTERING = 0.45


class Skill(Data, frozen=True, cache_hash=True):
    """A figure's attack test, and its defence test with one die, both without their reasons."""

    attack: RollSpec
    defence: RollSpec
    # What its attacks gain when it has no die in defence.
    all_out: int = 0
    # By how much its block must win to attack back, or 0. `declares` says that a block which wins by less then fails.
    riposte: int = 0
    declares: bool = False
    pairs_dice: bool = False


class Fighter(NamedTuple):
    skill: Skill
    ladder: Ladder
    # Taken off both of its tests, such as for a charge that is being considered.
    penalty: int
    attack_dice: int
    defence_dice: int


class Blows(NamedTuple):
    """What one figure's damage rolls do to another."""

    plain: Levels
    paired: Levels


class Opponent(NamedTuple):
    fighter: Fighter
    # From the lone fighter, and to it.
    suffers: Blows
    inflicts: Blows


class _Combat:
    """The lone fighter is at place 0. Each one's wounds are followed apart from the others', which is near enough."""

    def __init__(self, lone: Fighter, opponents: tuple[Opponent, ...]) -> None:
        self._opponents = opponents
        self.fighters = [lone, *(opponent.fighter for opponent in opponents)]
        self.attacks = [fighter.attack_dice for fighter in self.fighters]
        self._blocks = [fighter.defence_dice for fighter in self.fighters]
        self.standings = [fighter.ladder.start for fighter in self.fighters]

    def attack(self, by: int, at: int) -> None:
        to_come = self.attacks[0] if at else sum(self.attacks[1:])
        guard = min(self._blocks[at], max(1, self._blocks[at] // to_come))
        paired = self.fighters[by].skill.pairs_dice and self.attacks[by] > 1
        self.attacks[by] -= 1 + paired
        self._blocks[at] -= guard
        if answered := self._strike(by, at, guard, paired, 1):
            self._strike(at, by, min(1, self._blocks[by]), False, answered)

    def _strike(self, by: int, at: int, guard: int, paired: bool, chance: float) -> float:
        """Returns the chance that the defender attacks back."""
        attacker, defender = self.fighters[by], self.fighters[at]
        (able, own_penalty), (able_to_answer, their_penalty) = self._shape(by), self._shape(at)
        edge = round(own_penalty - their_penalty) - (0 if attacker.defence_dice else attacker.skill.all_out)
        lands, answered = _odds(attacker.skill, defender.skill, guard, edge)
        blows = self._opponents[at - 1].suffers if at else self._opponents[by - 1].inflicts
        levels = blows.paired if paired else blows.plain
        self.standings[at] = defender.ladder.after(self.standings[at], levels, chance * able * lands)
        return chance * able * able_to_answer * answered

    def _shape(self, place: int) -> tuple[float, float]:
        """The chance that it can still fight, and its mean penalty if so."""
        ladder, standing = self.fighters[place].ladder, self.standings[place]
        fighting = standing if ladder.fights_on else standing[:-1]
        able = sum(fighting)
        penalty = sum(share * each for share, each in zip(fighting, ladder.penalties, strict=False))
        return able, self.fighters[place].penalty + (penalty / able if able else 0)


@lru_cache(maxsize=8192)
def losses(lone: Fighter, opponents: tuple[Opponent, ...], lone_first: bool) -> tuple[tuple[float, float], ...]:
    """For each fighter, the lone one first: the share of it that should be lost to a kill, and to wounds."""
    combat, lones_turn = _Combat(lone, opponents), lone_first
    while any(combat.attacks):
        for place in range(1, len(combat.fighters)):
            if combat.attacks[0 if lones_turn else place]:
                combat.attack(*((0, place) if lones_turn else (place, 0)))
        lones_turn = not lones_turn
    return tuple(each.ladder.loss(standing) for each, standing in zip(combat.fighters, combat.standings, strict=True))


@lru_cache(maxsize=8192)
def _odds(attacker: Skill, defender: Skill, guard: int, defenders_edge: int) -> tuple[float, float]:
    """That an attack gets past this many dice, and that it is attacked back."""
    holds = float(1 - totals(attacker.attack).failure)
    if not guard:
        return holds, 0
    defence = replace(defender.defence, dice=defender.defence.dice + guard - 1)
    defence = rolls.with_terms(defence, Modifier("", defenders_edge))
    blocked = float(melee_tests.chance_to_block(attacker.attack, defence))
    outdone = float(melee_tests.chance_to_block(attacker.attack, defence, defender.riposte)) if defender.riposte else 0
    if not defender.riposte or (defender.declares and outdone < _WORTH_COUNTERING):
        return holds * (1 - blocked), 0
    return holds * (1 - (outdone if defender.declares else blocked)), 1 - holds + holds * outdone
