"""The journal, with two people at one page."""

from playwright.sync_api import expect


def editor_of(person):
    return person.page.get_by_role("form", name="Write a page")


def test_two_editors_lose_nothing_to_each_other_a_reload_or_a_deletion(group):
    gm, ana = group.gm, group.ana
    gm.send(gm.button("Everyone", gm.write_page("Captain Iven", "Keeps the gate.", folder="People")))
    mill = gm.write_page("The mill", "The door is red.\nThe wheel turns.")
    gm.send(gm.button("Ana", mill.get_by_role("group", name="May edit")))

    expect(ana.button("Campaign")).to_have_attribute("data-unread", f"journal?page={gm.seq - 1}")
    ana.button("Campaign").click()
    for person in (gm, ana):
        person.button("Edit", person.page.get_by_role("article", name="The mill")).click()
    gms_text, anas_text = (editor_of(person).get_by_label("Text") for person in (gm, ana))
    anas_text.fill("The door is blue.\nThe wheel turns.\nAsk ")
    ana.button("Link to a page").click()
    ana.button("Captain Iven People").click()
    expect(editor_of(ana).get_by_role("link", name="Captain Iven")).to_be_visible()

    gms_text.fill("The door is green.\nThe wheel turns.")
    gm.button("GM-only part").click()
    gm.page.keyboard.type("It is haunted.")
    expect(editor_of(gm).locator(".gm-part")).to_contain_text("It is haunted.")
    gm.send("Save")

    ana.page.reload()
    expect(editor_of(ana.live())).to_contain_text("your changes are merged")
    expect(anas_text).to_have_value("The door is blue.\nThe wheel turns.\nAsk [[Captain Iven]]")
    ana.send("Save")
    expect(mill.locator(".clash p")).to_have_text(["The door is green.", "The door is blue."])
    expect(mill.locator(".gm-part")).to_contain_text("It is haunted.")
    ana.page.get_by_role("link", name="Captain Iven").click()
    ana.button("The mill", ana.page.get_by_role("navigation", name="Linked from")).click()
    ana.button("Edit", ana.page.get_by_role("article", name="The mill")).click()
    anas_text.fill("We burnt it down.")
    assert "haunted" not in ana.page.content()

    mill.get_by_text("Delete…").click()
    gm.send("Delete this page")
    expect(editor_of(ana)).to_contain_text("Your text is still here")
    ana.send("Save as a new page")
    expect(ana.page.get_by_role("article", name="The mill")).to_contain_text("We burnt it down.")
    gm.page.get_by_label("Search the pages").fill("BURNT")
    expect(gm.page.locator("#journal-found mark")).to_have_text("burnt")
