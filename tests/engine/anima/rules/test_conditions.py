import pytest

from engine.anima.model import commands as c
from engine.anima.model.content import Goal
from engine.anima.rules.contract import RULES
from engine.core.dice.sources import ScriptedDice
from engine.core.game.viewer import GM
from tests.engine.anima.kit import THREE, TWO, Game, ada, bo, ogre
from tests.engine.scripted import refused


def sizes(conditions=(), darkness=False):
    """The dice thrown for a maneuver, a strike and an achievement that would each have 4."""
    commands = (
        c.Maneuver(who="ada", skill=THREE, dice=1),
        c.Strike(who="ada", target="ogre", dice=4),
        c.Achieve(who="ada", goal="gate", skill=THREE, dice=1),
    )
    game = Game([ada(strike=4)], goals=(Goal("gate", "Gate", 3),), darkness=darkness).put("ada", conditions=conditions)
    thrown = []
    for command in commands:
        dice = ScriptedDice([1] * 9)
        RULES.play(game.state, GM, command, dice)
        thrown.append(9 - len(dice.left))
    return thrown


@pytest.mark.parametrize(
    ("conditions", "darkness", "expected"),
    [
        ((), False, [4, 4, 4]),
        (("blinded",), False, [3, 3, 3]),
        ((), True, [3, 3, 3]),
        (("blinded",), True, [3, 3, 3]),
        (("blinded", "darksighted"), False, [4, 4, 4]),
        (("darksighted",), True, [4, 4, 4]),
        (("empowered",), False, [4, 5, 4]),
        (("quickened",), False, [5, 4, 4]),
        (("slowed",), False, [3, 4, 3]),
    ],
)
def test_conditions_that_change_a_roll(conditions, darkness, expected):
    assert sizes(conditions, darkness) == expected


def test_darkness_is_on_the_adversaries_too():
    assert Game(opener="foes", darkness=True).maneuver("ogre", TWO, 1, 3, 3)["ogre"].strike == 2


def test_blinded_takes_no_die_from_a_reroll():
    game = Game([ada(traits=("Bold",))]).put("ada", conditions=("blinded",))
    assert game.maneuver("ada", TWO, 1, 1, 1).answer("ada.0", 3, 3)["ada"].strike == 2


def test_diseased_cannot_heal():
    game = Game([ada(charge=6, powers=["life-drain", "rise-of-the-phoenix"]), bo()])
    game.put("ada", wounds=1, conditions=("diseased",)).put("bo", wounds=3, defeated=True, conditions=("diseased",))
    with refused("Bo is Diseased"):
        game.power("ada", "rise-of-the-phoenix", "bo")
    game.power("ada", "life-drain", "ogre")
    assert (game["ada"].wounds, game["ogre"].wounds) == (1, 1)


def test_hexed_raises_the_cost_of_every_power():
    def hexed():
        game = Game([ada(charge=6, strike=1, powers=["slow", "wide-cast", "heavy-blow"])])
        return game.put("ada", conditions=("hexed",))

    assert hexed().power("ada", "slow", "ogre")["ada"].charge == 3
    assert hexed().power("ada", "slow", "ogre", boosts=("wide-cast",))["ada"].charge == 1
    assert hexed().strike("ada", "ogre", 1, 1, 1, 1, 1, powers=("heavy-blow",))["ada"].charge == 2


def test_poison_takes_a_die_as_each_own_turn_starts_until_the_pool_is_empty():
    game = Game([ada(action=2, strike=1), bo()]).put("ada", conditions=("poisoned",))
    assert game.breathe("bo")["ada"].action == 2
    game.strike("ada", "ogre", 1, 1).breathe("ogre")
    assert (game["ada"].action, game["ada"].conditions) == (1, ("poisoned",))
    with refused("no action dice once the poison"):
        game.maneuver("ada", TWO, 1)
    game.breathe("ada")
    assert (game["ada"].action, game["ada"].conditions) == (2, ())


def test_poison_takes_one_die_however_many_moves_the_turn_has():
    game = Game([ada(), bo()]).put("ada", conditions=("poisoned",))
    game.do(c.Maneuver(who="ada", skill=TWO, dice=1)).answer("withdraw").maneuver("ada", TWO, 1, 3, 1, 1)
    assert game["ada"].action == 8


def test_poison_ends_when_the_last_die_is_spent():
    game = Game([ada(action=3)]).put("ada", conditions=("poisoned",)).maneuver("ada", TWO, 2, 3, 1, 1, 1)
    assert game["ada"].conditions == ()


@pytest.mark.parametrize(
    ("attacker", "target", "wounds"),
    [
        ((), (), 3),
        ((), ("shielded",), 2),
        (("weakened",), (), 2),
        (("weakened",), ("shielded",), 1),
        (("shielded",), ("weakened",), 3),
    ],
)
def test_shielded_and_weakened_raise_the_defense(attacker, target, wounds):
    game = Game([ada(strike=6)], [ogre(wound_boxes=9)]).put("ada", conditions=attacker).put("ogre", conditions=target)
    assert game.strike("ada", "ogre", 6, *[3] * 6)["ogre"].wounds == wounds


def test_no_condition_stacks():
    game = Game([ada(charge=2, powers=["shield"])]).put("ada", conditions=("shielded",)).power("ada", "shield", "ada")
    assert game["ada"].conditions == ("shielded",)
