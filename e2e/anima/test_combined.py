"""Two players, one of them on a phone, combine on a goal that one of them has proposed."""

from playwright.sync_api import expect


def shot(name, *people):
    for n, each in enumerate(people):
        each.page.wait_for_timeout(300)
        each.page.screenshot(path=f"/tmp/goals-{name}-{n}.png")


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
    shot("propose", tom)
    tom.confirm()
    gm.button("Accept and rate it…").click()
    gm.choose("Difficulty", "8")
    expect(gm.composer).to_contain_text("Difficulty 8, for Odile alone")
    shot("rate", gm)
    gm.confirm()

    ana.compose("Achievement")
    ana.page.locator(".goal", has_text="Drop the portcullis").click()
    ana.composer.get_by_label("Combined: allies may join").check()
    ana.choose("Strike dice", "2")
    ana.composer.get_by_text("Bonus dice…").click()
    ana.composer.get_by_label("Reason for the bonus dice").fill("She oiled the chain")
    ana.send("Add 2 bonus dice")
    # Swordplay 4, 2 strike dice and 2 bonus dice must all succeed: (2/3)^8 = 4%.
    expect(ana.composer.locator(".chances")).to_contain_text("4% Goal achieved")
    expect(tom.dock).to_contain_text("She oiled the chain")
    shot("lead", ana)
    ana.confirm()

    expect(tom.dock).to_contain_text("Without: 8 dice")
    shot("invited", tom, gm)
    tom.button("Join…").tap()
    tom.choose("Strike dice", "3")
    expect(tom.composer).to_contain_text("With Odile: 15 dice")
    shot("join", tom)
    tom.confirm()
    expect(tom.page.get_by_role("list", name="Who is in").get_by_role("listitem")).to_have_count(2)
    # At least 8 of 15 dice, each 2 in 3.
    expect(ana.dock.locator(".chances")).to_contain_text("91% Goal achieved")
    shot("joined", tom, ana)

    ana.send("Roll")
    expect(gm.log).to_contain_text("Wren goes for “Drop the portcullis” with Swordplay, joined by Odile")
