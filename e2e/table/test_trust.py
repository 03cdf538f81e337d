"""What lets players trust a table: dice that they can check, exact proposals, and a way back in."""

import re

from playwright.sync_api import expect

from e2e.pages import confrontation_board
from e2e.support.harness import PHONE


def test_a_player_checks_the_dice_in_their_own_browser(group):
    group.gm.tab("Log")
    group.gm.say("/gmroll 2d20")
    group.tom.tab("Log")
    group.tom.say("/roll 5d6")
    group.tom.tab("Seats")
    with group.tom.context.expect_page() as opened:
        group.tom.page.get_by_role("link", name="Everyone’s rolls").click()
    opened.value.get_by_role("button", name="Reveal the seed and check the dice").click()
    expect(opened.value.get_by_role("status")).to_have_text(
        "This browser checked 5 dice, and every one matches its seed."
    )


def test_checking_the_dice_before_any_roll_says_that_there_is_nothing_to_check(server, person):
    gm = person().host(server)
    gm.page.goto(gm.page.url.replace("/gm", "/dice"))
    gm.button("Reveal the seed and check the dice").click()
    expect(gm.page.get_by_role("status")).to_contain_text("nothing to check")


def test_a_handouts_line_leaves_an_open_page_with_it(group):
    handout = group.gm.write_page("The warrant", "Bring her in.")
    group.gm.send(group.gm.button("Everyone", handout))
    expect(group.ana.log).to_contain_text("The warrant")
    group.gm.send(group.gm.button("Everyone", handout))
    expect(group.ana.log).not_to_contain_text("The warrant")


def test_a_player_on_a_new_phone_is_let_back_in_by_their_opponent(server, person):
    ana, tom = confrontation_board.begin(server, person)
    invite, phone = ana.link("Invite link"), person(**PHONE)
    tom.page.goto("about:blank")
    phone.page.goto(invite)
    expect(phone.button("I am Tom")).to_be_in_viewport(ratio=1)
    phone.button("I am Tom").click()
    expect(phone.page.get_by_role("status")).to_contain_text("Waiting for Ana to let you in")
    ana.send("Let Tom in")
    phone.live().send(f"Deploy all of {confrontation_board.BROOD}")
    ana.tab("Log")
    expect(ana.log).to_contain_text("Ana lets them in as Tom")


def test_the_page_that_waits_to_be_let_in_outlasts_a_lost_network(group, person):
    phone = person(**PHONE)
    phone.page.goto(group.gm.link("Invite link"))
    phone.button("I am Tom").click()
    expect(phone.page.get_by_role("status")).to_contain_text("Waiting for the GM to let you in")
    with phone.page.expect_event("requestfailed"):
        phone.context.set_offline(True)
    expect(phone.page.get_by_role("status")).to_contain_text("Waiting for the GM to let you in")
    phone.context.set_offline(False)
    group.gm.send("Let Tom in")
    expect(phone.page).to_have_url(re.compile("/play$"))


def test_a_proposed_move_is_drawn_and_an_undo_lists_what_it_undoes(server, person):
    ana, tom = confrontation_board.begin(server, person, **PHONE)
    confrontation_board.deploy(ana, tom)
    ana.tab("Amend")
    ana.page.get_by_label("Move any figure freely").check()
    confrontation_board.drag(ana, "Mire Troll", (45, 30))
    expect(tom.page.locator("#map-layer .proposed")).to_have_count(2)
    tom.send("Decline")
    expect(tom.page.locator("#map-layer .proposed")).to_have_count(0)

    ana.send(re.compile("undo", re.IGNORECASE))
    expect(tom.page.get_by_role("list", name="All that it would change")).to_contain_text(confrontation_board.BROOD)
