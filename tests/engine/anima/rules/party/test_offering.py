"""A setting's own powers and eidolons, in the hands of its players."""

import pytest

from engine.anima.game import GAME
from engine.anima.model import party_commands as p
from engine.api import NotYours, Step
from engine.core.house.data import DropHouseRule, HouseRule, SetHouseRule
from engine.core.rules.trait_data import ValueEffect
from tests.engine.anima.party_kit import ADA, BO, Campaign
from tests.engine.scripted import refused, seat

SUNDER = HouseRule("powers", "sunder", "Sunder", kind="strike", effects=(ValueEffect("strike.dice", 3),))
OWL = p.OfferEidolon(name="Ash Owl", level=2, skill="Gliding", weakness="Weak Spot", powers=("sunder",))


def with_sunder(*packages, **options):
    return Campaign(*packages, **options).do(SetHouseRule(SUNDER)).do(p.OfferPower("sunder", cost=2))


def test_a_pick_buys_an_offered_power_once_and_it_works_at_the_gms_cost():
    game = with_sunder("summoner").gain(ADA, "sunder")
    with refused("Sunder can be taken only once"):
        game.gain(ADA, "sunder")
    game.fight().put(ADA, strike=1, charge=3).strike(ADA, "ogre", 1, 3, 3, 3, 3, powers=("sunder",))
    assert (len(game.state.last_action.faces), game[ADA].charge) == (4, 1)


def test_a_house_rule_is_not_for_players_until_the_gm_offers_it():
    game = Campaign("guardian").do(SetHouseRule(SUNDER))
    with refused("No such power is on offer"):
        game.gain(ADA, "sunder")
    with pytest.raises(NotYours):
        game.do(p.OfferPower("sunder"), by=seat(ADA))
    with refused("No house rule makes that power"):
        game.do(p.OfferPower("heal"))


@pytest.mark.parametrize("withdrawal", [p.OfferPower("sunder", offered=False), DropHouseRule("powers", "sunder")])
def test_a_withdrawn_power_stays_on_sheets_and_frees_a_pick_that_named_it(withdrawal):
    game = with_sunder("guardian", "duellist").gain(ADA, "sunder").do(p.GrantPick(BO, "sunder")).do(withdrawal)
    game.do(p.SpendPick(seat=BO, power="heal"))
    assert (game.powers(ADA)[-1], game.powers(BO)[-1]) == ("sunder", "heal")


def test_an_offered_power_can_be_a_module():
    game = with_sunder(power_slots=True)
    game.do(p.FinishCharacter(seat=game.draft("Ada"))).do(p.GiveModule(ADA, "sunder"))
    assert game.do(p.Equip(seat=ADA, powers=("sunder",))).powers(ADA) == ["sunder"]
    assert game.do(p.Equip(seat=ADA)).powers(ADA) == []


def test_a_new_character_takes_the_settings_power_and_its_eidolon():
    game = with_sunder(starting_powers=3).do(OWL)
    game.draft("Ada")
    for power in ("sunder", "open-bond"):
        game.do(p.DraftPower(seat=ADA, power=power, with_needs=True), by=seat(ADA))
    game.do(p.DraftEidolon(seat=ADA, ready="ash-owl"), by=seat(ADA)).do(p.FinishCharacter(seat=ADA), by=seat(ADA))
    [owl] = game.do(p.WithdrawEidolon("ash-owl")).state.eidolons(game[ADA])
    assert game.powers(ADA) == ["sunder", "summoning", "open-bond"]
    assert (owl.name, owl.sheet.wound_boxes, owl.sheet.powers[0].name) == ("Ash Owl", 2, "Sunder")


def test_the_gm_offers_an_eidolon_of_the_party_once_and_an_undo_leaves_it_on_offer():
    game = Campaign("summoner", starting_powers=2)
    game.do(p.BondEidolon(seat=ADA, replaces="rime-pack", name="Moth", skill="Flight", weakness="Weak Spot"))
    then = game.state
    game.do(p.OfferEidolon(like="pc-1_moth")).take(Step(GAME.rules.rewound(then, game.state), ()))
    with refused("Moth is on offer already"):
        game.do(p.OfferEidolon(like="pc-1_moth"))
