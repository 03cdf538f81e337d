"""What a fight, a shot or a place is worth to the bot, in points. Chances come from the forecasts' own functions."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import dist

from engine.confrontation.bot.combat_model import Fighter, Opponent, outcome
from engine.confrontation.model.commands import Approach
from engine.confrontation.model.content import Objective
from engine.confrontation.model.magic import Stat
from engine.confrontation.model.state import Battle, Figure
from engine.confrontation.rules import assault, contact, fear, movement, rolls, shooting, stats, victory, wounds

# The share of a figure that is lost at each wound level. Only a kill scores, so the last step is the largest.
_LOST = (0, 0.06, 0.16, 0.3, 1)
# A figure whose numbers are hidden, or that costs nothing, counts as this many points.
_ORDINARY = 15
# The share of a figure that a rout is taken to cost.
_ROUT = 0.2
# The dice in attack and in defence, by figure.
Hands = Mapping[str, tuple[int, int]]


def price(figure: Figure) -> float:
    return 0.1 if figure.profile.scenery else figure.profile.cost or _ORDINARY


def harm(battle: Battle, target: Figure, strength: int, keen: bool = False) -> float:
    """Of a damage roll with this bonus."""
    return price(target) * _share(battle, target, strength, keen)


def lead(battle: Battle, army_id: str) -> int:
    """1 for an army that would win if the battle ended now, -1 for one that would lose, and otherwise 0."""
    first, second = victory.scores(battle)
    return ((first > second) - (first < second)) * (1 if army_id == battle.armies[0].id else -1)


def _share(battle: Battle, target: Figure, strength: int, keen: bool) -> float:
    # A wound counts for less when there is little time to follow it up, or it may close again.
    lasting = min(1, (battle.rounds - battle.round + 1) / 3) / (1 + target.has("regeneration"))
    killed, wounded = _shares(strength, keen, target.wound, target.structure)
    return killed + lasting * wounded


@lru_cache(maxsize=1024)
def _shares(strength: int, keen: bool, wound: int, structure: int) -> tuple[float, float]:
    """Lost to kills, and lost to wounds."""
    lost = [0.0, 0.0]
    for result, chance in wounds.spread(strength, keen).items():
        level = wounds.LEVELS[result]
        after = min(4, max(level, wound + 1)) if level else wound
        share = min(1, level / structure) if structure else _LOST[after] - _LOST[wound]
        lost[after < 4] += float(chance) * share
    return lost[0], lost[1]


def combat(
    battle: Battle, lone: Figure, others: Sequence[Figure], dice: Hands, lone_first: bool, edge: int = 0
) -> float:
    """What it is worth to the lone figure. `edge` is a penalty on that one, such as from a charge."""

    def fighter(figure: Figure, penalty: int = 0) -> Fighter:
        attack, defence = (_rating(battle, figure, stat) - penalty for stat in ("attack", "defence"))
        return Fighter(attack, defence, price(figure), *dice[figure.id])

    def share(attacker: Figure, target: Figure) -> float:
        strength = rolls.bonus(wounds.melee_terms(battle, attacker, target))
        return _share(battle, target, strength, attacker.has("keen"))

    opponents = tuple(Opponent(fighter(other), share(lone, other), share(other, lone)) for other in others)
    return outcome(fighter(lone, edge), opponents, lone_first)


def usual_dice(figure: Figure, opponents: int) -> tuple[int, int]:
    return (0, 0) if figure.profile.scenery else (1 + opponents // 2, (1 + opponents) // 2)


def fight(battle: Battle, me: Figure, target: Figure, how: Approach, backers: Sequence[Figure] = ()) -> float:
    """What going into contact should gain, less what it should cost. Backers who may follow share the credit."""
    friends = [friend for friend in contact.opponents(battle, target) if friend.id != me.id]
    edge = int(how == "charge" and not target.reeling and assault.staggers(battle, me, target))
    gain = _ganging_up(battle, target, [*friends, me], edge) - _ganging_up(battle, target, friends, 0)
    if backers:
        together = _ganging_up(battle, target, [*friends, me, *backers], edge) - _ganging_up(battle, target, friends, 0)
        gain = max(gain, together / (1 + len(backers)))
    nerve = float(fear.chance(battle, me, dread)) if (dread := fear.to_face(me, [target])) else 1
    silenced = 0.1 * price(target) * bool(not friends and (target.profile.weapon or target.profile.magic))
    shaken = 1 - float(fear.chance(battle, target, dread)) if (dread := fear.to_face(target, [me])) else 0
    return nerve * (gain + silenced + _ROUT * shaken * price(target)) - (1 - nerve) * _ROUT * price(me)


def threat(battle: Battle, enemy: Figure, me: Figure) -> float:
    """What an enemy would gain by charging, if it is free to."""
    return fight(battle, enemy, me, "charge") * (0.3 if enemy.routed or contact.opponents(battle, enemy) else 1)


def _ganging_up(battle: Battle, target: Figure, gang: Sequence[Figure], edge: int) -> float:
    """To the gang, with the better of two ways to place its dice."""
    if not gang:
        return 0
    quickness = max(_rating(battle, f, "initiative") for f in gang) + len(gang) - 1 + edge
    first = min(0.85, max(0.15, 0.5 + 0.12 * (quickness - _rating(battle, target, "initiative"))))
    theirs = {target.id: usual_dice(target, len(gang))}
    ways = [theirs | {figure.id: placed for figure in gang} for placed in ((1, 1), (2, 0))]
    return sum(
        chance * max(-combat(battle, target, gang, dice, not leads, edge) for dice in ways)
        for leads, chance in ((True, first), (False, 1 - first))
    )


def shot(battle: Battle, me: Figure, target: Figure) -> float:
    band = shooting.band(me, target)
    if band is None:
        return 0
    hit = float(rolls.chance(_rating(battle, me, "aim"), rolls.bonus((band, *shooting.hindrances(battle, me, target)))))

    def hurt(struck: Figure) -> float:
        return harm(battle, struck, rolls.bonus(shooting.damage_terms(battle, me, struck)), me.has("keen"))

    friends = contact.opponents(battle, target)
    return hit * ((hurt(target) - sum(map(hurt, friends)) / len(friends)) / 2 if friends else hurt(target))


def post(battle: Battle, me: Figure) -> Objective | None:
    """The objective where this figure does most to tip the count."""
    stride = max(1, movement.limit(battle, me, "run"))

    def worth(objective: Objective) -> float:
        near = (
            f for f in battle.standing() if f.id != me.id and f.card and at_post(f, objective, objective.radius / 2)
        )
        lead = sum(1 if figure.army == me.army else -1 for figure in near)
        rounds = max(0, dist(me.at, objective.at) - objective.radius) / stride
        late = rounds > battle.rounds - battle.round + 1
        # A figure or two in hand is wanted, since some will fall.
        return -0.5 * max(0, lead - 1) - 0.3 * max(0, -lead - 2) - 1.5 * rounds - 10 * late

    return max(battle.objectives, key=worth, default=None)


def at_post(figure: Figure, objective: Objective, slack: float = 0) -> bool:
    return dist(figure.at, objective.at) - figure.radius <= objective.radius + slack


def _rating(battle: Battle, figure: Figure, stat: Stat) -> int:
    return rolls.bonus(stats.terms(battle, figure, stat))
