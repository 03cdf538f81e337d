import pytest
from msgspec.structs import replace

from engine.core.dice.sources import ScriptedDice
from engine.core.game.changes import Substitute
from engine.core.game.party import SetAttendance
from engine.core.game.viewer import GM, PUBLIC
from engine.tactics.data.samples import SCENARIOS
from engine.tactics.game import GAME
from engine.tactics.model import changes
from engine.tactics.model import party_commands as p
from engine.tactics.model.content import PARTY_TIER, Roster, Technique
from engine.tactics.model.options import Options
from tests.engine.scripted import refused
from tests.engine.tactics.rules.party.kit import ALDOUS, BANDIT, CAMPAIGN, FIRST, SECOND, Campaign, ambush


def started(scenario):
    return GAME.rules.start(scenario, Options(), ScriptedDice()).state


def test_a_new_campaign_waits_for_nobody_and_has_no_battle_to_change():
    game = Campaign(clans=0)
    status = GAME.rules.status(game.view(PUBLIC))
    assert (status.preparing, status.over, status.waiting) == (True, False, ())
    assert GAME.rules.offers(game.view()) == []
    with refused("There is no battle just now"):
        game.do(changes.End())
    with refused("No clan is here to fight"):
        game.field()


def test_a_lone_clan_fields_as_many_as_the_scenario_says():
    assert Campaign().field(ambush(places=3)).fielded() == ["Aldous", "Bryn", "Cass"]


def test_two_clans_split_one_zone_and_its_places():
    game = Campaign(clans=2).field()
    first, second = game.state.clan(FIRST), game.state.clan(SECOND)
    assert (len(game.fielded(FIRST)), len(game.fielded(SECOND))) == (3, 2)
    # Of 12 tiles, three fifths is 7 when rounded down.
    assert (len(first.zone), len(second.zone), set(first.zone) & set(second.zone)) == (7, 5, set())
    assert first.team == second.team == 1


def test_a_lone_clan_takes_both_zones_of_its_team():
    game = Campaign().field(SCENARIOS["crow-keep"])
    assert (game.state.clan(FIRST).places, len(game.state.clan(FIRST).zone), len(game.fielded())) == (6, 16, 5)


def test_two_clans_are_rivals_where_the_zones_are_and_the_gm_stands_in_for_a_missing_one():
    mill = CAMPAIGN.opposition(SCENARIOS["mill-terraces"])
    assert [(clan.id, clan.team) for clan in Campaign(clans=2).field(mill).state.clans] == [(FIRST, 1), (SECOND, 2)]
    assert [(clan.id, clan.gm) for clan in Campaign().field(mill).state.clans] == [(FIRST, False), ("second", True)]


def test_five_clans_fight_one_of_the_gms_and_a_sixth_waits():
    game = Campaign(clans=6).field()
    assert [len(game.fielded(f"party-{n}")) for n in range(1, 7)] == [1, 1, 1, 1, 1, 0]
    assert game.logged("waiting") == [{"who": "Clan Crab"}]


@pytest.mark.parametrize("attendance", ["absent", "retired"])
def test_a_clan_that_is_away_keeps_its_seat_and_its_record(attendance):
    game = Campaign(clans=2).do(SetAttendance(FIRST, attendance))
    before = game.clan
    game.fight(1)
    assert (game.clan, game.state.clan(FIRST).benched, len(game.fielded(SECOND))) == (before, True, 5)


def test_a_latecomer_is_brought_into_a_battle_under_way_and_is_rewarded():
    game = Campaign(rewards="at_once").field(ambush(places=2)).begin().do(p.FoundClan())
    assert game.fielded(SECOND) == []
    game.do(changes.BenchClan(SECOND, benched=False))
    assert game.fielded(SECOND) == ["Fenn", "Greta"]
    assert game.end(1).state.party.record(SECOND).coin == 150


