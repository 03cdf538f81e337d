"""What a player knows under fog."""

from random import Random

import msgspec
import pytest

from engine.core.content.floor_plans import Light
from engine.core.game.viewer import GM, PUBLIC, Viewer
from engine.core.vision import shares
from engine.core.vision.changes import DrawWall, PutLight, SetDoor, SetFog, ShowGround
from engine.tactics.model import changes
from engine.tactics.model import commands as c
from engine.tactics.rules import last_clash, unseen_clans
from engine.tactics.rules.contract import RULES
from engine.testing import check_unseen
from tests.engine.scripted import refused
from tests.engine.tactics.fogged import AWAY, HOME, Fogged, door, wall
from tests.engine.tactics.kit import BOW, GAME, HIT, MISS, Game, spell

HALL = "A> . . . . . . X<"


def test_a_wall_hides_the_ground_the_doors_and_the_units_behind_it():
    game = Fogged("A> . . ~ . X<", walls=(wall(3),), doors=(door(5),))
    assert (game.ground(), game.in_sight(), game.known.grid.doors) == ("...???", "a", ())
    assert game.known.clan("away").zone == ()
    with refused("no such unit"):
        game.do(c.Wait(unit="x", facing="north"), by=HOME)


def test_a_window_lets_sight_through():
    assert Fogged("A> . X<", windows=(wall(2),)).in_sight() == "ax"


def test_a_hill_hides_what_it_shields_from_a_shot():
    assert Fogged("A> 1. X<").in_sight() == "ax"
    assert Fogged("A> 2. X<").in_sight() == "a"


def test_in_the_dark_a_unit_sees_beside_it_by_its_light_by_dark_sight_and_by_a_lamp():
    assert Fogged(HALL, dark=True).ground() == "..??????"
    assert Fogged(HALL, dark=True, a={"light": 3}).ground() == "....????"
    assert Fogged(HALL, dark=True, a={"dark_sight": 2}).ground() == "...?????"
    lit = Fogged(HALL, dark=True, lights=(Light((7.5, 0.5), 1.0),))
    assert (lit.ground(), lit.in_sight()) == ("..????..", "ax")


def test_a_clan_that_explores_with_no_light_gets_a_torch():
    assert Fogged(HALL, dark=True, explores=True).ground() == ".....???"


def test_remembered_ground_has_its_doors_as_they_were_and_no_units():
    game = Fogged(". . . A> X< .", dark=True, doors=(door(4),), x={"dark_sight": 9})
    assert game.use_door("a", 4).in_sight() == "ax"
    game.go("a", 0).wait("a").use_door("x", 4)
    assert (game.ground(), game.in_sight()) == (".....?", "a")
    assert (game.known.open_doors, game.state.open_doors) == ((0,), ())


def test_the_gm_reveals_ground_and_the_units_on_it():
    game = Fogged(HALL, "revealed")
    assert (game.ground(), game.in_sight()) == (".???????", "a")
    game.do(ShowGround("rectangle", ((6.5, 0.5), (7.5, 0.5))))
    assert (game.ground(), game.in_sight()) == (".?????..", "ax")


def test_the_gm_can_switch_fog_on_and_draw_a_wall_during_a_battle():
    game = Game(HALL).do(SetFog("sight")).do(DrawWall((4, 0), (4, 1)))
    assert game.state.grid.walls == (wall(4),)
    assert [unit.id for unit in game.view(HOME).battle.units] == ["a"]


def test_a_secret_door_is_a_wall_until_it_is_revealed_even_with_no_fog():
    game = Fogged("A> X<", "off", doors=(door(1, secret=True),))
    assert (game.known.grid.walls, game.known.grid.doors) == ((wall(1),), ())
    with refused("not at that door"):
        game.use_door("a", 1)
    assert game.do(SetDoor("1,0.5", secret=False)).use_door("a", 1).state.open_doors == (0,)


def test_a_door_is_known_to_be_locked_once_it_is_tried():
    game = Fogged("A> X<", doors=(door(1, locked=True),))
    assert game.known.grid.doors == (door(1),)
    game.use_door("a", 1)
    assert (game.known.grid.doors, game.state.open_doors) == ((door(1, locked=True),), ())
    with refused("locked"):
        game.use_door("a", 1)


