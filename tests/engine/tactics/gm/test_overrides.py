from random import Random

import pytest

from engine.core.dice.sources import SeededDice
from engine.core.errors import Malformed, Refusal
from engine.core.game.viewer import GM
from engine.tactics.data import samples
from engine.tactics.data.traits import BANES, BOONS
from engine.tactics.game import GAME
from engine.tactics.model import changes
from engine.tactics.model import commands as c
from engine.tactics.model.options import Options
from engine.tactics.rules.contract import RULES
from tests.engine.playthrough import step_checker, varied
from tests.engine.scripted import refused
from tests.engine.tactics.kit import MISS, Game
from tests.soaks import sized


def test_clans_are_benched_and_teamed_before_the_battle_but_two_teams_must_remain():
    game = Game("A> X< P< Q<", initiative=None).do(changes.BenchClan("fourth")).do(changes.SetTeam("third", 1))
    with refused("at least two teams"):
        game.do(changes.SetTeam("away", 1))
    game.do(c.Deployed("home")).do(c.Deployed("away")).do(c.Deployed("third"), 3, 2, 1)
    assert [unit.id for unit in game.state.enemies(game["x"])] == ["a", "p"]
    with refused("settled once the battle has begun"):
        game.do(changes.BenchClan("third"))


def test_taking_the_last_swagger_withdraws_the_question():
    game = Game("A> X<").pools(away=1).attack("a", "x").do(changes.AdjustSwagger("away", -1), MISS)
    assert (game.asked, game.chances()) == ([], [80])


@pytest.mark.parametrize("seed", range(sized(short=3, long=6)))
def test_no_edit_by_the_gm_leaves_the_game_stuck_or_broken(seed):
    rng, dice, scenarios = Random(seed), SeededDice(bytes([seed])), list(samples.SCENARIOS.values())
    options = Options(channeling=rng.choice(["all", "own"]), diagonals=seed % 2 == 0)
    state = RULES.start(scenarios[seed % 3], options, dice).state
    edits, check = 0, step_checker(GAME, seed)
    for _ in range(250):
        unit, clan = rng.choice(state.units).id, rng.choice(state.clans).id
        edits_open = [
            changes.AdjustHp(unit, rng.choice([-99, -5, 9, 99])),
            changes.AdjustSwagger(clan, rng.choice([-1, 2, 4])),
            changes.SetCondition(unit, rng.choice(BANES + BOONS), rng.random() < 0.7),
            changes.BenchClan(clan, rng.random() < 0.5),
        ]
        offers = RULES.offers(RULES.view(state, GM))
        try:
            if not offers:
                step = GAME.campaign.follow(state, rng.choice(scenarios), dice)
            elif rng.random() < 0.35:
                step = GAME.gm.override(state, rng.choice(edits_open), dice)
                edits += 1
            else:
                step = RULES.play(state, GM, varied(rng.choice(offers[:6]), rng), dice)
        except Refusal:
            continue
        check(state, step)
        state = step.state
    assert edits > 25


def test_an_attacker_knocked_out_before_the_roll_does_not_attack():
    game = Game("B> A> X<").pools(away=1).attack("a", "x").do(changes.AdjustHp("a", -30))
    assert (game.asked, game.chances(), game.state.order[0]) == ([], [], "away")


def test_a_battle_ended_during_deployment_offers_nothing():
    assert RULES.offers(Game("A> X<", initiative=None).do(changes.End()).view()) == []


def test_a_knocked_out_unit_cannot_be_placed():
    with refused("A is knocked out"):
        Game("A> X< / B> .", initiative=None).do(changes.AdjustHp("a", -30)).do(
            c.Place(unit="a", to="0,1", facing="east")
        )


def test_only_a_bane_or_a_boon_can_be_put_on_a_unit():
    with refused("no such bane or boon", Malformed):
        Game("A> X<").do(changes.SetCondition("a", "missed"))
