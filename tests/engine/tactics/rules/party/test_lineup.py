from random import Random

from engine.core.game.viewer import GM
from engine.core.simulation import bot_command
from engine.tactics.game import GAME
from engine.tactics.model import party_commands as p
from engine.tactics.model.commands import Deployed, Muster, Place
from tests.engine.scripted import refused
from tests.engine.tactics.rules.party.kit import ALDOUS, ANA, BRYN, DORY, EDDA, FIRST, Campaign, ambush


def test_the_units_that_were_picked_last_time_are_fielded_again():
    game = Campaign().field(ambush(places=2))
    with refused("fields 2 units here. Rest one first"):
        game.do(p.Pick(FIRST, EDDA), by=ANA)
    game.do(p.Pick(FIRST, ALDOUS, fielded=False), by=ANA).do(p.Pick(FIRST, EDDA), by=ANA).begin().end(1)
    assert game.field(ambush(places=2)).fielded() == ["Bryn", "Edda"]
    assert game.field(ambush(places=3)).fielded() == ["Bryn", "Edda", "Aldous"]


def test_an_injured_unit_cannot_be_picked():
    with refused("Bryn is injured"):
        Campaign().fight(1, fallen=["bryn"]).field().do(p.Pick(FIRST, BRYN))


def test_what_is_readied_during_deployment_reaches_the_unit_where_it_stands():
    game = Campaign().field().do(Place(unit="bryn", to="0,5", facing="north"))
    bryn = game.do(p.Equip(FIRST, BRYN, ("falling-star",))).do(p.Buy(FIRST, "net", BRYN)).state.unit("bryn")
    assert (bryn.tile, bryn.facing, bryn.abilities, bryn.items) == ((0, 5), "north", ("falling-star",), ("net",))


def test_once_its_clan_has_deployed_a_unit_stays_as_it_is():
    game = Campaign().grant(renown=4).field(ambush(places=2)).do(Deployed(FIRST))
    for command in (p.Equip(FIRST, BRYN, ()), p.Buy(FIRST, "net", BRYN), p.Dismiss(FIRST, BRYN)):
        with refused("Bryn is in the battle"):
            game.do(command)
    with refused("picked while their clan deploys"):
        game.do(p.Pick(FIRST, EDDA))
    units = game.state.units
    game.do(p.RaiseTier(FIRST)).do(p.Equip(FIRST, EDDA, ()))
    assert (game.state.units, game.state.clan(FIRST).tier) == (units, 1)


def test_picking_for_the_player_is_offered_beside_being_ready():
    game = Campaign().do(p.Buy(FIRST, "tonic")).field(ambush(places=2))
    offers = {offer.command: offer for offer in GAME.rules.buttons(GAME.rules.view(game.state, GM))}
    assert offers[Muster(FIRST)].question == offers[Deployed(FIRST)].question != ""


def test_the_bot_fields_its_best_trained_units_and_hands_out_the_store_before_it_deploys():
    game = Campaign().train(DORY, 3).do(p.Learn(FIRST, DORY, "kiln")).do(p.Equip(FIRST, DORY, ()))
    game.do(p.Buy(FIRST, "tonic")).do(p.Buy(FIRST, "net")).field(ambush(places=2))
    assert bot_command(GAME, game.state, FIRST, Random(0)) == Muster(FIRST)
    units = game.do(Muster(FIRST)).state.units_of(FIRST)
    assert {unit.name: (len(unit.abilities), unit.items) for unit in units} == {
        "Dory": (3, ("tonic",)),
        "Aldous": (2, ("net",)),
    }
    assert bot_command(GAME, game.state, FIRST, Random(0)) == Deployed(FIRST)
