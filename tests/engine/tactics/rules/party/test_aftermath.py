import pytest

from engine.core.errors import Late, NotYours
from engine.core.game.viewer import Viewer
from engine.tactics.data.classes import ITEMS
from engine.tactics.game import GAME
from engine.tactics.model import changes
from engine.tactics.model import party_commands as p
from engine.tactics.model.commands import UseItem
from engine.tactics.model.content import Prize
from tests.engine.scripted import refused
from tests.engine.tactics.rules.party.kit import ALDOUS, ANA, BRYN, FIRST, Campaign, ambush

WIN, LOSS, DRAW = 1, 2, 0


@pytest.mark.parametrize(("team", "renown", "coin", "training"), [(WIN, 3, 150, 2), (LOSS, 1, 75, 1), (DRAW, 1, 75, 1)])
def test_rewards_at_tier_3_train_only_those_who_were_fielded(team, renown, coin, training):
    game = Campaign(rewards="at_once").grant(tier=3).fight(team, ambush(places=2))
    assert game.funds == (renown, 100 + coin, [training, training, 0, 0, 0])


def test_rewards_wait_for_the_gm_who_may_change_them_and_can_give_them_only_once():
    game = Campaign().fight(WIN)
    assert (game.funds, str(GAME.campaign.task(game.view()))) == ((0, 100, [0] * 5), "give the rewards")
    with refused("Only the GM", NotYours):
        game.do(p.GiveRewards(FIRST, coin=999), by=ANA)
    game.do(p.GiveRewards(FIRST, coin=70))
    assert game.funds == (3, 170, [2] * 5)
    reward = "3 renown, 70 coin and 2 training for each unit fielded"
    assert game.said("rewarded") == [{"who": "Clan Otter", "reward": reward}]
    with refused("No rewards are waiting", Late):
        game.do(p.GiveRewards(FIRST))


def test_rewards_that_the_gm_forgot_are_given_when_the_next_battle_ends():
    game = Campaign().fight(WIN).fight(LOSS, ambush("Another"))
    assert (game.funds, game.clan.due.coin) == ((3, 150, [2] * 5), 25)


def test_where_there_is_no_gm_rewards_are_given_at_once():
    game = Campaign(clans=0).do(p.FoundClan(), by=Viewer(person="ana", proposes=True))
    assert game.fight(WIN).funds == (3, 150, [2] * 5)


def test_a_scenarios_own_rewards_are_for_winning_it():
    scenario = ambush(prize=Prize(renown=2, coin=5, training=1, items=(ITEMS["net"],)))
    assert Campaign(rewards="at_once").fight(LOSS, scenario).funds == (1, 125, [1] * 5)
    game = Campaign(rewards="at_once").fight(WIN, scenario)
    assert (game.funds, game.clan.store) == ((5, 155, [3] * 5), ("net",))


def test_however_often_a_battle_is_played_it_gives_what_one_win_does():
    game, scenario = Campaign(rewards="at_once"), ambush(prize=Prize(coin=5))
    coin = [game.fight(team, scenario).clan.coin for team in (LOSS, LOSS, WIN, WIN, LOSS)]
    assert (coin, game.funds) == ([125, 125, 155, 155, 155], (3, 155, [2] * 5))


def test_a_battle_that_is_resumed_twice_is_rewarded_once():
    game = Campaign(rewards="at_once").field().begin()
    left = game.state
    assert game.end(WIN).resume(left).end(WIN).funds == (3, 150, [2] * 5)


def test_undoing_the_end_of_a_battle_takes_back_its_rewards_and_what_they_bought():
    game = Campaign(rewards="at_once").field().begin()
    before_the_end = game.state
    game.end(WIN).do(p.Buy(FIRST, "tonic"))
    game.state = GAME.rules.rewound(before_the_end, game.state)
    assert (game.end(WIN).funds, game.clan.store) == ((3, 150, [2] * 5), ())


def test_a_battle_that_is_called_off_before_it_begins_earns_nothing():
    game = Campaign(rewards="at_once").field().end(DRAW)
    assert (game.funds, game.clan.battles) == ((0, 100, [0] * 5), 0)


@pytest.mark.parametrize(("spares", "carried"), [(0, ("net",)), (1, ("ironbark-tea", "net"))])
def test_a_used_item_is_gone_and_is_replaced_from_the_store(spares, carried):
    game = Campaign().do(p.Buy(FIRST, "ironbark-tea", ALDOUS)).do(p.Buy(FIRST, "net", ALDOUS))
    for _ in range(spares):
        game.do(p.Buy(FIRST, "ironbark-tea"))
    game.field().begin().do(UseItem(unit="aldous", item="ironbark-tea", target="aldous")).end(WIN)
    assert (game.clan.member(ALDOUS).items, game.clan.store) == (carried, ())


def test_hp_conditions_uses_and_swagger_are_reset():
    game = Campaign().field().begin()
    fresh = game.state.unit("bryn")
    game.do(changes.AdjustHp("bryn", -5)).do(changes.SetCondition("bryn", "slow")).do(changes.AdjustSwagger(FIRST, 4))
    game.end(WIN).field()
    assert (game.state.unit("bryn"), game.state.clan(FIRST).swagger) == (fresh, 0)


def test_a_unit_that_ends_knocked_out_misses_one_battle():
    game = Campaign().fight(WIN, fallen=["bryn"])
    assert game.field().fielded() == ["Aldous", "Cass", "Dory", "Edda"]
    assert "Bryn" in game.begin().end(WIN).field().fielded()


def test_healing_costs_20_coin_a_tier_and_puts_the_unit_in_a_free_place():
    game = Campaign().grant(tier=3).fight(WIN, fallen=["bryn"]).field().do(p.Heal(FIRST, BRYN))
    assert (game.clan.coin, game.fielded()[-1]) == (40, "Bryn")


def test_a_clan_whose_units_are_all_injured_fights_anyway():
    game = Campaign(starting_units=1).field().begin().do(changes.AdjustHp("aldous", -999))
    assert (game.clan.member(ALDOUS).injured, game.field().fielded()) == (True, ["Aldous"])


def test_with_no_injuries_nobody_misses_a_battle():
    assert len(Campaign(injuries="none").fight(WIN, fallen=["bryn"]).field().fielded()) == 5


def test_with_death_a_1_kills_and_a_2_injures():
    game = Campaign(injuries="death").do(p.Buy(FIRST, "net", ALDOUS)).field().begin()
    game.end(WIN, 1, 2, fallen=["aldous", "bryn"])
    assert [(each.name, each.injured) for each in game.clan.members[:2]] == [("Bryn", True), ("Cass", False)]
    assert game.clan.store == ("net",)
    fates = [each["news"] for each in game.said("unit_fate")]
    assert fates == ["Aldous rolls 1 and dies.", "Bryn rolls 2 and survives, injured."]
