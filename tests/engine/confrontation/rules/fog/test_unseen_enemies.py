"""What an army does or reads does not depend on enemies and obstacles that it has not seen."""

import pytest
from msgspec.structs import replace

from engine.api import GM_ONLY, with_exposed
from engine.confrontation.game import GAME
from engine.confrontation.model import changes, commands
from engine.confrontation.model.frays import Fray
from engine.core.dice.sources import ScriptedDice
from engine.core.game.changes import CopyPiece
from engine.core.game.viewer import GM
from tests.engine.confrontation.fogged import HERO, RED, Fogged, duel, troop, wall
from tests.engine.confrontation.kit import BOW

BO, IMP = troop("Bo", 2, 2, HERO), troop("Imp", 85, 2, HERO)
INFILTRATOR = HERO | {"abilities": [{"name": "infiltration", "value": 12}]}


def in_the_dark(*walls, ann=HERO | BOW, ogre_sees=0, ann_sees=0, ogre_light=0):
    reds = [troop("Ann", 26, 15, ann, dark_sight=ann_sees), BO]
    blues = [troop("Ogre", 70, 15, HERO, dark_sight=ogre_sees, light=ogre_light), IMP]
    return Fogged(duel(reds=reds, blues=blues, walls=walls, dark=True))


def put(game, name, place):
    return game.do(changes.Put(game[name].id, place))


def test_a_players_own_move_reads_the_same_whether_or_not_the_enemy_sees_it():
    watched, unwatched = (in_the_dark(ogre_sees=reach).acting("Ann").go("Ann", 24, 15) for reach in (60, 0))
    moves = [next(event for event in game.events if event.kind == "moved") for game in (watched, unwatched)]
    assert moves[0].seen_by(RED) == moves[1].seen_by(RED)
    assert moves[1].seen_by(RED).audience is None
    assert moves[1].seen_by(GM).audience == GM_ONLY


def test_the_gm_reads_an_explorers_move_as_an_open_one():
    assert Fogged().go("Ann", 20, 15).events[-1].seen_by(GM).audience is None


def test_a_figure_that_the_gm_adds_has_a_number_that_counts_no_namesakes():
    game = Fogged()
    game.do(CopyPiece(game["Rat"].id))
    added = game.state.figures[-1]
    assert int(added.name.split()[1]) == int(added.id.split("-")[1]) >= 20


def test_an_enemy_in_the_dark_does_not_keep_an_archers_turn_open():
    game = in_the_dark().acting("Ann").order("red", "turn", "default").go("Ann", 27, 15)
    assert game.state.lead == "blue"
    game = in_the_dark(ogre_light=1).acting("Ann").order("red", "turn", "default").go("Ann", 27, 15)
    assert game.state.lead == "red"


def test_a_figure_that_rallies_does_not_turn_toward_an_unseen_enemy():
    game = put(in_the_dark(), "Ogre", "26,25").acting("Ann")
    ann = game["Ann"]
    game.state = game.state.with_figure(replace(ann, routed=True))
    game.set(stage="rally", turn=None).settle(5)
    assert (game["Ann"].routed, game["Ann"].facing) == (False, 0)


def test_a_6_that_an_unseen_figure_rolls_again_is_as_secret_as_its_first_throw():
    game = in_the_dark().order("blue", "six", "again")
    for army in ("red", "blue"):
        order = next(offer.command for offer in GAME.rules.offers(game.view()) if offer.seat == army)
        dice = ScriptedDice((2, 6, 3))
        game.state = GAME.rules.play(game.state, GM, order, dice).state
    assert [(roll.faces, roll.secret) for roll in dice.rolls[1:]] == [((6,), True), ((3,), True)]


def test_an_infiltrator_is_stopped_by_an_unknown_wall_and_keeps_the_rest():
    game = in_the_dark(wall(33, 0, 30), ann=INFILTRATOR)
    game.do(commands.Infiltrate(figure=game["Ann"].id, to="36,15"), by=RED)
    # A base keeps 0.7 of its radius from a wall: 33 - 0.875. That leaves 5.9 of its 12 cm.
    assert game["Ann"].at == pytest.approx((32.1, 15), abs=0.1)
    assert [condition.rating for condition in game["Ann"].conditions] == [5]


def test_an_infiltrator_is_not_refused_for_an_unseen_enemy_at_its_goal():
    game = put(in_the_dark(ann=INFILTRATOR), "Ogre", "36,15")
    game.do(commands.Infiltrate(figure=game["Ann"].id, to="36,15"), by=RED)
    assert 30 < game["Ann"].at[0] < 33.5


def test_a_sighting_stops_a_short_move():
    # The ogre's centre is within 6 + 1.25 cm from 27.75 on. She stops a millimetre past that.
    game = put(in_the_dark(ann_sees=6), "Ogre", "35,15").acting("Ann").go("Ann", 30, 15)
    assert (game["Ann"].at, game["Ann"].record.broken_off) == ((27.85, 15), 1.85)


