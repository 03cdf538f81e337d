from random import Random

import pytest

from engine.core.dice.sources import SeededDice
from engine.core.game.status import Result, Side
from engine.core.game.viewer import PUBLIC, Viewer
from engine.core.simulation import Totals, bot_command, play_out, sides_of
from tests.games import WITH_BOTS
from tests.soaks import sized

every_game = pytest.mark.parametrize("game", WITH_BOTS.values(), ids=WITH_BOTS)


@every_game
@pytest.mark.parametrize("number", range(sized(short=4, long=10)))
def test_bots_finish_a_game(game, number):
    scenario = list(game.rules.samples.values())[number % len(game.rules.samples)]
    tally, _ = play_out(game, scenario, f"ci:{number}")
    assert tally.winner in ("", *(side.id for side in sides_of(game, scenario)))
    assert tally.rounds >= 1


@every_game
def test_a_bot_beats_random_play_from_either_side(game):
    scenario = next(iter(game.rules.samples.values()))
    first, second = sides_of(game, scenario)
    # Even play would reach 5 of 6 about once in 9 tries, and 12 of 16 once in 25.
    games, enough = sized(short=(6, 5), long=(16, 12))
    pairings = [(first, second), (second, first)] * (games // 2)
    wins = sum(
        play_out(game, scenario, str(n), other.seats)[0].winner == bot.id for n, (bot, other) in enumerate(pairings)
    )
    assert wins >= enough


@every_game
def test_a_bots_move_does_not_depend_on_what_its_seat_cannot_see(game):
    scenario, rng, dice = list(game.rules.samples.values())[1], Random(0), SeededDice(b"secrets")
    state, varied = game.rules.start(scenario, scenario.options, dice).state, 0
    for n in range(40):
        seat = game.rules.status(game.rules.view(state, PUBLIC)).waiting[0].seat
        command, other = bot_command(game, state, seat, Random(n)), game.rules.vary_secrets(state, Viewer((seat,)), rng)
        assert bot_command(game, other, seat, Random(n)) == command
        varied += other != state
        state = game.rules.play(state, Viewer((seat,)), command, dice).state
    assert varied


def test_totals_give_wilsons_interval_and_count_a_piece_once_a_game():
    totals = Totals((Side("a", "A", ()), Side("b", "B", ())))
    for n in range(10):
        totals.add(Result("a" if n < 8 else "", 2 + 2 * (n % 2), (("b", "Pike"),) * 2), 5)
    # The textbook figures for 8 of 10, and for 0 of 10.
    assert totals.interval("a") == pytest.approx((0.4902, 0.9433), abs=1e-4)
    assert totals.interval("b") == pytest.approx((0, 0.2775), abs=1e-4)
    assert (totals.fallen(), totals.mean_rounds) == ([("b", "Pike", 10)], 3)
    assert totals.lengths() == [(2, 0.5), (3, 0), (4, 0.5)]