def test_a_door_is_numbered_among_those_that_the_player_knows():
    game = Fogged("A> . . X<", doors=(door(3), door(1)))
    assert game.do(c.UseDoor(unit="a", door=0), by=HOME).state.open_doors == (1,)


def test_a_unit_that_starts_hidden_stays_so_in_sight_until_it_is_revealed():
    game = Fogged("A> X< Y<", y={"hidden": True})
    assert game.in_sight() == "ax"
    assert game.do(changes.Hide("y", hidden=False)).in_sight() == "axy"


def test_rivals_keep_their_sight_to_themselves_and_onlookers_get_what_both_see():
    game = Fogged("A> . . . X<", dark=True, gm=(), a={"dark_sight": 2}, x={"dark_sight": 2})
    assert [game.view(viewer).battle.grid.kinds for viewer in (HOME, AWAY, PUBLIC)] == [
        ("...??",), ("??...",), ("??.??",),
    ]  # fmt: skip


def test_a_rivals_log_does_not_tell_whether_the_other_saw_its_move():
    def read(dark_sight):
        game = Fogged("A> . . . X<", dark=True, gm=(), x={"dark_sight": dark_sight})
        game.read()
        return [event.seen_by(HOME) for event in game.go("a", 1).events if event.seen_by(HOME)]

    assert read(0) == read(9) != []


def test_the_first_namesake_to_be_seen_has_no_number():
    game = Fogged("A> X< Y<", doors=(door(1), door(2)))
    for unit, name in (("x", "Rat 2"), ("y", "Rat")):
        game.do(changes.Rename(unit, name))
    game.read()
    game.use_door("a", 1)
    assert [unit.name for unit in game.known.units] == ["A", "Rat"]
    assert "Rat 2" not in str(game.read())


def test_the_gms_changes_to_an_unseen_unit_tell_the_players_nothing():
    game = Fogged("A> . X< .", walls=(wall(2),))
    before = game.view(HOME)
    game.read()
    for change in (changes.AdjustHp("x", -3), changes.Copy("x"), changes.Hide("x-1"), changes.Rename("x", "Rat")):
        game.do(change)
    assert (game.read(), game.view(HOME)) == ([], before)


def test_an_action_out_of_sight_is_not_shown_when_its_user_comes_into_view():
    mend = spell(does="healing", affects="allies", dice=1, least=0)
    game = Fogged("A> B> X<", doors=(door(2),), x={"abilities": (mend,)})
    game.wait("a").cast("x", "x", 3).wait("x").use_door("b", 2)
    assert (game.in_sight(), game.known.last_clash) == ("abx", None)


def test_an_action_that_only_one_team_saw_never_shows_to_the_other():
    game = Fogged("A> X< P<", doors=(door(2),), initiative=(10, 5, 1)).attack("a", "x", MISS).wait("a").wait("x")
    third = game.use_door("p", 2).view(Viewer(("third",))).battle
    assert (len(third.units), third.last_clash, game.view(PUBLIC).battle.last_clash) == (3, None, None)
    assert game.known.last_clash.user == "a"


def test_an_unseen_victim_is_not_shown_in_the_last_attack_when_it_comes_into_view():
    game = Fogged("A> . . X<", dark=True, a={"dark_sight": 2, "abilities": (spell(area="burst", size=1),)})
    game.do(c.UseAbility(unit="a", ability="spell", target="2,0"), HIT, 4, by=HOME).go("a", 1)
    assert (game.in_sight(), game.known.last_clash.shots) == ("ax", ())


def test_a_fallen_attacker_drops_out_of_sight():
    game = Fogged("A> . . X< Y<", dark=True, x={"weapon": BOW, "dark_sight": 5}).wait("a").attack("x", "a", MISS)
    assert game.in_sight() == "ax"
    game.read()
    assert (game.do(changes.AdjustHp("x", -30)).in_sight(), "knocked_out" in game.kinds_read()) == ("a", True)


