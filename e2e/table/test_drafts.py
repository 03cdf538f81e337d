"""Whatever is typed or chosen is kept until it is sent or discarded."""

import re

import pytest
from playwright.sync_api import Error, expect

from e2e.pages import confrontation_board, tactics_board
from e2e.pages.library_editor import Author


@pytest.fixture
def gm(server, person):
    return person().host(server)


@pytest.fixture
def ana(gm, person):
    ana = person().join(gm.link("Invite link"), "Ana", "Wren")
    gm.reach(ana.seq)
    return ana


def reload(person):
    person.page.reload()
    return person.live()


def lose_the_reply(route):
    route.fetch()
    route.abort()


def command_from_another_device(person, **command):
    token = person.page.locator("body").get_attribute("data-csrf")
    form = {"command": person.page.evaluate("JSON.stringify", command), "csrf_token": token}
    assert person.context.request.post(f"{person.page.url}/commands", form=form).ok


def test_a_move_outlives_a_reload_with_no_network_back_and_taking_it_back(gm, ana):
    words, taunts = ana.page.get_by_label("What do you do?"), ana.composer.get_by_label("Taunts")
    gm.send("Party first")
    ana.compose("Maneuver")
    ana.choose("Skill", "Taunts")
    words.fill("I mock his hat")

    address = ana.page.url
    ana.context.set_offline(True)
    with pytest.raises(Error, match="ERR_INTERNET_DISCONNECTED"):
        ana.page.reload()
    # The network comes back for the page, and fails again before the move's form has loaded.
    ana.intercept("**/compose", lambda route: route.abort())
    ana.context.set_offline(False)
    expect(ana.open(address).toast).to_contain_text("cannot be reached")
    ana.page.unroute("**/compose")
    expect(reload(ana).composer.get_by_label("What do you do?")).to_have_value("I mock his hat")

    ana.button("Back").click()
    ana.compose("Maneuver")
    expect(words).to_have_value("I mock his hat")
    ana.confirm()
    ana.send("Take it back")
    ana.compose("Maneuver")
    expect(words).to_have_value("I mock his hat")
    expect(taunts).to_be_checked()

    ana.button("Start over").click()
    expect(words).to_have_value("")
    expect(taunts).not_to_be_checked()


def test_a_moves_choices_are_kept_after_back_but_not_once_the_unit_has_moved(server, person):
    _, ana, tom = tactics_board.begin(server, person)
    ana.send("Clan Heron is ready")
    tom.reach(ana.seq)
    tom.send("Clan Adder is ready")
    tactics_board.move(tom, "Corvin", 5, 2)
    marked = tom.composer.get_by_label("The marked place")
    tom.compose("Rush")
    tactics_board.Tile(tom, 2, 2).click()
    expect(marked).to_have_value("2,2")
    tom.button("Back").click()
    tom.compose("Rush")
    expect(marked).to_have_value("2,2")

    tom.button("Back").click()
    tom.send("Take back")
    tactics_board.move(tom, "Corvin", 5, 3)
    tom.compose("Rush")
    expect(tom.composer.locator('[value="2,2"]')).to_have_count(0)


def test_a_half_typed_description_stays_with_its_own_strike(gm):
    gm.set_number("Wren", "Strike dice", 6)
    gm.set_number("Wren", "Awesome Tokens", 1)
    gm.screen(False)
    gm.tab("Orders")
    gm.page.locator("#orders summary", has_text="Wren").click()
    gm.send(gm.button("Never", gm.page.locator("#orders-wren").get_by_role("group", name="Rerolling with a trait")))
    gm.send("Party first")

    def strike(move):
        gm.compose(move, "Wren")
        gm.card("Tin Crabs").click()
        gm.choose("Strike dice", "1")
        gm.confirm()

    strike("Strike")
    gm.page.get_by_label("Describe the strike by Wren").fill("Springs everywhere")
    strike("Strike (1 token)")
    expect(gm.page.get_by_label("Describe the strike by Wren")).to_have_value("")
    earlier = reload(gm).page.get_by_label("Wren’s earlier strike")
    expect(earlier).to_have_value("Springs everywhere")
    earlier.press("Enter")
    expect(gm.log).to_contain_text("The strike by Wren at Tin Crabs in round 1: Springs everywhere")


def test_a_form_outlives_a_reload_and_is_played_once_after_a_lost_reply(gm):
    name, difficulty = gm.page.get_by_label("Name of the goal"), gm.page.get_by_role("spinbutton", name="Difficulty")
    gm.tab("GM")
    gm.page.get_by_text("Add a goal").click()
    name.fill("Cut the chain")
    difficulty.fill("7")
    gm.page.get_by_label("Effect").select_option("Sets a condition")
    gm.intercept("**/commands", lose_the_reply, times=1)
    gm.button("Add the goal").click()
    expect(gm.toast).to_contain_text("cannot be reached")

    reload(gm)
    expect(name).to_be_visible()
    gm.catch_up(gm.seq)
    expect(name).to_have_value("Cut the chain")
    expect(difficulty).to_have_value("7")
    expect(gm.page.get_by_label("On whom")).to_be_visible()
    gm.button("Add the goal").click()
    expect(name).to_have_value("")
    expect(reload(gm).page.locator(".goal", has_text="Cut the chain")).to_have_count(1)
    expect(name).to_have_value("")


