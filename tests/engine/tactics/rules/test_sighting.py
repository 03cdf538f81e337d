"""Moves, turns and attacks under fog."""

from engine.tactics.model import commands as c
from engine.tactics.rules.contract import RULES
from tests.engine.scripted import refused
from tests.engine.tactics.fogged import AWAY, HOME, Fogged, door, wall
from tests.engine.tactics.kit import BOW, HIT, HOME_FIRST, MISS, spell


def test_a_move_stops_on_sighting_an_enemy_and_keeps_the_rest_of_its_allowance():
    game = Fogged("A> . . . . . / . . . X< . .", dark=True, a={"move": 4}).go("a", 4)
    assert (game["a"].tile, game.in_sight()) == ((2, 0), "ax")
    with refused("3"):
        game.go("a", 5)
    assert game.go("a", 4).state.turn.moved


def test_a_rush_that_is_stopped_has_spent_the_action_and_goes_on_as_a_move():
    game = Fogged("A> . . . . . . / . . . . . X< .", dark=True).go("a", 3).do(c.Rush(unit="a", to="6,0"), by=HOME)
    assert (game["a"].tile, game.offered()) == ((4, 0), ["a.move", "a.wait"])
    assert game.go("a", 6).state.turn.moved


def test_a_move_stops_at_an_unknown_obstacle():
    game = Fogged("A> . . # X<", dark=True).go("a", 3)
    assert (game["a"].tile, game.state.turn.walked, game.kinds_read()[-2:]) == ((2, 0), 2, ["moved", "obstructed"])


def test_unknown_rough_ground_costs_what_it_does():
    assert Fogged("A> . ~ ~ . X<", dark=True).go("a", 3)["a"].tile == (2, 0)


def test_a_move_that_gets_nowhere_is_spent():
    game = Fogged("A> # . X<", "revealed").go("a", 2)
    assert (game["a"].tile, game.state.turn.moved) == ((0, 0), True)


def test_only_a_move_that_showed_nothing_new_can_be_taken_back():
    lit = Fogged("A> . . X<", walls=(wall(3),)).go("a", 1)
    assert lit.do(c.TakeBack(unit="a"))["a"].tile == (0, 0)
    dark = Fogged("A> . . X<", dark=True, walls=(wall(3),))
    before = dark.state
    with refused("no move"):
        dark.go("a", 1).do(c.TakeBack(unit="a"))
    with refused("showed something new"):
        RULES.retracted(before, dark.state)


def test_a_run_of_unseen_turns_is_one_line_and_moves_no_counter():
    game = Fogged("A> . X< . Y< Z<", walls=(wall(2),)).wait("a")
    stamp = game.known.stamp
    game.read()
    assert game.go("x", 3).known.turn is None
    game.wait("x").wait("y")
    assert (game.kinds_read(), game.known.stamp) == (["fog_unseen"], stamp)


def test_an_attacker_is_seen_by_its_targets_team_until_its_next_turn():
    game = Fogged("A> . . X< .", dark=True, x={"weapon": BOW, "dark_sight": 5}).wait("a")
    game.do(c.Attack(unit="x", target="a"), MISS, by=AWAY).wait("x", *HOME_FIRST).wait("a")
    assert game.in_sight() == "ax"
    assert game.go("x", 4).in_sight() == "a"


def test_an_area_can_be_aimed_at_empty_ground_and_its_unseen_victims_are_not_reported():
    blast = spell(area="burst", size=1)
    game = Fogged("A> . . X<", dark=True, a={"dark_sight": 2, "abilities": (blast,)}).pools(home=2, away=2)
    with refused("cannot see"):
        game.do(c.UseAbility(unit="a", ability="spell", target="3,0"), by=HOME)
    game.read()
    game.do(c.UseAbility(unit="a", ability="spell", target="2,0"), HIT, 4, by=HOME)
    assert (game["x"].hp, game.state.decisions) == (26, ())
    assert [(kind, facts["targets"]) for kind, facts in game.read()] == [("used", [])]
    assert (game.known.last_clash.shots, game.known.last_clash.faces) == ((), ())


def test_a_shot_is_lost_on_a_wall_that_the_archer_has_not_seen():
    game = Fogged("A> . . . X< B<", dark=True, walls=(wall(3),), a={"weapon": BOW})
    assert game.known.grid.walls == ()
    game.do(c.Attack(unit="a", target="x"), by=HOME)
    assert (game["x"].hp, game.state.turn.acted, game.kinds_read()[-1]) == (30, True, "obstructed")


def test_a_group_takes_no_turns_until_it_is_sighted():
    game = Fogged("X> A> Y<", doors=(door(2),), y={"group": "Cellar"}).wait("a")
    with refused("not in the fight yet"):
        game.wait("y")
    game.wait("x", *HOME_FIRST).use_door("a", 2).wait("a")
    assert {key[0] for key in game.offered(AWAY)} == {"x", "y"}
