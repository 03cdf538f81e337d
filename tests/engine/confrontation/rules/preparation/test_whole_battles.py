"""Whole battles between armies that have artillery, and every ability of shooting and deployment."""

from random import Random

import pytest

from engine.confrontation.game import GAME
from engine.core.dice.sources import SeededDice
from engine.testing import Conformance
from tests.engine.confrontation.prepared import with_everything
from tests.engine.confrontation.whole_battles import played_out
from tests.soaks import LONG, sized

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
    scenario, used = with_everything(options={"measuring": measuring, "bases": "square"}), set()
    for command, step in played_out(scenario, Random(0), SeededDice(b"0")):
        used |= {type(command).__name__, *getattr(command, "uses", ()), *(event.kind for event in step.events)}
    assert {"Place", "Infiltrate", "zone_struck", "scout_found", "bulls-eye.chosen.1"} <= used
