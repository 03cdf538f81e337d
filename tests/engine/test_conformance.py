"""Every installed game passes the conformance suite. Ours must do more besides."""

from itertools import chain
from random import Random

import msgspec
import pytest

from engine.core.game.viewer import GM, PUBLIC
from engine.core.messages import _
from engine.core.random_play import meddled_game
from engine.registry import installed_games
from engine.testing import Conformance, SeededDice, check_step, random_game
from tests import games
from tests.soaks import LONG, sized

GAMES = games.GAMES.values()


class TestInstalledGames(Conformance):
    seeds = sized(short=1, long=3)
    thorough = LONG

    def games(self):
        return list(installed_games().values())


@pytest.mark.parametrize("game", [game for game in GAMES if game.has_content], ids=lambda game: game.id)
def test_the_same_cast_can_go_on_to_every_scenario(game):
    dice, first = SeededDice(b""), next(iter(game.rules.samples.values()))
    state = game.rules.start(first, game.rules.options_type(), dice).state
    seat = game.rules.seats(game.rules.view(state, GM))[0].id

    def cast(state):
        view = game.rules.view(state, GM)
        return {game.rules.pieces(view)[piece] for piece, owner in game.rules.owners(view).items() if owner == seat}

    for scenario in game.rules.samples.values():
        seated = game.campaign.reseat(state, scenario)
        following = game.campaign.follow(state, game.campaign.recast(state, seated), dice).state
        assert (game.rules.faults(following), cast(following) >= cast(state)) == ([], True)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_the_game_has_secrets_to_vary(game):
    """Otherwise the check that they stay secret could not fail."""
    states = (step.state for sample in game.rules.samples.values() for _before, step in random_game(game, sample, 0))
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
            if reached := unseen & {(event.kind, event.rule, event.facts.get("passed", True)) for event in step.events}:
                check_step(game, before, step, Random(seed))
                unseen -= reached
            if not unseen:
                return
    pytest.fail(f"never reached: {unseen}")


def holds_english(value):
    """A message with no id carries its English instead."""
    return b'"msg":""' in msgspec.json.encode(value)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_messages_are_stored_by_id_and_not_in_english(game):
    assert holds_english({"question": _("Fight?")})
    *_others, sample = game.rules.samples.values()
    for _before, step in chain(random_game(game, sample, 1), meddled_game(game, sample, 1)):
        assert not holds_english((step.state, step.events))
    if game.has_content:
        view = game.rules.view(step.state, GM)
        side = game.content.own(view, game.rules.seats(view)[0].id)
        assert not holds_english(game.content.forms[game.content.side].summary(side))
