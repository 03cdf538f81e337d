"""Exploring, the fights that it passes into, and the moves that fog stops."""

import pytest
from msgspec.structs import replace

from engine.api import PUBLIC, LetPass, PauseExploring, StartFight
from engine.confrontation.game import GAME
from engine.confrontation.model import changes, commands
from engine.core.dice.sources import SeededDice
from engine.core.patches import difference
from tests.engine.confrontation import fogged
from tests.engine.confrontation.fogged import BLUE, FIRST_DOOR, HERO, RED, Fogged, duel, scenario, troop, wall
from tests.engine.confrontation.kit import BOW, KILL, red
from tests.engine.confrontation.kit import Game as Unfogged
from tests.engine.scripted import refused

RULES = GAME.rules


def at_the_rats():
    return Fogged().go("Ann", 28, 15).door("Ann", FIRST_DOOR)


def read_by(game, viewer, since=0):
    return [(told.kind, told.facts) for event in game.events[since:] if (told := event.seen_by(viewer))]


def test_figures_move_again_and_again_with_no_turns_but_cannot_shoot():
    game = Fogged().go("Ann", 25, 5).go("Bo", 5, 5).go("Ann", 5, 25)
    assert (game["Ann"].at, game["Bo"].at, game.waiting) == ((5, 25), (5, 5), [("red", "explore")])
    with refused("only walk"):
        game.do(commands.Fire(figure=game["Ann"].id, target="20,20"), by=RED)


def test_new_ground_after_idle_moves_stores_only_what_changed():
    game = Fogged().go("Ann", 28, 15)
    game.state = idle = replace(game.state, idle_moves=3)

    game.door("Ann", FIRST_DOOR)

    changed = {change[0][:1] for change in difference(idle, game.state)}
    assert ("idle_moves",) in changed
    assert not changed & {(), ("ground",)}


def test_the_gm_pauses_the_players_but_not_themselves():
    game = Fogged().do(PauseExploring())
    with refused("paused"):
        game.go("Ann", 20, 15)
    game.do(commands.Move(figure=game["Bo"].id, to="20,25"))
    assert game.do(PauseExploring(False)).go("Ann", 20, 15)["Ann"].at == (20, 15)


def test_a_sighting_halts_exploring_until_the_gm_lets_it_pass():
    game = at_the_rats()
    assert len(game.last("fog_sighted")["names"]) == 2
    with refused("in sight"):
        game.go("Bo", 20, 25)
    assert game.do(LetPass()).go("Bo", 20, 25).state.stage == "explore"


def test_the_fight_starts_where_everyone_stands_and_a_waiting_group_has_no_card():
    game = at_the_rats().do(StartFight())
    assert (game.state.stage, game.state.round, game["Ann"].at) == ("order", 1, (28, 15))
    [order] = [offer.command for offer in RULES.offers(game.seen(BLUE))]
    assert order.cards == (game["Rat"].card,)


def test_with_no_gm_the_defenders_default_starts_the_fight():
    game = at_the_rats()
    assert game.waiting == [("blue", "start the fight or let it pass")]
    [default] = RULES.defaults(game.seen(BLUE))
    assert game.do(default.command, by=BLUE).state.stage == "order"


def test_a_group_that_is_sighted_in_a_fight_joins_under_the_pile():
    game = at_the_rats().do(StartFight()).acting("Ann")
    game.piles([game["Bo"].card], [game["Rat"].card]).do(changes.Put(game["Ann"].id, "58,15"))
    game.door("Ann", fogged.SECOND_DOOR)
    assert game.state.army("blue").pile == (game["Rat"].card, game["Ogre"].card)


def test_exploring_goes_on_after_the_last_enemy_in_the_fight_and_the_last_group_ends_the_battle():
    game = at_the_rats().do(StartFight())
    for rat in [figure for figure in game.state.figures if figure.group == "Rats"]:
        game.do(changes.Remove(rat.id))
    assert game.go("Ann", 50, 15).state.stage == "explore"
    assert game["Ann"].at == (50, 15)
    assert game.do(changes.Remove(game["Ogre"].id)).state.outcome.winner == "red"


def test_explorers_may_end_the_battle():
    assert Fogged().do(commands.StopExploring(army="red"), by=RED).state.outcome.scores == (0, 0)


def test_a_move_that_showed_something_new_cannot_be_taken_back():
    game = Fogged().go("Ann", 28, 15)
    before = game.state
    assert RULES.retracted(before, game.go("Bo", 20, 25).state) == before
    before = game.state
    with refused("something new"):
        RULES.retracted(before, game.door("Ann", FIRST_DOOR).state)


def round_a_corner():
    """The wall hides the ogre from Ann until she is level with its end, 15 cm down."""
    reds = [troop("Ann", 20, 4, HERO | BOW), troop("Bo", 25, 2, HERO)]
    blues = [troop("Ogre", 70, 15, HERO), troop("Imp", 85, 2, HERO)]
    game = Fogged(duel(reds=reds, blues=blues, walls=[wall(30, 0, 15), wall(80, 0, 30)])).acting("Ann")
    return game.do(changes.Put(game["Imp"].id, "85,2"))


def test_a_move_stops_on_sighting_an_enemy_and_keeps_the_rest():
    # The ogre's side shows from 15 - 1.25 * 10 / 40 = 14.69 cm down, and she stops a millimetre past that.
    game = round_a_corner().go("Ann", 20, 22, "run")
    assert game["Ann"].at == pytest.approx((20, 14.79), abs=0.01)
    assert read_by(game, RED)[-1] == ("fog_sighted", {"names": ["Ogre"]})
    with refused("9.2"):
        game.go("Ann", 20, 24.5, "run")
    assert game.go("Ann", 20, 24, "run")["Ann"].deeds == ("run",)
    with refused("one move|already"):
        game.go("Ann", 20, 25)


