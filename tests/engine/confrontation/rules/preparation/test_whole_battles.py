"""Whole battles between armies that have artillery, and every ability of shooting and deployment."""

from random import Random

import pytest

from engine.confrontation.game import GAME
from engine.core.dice.sources import SeededDice
from engine.core.game.viewer import GM, Viewer
from engine.core.simulation import bot_command
from engine.testing import Conformance
from tests.engine.confrontation.prepared import with_everything
from tests.soaks import LONG, sized

MAX_STEPS = 1000
SEEDS = range(sized(short=1, long=4))


class _Checks(Conformance):
    thorough = LONG


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("bases", ["round", "square"])
def test_random_play_conforms(seed, bases):
    _Checks().test_random_play_is_legal_and_storable_and_keeps_secrets(
        GAME, with_everything(rounds=3, options={"bases": bases}), seed
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_a_gms_changes_conform(seed):
    _Checks().test_no_gm_change_leaves_it_stuck_or_shows_a_hidden_piece(GAME, with_everything(), seed)


@pytest.mark.parametrize("measuring", ["free", "declare first"])
def test_the_bot_uses_them_and_plays_to_the_end(measuring):
    scenario, rng, dice = (
        with_everything(options={"measuring": measuring, "bases": "square"}),
        Random(0),
        SeededDice(b"0"),
    )
    state, used = GAME.rules.start(scenario, scenario.options, dice).state, set()
    for _ in range(MAX_STEPS):
        status = GAME.rules.status(GAME.rules.view(state, GM))
        if status.over:
            break
        viewer = Viewer((status.waiting[0].seat,))
        command = bot_command(GAME, state, viewer.seats[0], rng)
        GAME.rules.forecast(GAME.rules.view(state, viewer), command)
        step = GAME.rules.play(state, viewer, command, dice)
        state = step.state
        used |= {type(command).__name__, *getattr(command, "uses", ()), *(event.kind for event in step.events)}
        assert GAME.rules.faults(state) == []
    assert state.stage == "over"
    assert {"Place", "Infiltrate", "zone_struck", "scout_found", "bulls-eye.chosen.1"} <= used
