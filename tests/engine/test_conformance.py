"""Every registered game, in every one of its samples, must pass these."""

from itertools import islice
from random import Random

import pytest

from engine.core.dice.sources import SeededDice
from engine.core.errors import NotYours
from engine.core.game.viewer import GM, PUBLIC
from tests import games
from tests.engine.playthrough import check_step, random_game, step_checker
from tests.soaks import sized

GAMES = games.GAMES.values()
# For the checks that need no finished game.
STEPS = sized(short=60, long=None)
every_sample = pytest.mark.parametrize(
    ("game", "scenario"),
    [
        pytest.param(game, sample, id=f"{game.id}-{sample.id}")
        for game in GAMES
        for sample in game.rules.samples.values()
    ],
)


@every_sample
@pytest.mark.parametrize("seed", range(sized(short=1, long=3)))
def test_random_play_is_legal_live_storable_and_discreet(game, scenario, seed):
    check = step_checker(game, seed)
    for before, step in random_game(game, scenario, seed):
        check(before, step)
    assert game.rules.status(game.rules.view(step.state, PUBLIC)).result


@every_sample
def test_the_same_dice_and_commands_give_the_same_game(game, scenario):
    first, second = (list(islice(random_game(game, scenario, 7), STEPS)) for _ in range(2))
    assert first == second


@every_sample
def test_an_onlooker_can_make_no_move(game, scenario):
    for _, step in islice(random_game(game, scenario, 8), STEPS):
        for offer in game.rules.offers(game.rules.view(step.state, GM))[:1]:
            with pytest.raises(NotYours):
                game.rules.play(step.state, PUBLIC, offer.command, SeededDice(b""))


@every_sample
def test_the_bots_choices_are_legal_and_finish_the_game(game, scenario):
    rng, dice = Random(0), SeededDice(b"bots")
    state = game.rules.start(scenario, game.rules.options_type(), dice).state
    for _ in range(20_000):
        view = game.rules.view(state, GM)
        if game.rules.status(view).over:
            break
        state = game.rules.play(state, GM, game.bot.choose(view, game.rules.offers(view), rng), dice).state
    assert game.rules.status(view).over


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_the_game_has_secrets_to_vary(game):
    """Otherwise the check that they stay secret could not fail."""
    states = (step.state for sample in game.rules.samples.values() for _, step in random_game(game, sample, 0))
    assert any(game.rules.vary_secrets(state, PUBLIC, Random(0)) != state for state in states)


def test_random_play_reaches_every_fate_of_a_spell_and_a_miracle():
    game = games.GAMES["confrontation"]
    unseen = {
        ("contest", "counter", True), ("contest", "counter", False), ("opposed", "absorb", True),
        ("contest", "censure", True), ("contest", "censure", False),
        ("landed", "spells", True), ("landed", "miracles", True),
    }  # fmt: skip
    for seed in range(20):
        for before, step in random_game(game, game.rules.samples["witchlight"], seed):
            if reached := unseen & {(note.kind, note.rule, note.facts.get("passed", True)) for note in step.events}:
                check_step(game, before, step, Random(seed))
                unseen -= reached
            if not unseen:
                return
    pytest.fail(f"never reached: {unseen}")
