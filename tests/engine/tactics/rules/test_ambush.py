"""Units that start hidden. Each has Move 3 and a sword, and so strikes up to 4 tiles away."""

from engine.core.game.viewer import GM, PUBLIC
from engine.core.simulation import unprompted_move
from engine.core.vision.changes import PauseExploring
from engine.tactics.model import changes
from engine.tactics.model import commands as c
from engine.tactics.rules.contract import RULES
from tests.engine.scripted import refused
from tests.engine.tactics.fogged import AWAY, HOME, Fogged, wall
from tests.engine.tactics.kit import GAME, HIT, HOME_FIRST

HIDDEN = {"hidden": True}
SPRINGS = ("away", c.Ambush("y"))


def bots_move(game):
    return unprompted_move(GAME, game.state, ["away"])


def test_an_ambusher_takes_the_next_turn_and_then_the_order_goes_on():
    game = Fogged("A> Y< . X<", y=HIDDEN)
    assert ("y.ambush" in game.offered(GM), game.state.order) == (True, ("home", "away"))
    game.read()
    game.do(c.Ambush("y"))
    assert game.read() == [("fog_sighted", {"names": ["Y"]}), ("ambushed", {"who": "Y"})]
    game.attack("y", "a", HIT, 3, 3).wait("y")
    assert (game["a"].hp, game["y"].acted, game.state.order) == (24, True, ("home", "away"))


def test_an_ambush_waits_for_the_turn_under_way_and_gives_no_second_turn():
    game = Fogged("A> . Y< X< Z< B<", y=HIDDEN).go("a", 1)
    with refused("between turns"):
        game.do(c.Ambush("y"))
    game.wait("a").wait("x").do(changes.Hide("x"))
    with refused("had its turn"):
        game.do(c.Ambush("x"))
    game.wait("b").wait("z", *HOME_FIRST).do(c.Ambush("x"))
    assert game.state.turn.unit == "x"


def test_nothing_tells_the_players_of_an_ambusher_before_it_acts():
    lurking, empty = Fogged("A> Y< . X<", y=HIDDEN), Fogged("A> . . X< / . . . .")
    assert (lurking.in_sight(), lurking.offered(), lurking.read()) == ("ax", empty.offered(), empty.read())
    assert RULES.status(lurking.view(PUBLIC)) == RULES.status(empty.view(PUBLIC))
    with refused("no such unit"):
        lurking.do(c.Ambush("y"), by=HOME)


def test_an_ambush_on_explorers_starts_the_fight_with_its_group_and_goes_first():
    game = Fogged(
        "A> . Y< X< Z<", explores=True, walls=(wall(3), wall(4)), y={**HIDDEN, "group": "G"}, x={"group": "G"}
    )
    game.do(c.Ambush("y"), by=AWAY)
    assert (game.state.round, game.state.turn.unit, game.state.order) == (1, "y", ("away", "home"))
    assert game.state.fog.waiting == ("Z",)


def test_the_computer_springs_when_it_can_strike_in_one_turn():
    game = Fogged("A> . . . . Y< X<", explores=True, walls=(wall(6),), y=HIDDEN)
    assert bots_move(game) is None
    assert bots_move(game.go("a", 1)) == SPRINGS
    assert bots_move(game.do(PauseExploring())) is None


def test_the_computer_springs_on_an_explorer_who_has_walked_past():
    game = Fogged("A> . . . . . . . . . . . / X^ . . . . Y^ . . . . . .", explores=True, y=HIDDEN)
    game.do(c.StandBy("away"))
    assert bots_move(game) is None
    assert bots_move(game.go("a", 11)) == SPRINGS


def test_the_computer_does_not_spring_through_a_wall_or_in_darkness_that_it_cannot_see_in():
    assert bots_move(Fogged("A> Y< X<", walls=(wall(1),), y=HIDDEN)) is None
    assert bots_move(Fogged("A> . Y< X<", dark=True, y=HIDDEN)) is None
    assert bots_move(Fogged("A> . Y< X<", dark=True, y={**HIDDEN, "dark_sight": 2})) == SPRINGS


def test_the_computer_springs_its_last_unit_at_any_distance_even_with_no_fog():
    game = Fogged("A> X< . . . . . Y<", "off", x={"hp": 2}, y=HIDDEN)
    assert bots_move(game) is None
    assert bots_move(game.attack("a", "x", HIT, 3, 3).wait("a", 5)) == SPRINGS


def test_the_computer_leaves_alone_a_unit_that_the_gm_has_hidden():
    game = Fogged("A> Y< X<").do(changes.Hide("y"))
    assert (bots_move(game), game.view(AWAY).battle.lurkers) == (None, ())
