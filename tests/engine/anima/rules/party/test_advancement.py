import pytest

from engine.anima.data.samples import SCENARIOS
from engine.anima.game import GAME
from engine.anima.model import party_commands as p
from engine.anima.model.options import Options
from engine.anima.rules.contract import RULES
from engine.api import Late, NotYours, SetAttendance
from engine.core.dice.sources import ScriptedDice
from tests.engine.anima.party_kit import ADA, AMBUSH, BO, CY, Campaign
from tests.engine.scripted import refused, seat


def trio(**options):
    return Campaign("duellist", "guardian", "summoner", **options)


def picks(game):
    return [game.record(each).picks for each in (ADA, BO, CY)]


def resolved(game, kind, owner="", **outcome):
    game.do(p.WriteSeed(kind, "Something stirs.", owner))
    return game.do(p.SettleSeed(game.state.party.seeds[-1].id, **outcome))


@pytest.mark.parametrize(
    ("kind", "owner", "earned"), [("character", BO, [0, 1, 0]), ("group", "", [1, 1, 1]), ("setting", "", [1, 1, 1])]
)
def test_a_resolved_seed_rewards_its_owner_or_everyone(kind, owner, earned):
    assert picks(resolved(trio(), kind, owner)) == earned


def test_a_dropped_seed_earns_nothing_and_none_is_settled_twice():
    game = resolved(trio(), "group", dropped=True)
    assert picks(game) == [0, 0, 0]
    with refused("no longer open", Late):
        game.do(p.SettleSeed(1))


def test_one_seed_is_open_for_each_owner_and_the_next_follows_it():
    game = trio().do(p.WriteSeed("character", "First", ADA)).do(p.WriteSeed("character", "Better", ADA))
    game.do(p.SettleSeed(1, "It ended badly.")).do(p.WriteSeed("character", "Next", ADA), by=seat(ADA))
    assert [(seed.text, seed.state, seed.outcome) for seed in game.state.party.seeds] == [
        ("Better", "resolved", "It ended badly."),
        ("Next", "open", ""),
    ]


@pytest.mark.parametrize("command", [p.WriteSeed("setting", "A"), p.WriteSeed("character", "A", BO), p.GrantPick(ADA)])
def test_a_player_writes_only_their_own_seed_and_grants_nothing(command):
    with pytest.raises(NotYours):
        trio().do(command, by=seat(ADA))


def test_the_absent_share_a_reward_but_the_retired_and_those_who_grow_by_story_do_not():
    game = trio().do(SetAttendance(ADA, "absent")).do(SetAttendance(BO, "retired")).do(p.SetMethod(CY, "story"))
    assert picks(resolved(game, "group")) == [1, 0, 0]


def test_with_counts_10_9_9_the_first_waits_until_both_others_reach_10():
    game = trio().gain(ADA, "heal").do(p.GrantPick(ADA))
    with refused("Ada waits until Bo and Cy have 10 powers too"):
        game.do(p.SpendPick(seat=ADA, power="slow"))
    with refused("Ada waits until Cy has 10 powers too"):
        game.gain(BO, "heal").do(p.SpendPick(seat=ADA, power="slow"))
    assert game.task(seat(ADA)) == ""
    assert game.gain(CY, "heal").task(seat(ADA)) == "spend a pick"
    assert len(game.do(p.SpendPick(seat=ADA, power="slow")).powers(ADA)) == 11


@pytest.mark.parametrize("leaving", [SetAttendance(BO, "absent"), SetAttendance(BO, "retired"), p.Die(seat=BO)])
def test_nobody_waits_for_a_character_who_is_not_active(leaving):
    game = Campaign("duellist", "guardian").do(leaving).gain(ADA, "heal").gain(ADA, "slow")
    assert (len(game.powers(ADA)), len(game.powers(BO))) == (11, 9)


def test_a_pick_is_banked_through_a_conflict_and_its_power_works_in_the_next():
    game = Campaign("guardian").fight().do(p.GrantPick(ADA))
    with refused("until the conflict is over"):
        game.do(p.SpendPick(seat=ADA, power="heal"))
    game.put(ADA, wounds=2, charge=6).end().do(p.SpendPick(seat=ADA, power="quicken"), by=seat(ADA))
    assert game.logged("rewarded") == [
        {"who": "Ada", "reward": "1 pick"},
        {"who": "Ada", "reward": "the power Quicken"},
    ]
    game.fight().power(ADA, "quicken", ADA)
    assert (game[ADA].conditions, game[ADA].charge, game[ADA].wounds) == (("quickened",), 1, 2)


def test_a_pick_that_the_gm_named_buys_only_that_power():
    game = Campaign("guardian").do(p.GrantPick(ADA, "heal"))
    with refused("named what Ada gains: Heal"):
        game.do(p.SpendPick(seat=ADA, power="slow"))
    assert game.do(p.SpendPick(seat=ADA, power="heal")).record(ADA).picks == 0


