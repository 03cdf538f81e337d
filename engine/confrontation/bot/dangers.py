"""What the enemy could do to a figure at a place: the charges and the shots that would reach it there."""

from math import dist
from typing import NamedTuple

from msgspec.structs import replace

from engine.confrontation.bot import firing, valuation
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import Point
from engine.confrontation.model.hooks import Permission
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import traits
from engine.confrontation.rules.activation import movement
from engine.confrontation.rules.space import contact

# How likely an enemy is to make a charge that is open to it: if it has yet to act in this round, and in the next.
_NOW, _NEXT_ROUND = 0.5, 0.2
# How likely one that is in a combat is to be free by then.
_FREED = 0.4
# How likely one is to join a fight in the next round, which the figure can then hardly move away from.
_WHILE_HELD = 0.45
# How likely one that is out of reach is to walk nearer first, and its reach then, in charges.
_COMES_ON, _AFTER_A_WALK = 0.5, 1.5
# What moving under cover leaves of a shot's chance.
_UNDER_COVER = 0.4
# How likely a shot is to be aimed at this figure rather than another.
_AIMED_AT = 0.45
# How many more blows an enemy lands in the end, on a figure that has somebody else to fight.
_OUTNUMBERED = 1.0
_ENEMIES_WEIGHED = 6
# In centimetres.
_MARGIN = 1


def nearest(battle: Battle, me: Figure) -> list[Figure]:
    """The enemies that are weighed."""
    return [enemy for enemy in contact.nearest_enemies(battle, me) if not enemy.profile.scenery][:_ENEMIES_WEIGHED]


def gap(me: Figure, place: Point, enemy: Figure) -> float:
    """Roughly, if it stood there."""
    return dist(place, enemy.at) - me.shape.half_length - enemy.radius


def on_table(battle: Battle, me: Figure, place: Point) -> Point:
    """The nearest place that keeps its base within the edges."""
    (x, y), edge, ground = place, me.shape.reach, battle.ground
    return min(max(x, edge), ground.width - edge), min(max(y, edge), ground.depth - edge)


def chance_yet_to_act(battle: Battle, enemy: Figure) -> float:
    """Its army's cards are face down, but a card has been played if a figure on it has done something."""
    army = battle.army(enemy.army)
    unseen = {card.id for card in battle.cards if card.army == army.id and battle.on_card(card.id)}
    unseen -= {figure.card for figure in battle.figures if figure.deeds}
    if battle.stage != "activation" or enemy.card not in unseen:
        return 0
    return min(1, (len(army.pile) + len(army.reserve)) / len(unseen))


class _Enemy(NamedTuple):
    figure: Figure
    reach: float
    # The chances that it acts again in this round, and that it is free in the next.
    now: float
    later: float


class Dangers:
    """To one figure at one altitude, in points."""

    def __init__(self, battle: Battle, me: Figure, enemies: list[Figure], next_round: bool = True) -> None:
        self._battle, self._me = battle, me
        self._chargers: list[_Enemy] = []
        self._shooters: list[tuple[_Enemy, firing.Shots]] = []
        for enemy in enemies:
            free = not contact.opponents(battle, enemy)
            now = chance_yet_to_act(battle, enemy) * free
            later = (1 if free else _FREED) * (next_round and battle.round < battle.rounds)
            if not (now or later):
                continue
            charger = _Enemy(enemy, movement.reach(battle, enemy, "charge", me.altitude) + _MARGIN, now, later)
            if traits.may(battle, enemy, Permission.MOVE):
                self._chargers.append(charger)
            if enemy.profile.weapon:
                self._shooters.append((charger, firing.by_range(battle, me.army, replace(enemy, deeds=()), me)))

    def at(self, place: Point, under_cover: bool = False) -> float:
        total = self._charges(place, _NEXT_ROUND)
        for shooter, shots in self._shooters:
            rounds = shooter.now * (_UNDER_COVER if under_cover else 1) + shooter.later
            total += _AIMED_AT * rounds * shots.across(gap(self._me, place, shooter.figure))
        return total

    def while_fighting(self, target: Figure | None, place: Point) -> float:
        """From those who could join the fight."""
        return self._charges(place, _WHILE_HELD, target, busy=True)

    def _charges(self, place: Point, next_round: float, but_for: Figure | None = None, busy: bool = False) -> float:
        chances = {}
        for enemy, reach, now, later in self._chargers:
            apart = gap(self._me, place, enemy)
            if apart < reach:
                chances[enemy] = _NOW * now + (1 - _NOW * now) * next_round * later
            elif apart < _AFTER_A_WALK * reach:
                chances[enemy] = _COMES_ON * now * next_round * later
        chances = {enemy: chance for enemy, chance in chances.items() if chance and enemy != but_for}
        foes = sum(chances.values()) + busy
        return sum(chance * self.assault_by(enemy, place, min(1, foes - chance)) for enemy, chance in chances.items())

    def assault_by(self, enemy: Figure, place: Point, busy: float) -> float:
        """`busy` is the chance that the figure has somebody else to fight as well."""
        battle, me = self._battle, self._me
        loss = valuation.prospect(battle, me.army, enemy, me, "charge").worth(battle, enemy.at, place)
        blows = _OUTNUMBERED * busy * valuation.chance_to_stand(battle, enemy, me)
        return max(0, loss + blows * valuation.blow(battle, me.army, enemy, me))
