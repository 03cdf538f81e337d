import pytest

from engine.confrontation.model import commands
from engine.confrontation.model.changes import Hide
from engine.core.dice.odds import Chart
from engine.core.game.viewer import PUBLIC
from tests.engine.confrontation.kit import BOW, Game, blue, duel, red
from tests.engine.scripted import refused, seat


def ambush():
    return Game(red("a", 50, 50, **BOW), blue("lurker", 58, 50, fate="hidden"), blue("b", 68, 50)).turn("a")


def told(game, viewer):
    return [seen for event in game.events if (seen := event.seen_by(viewer))]


@pytest.mark.parametrize("go", [lambda game: game.move("a", 62, 50, "run"), lambda game: game.assault("a", "b")])
def test_moving_into_a_hidden_figure_stops_short_and_reveals_it(go):
    game = go(ambush())
    assert game["lurker"].standing
    assert 0.25 < game["a"].gap(game["lurker"]) < 0.5
    assert (game["b"].reeling, game["lurker"].card in game.state.army("blue").pile) == (False, True)


def test_a_hidden_figure_is_no_target_no_obstacle_and_no_reason_for_a_refusal():
    game = ambush()
    with refused("There is no such figure"):
        game.do(commands.Fire(figure="a", target="lurker"), by=seat("red"))
    assert game.forecast(commands.Move(figure="a", to="58,50"), seat("red")).summary == "8 of 10 cm"
    assert game.fire("a", "b", 1)["lurker"].fate == "hidden"


def test_an_army_is_not_beaten_while_a_figure_hides():
    game = Game(red("a", 20, 50), blue("b", 90, 50), rear=False).piles(["a"], []).settle().do(Hide("b"))
    assert (game.state.outcome, list(game.game.rules.pieces(game.view(PUBLIC)))) == (None, ["a"])


def test_hidden_numbers_are_in_no_forecast_no_roll_and_no_note():
    game = Game(red("a", 50, 50, **BOW), blue("b", 60, 50, veiled=True, resilience=4)).turn("a")
    assert game.forecast(commands.Fire(figure="a", target="b"), seat("red")).charts == (Chart("If it hits"),)
    game.fire("a", "b", 5, 2, 5)
    [damage] = [event for event in told(game, seat("red")) if event.kind == "damage"]
    assert (damage.facts["result"], damage.facts["total"], damage.faces, damage.modifiers) == ("light", None, (), ())
    assert (game.view(seat("red")).battle.shown[-1].faces, game.view(seat("blue")).battle.shown[-1].faces) == (
        (),
        (2, 5),
    )


def test_an_attack_with_hidden_numbers_tells_its_total_but_not_its_die():
    game = duel(b={"veiled": True}).combat_phase(2, 5).place("red").place("blue", 4, b=1)
    [attack] = [event for event in told(game, seat("red")) if event.kind == "attack"]
    strike = game.view(seat("red")).battle.fray.strikes[0]
    assert (attack.facts["total"], attack.faces, strike.roll.total, strike.roll.blank) == (7, (), 7, True)


def test_disengaging_by_str_from_a_hidden_res_fails_rather_than_being_refused():
    game = Game(red("a", 50, 50, size="large"), blue("b", 53.125, 50, veiled=True)).turn("a")
    assert game.do(commands.Disengage(figure="a", by="strength"), by=seat("red"))["a"].deeds == ("stuck",)
