"""Whole battles by post, in which each player plans ahead as the bot would."""

from itertools import islice
from random import Random

import pytest

from engine.confrontation.game import GAME
from engine.confrontation.model.commands import FigureOrder
from engine.confrontation.rules import orders
from engine.core import handovers
from engine.core.dice.sources import SeededDice
from engine.core.errors import Refusal
from engine.core.game.viewer import GM, Viewer
from engine.core.random_play import meddling
from engine.core.simulation import bot_command
from engine.testing import StepChecker
from tests.engine.confrontation import fogged
from tests.soaks import sized

RULES = GAME.rules


def test_the_first_sample_changes_hands_a_third_as_often_by_post():
    live, by_post = (handovers.count(GAME, RULES.samples["ford"], "1", by_post=on).total() for on in (False, True))
    assert 0 < by_post <= live / 3


def any_order(state, army, rng):
    kind = rng.choice(orders.FIGURE_KINDS)
    return FigureOrder(army, kind.id, rng.choice(kind.choices).id, rng.choice(state.standing(army) or state.figures).id)


def steps(scenario, rng):
    """With the GM's changes and figures' orders thrown in."""
    dice = SeededDice(scenario.id.encode())
    state = RULES.set_by_post(RULES.start(scenario, scenario.options, dice).state, True, dice).state
    while not (status := RULES.status(view := RULES.view(state, GM))).over:
        army, luck = rng.choice(state.armies).id, rng.random()
        command = any_order(state, army, rng) if luck < 0.1 else GAME.bot.ahead(RULES.view(state, Viewer((army,))), rng)
        if command is None:
            army = status.waiting[0].seat
            command = bot_command(GAME, state, army, rng)
        try:
            if luck > 0.95:
                step = GAME.gm.override(state, meddling(GAME.gm.screen(view), rng), dice)
            else:
                step = RULES.play(state, Viewer((army,)), command, dice)
        except Refusal:
            assert not 0.1 <= luck <= 0.95, "the bot was refused"
            continue
        yield state, step
        state = step.state


@pytest.mark.parametrize("scenario", [RULES.samples["witchlight"], fogged.duel(walls=[])], ids=["open", "fog"])
def test_a_battle_by_post_is_legal_and_storable_and_keeps_secrets(scenario):
    checker, kinds = StepChecker(GAME, 0), set()
    for before, step in islice(steps(scenario, Random(0)), sized(short=120, long=3000)):
        checker.check(before, step)
        kinds.update(told.kind for told in step.events)
    assert {"plan_followed", "order_followed"} <= kinds
