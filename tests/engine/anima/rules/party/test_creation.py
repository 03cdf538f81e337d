import pytest
from msgspec.structs import replace

from engine.anima.data.packages import PACKAGES
from engine.anima.model import changes
from engine.anima.model import party_commands as p
from engine.anima.model.commands import Begin
from engine.anima.rules.contract import RULES
from engine.api import NotYours, SetAttendance, Substitute, Viewer
from tests.engine.anima.kit import ada, scenario, sheet
from tests.engine.anima.party_kit import ADA, BO, CY, NEWCOMER, Campaign
from tests.engine.scripted import refused, seat


def test_a_new_character_has_the_published_numbers_and_then_their_passive_powers():
    game = Campaign("guardian")
    made = game[ADA]
    assert [(skill.name, skill.rating) for skill in made.sheet.skills] == [("Blades", 4), ("Leaps", 3), ("Lore", 2)]
    assert (made.sheet.defense, made.sheet.wound_boxes, made.marked_traits, made.tokens) == (2, 3, (0, 1, 2), 0)
    # Stamina makes the Action Pool hold 12, and it starts full.
    assert game.pools(ADA) == (12, 0, 0)


@pytest.mark.parametrize("package", PACKAGES)
@pytest.mark.parametrize("starting", [1, 4, 9])
def test_a_package_makes_a_legal_character_of_any_size_up_to_nine(package, starting):
    assert len(Campaign(package, starting_powers=starting).powers(ADA)) == starting


def test_an_unfinished_sheet_is_a_seat_that_lists_what_it_lacks_and_enters_no_conflict():
    game = Campaign("duellist").do(p.NewCharacter("Bo"), by=NEWCOMER)
    game.do(p.DraftWords(seat=BO, traits=("Shy", "", ""), skills=("Axes", "axes", "Song")), by=seat(BO))
    assert [each.name for each in RULES.seats(game.view()) if not each.gm_only] == ["Ada", "Bo"]
    with refused("^Choose a passion. Name 2 more traits. Give each skill a different name. Choose 9 more powers.$"):
        game.do(p.FinishCharacter(seat=BO))
    assert game.fight().present == ["Ada"]
    assert game.task(seat(BO)) == "finish Bo"


def test_only_a_member_begins_a_sheet_and_only_its_player_or_the_gm_writes_on_it():
    game = Campaign()
    with refused("Join the table", NotYours):
        game.do(p.NewCharacter("Ada"), by=Viewer())
    game.draft("Ada")
    with refused("Finish or discard Ada first"):
        game.do(p.NewCharacter("Another"), by=Viewer((ADA,), person="ana"))
    with refused("already someone called"):
        game.do(p.NewCharacter("ADA"))
    with refused("Ada", NotYours):
        game.do(p.DiscardDraft(seat=ADA), by=seat(BO))
    with refused("Only the GM", NotYours):
        game.do(p.WaiveSheet(ADA), by=seat(ADA))


def test_a_discarded_sheets_seat_is_never_given_to_another():
    game = Campaign()
    assert game.do(p.DiscardDraft(seat=game.draft("Ada"))).draft("Bo") == BO


def test_a_prerequisite_is_explained_and_can_be_taken_along():
    game = Campaign()
    game.draft("Ada")
    with refused("Empower Eidolons needs Open Bond"):
        game.do(p.DraftPower(seat=ADA, power="empower-eidolons"))
    game.do(p.DraftPower(seat=ADA, power="empower-eidolons", with_needs=True))
    assert game.powers(ADA) == ["summoning", "open-bond", "empower-eidolons"]
    game.do(p.DraftEidolon(seat=ADA, ready="furnace-drake")).do(p.DropDraftPower(seat=ADA, power="summoning"))
    assert (game.powers(ADA), game.record(ADA).draft.sheet.eidolons) == ([], ())


