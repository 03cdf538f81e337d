"""An adversary from a template, adjusted on the spot, and a strike with an element."""

from playwright.sync_api import expect


def give(gm, label, choice, button):
    gm.page.get_by_label(label).select_option(label=choice)
    gm.send(button)


def test_the_gm_adds_a_template_and_a_player_strikes_at_its_weakness(group):
    gm, ana = group.gm, group.ana
    screen = gm.screen()
    screen.get_by_label("Whom to add").select_option(label="Colossus (template)")
    gm.send(gm.button("Add", screen.locator("#recruits")))
    gm.edit("Colossus", "Change type, weaknesses and weapon")
    expect(gm.page.locator("#sheet")).to_contain_text("threat 8")
    give(gm, "A weakness", "Vulnerable (frost)", "Add weakness")
    gm.edit("Colossus", "Give a power")
    give(gm, "A standard power", "Elemental Resistance (fire)", "Give it")
    expect(ana.card("Colossus").locator(".state")).to_have_text(["Vulnerable (frost)", "Defense 7 against fire"])

    gm.edit("Wren", "Change type, weaknesses and weapon")
    give(gm, "A weapon effect", "Elemental (frost)", "Add to weapon")
    gm.raise_number("Wren", "Strike dice", 2)
    gm.send("Party first")
    ana.compose("Strike")
    ana.card("Colossus").click()
    dice = ana.composer.locator(".forecast-text strong")
    expect(dice).to_have_text("3 dice")
    ana.choose("Element", "Frost")
    expect(dice).to_have_text("5 dice")
    ana.confirm()
    expect(gm.log).to_contain_text("Wren strikes Colossus with frost")
