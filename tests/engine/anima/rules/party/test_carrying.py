from msgspec.structs import replace

from engine.anima.data.samples import SCENARIOS
from engine.anima.game import GAME
from engine.anima.model import changes
from engine.anima.model import party_commands as p
from engine.anima.model.commands import Begin
from engine.anima.model.content import Goal, GoalEffect
from engine.api import SetAttendance, Step
from engine.core.dice.sources import ScriptedDice
from tests.engine.anima.kit import ada, ogre, scenario
from tests.engine.anima.party_kit import ADA, BO, CY, Campaign
from tests.engine.scripted import refused, seat

CAMPAIGN, DICE = GAME.campaign, ScriptedDice()


def pair():
    return Campaign("duellist", "guardian")


def test_a_new_campaign_has_no_conflict_to_begin():
    game = Campaign()
    assert (GAME.rules.status(game.view()).preparing, GAME.rules.offers(game.view())) == (True, [])
    with refused("Nobody in the party can fight"):
        game.field()
    with refused("nobody to fight"):
        game.make("Ada").do(Begin())


def test_a_prepared_fight_has_no_party_and_its_goals_are_for_whoever_comes():
    goal = Goal("bless", "Bless", 3, effects=(GoalEffect("defense", "ada", 1),))
    prepared = CAMPAIGN.opposition(scenario([ada()], [ogre()], goals=(goal,)))
    assert (prepared.party, prepared.goals[0].effects[0].whom) == ((), "party")


def test_someone_absent_misses_a_conflict_and_comes_back_as_they_were():
    game = pair().put(BO, wounds=1, charge=5).do(SetAttendance(BO, "absent"), by=seat(BO))
    assert game.fight().present == ["Ada"]
    game.end().do(SetAttendance(BO, "active")).field()
    assert (game.present, game[BO].wounds, game[BO].charge) == (["Ada", "Bo"], 1, 5)


def test_someone_who_leaves_and_returns_in_a_conflict_waits_for_the_gm():
    game = pair().fight().do(SetAttendance(BO, "absent")).do(SetAttendance(BO, "active"))
    assert game.present == ["Ada"]
    assert game.do(changes.Bench(BO, benched=False)).present == ["Ada", "Bo"]


def test_a_defeated_character_sits_out_until_one_wound_is_healed():
    game = pair().fight().do(changes.Adjust(BO, "wounds", 4)).end().field()
    assert game.present == ["Ada"]
    with refused("must heal a wound"):
        game.do(changes.Bench(BO, benched=False))
    assert (game.scene().present, game[BO].wounds) == (["Ada", "Bo"], 3)


def test_a_conflict_that_is_left_costs_nothing_and_resumes_with_what_was_gained_since():
    game = pair().fight().put(ADA, wounds=2, action=1, strike=4, conditions=("slowed",), marked_traits=())
    left = game.state
    game.take(CAMPAIGN.leave(left, DICE))
    assert (game[ADA].wounds, game.pools(ADA), game[ADA].conditions) == (0, (12, 0, 0), ())
    game.gain(ADA, "heal").make("Cy").take(CAMPAIGN.resume(left, game.state, DICE))
    assert (game[ADA].wounds, game.pools(ADA), game[ADA].conditions) == (2, (1, 4, 0), ("slowed",))
    assert (game.powers(ADA)[-1], game.present, game[CY].place) == ("heal", ["Ada", "Bo"], "bench")


def test_a_resumed_conflict_goes_on_without_someone_who_is_now_absent():
    game = pair().fight()
    left = game.state
    game.take(CAMPAIGN.leave(left, DICE)).do(SetAttendance(BO, "absent"))
    assert game.take(CAMPAIGN.resume(left, game.state, DICE)).present == ["Ada"]


def test_going_back_keeps_characters_sheets_and_words_but_takes_back_a_reward():
    game = Campaign("duellist").do(p.WriteSeed("group", "Find the bell."))
    then = game.state
    game.do(p.SettleSeed(1, "Found.")).make("Bo").do(p.WriteStory(seat=ADA, background="A smith.", seed="A debt."))
    game.do(p.WriteSetting("Islands")).draft("Cy")
    game.take(Step(GAME.rules.rewound(then, game.state), ()))
    party = game.state.party
    assert (game.present, list(party.drafts), party.setting.world) == (["Ada", "Bo"], [CY], "Islands")
    assert (game.record(ADA).picks, game.record(ADA).story.background) == (0, "A smith.")
    assert [(seed.text, seed.state) for seed in party.seeds] == [("Find the bell.", "open"), ("A debt.", "open")]


def test_the_next_sample_takes_the_party_or_lends_its_own_to_a_table_with_none():
    sample = SCENARIOS["toll-bridge"]
    game = pair()
    assert game.take(CAMPAIGN.follow(game.state, sample, DICE)).present == ["Ada", "Bo"]
    game = Campaign()
    assert game.take(CAMPAIGN.follow(game.state, sample, DICE)).present == ["Wren", "Bastian", "Odile", "Pike"]


def test_a_scenarios_own_cast_and_options_take_nothing_from_the_campaign():
    game = Campaign("duellist", starting_powers=7).do(p.GrantPick(ADA))
    own = scenario([replace(ada(), id=ADA)], [ogre()])
    game.take(CAMPAIGN.adopt(game.state, own, False, DICE, [ADA]))
    assert (game.present, game[ADA].place, game.record(ADA).picks) == (["Ada 2"], "bench", 1)
    assert game.state.options.starting_powers == 7
    assert game.field(played=[ADA]).present == ["Ada 2", "Ada"]


def test_a_character_who_outlasts_an_undo_is_not_rewarded_twice_for_one_seed():
    game = Campaign("duellist").do(p.WriteSeed("group", "Find the bell."))
    then = game.state
    game.make("Bo").do(p.SettleSeed(1)).take(Step(GAME.rules.rewound(then, game.state), ()))
    game.do(p.SettleSeed(1))
    assert (game.record(ADA).picks, game.record(BO).picks) == (1, 1)


def test_a_further_wound_box_does_not_bring_back_a_defeated_character():
    game = Campaign("summoner", "summoner", starting_powers=2).fight().do(changes.Adjust(BO, "wounds", 3)).end()
    assert game.gain(BO, "resilience").field().present == ["Ada"]
    assert (game.scene().present, game[BO].wounds) == (["Ada", "Bo"], 3)


def test_with_nobody_to_fight_the_conflict_waits_for_a_change_and_not_for_a_move():
    game = pair()
    assert [bool(wait.by_change) for wait in GAME.rules.status(game.view()).waiting] == [True]
    assert [bool(wait.by_change) for wait in GAME.rules.status(game.field().view()).waiting] == [False]
