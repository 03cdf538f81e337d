"""What a fight, a shot or a place is worth to the bot, in points. Chances come from the forecasts' own functions."""

from collections.abc import Sequence
from functools import lru_cache
from math import dist
from typing import NamedTuple

from msgspec.structs import replace

from engine.confrontation.bot import ladders, stakes
from engine.confrontation.bot.combat_model import Blows, Fighter, Opponent, Skill, losses
from engine.confrontation.bot.ladders import Ladder
from engine.confrontation.bot.stakes import price
from engine.confrontation.model.commands import Approach
from engine.confrontation.model.content import MAX_FIGURES, Objective
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import Point, heading, onward
from engine.confrontation.model.hooks import Moment, Permission, Value
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import choices, rolls, stats, traits, victory
from engine.confrontation.rules.activation import assault, movement
from engine.confrontation.rules.combat import blocks, combat_dice, melee_tests
from engine.confrontation.rules.injury import damage
from engine.confrontation.rules.injury.damage import Damage
from engine.confrontation.rules.morale import fear, rout
from engine.confrontation.rules.space import contact

# The share of a figure that a rout is taken to cost.
ROUT = 0.2
# The share of a shooter or a magician that it is worth to hold it in a combat.
_SILENCED = 0.1


class Stance(NamedTuple):
    """A figure with what it has chosen for a combat, and its dice."""

    figure: Figure
    attack: int
    defence: int


def harm(battle: Battle, side: str, target: Figure, roll: Damage) -> float:
    ladder = ladders.of(battle, target)
    return _cost(battle, side, target, ladder.loss(ladder.after(ladder.start, ladders.levels_of(roll), 1)))


def _cost(battle: Battle, side: str, figure: Figure, loss: tuple[float, float]) -> float:
    if_killed, if_wounded = stakes.of(battle, side, figure)
    return loss[0] * if_killed + loss[1] * if_wounded


@lru_cache(maxsize=MAX_FIGURES)
def blow(battle: Battle, side: str, attacker: Figure, target: Figure) -> float:
    """What one plain blow that lands costs its target."""
    ladder = ladders.of(battle, target)
    return _cost(
        battle, side, target, ladder.loss(ladder.after(ladder.start, _blows(battle, attacker, target).plain, 1))
    )


def combat(
    battle: Battle, side: str, lone: Stance, others: Sequence[Stance], lone_first: bool, penalty: int = 0
) -> float:
    """What it is worth to the lone figure, which may be under a penalty, such as from a charge."""

    def fighter(stance: Stance, penalty: int = 0) -> Fighter:
        return Fighter(*_in_combat(battle, stance.figure), penalty, stance.attack, stance.defence)

    opponents = tuple(
        Opponent(fighter(other), _blows(battle, lone.figure, other.figure), _blows(battle, other.figure, lone.figure))
        for other in others
    )
    own, *theirs = losses(fighter(lone, penalty), opponents, lone_first)
    dealt = sum(_cost(battle, side, other.figure, loss) for other, loss in zip(others, theirs, strict=True))
    return dealt - _cost(battle, side, lone.figure, own)


def fight(
    battle: Battle, side: str, me: Figure, target: Figure, how: Approach, backers: Sequence[Figure] = ()
) -> float:
    """What going into contact should gain, less what it should cost. Backers who may follow share the credit."""
    odds = prospect(battle, side, me, target, how, tuple(backers))
    return odds.worth(battle, me.at, target.at)


class Prospect(NamedTuple):
    """An assault's worth, but for where a target that it frightens would run to."""

    fighting: float
    # What is gained besides if that target runs off the table, and how far it runs.
    driving_off: float
    flight: float

    def worth(self, battle: Battle, assailant: Point, target: Point) -> float:
        if not self.driving_off:
            return self.fighting
        x, y = onward(target, heading(assailant, target), self.flight)
        stays = 0 < x < battle.ground.width and 0 < y < battle.ground.depth
        return self.fighting + (0 if stays else self.driving_off)


@lru_cache(maxsize=4 * MAX_FIGURES)
def prospect(
    battle: Battle, side: str, me: Figure, target: Figure, how: Approach, backers: tuple[Figure, ...] = ()
) -> Prospect:
    me = assault.having_assaulted(me, how, target)
    friends = tuple(friend for friend in contact.opponents(battle, target) if friend.id != me.id)
    penalty = int(how == "charge" and assault.compares_forces(battle, target) and assault.staggers(battle, me, target))
    without_me = ganging_up(battle, side, target, friends)
    gain = ganging_up(battle, side, target, (*friends, me), penalty) - without_me
    if backers:
        together = ganging_up(battle, side, target, (*friends, me, *backers), penalty) - without_me
        gain = max(gain, together / (1 + len(backers)))
    gain += _SILENCED * price(target) * bool(not friends and (target.profile.weapon or target.profile.magic))
    nerve, shaken = chance_to_stand(battle, me, target), 1 - chance_to_stand(battle, target, me)
    runs = 0 if friends else 1 if rout.must_flee(battle, target) else shaken
    mine, theirs = stakes.of(battle, side, me)[0], stakes.of(battle, side, target)[0]
    return Prospect(
        nerve * ((1 - runs) * gain + ROUT * shaken * theirs) - (1 - nerve) * ROUT * mine,
        nerve * runs * (1 - ROUT) * theirs,
        rout.FLIGHT_PACE * stats.movement(battle, target),
    )