def test_a_swap_may_not_strand_a_prerequisite():
    game = Campaign("guardian")
    with refused("Resilience is needed for Toughness"):
        game.do(p.SwapPower(ADA, "resilience", "heal"))
    with refused("Weapon Upgrade needs Soulbound Weapon"):
        game.do(p.SwapPower(ADA, "soulbound-weapon", "weapon-upgrade"))
    game.do(p.SwapPower(ADA, "soulbound-weapon", "heal"))
    assert (len(game.powers(ADA)), game[ADA].sheet.weapon) == (9, None)


def test_rewording_leaves_marks_and_ratings_in_their_places():
    game = Campaign("guardian").put(ADA, marked_traits=(1,))
    words = p.Reword(seat=ADA, traits=("Wary", "Quick", "Kind"), skills=("Lore", "Leaps", "Blades"), passion="doubt")
    sheet = game.do(words, by=seat(ADA))[ADA].sheet
    assert [(skill.name, skill.rating) for skill in sheet.skills] == [("Lore", 4), ("Leaps", 3), ("Blades", 2)]
    assert (sheet.traits[0], sheet.passion, game[ADA].marked_traits) == ("Wary", "doubt", (1,))
    with refused("Name all 3 traits"):
        game.do(p.Reword(seat=ADA, traits=("A", "B", "C", "D")))


def test_a_new_slot_is_filled_at_once_but_a_filled_one_takes_a_soulsmith():
    game = Campaign("guardian").gain(ADA, "weapon-upgrade")
    assert game.task(seat(ADA)) == "choose a weapon effect or an eidolon"
    with refused("Keen only once"):
        game.do(p.FitWeapon(seat=ADA, name="Maul", effects=("", "keen")), by=seat(ADA))
    game.do(p.FitWeapon(seat=ADA, name="Maul", effects=("", "piercing")), by=seat(ADA))
    assert (len(game[ADA].sheet.weapon.effects), game.task(seat(ADA))) == (2, "")
    with refused("the party has none"):
        game.do(p.FitWeapon(seat=ADA, name="Maul", effects=("nimble", "")), by=seat(ADA))


def test_empower_eidolons_lets_one_bond_be_exchanged():
    game = Campaign("summoner", starting_powers=2).gain(ADA, "empower-eidolons")
    game.do(p.BondEidolon(seat=ADA, ready="furnace-drake", replaces="rime-pack"), by=seat(ADA))
    assert [each.name for each in game.state.eidolons(game[ADA])] == ["Furnace Drake"]
    with refused("Ask the GM"):
        game.do(p.BondEidolon(seat=ADA, ready="thunder-roc", replaces="furnace-drake"), by=seat(ADA))


def test_a_ready_made_character_grows_and_keeps_the_eidolons_that_she_came_with():
    game = Campaign().take(RULES.start(SCENARIOS["toll-bridge"], Options(), ScriptedDice()))
    game.do(SetAttendance("wren", "absent")).do(SetAttendance("bastian", "absent"))
    game.gain("odile", "open-bond").do(p.BondEidolon(seat="odile", ready="spring-hart"), by=seat("odile"))
    assert [each.name for each in game.state.eidolons(game["odile"])] == ["Wick", "Foghorn", "Spring Hart"]


def slotted():
    game = Campaign(power_slots=True, starting_slots=2, max_slots=3)
    for name in ("Ada", "Bo"):
        game.do(p.FinishCharacter(seat=game.draft(name)))
    for power in ("heal", "resilience", "toughness"):
        game.do(p.GiveModule(ADA, power))
    return game


def test_changing_any_number_of_equipped_modules_takes_one_benefit():
    game = slotted()
    with refused("takes the benefit"):
        game.do(p.Equip(seat=ADA, powers=("heal",)), by=seat(ADA))
    game.scene()
    for powers, why in [
        (("slow",), "no module of Slow"),
        (("heal", "resilience", "toughness"), "has 2 slots"),
        (("toughness",), "needs Resilience"),
    ]:
        with refused(why):
            game.do(p.Equip(seat=ADA, powers=powers), by=seat(ADA))
    game.do(p.Equip(seat=ADA, powers=("resilience", "toughness")), by=seat(ADA))
    assert (game.powers(ADA), game[ADA].benefits) == (["resilience", "toughness"], 0)


def test_with_power_slots_a_pick_adds_a_slot_up_to_the_limit_and_one_ahead_counts_slots():
    game = slotted().gain(ADA, "").gain(BO, "")
    with refused("at most 3 slots"):
        game.gain(ADA, "")
    game = Campaign(power_slots=True)
    for name in ("Ada", "Bo"):
        game.do(p.FinishCharacter(seat=game.draft(name)))
    with refused("Ada waits until Bo has 6 slots too"):
        game.gain(ADA, "").gain(ADA, "")


def test_with_power_slots_the_threat_guide_counts_powers_gained_from_the_first_slots():
    game = Campaign(power_slots=True, starting_slots=1)
    game.do(p.FinishCharacter(seat=game.draft("Ada")))
    for power in ("heal", "slow", "weaken"):
        game.gain(ADA, "").do(p.GiveModule(ADA, power))
    game.do(p.GiveModule(ADA, "quicken")).do(p.Equip(seat=ADA, powers=game.record(ADA).modules))
    assert "3 is easy, 4 is even and 5 is hard" in str(GAME.campaign.guide(game.view(), AMBUSH))
