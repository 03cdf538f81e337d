import pytest
from msgspec.structs import replace

from engine.anima.data.powers import POWERS
from engine.anima.model import changes
from engine.anima.model import commands as c
from engine.anima.model.content import Power
from engine.anima.rules import defense, wounds
from engine.api import Refusal
from tests.engine.anima.kit import FOUR, Game, ada, bo, imp, ogre, sheet


def test_passive_powers_change_the_numbers_of_a_sheet_and_the_action_pool_starts_full():
    game = Game([ada(powers=["stamina", "charge-boost", "resilience", "toughness"], charge=20)])
    assert game.pools("ada") == (12, 0, 8)
    assert wounds.boxes(game.state.table_rules, game["ada"]) == 4
    assert defense.defense_of(game.state, game["ada"]) == 3


def test_a_group_s_own_power_gains_no_rule_from_having_a_standard_name():
    game = Game([ada(powers=[Power("toughness", "Toughness", "passive", "Applied by hand.")])])
    assert defense.defense_of(game.state, game["ada"]) == 2


def test_a_standard_power_keeps_its_rule_under_another_name():
    game = Game([ada(powers=[replace(POWERS["toughness"], id="scales", name="Scales")])])
    assert defense.defense_of(game.state, game["ada"]) == 3


def test_second_wind_gives_four_dice_even_when_hexed_and_in_a_vortex():
    game = Game([ada(powers=["second-wind"], action=0)]).put("ada", conditions=("hexed",)).put("ogre", vortex=True)
    assert game.breathe("ada")["ada"].action == 4


def test_darksight_outlasts_dispel():
    game = Game([ada(powers=["darksight"])], [ogre(powers=["dispel"], charge=2)], opener="foes", darkness=True)
    game.power("ogre", "dispel", "ada")
    assert game.forecast(c.Maneuver(who="ada", skill=FOUR, dice=1)).summary == "5 dice"


def test_toxic_blast_trades_poison_for_a_wound():
    game = Game([ada(powers=["poison", "toxic-blast"], charge=4)], [ogre(kind="squad")])
    with pytest.raises(Refusal, match="needs a target who is Poisoned"):
        game.power("ada", "toxic-blast", "ogre")
    game.put("ogre", conditions=("poisoned",)).power("ada", "toxic-blast", "ogre")
    assert (game["ogre"].wounds, game["ogre"].conditions, game["ada"].charge) == (1, (), 0)


def test_heal_reaches_only_those_who_still_stand():
    game = Game([ada(powers=["heal"], charge=4), bo()]).put("ada", wounds=2).put("bo", wounds=3, defeated=True)
    with pytest.raises(Refusal):
        game.power("ada", "heal", "bo")
    assert game.power("ada", "heal", "ada")["ada"].wounds == 1


def test_weaken_and_regeneration():
    game = Game([ada(powers=["weaken"], charge=2)], [ogre(powers=["regeneration"], charge=3)]).put("ogre", wounds=2)
    game.power("ada", "weaken", "ogre").power("ogre", "regeneration")
    assert (game["ogre"].conditions, game["ogre"].wounds, game["ogre"].charge) == (("weakened",), 1, 0)


def test_a_gate_stands_for_this_round_and_two_more():
    game = Game([ada(powers=["spontaneous-gating"], charge=2)]).power("ada", "spontaneous-gating")
    assert "stands until the end of round 3" in game.log()
    game.breathe("ogre", "ada", "ogre", "ada")
    assert (game.state.round, game.state.gate_until) == (3, 3)
    assert game.breathe("ogre").state.gate_until == 0
    assert "The gate to Beyond closes." in game.log()


def vortex():
    hero = ada(powers=["heavy-blow", "shield"], charge=6, strike=6)
    foes = [ogre(powers=["magic-vortex", "shield"], charge=6), imp(powers=["shield"], charge=2)]
    return Game([hero], foes, opener="foes").power("ogre", "magic-vortex")


def test_a_vortex_blocks_both_sides_until_its_maker_next_acts():
    game = vortex()
    with pytest.raises(Refusal, match="until Ogre next acts"):
        game.power("imp", "shield", "imp")
    with pytest.raises(Refusal, match="until Ogre next acts"):
        game.breathe("imp").strike("ada", "ogre", 1, powers=("heavy-blow",))
    game.breathe("ada").power("ogre", "shield", "ogre").power("imp", "shield", "imp")
    assert game["ogre"].conditions == game["imp"].conditions == ("shielded",)


def test_a_vortex_ends_with_its_maker_s_defeat():
    game = vortex().breathe("imp").strike("ada", "ogre", 6, *[3] * 6)
    assert "The vortex of Ogre ends." in game.log()
    assert game.power("imp", "shield", "imp")["imp"].conditions == ("shielded",)


def test_spawned_critters_act_from_the_next_round_and_come_two_at_a_time():
    game = Game(foes=[ogre(powers=["spawn-swarm"], charge=6)], opener="foes").power("ogre", "spawn-swarm")
    [swarm] = game.state.allies(game["ogre"])
    assert (swarm.sheet.kind, swarm.action, swarm.sheet.defense, game.state.side) == ("swarm", 4, 1, "party")
    game.breathe("ada").put("ogre", charge=6).power("ogre", "spawn-swarm").breathe(swarm.id, "ada")
    with pytest.raises(Refusal, match="2 swarms at a time"):
        game.put("ogre", charge=6).power("ogre", "spawn-swarm")
    game.do(changes.Adjust(swarm.id, "wounds", 3)).power("ogre", "spawn-swarm")
    assert [each.wounds for each in game.state.on_field("foes")] == [0, 0, 0]


def test_extra_action_gives_two_actions_and_one_strike_in_each_round():
    game = Game(foes=[ogre(powers=["acts-twice"], strike=6)], opener="foes").put("ogre", conditions=("poisoned",))
    game.strike("ogre", "ada", 1, 1)
    with pytest.raises(Refusal, match="has struck already"):
        game.strike("ogre", "ada", 1, 1)
    game.maneuver("ogre", FOUR, 1, 3, 1, 1, 1, 1)
    # One die went to the poison, and one to the maneuver.
    assert (game.state.side, game["ogre"].action) == ("party", 8)
    game.breathe("ada", "ogre").strike("ogre", "ada", 1, 1)
    assert (game.state.round, game.state.side) == (2, "party")


def test_bound_adversaries_fall_in_a_chain_and_no_passion_counts_their_wounds():
    foes = [ogre(), imp(bound_to="ogre"), sheet("Gnat", bound_to="imp")]
    game = Game([ada(strike=6, passion="bloodlust")], foes).put("ogre", wounds=2).strike("ada", "ogre", 2, 3, 3)
    assert game.state.outcome.winner == "party"
    assert "Bound: Gnat is defeated." in game.log()
    assert game.log().count("Bloodlust") == 1