def test_a_stopped_move_longer_than_a_walk_counts_as_a_run():
    game = round_a_corner().go("Ann", 20, 22, "run")
    with refused("run"):
        game.do(commands.Fire(figure=game["Ann"].id, target=game["Ogre"].id), by=RED)


def in_the_dark(*walls, ogre=(), **ann):
    reds = [troop("Ann", 26, 15, HERO | BOW, **ann), troop("Bo", 2, 2, HERO)]
    blues = [troop("Ogre", 70, 15, HERO | BOW, **dict(ogre)), troop("Imp", 85, 2, HERO)]
    return Fogged(duel(reds=reds, blues=blues, walls=walls, dark=True))


def test_a_move_stops_at_a_wall_that_it_did_not_know_of():
    game = in_the_dark(wall(33, 0, 30)).acting("Ann").go("Ann", 36, 15)
    # A base keeps 0.7 of its radius from a wall: 33 - 0.875.
    assert game["Ann"].at == pytest.approx((32.1, 15), abs=0.1)
    assert game.go("Ann", game["Ann"].at[0], 18.5)["Ann"].at[1] == 18.5


def test_a_charge_stops_on_sighting_another_enemy_and_may_go_on():
    game = in_the_dark(ogre={"light": 1}, dark_sight=6).acting("Ann")
    game.do(changes.Put(game["Ogre"].id, "46.5,15")).do(changes.Put(game["Imp"].id, "36,20"))
    charge = commands.Assault(figure=game["Ann"].id, target=game["Ogre"].id)
    # The imp's centre is within 6 + 1.25 cm from 30.75 on.
    assert game.do(charge, by=RED)["Ann"].at == (30.85, 15)
    assert game.do(charge, by=RED)["Ann"].deeds == ("charge",)
    assert game["Ann"].at == (44, 15)


def test_unseen_turns_read_as_the_enemy_moving_once_and_show_no_cards():
    game = Fogged(duel())
    for army in ("red", "blue"):
        order = next(offer.command for offer in RULES.offers(game.view()) if offer.seat == army)
        game.do(order, *((2, 5) if army == "blue" else ()))
    assert [facts["who"] for kind, facts in read_by(game, RED) if kind == "tactical"] == ["Ann"]
    since = len(game.events)
    game.answer("blue").answer("top")
    mover = game.state.on_card(*game.state.turn.cards)[0]
    game.go(mover.name, mover.at[0] - 4, mover.at[1], by=BLUE)
    assert (read_by(game, RED, since), read_by(game, PUBLIC, since)) == ([("fog_unseen", {})], [])
    seen = game.seen()
    assert [str(wait.task) for wait in RULES.status(seen).waiting] == ["move"]
    assert [card.name for card in seen.battle.cards] == ["Ann", "Bo"]


def test_only_the_enemys_cards_in_sight_give_refusals():
    game = Fogged(duel(blues=[troop("Rat", 75, 15, count=12)]))
    for army in ("red", "blue"):
        order = next(offer.command for offer in RULES.offers(game.view()) if offer.seat == army)
        game.do(order, *((2, 5) if army == "blue" else ()))
    assert (len(game.state.army("blue").pile), game.state.army("red").refusals) == (4, 0)


def test_a_figure_that_shoots_from_the_dark_is_seen_until_its_next_turn():
    game = in_the_dark(light=3).acting("Ogre")
    assert game.names() == ["Ann", "Bo"]
    game.do(commands.Fire(figure=game["Ogre"].id, target=game["Ann"].id), 1, by=BLUE)
    assert game.names() == ["Ann", "Bo", "Ogre"]
    assert "shot" in dict(read_by(game, RED))
    game.piles([game["Bo"].card], [game["Ogre"].card]).set(turn=None, lead="blue").settle()
    assert (game.answer("top") if game.state.decisions else game).names() == ["Ann", "Bo"]


def test_artillery_aims_only_at_ground_in_sight_and_its_unseen_victims_are_not_reported():
    mortar = {
        "aim": 3,
        "weapon": {"name": "mortar", "strength": 9, "ranges": [60, 70, 80], "artillery": "heavy", "zone": True},
    }
    reds, blues = (
        [troop("Gun", 20, 15, HERO | mortar), troop("Bo", 2, 2, HERO)],
        [troop("Ogre", 70, 15, HERO), troop("Imp", 85, 2, HERO)],
    )
    game = Fogged(duel(reds=reds, blues=blues, walls=[], dark=True, lights=[{"at": (66, 15), "range": 2}])).acting(
        "Gun"
    )
    with refused("cannot see"):
        game.do(commands.Fire(figure=game["Gun"].id, target="70,15"), by=RED)
    since = len(game.events)
    game.do(commands.Fire(figure=game["Gun"].id, target="66,15"), 5, *KILL, by=RED)
    assert game["Ogre"].lost
    assert game.names() == ["Bo", "Gun"]
    assert read_by(game, RED, since)[1:] == [("zone_struck", {"figures": []})]


def test_a_prepared_fight_keeps_its_defender_and_one_that_is_left_resumes_with_its_fog():
    party = Unfogged(red("cy", 5, 5), rear=False).state
    prepared = scenario(reds=[], blues=[troop("Rat", 45, 15)])
    fight = GAME.campaign.field(party, prepared, SeededDice(b""), played=["red"]).state
    assert (fight.defender, fight.fog.waiting) == ("blue", ("Rat",))
    left = at_the_rats().state
    assert GAME.campaign.resume(left, fight, SeededDice(b"")).state.fog == left.fog
