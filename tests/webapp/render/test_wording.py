"""The log, the board and the buttons say what happened, also when that was less than usual."""

import pytest
from msgspec.structs import replace

from engine.anima.model import commands as anima_commands
from engine.core.game.viewer import GM
from engine.core.messages import worded
from engine.tactics.model.content import Hold
from tests.engine.anima import kit as anima
from tests.engine.anima.kit import TWO, ada, bo, sheet
from tests.engine.confrontation import kit as confrontation
from tests.engine.confrontation.kit import blue, red
from tests.engine.confrontation.mystics import magician
from tests.engine.confrontation.rules.combat.test_combat import RED_LEADS, won
from tests.engine.confrontation.rules.injury.test_wounds import DICE, strike
from tests.engine.scripted import refused
from tests.engine.tactics import kit as tactics
from tests.webapp.kit import Site
from webapp.render.renderer import PageRenderer


@pytest.fixture(scope="module")
def renderer(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("wording"))
    yield site.services.renderer
    site.database.close()


@pytest.fixture
def log(renderer):
    return lambda game: [renderer.sentence(game.game.id, event).striptags() for event in game.events]


@pytest.fixture
def stage(renderer):
    def drawn(game):
        regions = game.game.ui.regions(game.view(), {})
        return PageRenderer(renderer, regions).region("stage")

    return drawn


def test_dice_that_a_full_pool_took_are_not_shown_as_gained(log, stage):
    # Three 6s and a 3, with room for one more charge die of the six.
    game = anima.Game([ada(charge=5)]).maneuver("ada", TWO, 2, 6, 6, 6, 3)
    assert "4 successes · 1 strike, 1 charge · 2 lost to a cap" in stage(game).striptags()
    assert 'data-strike="1" data-charge="1"' in stage(game)
    assert "Ada gains 1 strike die and 1 charge die (2 lost to a full pool)." in log(game)


def test_a_maneuver_whose_dice_are_all_lost_gains_none(log, stage):
    game = anima.Game([ada(charge=6)]).maneuver("ada", TWO, 1, 6, 1, 1)
    assert "Ada gains no dice (1 lost to a full pool)." in log(game)
    assert "die charge" not in stage(game)


def test_a_reward_and_a_passion_say_what_fitted(log):
    game = anima.Game([ada(charge=5)]).put("ada", marked_skills=(0, 1)).maneuver("ada", TWO, 1, 1, 1, 1)
    assert "takes 1 charge die (1 lost to a full pool)" in " ".join(log(game.answer("charge")))
    game = anima.Game([ada(passion="bloodlust", charge=6, strike=2)]).strike("ada", "ogre", 2, 3, 3)
    assert "Bloodlust: Ada gains no charge dice for wounding an enemy (1 lost to a full pool)." in log(game)


def test_catching_a_breath_promises_and_reports_only_the_dice_that_fit(log):
    def hint(game):
        offers = worded(game.game.rules.menu(game.view(GM)))
        return next(offer.hint for offer in offers if offer.label == "Catch your breath")

    assert [hint(anima.Game([ada(action=held)])) for held in (8, 9, 10)] == [
        "Regain 2 action dice.",
        "Regain 1 action die.",
        "It would regain no action dice.",
    ]
    assert "Ada catches a breath and regains no action dice." in log(anima.Game().breathe("ada"))


def test_the_last_round_of_a_conflict_promises_no_next(log):
    summoner = ada(charge=6, powers=["summoning"], eidolons=(sheet("Fox", level=1),))
    game = anima.Game([summoner, bo()], round_limit=1).power("ada", "summoning", "ada_fox")
    assert "Fox answers the call, but has no turn unless the GM extends the conflict." in log(game)
    with refused("Ada has no turn left, and this is the last round"):
        game.do(anima_commands.Breathe(who="ada"))


def test_a_pursuer_in_the_last_round_is_promised_no_fight(log):
    game = won(red("c", 59.5, 50), blue("d", 57, 50), blue("e", 62, 50))
    game.state = replace(game.state, rounds=1)
    game.assault("a", "d", *RED_LEADS, how="pursue")
    assert "a reaches d, with no round left to fight in." in log(game)


@pytest.mark.parametrize(("result", "words"), [("stun", "no effect"), ("serious", "2 Structure points")])
def test_a_machine_is_neither_stunned_nor_wounded(log, result, words):
    game = confrontation.duel(b={"structure": 5})
    strike(game, *DICE[result])
    [hit] = [line for line in log(game) if " is hit" in line]
    assert f": {words}" in hit
    assert not any("loses 0" in line for line in log(game))


def test_a_magician_recovers_only_the_gems_that_fit(log):
    # POW 4 holds 8, and a 3 would bring 5.
    game = confrontation.Game(red("a", 50, 50, gems=("air",) * 6, **magician(elements=["air"]))).mystical_phase(3)
    assert "recovers 2 gems (3 lost to a full reserve)" in " ".join(log(game))


def test_a_unit_at_full_hp_regains_nothing(log, stage):
    heal = {"abilities": (tactics.spell(affects="allies", does="healing", column="medium"),)}
    game = tactics.Game("A> B> X<", a=heal).cast("a", "b", 1, 2, 3)
    assert "B gains nothing from the healing." in log(game)
    assert "A is at full HP, so Regen adds none." in log(tactics.Game("A> X<").under("a", "regen").wait("a", 4))


def test_a_battle_that_is_over_sets_no_more_aims():
    def aims(game):
        turn_order = game.game.ui.regions(game.view(), {})["turn-order"].value
        return turn_order["hold"], turn_order["leaders"]

    game = tactics.Game("A> . X<", hold=Hold(((1, 0),), 5), x={"leader": True})
    assert aims(game) == (5, ["X"])
    assert aims(game.do(game.game.gm.ending)) == (0, [])
