from engine.anima.model import party_commands as p
from engine.anima.model.commands import Begin
from engine.anima.rules.contract import RULES
from engine.api import Late, SetAttendance
from tests.engine.anima.party_kit import ADA, BO, Campaign
from tests.engine.scripted import refused, seat


def worn(**options):
    game = Campaign("duellist", "guardian", **options)
    return game.put(ADA, wounds=1, action=3, charge=2).put(BO, wounds=1, action=3)


def asked_by_ada(game):
    game.do(p.AskForScene(seat=ADA, text="At the well"), by=seat(ADA))
    return game.state.party.scenes[0].id


def test_a_player_asks_another_joins_and_closing_the_scene_gives_one_benefit_each():
    game = worn()
    scene = asked_by_ada(game)
    game.do(p.JoinScene(seat=BO, scene=scene), by=seat(BO)).do(p.OpenScene(scene))
    assert (game.state.party.open_scene.cast, game.asked) == ((ADA, BO), [])
    assert game.do(p.CloseScene(scene)).task(seat(ADA)) == "take a benefit"
    game.do(p.TakeBenefit(seat=ADA, choice="refill"), by=seat(ADA))
    assert (game.pools(ADA), game[ADA].wounds) == ((12, 0, 2), 1)
    with refused("no benefit", Late):
        game.do(p.TakeBenefit(seat=ADA, choice=f"heal.{ADA}"))
    with refused("not on offer"):
        game.do(p.TakeBenefit(seat=BO, choice=f"heal.{ADA}"))
    # A program takes its benefit from the offers.
    game.do(RULES.offers(game.view(seat(BO)))[0].command, by=seat(BO))
    assert game[BO].wounds == 0


def test_everyone_takes_the_benefit_unless_the_option_keeps_it_to_the_cast():
    for only, expected in ((False, 1), (True, 0)):
        game = worn(scene_cast_only=only)
        scene = asked_by_ada(game)
        game.do(p.OpenScene(scene)).do(p.CloseScene(scene))
        assert (game[ADA].benefits, game[BO].benefits) == (1, expected)


def test_a_scene_that_is_turned_down_gives_nothing():
    game = worn()
    assert game.do(p.CloseScene(asked_by_ada(game)))[ADA].benefits == 0


def test_one_possible_benefit_is_taken_unasked_and_someone_fresh_gains_nothing():
    game = Campaign("duellist", "guardian").put(ADA, wounds=2).scene()
    assert (game[ADA].wounds, game.asked, game.logged("needs_nothing")) == (1, [], [{"who": "Bo"}])


def test_a_benefit_lapses_when_the_next_scene_opens_or_a_conflict_begins():
    assert worn().scene().do(p.OpenScene())[ADA].benefits == 0
    game = worn().scene().field()
    assert game[ADA].benefits == 1
    assert (game.do(Begin())[ADA].benefits, game.asked) == (0, [])


def test_nobody_waits_for_the_benefit_of_someone_absent():
    game = worn().do(SetAttendance(BO, "absent")).scene()
    assert (game.asked, game[BO].benefits) == ([("scene", ADA)], 1)


def test_a_soulsmith_refits_a_weapon_whose_owner_has_asked():
    game = Campaign("duellist", "guardian").gain(BO, "soulsmith").scene()
    with refused("not on offer"):
        game.do(p.TakeBenefit(seat=BO, choice=f"refit.{ADA}"))
    before = game[ADA].sheet.weapon
    game.do(p.FitWeapon(seat=ADA, name="Thorn", effects=("piercing", "charging")), by=seat(ADA))
    assert game[ADA].sheet.weapon == before
    game.do(p.TakeBenefit(seat=BO, choice=f"refit.{ADA}"), by=seat(BO))
    assert ([each.rule for each in game[ADA].sheet.weapon.effects], game[BO].benefits) == (["piercing", "charging"], 0)


def test_gate_finding_is_one_more_choice():
    game = Campaign("summoner").scene()
    assert [choice.id for choice in game.state.decisions[0].choices] == ["gate", "nothing"]
    assert game.answer("gate").logged("gate_found") == [{"who": "Ada"}]


def test_with_trait_bonuses_a_trait_can_be_marked_with_a_star():
    game = Campaign("duellist", trait_bonuses=True).put(ADA, marked_traits=(0, 2)).scene().answer("star.1")
    assert (game[ADA].marked_traits, game[ADA].starred_traits) == ((0, 1, 2), (1,))
