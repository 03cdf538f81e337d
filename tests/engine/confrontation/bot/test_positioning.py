"""Where the bot takes its figures."""

from random import Random

import pytest
from msgspec.structs import replace

from engine.confrontation.game import GAME
from engine.confrontation.model.basics import Ability
from engine.core.random_play import meddled_game, random_game
from engine.core.simulation import bot_command
from tests.engine.confrontation.kit import Game, blue, red

ABILITIES = [*map(Ability, ("leap", "flight", "irrepressible", "ethereal", "rapidity")), Ability("impact", 3)]


def played(game, *faces):
    return game.do(bot_command(GAME, game.turn("a").state, "red", Random(0)), *faces)["a"]


def flier(x, **more):
    return red("a", x, 50, "flight", air_move=20, **more)


def test_a_flier_takes_off_toward_the_enemy_and_then_dives():
    game = Game(flier(20), blue("b", 80, 50))
    assert played(game).altitude == 1
    game.set(figures=tuple(replace(figure, deeds=()) for figure in game.state.figures))
    dived = played(game)
    assert (dived.deeds, [each.id for each in dived.conditions]) == (("charge",), ["diving"])


def test_a_flier_flies_to_a_far_objective_and_lands_on_a_near_one():
    objectives = [{"name": "Well", "at": [100, 50]}]
    far, near = (played(Game(flier(x, altitude=1), objectives=objectives)) for x in (20, 100))
    assert (far.altitude, round(far.at[0]), near.altitude, near.at) == (1, 60, 0, (100, 50))


def test_a_figure_that_moves_only_forward_starts_to_come_round():
    moved = played(Game(red("a", 100, 100, "irrepressible", move=15), blue("b", 70, 110)))
    assert moved.facing == pytest.approx(90, abs=0.1)


@pytest.mark.parametrize(
    ("play", "sample"), [(random_game, "ford"), (meddled_game, "causeway"), (meddled_game, "mill")]
)
def test_battles_with_mixed_bases_and_these_abilities_break_no_invariant(play, sample):
    rng, scenario = Random(sample), GAME.rules.samples[sample]

    def mixed(troop):
        base, abilities = rng.choice(("infantry", "cavalry", "creature", "big")), tuple(rng.sample(ABILITIES, 2))
        return replace(troop, profile=replace(troop.profile, base=base, air_move=20, abilities=abilities))

    armies = tuple(replace(army, troops=tuple(map(mixed, army.troops))) for army in scenario.armies)
    for _before, step in play(GAME, replace(scenario, armies=armies), 1):
        assert GAME.rules.faults(step.state) == []