def test_the_gm_cannot_aim_an_enemy_at_a_unit_that_its_side_does_not_see():
    game = Fogged("A> . . X<", dark=True, x={"weapon": BOW}).wait("a")
    assert "x.attack" not in game.offered(GM)
    with refused("cannot see"):
        game.attack("x", "a")
    assert game.do(PutLight(Light((0.5, 0.5), 0.5))).attack("x", "a", HIT, 3, 3)["a"].hp == 24


def test_an_enemy_clan_has_no_name_until_it_is_seen_and_no_swagger_while_it_is_not():
    game = Fogged("A> X<", doors=(door(1),)).do(changes.AdjustSwagger("away", 3))
    log = game.read()
    assert ("Away" in str((log, game.known)), "Swagger" in str(log), "???" in str(log)) == (False, False, True)

    def away():
        return game.known.clan("away").name, game.known.clan("away").swagger

    game.use_door("a", 1)
    assert away() == ("Away", 3)
    game.use_door("a", 1)
    assert (away(), game.known.unseen_clans) == (("Away", 0), ("away",))


def test_a_secret_door_that_the_gm_opens_on_remembered_ground_is_a_wall_until_it_is_seen():
    game = Fogged(". . . A> . X<", dark=True, doors=(door(4, secret=True),)).go("a", 0)
    assert (game.do(changes.SwingDoors("3,0")).known.grid.walls, game.known.grid.doors) == ((wall(4),), ())
    assert game.do(changes.Put("a", "3,0")).known.open_doors == (0,)


def test_the_last_attack_stays_on_show_when_the_gm_changes_an_unseen_unit():
    game = Fogged("A> X< Y<", walls=(wall(2),)).attack("a", "x", MISS)
    assert game.do(changes.HideNumbers("y")).do(changes.Hide("y")).known.last_clash.user == "a"


def test_an_attacker_that_the_gm_hides_is_no_longer_given_away_by_its_attack():
    game = Fogged("A> X< . Y<", walls=(wall(2),)).wait("a").attack("x", "a", MISS)
    game.do(changes.Hide("x")).do(changes.Put("x", "2,0")).do(changes.Hide("x", hidden=False))
    assert game.in_sight() == "a"


def test_a_third_team_reads_nothing_of_the_swagger_in_an_attack_that_it_cannot_see():
    game = Fogged("A> X< P<", walls=(wall(2),), initiative=(10, 5, 1)).pools(home=1)
    game.read()
    game.attack("a", "x", HIT, 3, 3, aim=1, force=0, risky=True)
    third = [event.seen_by(Viewer(("third",))) for event in game.events]
    assert ([event for event in third if event], {"broke", "swagger_earned"} <= set(game.kinds_read())) == ([], True)


def test_the_conformance_suite_has_ground_doors_lights_and_units_to_vary():
    sample = RULES.samples["undercroft"]
    state = RULES.start(sample, sample.options, None).state
    other = RULES.vary_unseen(state, PUBLIC, Random(0))
    assert other.grid.kinds != state.grid.kinds
    assert (len(other.grid.doors), len(other.fog.setting.lights), len(other.units)) == (6 + 1, 3 + 1, 10 + 1)
    check_unseen(GAME, state, PUBLIC, Random(0))
    assert b"Prior" not in msgspec.json.encode(RULES.view(state, PUBLIC))


@pytest.mark.parametrize(
    ("module", "name", "leak"),
    [
        (shares, "layout_before", lambda layout, edits: layout),
        (shares, "lights_before", lambda lights, edits: lights),
        (last_clash, "known_to", lambda battle, viewer: battle.last_clash),
        (unseen_clans, "nameless", lambda clan: clan),
    ],
    ids=["walls", "lights", "clashes", "names"],
)
def test_the_conformance_suite_catches_each_kind_of_leak(monkeypatch, module, name, leak):
    game = Fogged(". . A> . . . . X<", explores=True, doors=(door(3), door(7)))
    state = game.use_door("a", 3).go("a", 3).use_door("a", 3).state
    check_unseen(GAME, state, HOME, Random(0))
    monkeypatch.setattr(module, name, leak)
    shares._share.cache_clear()
    with pytest.raises(AssertionError, match="depends on what is unseen"):
        check_unseen(GAME, state, HOME, Random(0))
    shares._share.cache_clear()