@pytest.mark.parametrize(
    ("power", "why"), [("stamina", "only once"), ("magic-vortex", "adversar"), ("heal", "9 powers. Remove one")]
)
def test_nine_picks_each_once_and_none_that_is_for_adversaries(power, why):
    game = Campaign()
    game.do(p.DraftPackage(seat=game.draft("Ada"), package="duellist"))
    with refused(why):
        game.do(p.DraftPower(seat=ADA, power=power))


def test_a_weapons_slot_and_each_bond_must_be_filled():
    game = Campaign(starting_powers=3)
    game.draft("Ada")
    for power in ("soulbound-weapon", "summoning", "open-bond"):
        game.do(p.DraftPower(seat=ADA, power=power))
    with refused("^Choose 1 weapon effect. Choose 1 eidolon.$"):
        game.do(p.FinishCharacter(seat=ADA))
    with refused("has 1 slot"):
        game.do(p.DraftWeapon(seat=ADA, name="Thorn", effects=("keen", "nimble")))
    with refused("only up to level 3"):
        game.do(p.DraftEidolon(seat=ADA, ready="thunder-roc"))
    design = {"name": "Moth", "skill": "Flitting", "level": 2, "weakness": "Weak Spot"}
    with refused("it has 2 powers"):
        game.do(p.DraftEidolon(seat=ADA, powers=("heal", "slow", "poison"), **design))
    game.do(p.DraftWeapon(seat=ADA, name="Thorn", effects=("keen",)))
    game.do(p.DraftEidolon(seat=ADA, powers=("heal", "slow"), **design)).do(p.FinishCharacter(seat=ADA))
    moth = game["pc-1_moth"].sheet
    assert (moth.skills[0].rating, moth.action_cap, moth.defense, moth.wound_boxes) == (3, 6, 2, 2)


def test_love_names_another_character_and_vengeance_a_nemesis_and_a_faction():
    game = Campaign("duellist")
    game.do(p.DraftPackage(seat=game.draft("Bo"), package="captain")).do(p.DraftWords(seat=BO, passion="love"))
    with refused("whom Bo loves"):
        game.do(p.FinishCharacter(seat=BO))
    game.do(p.DraftWords(seat=BO, passion="vengeance", nemesis="the count"))
    with refused("nemesis and their faction"):
        game.do(p.FinishCharacter(seat=BO))
    game.do(p.DraftWords(seat=BO, faction="Court")).do(p.FinishCharacter(seat=BO))
    # Against the nemesis alone, Vengeance starts with 3 charge dice.
    game.field(scenario([], [replace(sheet("Count"), name="The Count")])).do(Begin())
    assert game[BO].charge == 3


def test_a_waived_sheet_banks_the_powers_that_it_lacks():
    game = Campaign().do(p.NewCharacter("Ada")).do(p.DraftPower(seat=ADA, power="heal")).do(p.WaiveSheet(ADA))
    assert (game.present, game.record(ADA).picks) == (["Ada"], 8)
    assert len(game.make("Bo").powers(BO)) == 9


def test_a_new_character_starts_level_with_the_lowest_who_is_active():
    game = Campaign("duellist", "guardian").gain(ADA, "heal")
    game.do(p.DraftPackage(seat=game.draft("Cy"), package="captain"))
    game.do(SetAttendance(BO, "absent"))
    with refused("Choose 1 more power"):
        game.do(p.FinishCharacter(seat=CY))


def test_someone_who_is_finished_during_a_conflict_waits_for_the_gm():
    game = Campaign("duellist").fight().make("Bo")
    assert (game.present, game.task(Viewer(gm=True))) == (["Ada"], "bring Bo in")
    assert game.do(changes.Bench(BO, benched=False)).breathe(BO).present == ["Ada", "Bo"]


def test_a_character_of_the_campaign_cannot_be_replaced_by_one_from_a_library():
    with refused("belongs to the campaign"):
        Campaign("duellist").field().do(Substitute(ADA, ada()))
