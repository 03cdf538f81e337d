"""Choosing a language in the browser."""

from playwright.sync_api import expect

from e2e.support.harness import LAPTOP

WORDED = """async () => {
  const script = document.querySelector("script[src*='/js/']").src;
  const { _, n_ } = await import(script.replace(/\\/js\\/.*/, "/js/messages.js"));
  const dice = { one: "{n} dé", other: "{n} dés" };
  return [_("de {a}, à {b}, {c} cm", { a: "Ana", b: "le MJ", c: 2.5 }), n_(dice, 0), n_(dice, 2)];
}"""


def test_a_player_changes_language_twice_and_loses_nothing(server, person):
    gm = person().host(server)
    ana = person(**LAPTOP, locale="fr-FR")
    page, html = ana.page, ana.page.locator("html")
    page.goto(gm.link("Invite link"))
    expect(html).to_have_attribute("lang", "fr")
    assert page.evaluate(WORDED) == ["d’Ana, au MJ, 2,5 cm", "0 dé", "2 dés"]

    page.locator("[name=name]").fill("Ana")
    ana.button("English").click()
    expect(page.get_by_label("Your name")).to_have_value("Ana")
    page.get_by_role("radio", name="Wren").check()
    ana.button("Join the table").click()
    ana.live()

    page.locator("#chat-text").fill("/jet 2d6")
    ana.tab("Seats")
    ana.button("Français").click()
    expect(page.locator("#connection")).to_have_text("En direct")
    expect(ana.button("English")).to_be_visible()
    page.locator("[data-show=log]").click()
    expect(page.locator("#chat-text")).to_have_value("/jet 2d6")
    page.locator("#chat-text").press("Enter")
    expect(ana.log).to_contain_text("Ana lance 2d6")
    expect(gm.log).to_contain_text("Ana rolls 2d6")