@lru_cache(maxsize=MAX_FIGURES)
def chance_to_stand(battle: Battle, figure: Figure, foe: Figure) -> float:
    return float(fear.chance(battle, figure, [foe]))


def chance_to_lead(battle: Battle, lone: Figure, gang: Sequence[Figure], penalty: int = 0) -> float:
    """The gang's, roughly."""
    quickness = max(_quickness(battle, figure) for figure in gang) + len(gang) - 1 + penalty
    return min(0.85, max(0.15, 0.5 + 0.12 * (quickness - _quickness(battle, lone))))


@lru_cache(maxsize=4 * MAX_FIGURES)
def ganging_up(battle: Battle, side: str, target: Figure, gang: tuple[Figure, ...], penalty: int = 0) -> float:
    """To the gang. It splits its dice evenly or goes all out, and so does a target that has a heavy blow to strike."""
    if not gang:
        return 0
    first = chance_to_lead(battle, target, gang, penalty)
    theirs = [guarded(battle, target, len(gang))]
    if (heavy := all_out(battle, target, len(gang))).figure != target:
        theirs.append(heavy)
    ours = [[stance(battle, figure, 1) for figure in gang] for stance in (guarded, all_out)]
    worths = (
        [[-combat(battle, side, lone, others, not leads, penalty) for lone in theirs] for others in ours]
        for leads in (True, False)
    )
    leading, following = worths
    # Whoever wins Initiative sees the other's dice before placing its own.
    if_leading: float = min(map(max, zip(*leading, strict=True)))
    return first * if_leading + (1 - first) * max(map(min, following))


@lru_cache(maxsize=MAX_FIGURES)
def guarded(battle: Battle, figure: Figure, opponents: int) -> Stance:
    """With its dice split as evenly as it may."""
    dice = combat_dice.dice_against(battle, figure, opponents)
    least, most = combat_dice.min_in_attack(battle, figure, dice), combat_dice.max_in_attack(battle, figure, dice)
    attack = max(least, min(most, dice - dice // 2))
    return Stance(figure, attack, dice - attack)


@lru_cache(maxsize=MAX_FIGURES)
def all_out(battle: Battle, figure: Figure, opponents: int) -> Stance:
    """With as many dice in attack as it may, paired if it can choose that."""
    dice = combat_dice.dice_against(battle, figure, opponents)
    attack = combat_dice.max_in_attack(battle, figure, dice)
    chosen = (
        choices.made(figure, option) for option in choices.options(battle, figure, Moment.PLACING_DICE) if option.left
    )
    pairing = (each for each in chosen if attack > 1 and traits.of(battle, each).grants(Permission.PAIR_ATTACK_DICE))
    return Stance(next(pairing, figure), attack, dice - attack)


def best_objective(battle: Battle, me: Figure) -> Objective | None:
    """The objective where this figure does most to tip the count."""
    stride = max(1, movement.limit(battle, me, "run"))
    others = [figure for figure in battle.standing() if figure.id != me.id and figure.card]

    def worth(objective: Objective) -> float:
        near = (figure for figure in others if victory.is_at(figure, objective, objective.radius / 2))
        lead = sum(1 if figure.army == me.army else -1 for figure in near)
        rounds = max(0, dist(me.at, objective.at) - objective.radius) / stride
        late = rounds > battle.rounds - battle.round + 1
        # A figure or two in hand is wanted, since some will fall.
        return -0.5 * max(0, lead - 1) - 0.3 * max(0, -lead - 2) - 1.5 * rounds - 10 * late

    return max(battle.objectives, key=worth, default=None)


# Each of these three is asked again for every pairing that the bot weighs in one move.
@lru_cache(maxsize=MAX_FIGURES)
def _in_combat(battle: Battle, figure: Figure) -> tuple[Skill, Ladder]:
    held = traits.of(battle, figure)
    attack, defence = melee_tests.attack(battle, figure, all_out=False), melee_tests.defence(battle, figure)
    skill = Skill(
        rolls.without_reasons(attack),
        rolls.without_reasons(defence),
        held.value(Value.ALL_OUT_BONUS, 0),
        pairs_dice=bool(held.grants(Permission.PAIR_ATTACK_DICE)),
    )
    if held.grants(Permission.STRIKE_BACK):
        skill = replace(skill, riposte=blocks.MARGIN)
    elif held.grants(Permission.COUNTER_ATTACK):
        skill = replace(skill, riposte=max(1, blocks.counter_margin(battle, figure)), declares=True)
    return skill, ladders.of(battle, figure)


@lru_cache(maxsize=MAX_FIGURES)
def _quickness(battle: Battle, figure: Figure) -> int:
    return melee_tests.initiative(battle, figure).bonus


@lru_cache(maxsize=MAX_FIGURES)
def _blows(battle: Battle, attacker: Figure, target: Figure) -> Blows:
    plain = ladders.levels_of(damage.in_melee(battle, attacker, target))
    if not traits.of(battle, attacker).grants(Permission.PAIR_ATTACK_DICE):
        return Blows(plain, plain)
    return Blows(plain, ladders.levels_of(damage.in_melee(battle, attacker, target, paired=True)))
