"""A house rule, from the editor to a figure."""

from playwright.sync_api import expect

from e2e.pages.confrontation_board import begin, click, deploy

SENTENCE = "Add 2 to its DEF, if it is a Character."


def test_two_players_agree_on_a_new_ability_and_give_it_to_a_figure(server, person):
    ana, tom = begin(server, person)
    deploy(ana, tom)
    tom.tab("Rules")
    ana.tab("Rules")
    ana.page.get_by_role("link", name="Change house rules and options").click()
    ana.page.get_by_role("link", name="New ability").click()
    ana.page.get_by_label("Name", exact=True).fill("Thick Hide")
    ana.button("+ Change a number").click()
    ana.page.locator('[name="0.subject"]').select_option(label="its DEF")
    expect(ana.page.locator(".sentence")).to_have_text("Add 1 to its DEF.")
    ana.page.locator('[name="0.amount"]').fill("2")
    ana.page.get_by_label("Only if").select_option(label="it is a Character")
    expect(ana.page.locator(".sentence")).to_have_text(SENTENCE)
    ana.page.reload()
    expect(ana.page.locator(".sentence")).to_have_text(SENTENCE)
    ana.button("Propose this rule").click()

    expect(tom.dock).to_contain_text(SENTENCE)
    tom.send("Agree")
    expect(tom.page.locator("#house-rules")).to_contain_text(SENTENCE)

    click(ana.live(), "Mire Troll")
    ana.tab("Sheet")
    ana.send("Give Thick Hide")
    tom.send("Agree")
    ana.page.locator('#sheet [data-term="ability-thick-hide"]').hover()
    expect(ana.page.locator("#tip")).to_contain_text(SENTENCE)