@pytest.mark.parametrize(("written", "scaled_to", "hp", "dice"), [(1, 7, 54, 4), (4, 1, 18, 1), (1, PARTY_TIER, 42, 3)])
def test_a_side_is_scaled_by_4_hp_a_tier_and_a_die_every_three(written, scaled_to, hp, dice):
    bandit = Campaign().grant(tier=4).field(ambush(tier=written, scaled_to=scaled_to)).state.unit("bandit")
    assert (bandit.hp, bandit.sheet.weapon.dice) == (hp, dice)


def test_as_a_one_off_battle_the_partys_zone_gets_ready_made_units():
    assert [unit.sheet.role for unit in started(ambush(places=2)).units_of("zone")] == ["Bulwark", "Lancer"]


def test_a_samples_clan_is_carried_in_as_it_is_and_grows_from_there():
    game = Campaign(clans=0, state=started(SCENARIOS["beacon-hill"])).field(played=["first"])
    assert [record.name for record in game.state.party.records] == ["Clan Heron"]
    # A Bulwark of the samples has 38 HP, and 3 more for each of three Tiers.
    assert (game.state.unit("brann").hp, game.state.unit("brann").items) == (47, ("tonic",))
    game.do(p.SetClan("first", tier=7)).do(p.SetMember("first", "first-1", training=3))
    brann = game.do(p.Learn("first", "first-1", "gatebreaker")).state.unit("brann")
    assert (brann.hp, brann.sheet.weapon.dice, brann.abilities[-1]) == (59, 5, "gatebreaker")


def test_a_unit_with_no_class_keeps_its_own_things_and_can_take_a_class():
    kick, pie = Technique("kick", "Kick", column="minor"), Technique("tonic", "Pie", does="healing", dice=9)
    own = Roster("mine", "The Strays", units=(replace(BANDIT, name="Mutt", abilities=(kick,), items=(pie,)),))
    game = Campaign().do(Substitute(FIRST, own)).field()
    mutt, member = game.state.unit("mutt"), game.clan.members[0].id
    assert (mutt.hp, mutt.sheet.abilities, mutt.sheet.items[0].name) == (30, (kick,), "Pie")
    mutt = game.train(member, 2).do(p.ChangeClass(FIRST, member, "Lancer")).state.unit("mutt")
    assert (mutt.sheet.weapon.name, mutt.sheet.abilities) == ("Long Spear", (kick,))
    with refused("has fought in this campaign"):
        game.begin().end(1).field().do(Substitute(FIRST, own))


def test_a_one_off_battle_keeps_the_party_and_earns_it_nothing():
    game = Campaign()
    before = game.state.party
    game.state = CAMPAIGN.adopt(game.state, SCENARIOS["mill-terraces"], False, ScriptedDice(), [FIRST]).state
    assert game.begin().end(1).state.party == before


def test_a_resumed_battle_is_as_it_was_left_and_the_clan_as_it_is_now():
    game = Campaign(rewards="at_once").do(p.Buy(FIRST, "tonic", ALDOUS)).field().begin()
    left = game.do(changes.AdjustHp("aldous", -10)).state
    game.fight(1, ambush("Another")).do(p.Equip(FIRST, ALDOUS, items=())).do(p.Sell(FIRST, "tonic"))
    aldous = game.resume(left).state.unit("aldous")
    assert (aldous.hp, aldous.items, game.clan.coin) == (left.unit("aldous").hp, (), 100 - 20 + 50 + 10)


def test_the_guide_compares_the_two_sides_hp():
    game = Campaign()
    hp = game.field(ambush(places=1)).state.unit("aldous").hp
    guide = CAMPAIGN.guide(game.view(GM), ambush(places=1, scaled_to=10))
    assert str(guide) == f"Very hard: 1 enemy with 66 HP, against 1 of the party with {hp} HP."
    assert CAMPAIGN.guide(Campaign(clans=0).view(GM), ambush()) == ""
