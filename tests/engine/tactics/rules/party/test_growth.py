import pytest

from engine.core.errors import NotYours
from engine.core.game.party import SetAttendance
from engine.core.game.viewer import PUBLIC, Viewer
from engine.tactics.data.classes import CLASSES
from engine.tactics.model import party_commands as p
from engine.tactics.model.numbers import ClassNumbers, Numbers
from tests.engine.scripted import refused
from tests.engine.tactics.rules.party.kit import ALDOUS, ANA, BRYN, FIRST, SECOND, Campaign

# A Lancer's first four abilities.
LANCER = ("skewer", "falling-star", "javelin", "hamstring")


def test_eight_classes_each_have_six_abilities_that_no_other_has_and_a_reaction():
    abilities = [ability.id for sheet in CLASSES.values() for ability in sheet.abilities]
    assert [len(sheet.abilities) for sheet in CLASSES.values()] == [6] * 8
    assert len(set(abilities)) == 48
    assert len({sheet.reaction.name for sheet in CLASSES.values()}) == 8


def test_a_new_clan_is_tier_1_with_100_coin_and_five_units_that_know_two_abilities():
    clan = Campaign().clan
    assert (clan.tier, clan.coin, [len(member.learned) for member in clan.members]) == (1, 100, [2] * 5)


def test_a_player_picks_names_classes_and_abilities_until_the_first_battle():
    game = Campaign(clans=0).do(p.FoundClan("The Spears", roles=("Lancer",) * 5, names=("Ash", "")))
    game.do(p.Design(FIRST, ALDOUS, "Hexer", ("moths", "lullaby")))
    ash, second = game.clan.members[:2]
    assert (ash.name, ash.role, ash.readied, second.name) == ("Ash", "Hexer", ("moths", "lullaby"), "Aldous")
    with refused("starts with 2 abilities"):
        game.do(p.Design(FIRST, BRYN, "Lancer", LANCER))
    with refused("now changes only by training"):
        game.fight(1).do(p.Design(FIRST, ALDOUS, "Lancer"))


def test_a_player_leads_one_clan_at_a_time_and_only_their_own():
    game = Campaign(clans=2)
    for viewer, command in ((ANA, p.Buy(SECOND, "net")), (PUBLIC, p.FoundClan())):
        with pytest.raises(NotYours):
            game.do(command, by=viewer)
    with refused("Retire it before you found another"):
        game.do(p.FoundClan(), by=ANA)
    assert len(game.do(SetAttendance(FIRST, "retired"), by=ANA).do(p.FoundClan(), by=ANA).state.party.records) == 3


def test_rising_from_tier_t_costs_3_plus_t_renown():
    game = Campaign().grant(renown=14)
    assert [game.do(p.RaiseTier(FIRST)).clan.renown for _ in range(2)] == [10, 5]
    with refused("That takes 6 renown, and Clan Otter has 5"):
        game.do(p.RaiseTier(FIRST))
    with refused("Tier 10 is the highest"):
        game.grant(tier=10, renown=99).do(p.RaiseTier(FIRST))


@pytest.mark.parametrize(("tier", "hp", "dice"), [(3, 8, 0), (4, 12, 1), (6, 20, 1), (7, 24, 2), (10, 36, 3)])
def test_each_tier_gives_4_hp_and_weapons_gain_a_die_at_4_7_and_10(tier, hp, dice):
    bryn, lancer = Campaign().grant(tier=tier).field().state.unit("bryn"), CLASSES["Lancer"]
    assert (bryn.hp - lancer.hp, bryn.sheet.weapon.dice - lancer.weapon.dice) == (hp, dice)


def test_learning_costs_3_training_and_only_four_abilities_are_readied():
    game = Campaign().train(BRYN, 11)
    for ability in ("javelin", "hamstring", "wide-sweep"):
        game.do(p.Learn(FIRST, BRYN, ability))
    assert (game.clan.member(BRYN).training, game.clan.member(BRYN).readied) == (2, LANCER)
    with refused("That takes 3 training, and Bryn has 2"):
        game.do(p.Learn(FIRST, BRYN, "caltrops"))
    with refused("not an ability that Bryn can learn as a Lancer"):
        game.do(p.Learn(FIRST, BRYN, "kiln"))
    with refused("readies at most 4"):
        game.do(p.Equip(FIRST, BRYN, (*LANCER, "wide-sweep")))


def test_changing_class_costs_2_and_keeps_what_was_learned_but_readies_only_one_of_those():
    game = Campaign().train(BRYN, 2).do(p.ChangeClass(FIRST, BRYN, "Kindler"))
    bryn = game.clan.member(BRYN)
    assert (bryn.training, bryn.learned, bryn.readied) == (0, LANCER[:2], ("skewer",))
    with refused("At most 1 readied ability comes from another class"):
        game.do(p.Equip(FIRST, BRYN, LANCER[:2]))
    assert game.field().state.unit("bryn").sheet.weapon.name == "Ember Rod"


def test_items_sell_at_half_price_and_a_unit_carries_three():
    game = Campaign().do(p.Buy(FIRST, "net")).do(p.Sell(FIRST, "net"))
    assert game.clan.coin == 100 - 15 + 7
    with refused("The store has none"):
        game.do(p.Equip(FIRST, BRYN, items=("net",)))
    for _ in range(3):
        game.do(p.Buy(FIRST, "tonic", BRYN))
    with refused("readies at most 3"):
        game.do(p.Buy(FIRST, "tonic", BRYN))
    with refused("That takes 40 coin, and Clan Otter has 32"):
        game.do(p.Buy(FIRST, "smelling-salts"))


def test_a_recruit_costs_50_a_tier_and_a_clan_holds_twelve():
    game = Campaign().grant(tier=2, coin=1000)
    for _ in range(7):
        game.do(p.Hire(FIRST, "Drummer"))
    assert game.clan.coin == 300
    with refused("at most 12 units"):
        game.do(p.Hire(FIRST, "Drummer"))


def test_a_dismissed_unit_leaves_its_items():
    game = Campaign().do(p.Buy(FIRST, "net", BRYN)).do(p.Dismiss(FIRST, BRYN))
    assert (len(game.clan.members), game.clan.store) == (4, ("net",))


def test_the_gm_changes_the_numbers_a_class_and_a_price():
    game = Campaign().do(p.SetNumbers(Numbers(hp_per_tier=10, readied_abilities=1))).do(p.SetPrice("net", 99))
    game.do(p.SetClass(ClassNumbers("Lancer", 50, 6, 3, 85, 5, 5, 2, dice=7))).do(p.Buy(FIRST, "net"))
    bryn = game.grant(tier=2).field().state.unit("bryn")
    assert (bryn.hp, bryn.sheet.move, bryn.sheet.weapon.dice, bryn.abilities) == (60, 6, 7, ("skewer",))
    assert game.clan.coin == 1


def test_a_rival_learns_nothing_of_coin_training_or_what_is_not_readied():
    rival = Viewer((SECOND,))
    poor = Campaign(clans=2).do(p.Equip(FIRST, BRYN, LANCER[:2])).field()
    rich = Campaign(clans=2).grant(coin=900, renown=3).train(BRYN, 9).do(p.Learn(FIRST, BRYN, "javelin"))
    rich.do(p.Equip(FIRST, BRYN, LANCER[:2])).do(p.Hire(FIRST, "Hexer")).do(p.Buy(FIRST, "net")).field()
    assert rich.view(rival) == poor.view(rival)
    assert rich.view(ANA) != poor.view(ANA)
    assert [each.seen_by(rival) for each in rich.events if each.seen_by(rival)] == poor.events