def test_a_pursuit_stops_on_sighting_an_enemy_and_keeps_the_rest():
    game = put(in_the_dark(ann_sees=6), "Ogre", "35,15").acting("Ann")
    game.set(stage="combat", turn=None, fray=Fray(1, (game["Ann"].id,), "pursuit")).go("Ann", 30, 15, "pursue")
    assert game["Ann"].at == (27.85, 15)
    assert game.waiting[0][0] == "red"
    assert game.go("Ann", 28, 18, "pursue")["Ann"].at == (28, 18)


def test_a_pursuit_by_standing_order_also_stops_on_sighting_an_enemy():
    game = put(put(in_the_dark(ann_sees=6), "Ogre", "33,15"), "Imp", "30.5,21").acting("Ann")
    game.state = game.state.with_figure(replace(game["Bo"], at=(35.5, 15)))
    won, waiting = Fray(1, (game["Ann"].id,), "pursuit"), Fray(2, (game["Bo"].id, game["Ogre"].id))
    game.order("red", "pursuit", "default").set(stage="combat", turn=None, fray=won, frays=(waiting,)).settle(2, 5)
    # The imp's centre is within 6 + 1.25 cm from 26.43 on. A millimetre more is 0.53 cm, which is rounded up.
    assert game.last("moved") == {"who": "Ann", "pace": "pursue", "cm": "0.6", "short": True}
    assert game.last("joined")["now"]


def test_a_move_cannot_pass_a_slit_without_sighting_the_enemy_behind_it():
    walls = wall(33, 0, 17.2), wall(33, 17.8, 30)
    game = put(in_the_dark(*walls, ogre_light=1), "Ogre", "70,17.5").acting("Ann").go("Ann", 26, 25)
    # The line from the ogre's lower side, by the slit's top, meets her path at 17.2 - 1.55 * 7 / 37.
    assert game["Ann"].at == pytest.approx((26, 16.91 + 0.1), abs=0.02)


def test_a_flight_stops_on_sighting_an_enemy():
    game = put(put(in_the_dark(ann_sees=6), "Ann", "26,14"), "Ogre", "31,2").acting("Bo")
    game.state = game.state.with_figure(replace(game["Ann"], routed=True))
    game.piles([game["Ann"].card], [game["Imp"].card]).order("red", "cards", "default").set(turn=None).settle()
    # She would leave by the top edge. 5 cm to the side, the ogre is 7.25 cm away when she is 5.25 below it.
    assert (game["Ann"].at, game["Ann"].fate) == (pytest.approx((26, 2 + 5.25 - 0.1)), "standing")


@pytest.mark.parametrize(("walls", "ogre"), [((), "26,5"), (({"a": (24, 5), "b": (28, 5)},), "70,15")])
def test_a_flight_does_not_swerve_round_what_its_army_has_not_seen(walls, ogre):
    game = put(put(in_the_dark(*walls), "Ann", "26,14"), "Ogre", ogre).acting("Bo")
    game.state = game.state.with_figure(replace(game["Ann"], routed=True))
    game.set(fog=replace(game.state.fog, teams=()))
    game.piles([game["Ann"].card], [game["Imp"].card]).order("red", "cards", "default").set(turn=None).settle()
    assert (game["Ann"].at[0], game["Ann"].fate) == (pytest.approx(26), "standing")
    assert 5 < game["Ann"].at[1] < 10


def test_a_shove_stops_on_sighting_an_enemy():
    gust = {"id": "gust", "name": "Gust", "cost": ["air"], "difficulty": 3, "range": 0, "target": "self"}
    gust["effects"] = [{"does": "move", "amount": 10}]
    ann = HERO | {"magic": {"rank": "initiate", "power": 2, "elements": ["air"], "spells": [gust]}}
    game = put(in_the_dark(ann=ann, ann_sees=6), "Ogre", "39,15").acting("Ann")
    game.do(commands.Cast(figure=game["Ann"].id, spell="gust", target=game["Ann"].id), 4, by=RED)
    assert game["Ann"].at == pytest.approx((39 - 7.25 + 0.1, 15))


def test_a_shot_is_lost_to_an_obstacle_that_its_army_has_not_seen():
    reds = [troop("Ann", 26, 15, HERO | BOW), troop("Bo", 26, 28, HERO)]
    blues = [troop("Ogre", 70, 15, HERO, light=1), IMP]
    game = Fogged(duel(reds=reds, blues=blues, walls=[wall(40, 10, 19)], dark=True)).acting("Ann")
    game.do(commands.Fire(figure=game["Ann"].id, target=game["Ogre"].id), by=RED)
    assert game.last("obstructed") == {"who": "Ann", "target": "Ogre"}
    assert game["Ann"].deeds == ("fire",)


def test_while_exploring_an_enemy_that_gave_itself_away_is_seen_only_until_it_moves():
    game = Fogged()
    assert "Ogre" in game.set(fog=with_exposed(game.state.fog, game["Ogre"].id, "red")).names()
    assert "Ogre" not in game.go("Ogre", 80, 25, by=GM).names()
