"""What a fight, a shot or a place is worth to the bot, in points. Chances come from the forecasts' own functions."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import dist

from msgspec.structs import replace

from engine.confrontation.bot import ladders, stakes
from engine.confrontation.bot.combat_model import Blows, Fighter, Opponent, Skill, losses
from engine.confrontation.bot.ladders import Ladder
from engine.confrontation.bot.stakes import price
from engine.confrontation.model.commands import Approach
from engine.confrontation.model.content import MAX_FIGURES, Objective
from engine.confrontation.model.hooks import Permission, Value
from engine.confrontation.model.state import Battle, Figure
from engine.confrontation.rules import rolls, traits, victory
from engine.confrontation.rules.activation import assault, movement
from engine.confrontation.rules.combat import blocks, combat_dice, melee_tests
from engine.confrontation.rules.injury import damage
from engine.confrontation.rules.injury.damage import Damage
from engine.confrontation.rules.morale import fear
from engine.confrontation.rules.space import contact

# The share of a figure that a rout is taken to cost.
_ROUT = 0.2
# The dice in attack and in defence, by figure.
Hands = Mapping[str, tuple[int, int]]


def harm(battle: Battle, target: Figure, roll: Damage) -> float:
    ladder = ladders.of(battle, target)
    return _cost(battle, target, ladder.loss(ladder.after(ladder.start, ladders.levels_of(roll), 1)))


def lead(battle: Battle, army_id: str) -> int:
    """1 for an army that would win if the battle ended now, -1 for one that would lose, and otherwise 0."""
    first, second = victory.scores(battle)
    return ((first > second) - (first < second)) * (1 if army_id == battle.armies[0].id else -1)


def _cost(battle: Battle, figure: Figure, loss: tuple[float, float]) -> float:
    if_killed, if_wounded = stakes.of(battle, figure)
    return loss[0] * if_killed + loss[1] * if_wounded


def combat(
    battle: Battle, lone: Figure, others: Sequence[Figure], dice: Hands, lone_first: bool, penalty: int = 0
) -> float:
    """What it is worth to the lone figure, which may be under a penalty, such as from a charge."""

    def fighter(figure: Figure, penalty: int = 0) -> Fighter:
        return Fighter(*_in_combat(battle, figure), penalty, *dice[figure.id])

    opponents = tuple(
        Opponent(fighter(other), _blows(battle, lone, other), _blows(battle, other, lone)) for other in others
    )
    own, *theirs = losses(fighter(lone, penalty), opponents, lone_first)
    return sum(_cost(battle, *each) for each in zip(others, theirs, strict=True)) - _cost(battle, lone, own)


def even_split(dice: int) -> tuple[int, int]:
    """In attack and in defence."""
    return dice - dice // 2, dice // 2


def fight(battle: Battle, me: Figure, target: Figure, how: Approach, backers: Sequence[Figure] = ()) -> float:
    """What going into contact should gain, less what it should cost. Backers who may follow share the credit."""
    me = assault.having_assaulted(me, how, target)
    friends = [friend for friend in contact.opponents(battle, target) if friend.id != me.id]
    penalty = int(how == "charge" and assault.compares_forces(battle, target) and assault.staggers(battle, me, target))
    without_me = _ganging_up(battle, target, friends, 0)
    gain = _ganging_up(battle, target, [*friends, me], penalty) - without_me
    if backers:
        together = _ganging_up(battle, target, [*friends, me, *backers], penalty) - without_me
        gain = max(gain, together / (1 + len(backers)))
    nerve, shaken = _chance_to_stand(battle, me, target), 1 - _chance_to_stand(battle, target, me)
    silenced = 0.1 * price(target) * bool(not friends and (target.profile.weapon or target.profile.magic))
    return (
        nerve * (gain + silenced + _ROUT * shaken * stakes.of(battle, target)[0])
        - (1 - nerve) * _ROUT * stakes.of(battle, me)[0]
    )


def _chance_to_stand(battle: Battle, figure: Figure, foe: Figure) -> float:
    return float(fear.chance(battle, figure, [foe]))


def threat(battle: Battle, enemy: Figure, me: Figure) -> float:
    """What an enemy would gain by charging, if it is free to."""
    free = traits.may(battle, enemy, Permission.MOVE) and not contact.opponents(battle, enemy)
    return fight(battle, enemy, me, "charge") * (1 if free else 0.3)


def chance_to_lead(battle: Battle, lone: Figure, gang: Sequence[Figure], penalty: int = 0) -> float:
    """The gang's, roughly."""
    quickness = max(_quickness(battle, figure) for figure in gang) + len(gang) - 1 + penalty
    return min(0.85, max(0.15, 0.5 + 0.12 * (quickness - _quickness(battle, lone))))


def _ganging_up(battle: Battle, target: Figure, gang: Sequence[Figure], penalty: int) -> float:
    """To the gang, with the better of two ways to place its dice: split evenly, or all in attack."""
    if not gang:
        return 0
    first = chance_to_lead(battle, target, gang, penalty)
    theirs = {target.id: even_split(combat_dice.dice_against(battle, target, len(gang)))}
    dice = {figure.id: combat_dice.dice_against(battle, figure, 1) for figure in gang}
    split = theirs | {figure_id: even_split(count) for figure_id, count in dice.items()}
    all_in = theirs | {figure_id: (count, 0) for figure_id, count in dice.items()}
    return sum(
        chance * max(-combat(battle, target, gang, hands, not leads, penalty) for hands in (split, all_in))
        for leads, chance in ((True, first), (False, 1 - first))
    )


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
