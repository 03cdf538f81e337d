"""What a fight, a shot or a place is worth to the bot, in points. Chances come from the forecasts' own functions."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import dist

from engine.api import Modifier, chance_to_pass
from engine.confrontation.bot.combat_model import Fighter, Opponent, Skill, outcome
from engine.confrontation.model.commands import Approach
from engine.confrontation.model.content import MAX_FIGURES, Objective
from engine.confrontation.model.hooks import Permission, Value, Verb
from engine.confrontation.model.state import Battle, Figure
from engine.confrontation.rules import rolls, traits, victory
from engine.confrontation.rules.activation import assault, movement, shooting
from engine.confrontation.rules.combat import combat_dice, melee_tests
from engine.confrontation.rules.injury import damage, wound_table, wounds
from engine.confrontation.rules.injury.damage import Damage
from engine.confrontation.rules.morale import fear
from engine.confrontation.rules.space import contact

# The share of a figure that is lost at each wound level. Only a kill scores, so the last step is the largest.
_LOST = (0, 0.06, 0.16, 0.3, 1)
# A figure whose numbers are hidden, or that costs nothing, counts as this many points.
_ORDINARY = 15
# The share of a figure that a rout is taken to cost.
_ROUT = 0.2
# The dice in attack and in defence, by figure.
Hands = Mapping[str, tuple[int, int]]


def price(figure: Figure) -> float:
    return 0.1 if figure.profile.scenery else figure.profile.value or _ORDINARY


def harm(battle: Battle, target: Figure, roll: Damage) -> float:
    return price(target) * _share(battle, target, roll)


def magic_harm(battle: Battle, target: Figure, strength: int) -> float:
    """Spells on the target are left out, since they may end."""
    resilience = traits.of(battle, target).value(Value.RESILIENCE, target.profile.resilience, magic=True)
    return harm(battle, target, damage.with_traits(battle, (Modifier("", strength - resilience),), target, "spell"))


def lead(battle: Battle, army_id: str) -> int:
    """1 for an army that would win if the battle ended now, -1 for one that would lose, and otherwise 0."""
    first, second = victory.scores(battle)
    return ((first > second) - (first < second)) * (1 if army_id == battle.armies[0].id else -1)


def _share(battle: Battle, target: Figure, roll: Damage) -> float:
    # A wound counts for less when there is little time to follow it up, or it may close again.
    lasting = min(1, (battle.rounds - battle.round + 1) / 3)
    if traits.of(battle, target).doing(Verb.REGENERATE):
        lasting /= 2
    killed, wounded = _shares(roll.without_reasons(), target.wound, target.structure)
    return killed + lasting * wounded


@lru_cache(maxsize=1024)
def _shares(roll: Damage, wound: int, structure: int) -> tuple[float, float]:
    """Lost to kills, and lost to wounds."""
    to_kills = to_wounds = 0.0
    for result, chance in damage.spread(roll).items():
        level = wound_table.LEVELS[result]
        after = min(wounds.DEAD, max(level, wound + 1)) if level else wound
        share = min(1, level / structure) if structure else _LOST[after] - _LOST[wound]
        if after < wounds.DEAD:
            to_wounds += float(chance) * share
        else:
            to_kills += float(chance) * share
    return to_kills, to_wounds


def combat(
    battle: Battle, lone: Figure, others: Sequence[Figure], dice: Hands, lone_first: bool, penalty: int = 0
) -> float:
    """What it is worth to the lone figure, which may be under a penalty, such as from a charge."""

    def fighter(figure: Figure, penalty: int = 0) -> Fighter:
        return Fighter(_skill(battle, figure), penalty, price(figure), *dice[figure.id])

    opponents = tuple(
        Opponent(fighter(other), _blow(battle, lone, other), _blow(battle, other, lone)) for other in others
    )
    return outcome(fighter(lone, penalty), opponents, lone_first)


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
    return nerve * (gain + silenced + _ROUT * shaken * price(target)) - (1 - nerve) * _ROUT * price(me)


def _chance_to_stand(battle: Battle, figure: Figure, foe: Figure) -> float:
    return float(fear.chance(battle, figure, [foe]))


def threat(battle: Battle, enemy: Figure, me: Figure) -> float:
    """What an enemy would gain by charging, if it is free to."""
    free = traits.may(battle, enemy, Permission.MOVE) and not contact.opponents(battle, enemy)
    return fight(battle, enemy, me, "charge") * (1 if free else 0.3)


def _ganging_up(battle: Battle, target: Figure, gang: Sequence[Figure], penalty: int) -> float:
    """To the gang, with the better of two ways to place its dice: split evenly, or all in attack."""
    if not gang:
        return 0
    quickness = max(_quickness(battle, figure) for figure in gang) + len(gang) - 1 + penalty
    first = min(0.85, max(0.15, 0.5 + 0.12 * (quickness - _quickness(battle, target))))
    theirs = {target.id: even_split(combat_dice.dice_against(battle, target, len(gang)))}
    dice = {figure.id: combat_dice.dice_against(battle, figure, 1) for figure in gang}
    split = theirs | {figure_id: even_split(count) for figure_id, count in dice.items()}
    all_in = theirs | {figure_id: (count, 0) for figure_id, count in dice.items()}
    return sum(
        chance * max(-combat(battle, target, gang, hands, not leads, penalty) for hands in (split, all_in))
        for leads, chance in ((True, first), (False, 1 - first))
    )


def shot(battle: Battle, me: Figure, target: Figure) -> float:
    band = shooting.band(me, target)
    if band is None:
        return 0
    hit = float(chance_to_pass(shooting.aim_test(battle, me, shooting.difficulty_terms(battle, me, target, band))))

    def hurt(struck: Figure) -> float:
        return harm(battle, struck, shooting.damage_roll(battle, me, struck))

    friends = contact.opponents(battle, target)
    if not friends:
        return hit * hurt(target)
    on_target = float(chance_to_pass(shooting.into_fray_roll(battle, me)))
    return hit * (on_target * hurt(target) - (1 - on_target) * sum(map(hurt, friends)) / len(friends))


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
def _skill(battle: Battle, figure: Figure) -> Skill:
    attack, defence = melee_tests.attack(battle, figure), melee_tests.defence(battle, figure)
    return Skill(rolls.without_reasons(attack), rolls.without_reasons(defence))


@lru_cache(maxsize=MAX_FIGURES)
def _quickness(battle: Battle, figure: Figure) -> int:
    return melee_tests.initiative(battle, figure).bonus


@lru_cache(maxsize=MAX_FIGURES)
def _blow(battle: Battle, attacker: Figure, target: Figure) -> float:
    """The share of the target that one blow takes."""
    return _share(battle, target, damage.in_melee(battle, attacker, target))
