"""The fights, shots and cards that the bot picks."""

from random import Random

from msgspec.structs import replace

from engine.confrontation.game import GAME
from engine.confrontation.model import commands
from engine.confrontation.model.geometry import name_of
from engine.core.simulation import bot_command
from tests.engine.confrontation.kit import BOW, Game, blue, red


def move_of(game):
    return bot_command(GAME, game.state, "red", Random(0))


def assaults(game):
    return isinstance(move_of(game), commands.Assault)


def champions(*lost):
    """Two equals, each with most of its army's points."""
    return Game(red("a", 50, 50, cost=100), blue("b", 60, 50, cost=100), *lost).turn("a")


def test_it_stakes_its_costliest_figure_on_an_even_fight_only_when_it_is_behind():
    assert not assaults(champions())
    assert assaults(champions(red("dead", 5, 5, cost=60, fate="killed")).set(round=5))


def test_it_charges_a_weak_figure_unless_strong_ones_could_come_to_its_help():
    def game(*helpers):
        return Game(red("a", 50, 50), blue("b", 65, 50, attack=1, defence=1), *helpers).turn("a")

    guards = [blue(f"g{n}", 75, 45 + 5 * n, attack=6, strength=9, card="g") for n in range(3)]
    assert assaults(game())
    assert not assaults(game(*guards).piles([], ["g", "blue-rear"]))


def test_it_frightens_the_enemy_that_would_run_off_the_table():
    for edge, inland in ("bc", "cb"):
        game = Game(red("a", 25, 50, fear=9), blue(edge, 12, 50), blue(inland, 38, 50))
        game.set(figures=(replace(game["a"], facing=90), *game.state.figures[1:]))
        assert move_of(game.turn("a")).target == edge


def test_it_moves_under_cover_while_an_enemy_has_yet_to_shoot():
    game = Game(red("a", 50, 50, move=2), blue("b", 80, 50, **BOW)).turn("a").piles([], ["b", "blue-rear"])
    assert move_of(game.set(round=6)).pace == "cover"
    assert getattr(move_of(game.piles([], [])), "pace", "") != "cover"


def test_a_shooter_walks_into_short_range_unless_it_could_be_charged_there():
    def game(move):
        return Game(red("a", 50, 50, **BOW), blue("b", 78, 50, move=move, attack=8, strength=9)).turn("a")

    assert move_of(game(move=5)).to == name_of((56.5, 50))
    assert isinstance(move_of(game(move=10).piles([], ["b", "blue-rear"])), commands.Fire)


def test_with_harassment_it_runs_in_fires_and_gets_back_out_of_reach():
    game = Game(red("a", 50, 50, "harassment", **BOW), blue("b", 78, 50, attack=8, strength=9))
    game.turn("a").piles([], ["b", "blue-rear"])
    assert game.do(move_of(game))["a"].gap(game["b"]) < 20
    game.do(move_of(game), 1)
    assert game.do(move_of(game))["a"].deeds == ("run", "fire", "run")
    assert game["a"].gap(game["b"]) > 20


def test_it_holds_a_card_back_unless_its_figures_are_about_to_be_charged():
    def answer(x):
        game = Game(red("a", 50, 50), blue("b", x, 50, attack=8, strength=15))
        return move_of(game.piles(["a", "red-rear"], ["b", "blue-rear"]).settle()).choice

    assert (answer(150), answer(60)) == ("reserve", "top")


def test_a_figure_that_moves_only_forward_turns_away_from_the_edge():
    game = Game(red("a", 196, 100, "irrepressible"), blue("b", 150, 100)).turn("a")
    game.do(move_of(game))
    assert game.do(move_of(game))["a"].at[0] < 190