def test_real_dice_that_were_typed_or_tapped_outlive_a_reload(gm):
    gm.send("Party first")
    gm.tab("Seats")
    gm.send("Real dice")
    gm.compose("Maneuver", "Wren")
    gm.send("Roll now")
    gm.page.get_by_label("What your dice show").fill("6")
    gm.button("Add a 5").click()
    expect(reload(gm).page.get_by_label("What your dice show")).to_have_value("6 5")


def test_the_card_order_and_the_tactical_roller_outlive_the_opponents_move_and_a_reload(server, person):
    ana, tom = confrontation_board.begin(server, person)
    confrontation_board.deploy(ana, tom)
    roller, cards = ana.page.get_by_label("The Tactical roll is made by"), ana.page.locator("[data-hand] .card")
    [chosen] = roller.select_option(index=1)
    last = cards.last.inner_text()
    cards.first.click()
    cards.last.click()
    tom.send("Seal the order")
    ana.reach(tom.seq)
    reload(ana)
    expect(roller).to_have_value(chosen)
    expect(cards.first).to_have_text(last, use_inner_text=True)


def test_a_number_on_the_gm_screen_waits_after_a_failed_send_unless_the_game_moves_on(gm):
    cell = gm.screen().get_by_label("Wren: Strike dice", exact=True)
    gm.intercept("**/commands", lambda route: route.abort(), times=1)
    cell.fill("4")
    cell.press("Enter")
    expect(gm.toast).to_contain_text("cannot be reached")
    reload(gm)
    expect(cell).to_have_value("4")
    cell.press("Enter")
    expect(gm.log).to_contain_text("Strike dice for Wren from 0 to 4")

    cell.fill("5")
    reload(gm)
    command_from_another_device(gm, type="set_number", holder="wren", number="strike", to=2)
    expect(cell).to_have_value("2")


def test_a_pages_draft_is_listed_until_it_is_saved_or_discarded(gm):
    letter = gm.write_page("The letter", "Come alone")
    editor, sign = gm.page.get_by_role("form", name="Write a page"), gm.button("Unsaved draft: The letter")
    text = editor.get_by_label("Text")
    gm.button("Edit", letter).click()
    text.fill("Bring an army")
    gm.button("Close", editor).click()
    expect(sign).to_be_visible()
    gm.page.reload()
    sign.click()
    expect(text).to_have_value("Bring an army")
    gm.button("Discard changes").click()
    expect(text).to_have_value("Come alone")

    page = gm.live().seq
    command_from_another_device(gm, type="save_page", page=page, text="Come at dawn")
    expect(text).to_have_value("Come at dawn")
    text.fill("Come at noon")
    gm.send("Save")
    expect(letter).to_contain_text("Come at noon")
    expect(sign).to_be_hidden()


def test_the_scenes_text_follows_the_table_unless_it_is_being_edited(gm):
    gm.campaign("Scenes")
    gm.button("The Toll Bridge").click()
    gm.page.get_by_text("Edit the title, folder, text and notes").click()
    text, panel = gm.page.get_by_label("What the players read"), gm.page.locator("#campaign")
    text.fill("An inn")
    gm.send(gm.button("Save", panel))
    command_from_another_device(gm, type="save_scene", scene="f1", text="A ferry")
    expect(text).to_have_value("A ferry")
    expect(panel).not_to_contain_text("changed elsewhere")
    text.fill("A ferry, at night")
    command_from_another_device(gm, type="save_scene", scene="f1", text="A mill")
    expect(panel).to_contain_text("changed elsewhere")
    expect(text).to_have_value("A ferry, at night")


def test_a_draft_does_not_pass_to_the_next_person_in_the_same_tab(gm, ana):
    chat, invite = ana.page.get_by_label("Chat", exact=True), gm.link("Invite link")
    chat.fill("/gm I am the traitor")
    ana.context.clear_cookies()
    expect(ana.join(invite, "Tom", "Odile").page.get_by_label("Chat", exact=True)).to_have_value("")


def test_the_home_and_join_pages_keep_their_forms_until_they_are_sent(server, person):
    host = person()
    host.page.goto(server.url)
    game = host.page.get_by_role("form", name="Anima Prime")
    game.get_by_text("Table options").click()
    game.get_by_label("Name of the table").fill("Friday")
    host.page.reload()
    expect(game.get_by_label("Name of the table")).to_have_value("Friday")
    expect(game.get_by_label("Name of the table")).to_be_visible()
    host.button("Start The Toll Bridge").click()
    invite = host.live().link("Invite link")
    host.page.goto(server.url)
    expect(game.get_by_label("Name of the table")).to_have_value("")

    host.page.goto(invite)
    host.page.get_by_label("Your name").fill("Ana")
    host.page.get_by_role("radio", name="Odile").check()
    host.page.reload()
    expect(host.page.get_by_label("Your name")).to_have_value("Ana")
    expect(host.page.get_by_role("radio", name="Odile")).to_be_checked()


def test_an_edit_in_the_library_that_a_reload_cut_off_is_saved(server, person):
    author = Author(person(), server, "Anima Prime").new("character")
    author.page.on("dialog", lambda dialog: dialog.accept())
    author.page.route(re.compile("/edits"), lambda route: route.abort())
    author.page.get_by_label("Name", exact=True).first.fill("Ilse")
    expect(author.page.locator("#saving")).to_have_text("Not saved yet")
    author.page.reload()
    author.page.unroute(re.compile("/edits"))
    author.at("Ilse")
