"""Exploring, and passing into a fight and back."""

from random import Random

from msgspec.structs import replace

from engine.core.dice.sources import SeededDice
from engine.core.errors import NotYours
from engine.core.game.changes import Substitute
from engine.core.game.viewer import GM, PUBLIC, Viewer
from engine.core.simulation import bot_command, play_out, unprompted_move
from engine.core.vision.changes import PauseExploring, StartFight
from engine.tactics.model import changes
from engine.tactics.model import commands as c
from engine.tactics.rules.contract import RULES
from tests.engine.scripted import refused
from tests.engine.tactics.fogged import AWAY, HOME, Fogged, door
from tests.engine.tactics.kit import GAME, HIT, HOME_FIRST, spell

MEND = spell(does="healing", affects="allies", column=None, dice=1, least=0)
UNDERCROFT = RULES.samples["undercroft"]


def cellar(**more):
    """Three rooms in a row. X is in the second, and Y in the third."""
    return Fogged("B> A> . . . . X< . Y<", explores=True, doors=(door(6), door(8)), x={"hp": 2}, **more)


def sighted():
    return cellar().go("a", 5).use_door("a", 6)


def test_units_move_freely_in_any_order_and_take_no_turns():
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


def test_an_explorer_can_heal_but_cannot_attack_or_charge():
    game = cellar(a={"abilities": (MEND, spell(id="bolt"))})
    assert not any("ability" in key for key in game.offered())
    game.put("b", hp=20)
    assert [key for key in game.offered() if "ability" in key] == ["a.ability.spell"]
    assert game.cast("a", "b", 4).cast("a", "b", 5)["b"].hp == 29
    for command in (c.UseAbility(unit="a", ability="bolt", target="3,0"), c.Attack(unit="a", target="b")):
        with refused("no fight now"):
            game.do(command)
    with refused("no fight now"):
        game.cast("a", "b", charge=True)


def test_the_computer_heals_between_fights_but_keeps_what_runs_out_for_the_badly_hurt():
    def move(hp, uses):
        game = cellar(a={"abilities": (replace(MEND, uses=uses),)}).put("b", hp=hp)
        found = unprompted_move(GAME, game.state)
        return found and found[1].target

    assert [move(30, 0), move(29, 0), move(16, 1), move(15, 1)] == [None, "b", None, "b"]


def test_a_computer_ally_follows_people_until_it_is_two_steps_behind():
    game = Fogged("P> A> . . . . . . X<", explores=True, teams=(1, 2, 1), doors=(door(8),))
    assert unprompted_move(GAME, game.state, ["third"], ["home"]) is None
    game.go("a", 6)
    assert unprompted_move(GAME, game.state, ["third"], []) is None
    seat, command = unprompted_move(GAME, game.state, ["third"], ["home"])
    assert game.do(command, by=Viewer((seat,)))["p"].tile == (5, 0)
    with refused("any closer"):
        game.do(command)


def test_the_gms_ally_follows_the_party_whoever_plays_it():
    game = Fogged("P> A> . . . X<", explores=True, teams=(1, 2, 1), gm=("away", "third"), doors=(door(5),))
    assert unprompted_move(GAME, game.go("a", 4).state) == ("third", c.Follow("third", ("home",)))


def test_a_clan_can_be_replaced_and_readied_until_it_sets_out():
    healer = replace(UNDERCROFT.clans[0].units[0], abilities=tuple(replace(MEND, id=f"m{n}") for n in range(6)))
    own = Substitute("home", replace(UNDERCROFT.clans[0], units=(healer,)))
    game = cellar().do(own).do(c.Ready(unit=healer.id, abilities=("m5",)), by=HOME)
    assert (game.in_sight(), game[healer.id].abilities) == (healer.id, ("m5",))
    assert f"{healer.id}.ready" in game.offered()
    assert not RULES.takes_own_side(game.go(healer.id, 3).view(HOME), "home")
    with refused("."):
        game.do(own)


def test_a_hidden_explorer_is_revealed_when_the_last_of_its_friends_falls():
    game = sighted().do(StartFight(), *HOME_FIRST).do(changes.Hide("b")).do(changes.AdjustHp("a", -30))
    assert (game.state.phase, game.state.lurkers) == ("turns", ())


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
