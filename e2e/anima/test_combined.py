"""Two players, one of them on a phone, combine on a goal, and then fight each other."""

from playwright.sync_api import expect


def test_a_proposed_goal_is_achieved_together_with_bonus_dice(group):
    gm, ana, tom = group.gm, group.ana, group.tom
    for name in ("Wren", "Odile"):
        gm.set_number(name, "Strike dice", 4)
    gm.screen(False)
    gm.send("Party first")

    tom.button("Propose a goal…").tap()
    tom.composer.get_by_label("Name of the goal").fill("Drop the portcullis")
    tom.choose("Effect", "Sets an overarching condition")
    tom.choose("Condition", "Hexed")
    tom.confirm()
    gm.button("Accept and rate it…").click()
    gm.choose("Difficulty", "8")
    expect(gm.composer).to_contain_text("Difficulty 8, for Odile alone")
    gm.confirm()

    ana.compose("Achievement")
    ana.page.locator(".goal", has_text="Drop the portcullis").click()
    ana.composer.get_by_label("Combined").check()
    ana.choose("Strike dice", "2")
    ana.composer.get_by_text("Bonus dice…").click()
    ana.composer.get_by_label("Reason for the bonus dice").fill("She oiled the chain")
    ana.send("Add 2 bonus dice")
    # Swordplay 4, 2 strike dice and 2 bonus dice must all succeed: (2/3)^8 = 4%.
    expect(ana.composer.locator(".chances")).to_contain_text("4% Goal achieved")
    expect(tom.dock).to_contain_text("She oiled the chain")
    ana.confirm()

    expect(tom.dock).to_contain_text("Without: 8 dice")
    tom.button("Join…").tap()
    tom.choose("Strike dice", "3")
    expect(tom.composer).to_contain_text("With Odile: 15 dice")
    tom.confirm()
    expect(tom.page.get_by_role("list", name="Who is in").get_by_role("listitem")).to_have_count(2)
    # At least 8 of 15 dice, each 2 in 3.
    expect(ana.dock.locator(".chances")).to_contain_text("91% Goal achieved")

    ana.send("Roll")
    expect(gm.log).to_contain_text("Wren goes for “Drop the portcullis” with Swordplay, joined by Odile")


def test_two_players_agree_to_fight_and_on_a_goal(group):
    gm, ana, tom = group.gm, group.ana, group.tom
    tom.campaign("Party")
    tom.page.get_by_text("Challenge other characters to a fight").tap()
    tom.page.get_by_role("group", name="Against").get_by_label("Wren").check()
    tom.send("Make the challenge")
    ana.campaign("Party")
    ana.send("Fight as Wren")
    gm.campaign("Party")
    gm.send("Start the fight")
    for player in (ana, tom):
        player.button("Campaign").click()
    expect(tom.page.get_by_role("region", name="The challenged").get_by_role("article")).to_contain_text("Wren")

    ana.button("Propose a goal…").click()
    ana.composer.get_by_label("Name of the goal").fill("Have the last word")
    ana.confirm()
    tom.send("Odile agrees")
    expect(ana.page.locator(".goal")).to_contain_text("For the challenged")
