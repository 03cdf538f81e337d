"""Exploring, and passing into a fight and back."""

from random import Random

from msgspec.structs import replace

from engine.core.dice.sources import SeededDice
from engine.core.errors import NotYours
from engine.core.game.viewer import GM, PUBLIC, Viewer
from engine.core.simulation import bot_command, play_out
from engine.core.vision.changes import PauseExploring, StartFight
from engine.tactics.model import changes
from engine.tactics.model import commands as c
from engine.tactics.rules.contract import RULES
from tests.engine.scripted import refused
from tests.engine.tactics.fogged import AWAY, HOME, Fogged, door
from tests.engine.tactics.kit import GAME, HIT, HOME_FIRST

UNDERCROFT = RULES.samples["undercroft"]


def cellar(**more):
    """Three rooms in a row. X is in the second, and Y in the third."""
    return Fogged("B> A> . . . . X< . Y<", explores=True, doors=(door(6), door(8)), x={"hp": 2}, **more)


def sighted():
    return cellar().go("a", 5).use_door("a", 6)


def test_units_move_freely_in_any_order_and_do_nothing_else():
    game = cellar().go("a", 5).go("b", 4).go("a", 2)
    assert (game["a"].tile, game["b"].tile, game.state.round) == ((2, 0), (4, 0), 0)
    assert game.offered() == ["a.explore", "b.explore", "a.move", "b.move"]
    with refused("no fight now"):
        game.wait("a")
    with refused("."):
        game.go("a", 7)


def test_the_gm_can_pause_the_players_and_still_move_them():
    game = cellar().do(PauseExploring())
    with refused("paused"):
        game.go("a", 2)
    assert game.move("a", 2, 0).do(PauseExploring(False)).go("a", 3)["a"].tile == (3, 0)


def test_enemies_with_no_group_wait_with_those_near_them():
    game = Fogged("A> X< . Y< Z<", explores=True, doors=(door(1), door(4)))
    assert ([game[unit].sheet.group for unit in "xyz"], game.state.fog.waiting) == (["X", "X", "Z"], ("X", "Z"))


def test_a_sighting_stops_everybody_until_the_gm_rules():
    game = sighted()
    with refused("enemy is in sight"):
        game.go("b", 1)
    with refused(".", NotYours):
        game.do(c.Engage("away"), by=HOME)
    with refused("Only the GM"):
        game.do(c.StandBy("home"), by=HOME)
    assert (game.offered(), game.offered(AWAY)) == ([], ["engage", "stand-by"])
    assert game.do(c.StandBy("away"), by=AWAY).go("b", 1).offered(AWAY) == ["engage"]


def test_the_computer_starts_the_fight():
    state = sighted().state
    [wait] = RULES.status(RULES.view(state, PUBLIC)).waiting
    assert bot_command(GAME, state, wait.seat, Random(0)) == c.Engage("away")


def test_the_fight_starts_where_everyone_stands_and_exploring_follows_it():
    game = sighted().do(StartFight(), *HOME_FIRST).under("b", "poison")
    assert (game.state.phase, game["a"].tile, game.state.fog.waiting) == ("turns", (5, 0), ("Y",))
    game.attack("a", "x", HIT, 3, 3)
    assert (game.state.phase, game.state.turn, game["b"].conditions) == ("explore", None, ())
    game.go("a", 7).use_door("a", 8).do(c.Engage("away"), *HOME_FIRST)
    assert (game.state.round, game["a"].acted) == (2, False)


def test_an_enemy_that_the_gm_adds_waits_too():
    game = cellar().do(changes.AddPiece("Lancer", "away"))
    assert [unit.name for unit in game.state.fighting()] == ["A", "B"]


def test_exploring_on_takes_the_clan_to_the_door_and_opens_it():
    game = cellar().do(c.ExploreOn("home"), by=HOME)
    assert (game["a"].tile, game["b"].tile, game.state.fog.sighted) == ((5, 0), (4, 0), ("X",))


def test_rivals_fight_as_soon_as_they_meet():
    game = Fogged("A> X<", explores=True, gm=(), doors=(door(1),))
    assert game.use_door("a", 1, *HOME_FIRST).state.phase == "turns"


def test_the_three_hundredth_move_with_nothing_new_ends_the_battle():
    game = cellar()
    game.state = replace(game.state, idle_moves=298)
    assert game.go("a", 2).state.phase == "explore"
    assert game.go("a", 3).state.outcome.reason == "search"


def test_every_seat_of_the_sample_is_offered_moves_at_once():
    state = RULES.start(UNDERCROFT, UNDERCROFT.options, SeededDice(b"")).state
    assert (state.phase, len(state.fog.waiting)) == ("explore", 3)
    assert all(RULES.offers(RULES.view(state, Viewer((seat,)))) for seat in ("first", "second"))


def test_bots_find_every_group_of_the_sample_from_their_own_sight():
    result, _commands = play_out(GAME, UNDERCROFT, "0")
    assert (result.winner, sum(side == "below" for side, _name in result.fallen)) == ("first+second", 6)


def test_a_campaigns_fight_is_explored_after_deployment_and_keeps_its_fog_when_resumed():
    dice, first = SeededDice(b""), RULES.samples["mill-terraces"]
    state = GAME.campaign.field(RULES.start(first, first.options, dice).state, UNDERCROFT, dice).state
    while state.phase == "deploy":
        state = RULES.play(state, GM, RULES.offers(RULES.view(state, GM))[0].command, dice).state
    state = RULES.play(state, GM, c.ExploreOn(state.clans[0].id), dice).state
    resumed = GAME.campaign.resume(state, GAME.campaign.leave(state, dice).state, dice).state
    assert (resumed.phase, resumed.fog) == ("explore", state.fog)
    assert "The Pale Prior" not in RULES.pieces(RULES.view(resumed, PUBLIC)).values()
