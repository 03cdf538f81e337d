import pytest

from engine.anima.game import GAME
from engine.anima.model import changes
from engine.anima.model import commands as c
from engine.anima.model.options import Options
from engine.anima.rules.contract import RULES
from engine.core.dice.sources import ScriptedDice
from tests.engine.anima.kit import Game, ada, bo, imp, scenario, sheet
from tests.engine.scripted import refused


def ended(options=None):
    game = Game([ada(traits=("Bold", "Quick"), eidolons=(sheet("Fox"),)), bo()], options=options, darkness=True)
    game.put("ada", action=4, strike=3, charge=5, tokens=2, wounds=1, conditions=("slowed",))
    game.put("ada", marked_skills=(0,), marked_traits=(1,)).put("ada_fox", place="field", wounds=2)
    return game.do(changes.End("party"))


def follow(game):
    game.state = GAME.campaign.follow(game.state, scenario([sheet("Stranger")], [imp()]), ScriptedDice()).state
    return game.do(c.Begin())


@pytest.mark.parametrize(("opener", "who", "target"), [("party", "ada", "ogre"), ("foes", "ogre", "ada")])
def test_a_conflict_ends_when_a_side_is_defeated(opener, who, target):
    game = Game(opener=opener).put(who, strike=6).strike(who, target, 6, *[3] * 6)
    assert (game.state.phase, game.state.outcome.winner) == ("over", opener)
    assert RULES.offers(game.view()) == []


def test_what_clears_and_what_carries_into_the_next_conflict():
    game = follow(ended())
    carried = game["ada"]
    assert (game.pools("ada"), carried.wounds, carried.marked_traits) == ((4, 0, 2), 1, (1,))
    assert (carried.tokens, carried.conditions, carried.marked_skills, game.state.darkness) == (0, (), (), False)
    assert [fighter.id for fighter in game.state.standing()] == ["ada", "bo", "imp"]
    assert game["ada_fox"].wounds == 2


def test_options_round_the_halving_up_and_keep_tokens():
    carried = ended(Options(halving="up", keep_tokens=True))["ada"]
    assert (carried.charge, carried.tokens) == (3, 2)


@pytest.mark.parametrize(
    ("choice", "after"),
    [
        ("heal.ada", (0, 2, 4, (1,))),
        ("heal.ada_fox", (1, 1, 4, (1,))),
        ("refill", (1, 2, 10, (1,))),
        ("trait.0", (1, 2, 4, (0, 1))),
    ],
)
def test_a_character_scene_gives_each_player_one_benefit(choice, after):
    game = ended().do(changes.CallScene())
    assert game.asked == [("scene", "ada")]
    game.answer(choice)
    assert (game["ada"].wounds, game["ada_fox"].wounds, game["ada"].action, game["ada"].marked_traits) == after
    assert game.asked == []


def test_the_next_conflict_waits_for_the_end_and_someone_standing():
    with refused("End this conflict"):
        follow(Game())
    beaten = Game(opener="foes").put("ogre", strike=6).strike("ogre", "ada", 6, *[3] * 6)
    with refused("whole party is defeated"):
        follow(beaten)
    assert follow(beaten.do(changes.CallScene()))["ada"].standing


def test_a_scene_is_not_called_in_a_conflict():
    with refused("between conflicts"):
        Game().do(changes.CallScene())
