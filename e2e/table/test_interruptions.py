"""Nothing is lost to a reload, a dropped connection, a restart, or someone else's move."""

import re

from playwright.sync_api import expect


def chosen(person):
    return [chip.strip() for chip in person.composer.locator(".chip:has(:checked)").all_inner_texts()]


def start_a_maneuver(ana):
    ana.compose("Maneuver")
    ana.choose("Skill", "Taunts")
    ana.choose("Action dice", "3")
    expect(ana.composer.locator(".forecast-text strong")).to_have_text("5 dice")


def test_a_dropped_connection_catches_up_and_an_unsent_line_is_kept(group):
    gm, ana, tom = group.gm, group.ana, group.tom
    ana.context.set_offline(True)
    expect(ana.page.locator("#connection")).to_have_text("Reconnecting…")
    ana.page.get_by_label("Chat", exact=True).fill("Still here?")
    ana.button("Send").click()
    expect(ana.toast).to_contain_text("cannot be reached")
    gm.send("Party first")
    tom.act("Catch your breath")

    ana.context.set_offline(False)
    expect(ana.live().log).to_contain_text("Odile catches a breath")
    expect(ana.banner).to_contain_text("Your move: choose an action for Wren")
    ana.send("Retry")
    expect(gm.log.get_by_text("Still here?")).to_have_count(1)


def test_a_move_made_while_a_page_is_loading_is_not_missed(group):
    held = []
    group.ana.page.route("**/js/table/main.js", lambda route: held.append(route))
    group.ana.page.reload(wait_until="commit")
    expect(group.ana.banner).to_contain_text("Waiting for the GM")
    group.gm.send("Party first")
    expect(group.ana.page.locator("#connection")).to_have_text("Connecting")
    held[0].continue_()
    expect(group.ana.banner).to_contain_text("Your move")


def test_a_server_killed_in_the_middle_of_a_decision_loses_nothing(group, server):
    gm, ana, tom = group.gm, group.ana, group.tom
    gm.send("Party first")
    ana.act("Maneuver")
    tom.send("Odile gives a die")
    ana.send("Roll")
    roll = ana.page.locator("#stage").inner_html()
    tom.tab("Log")
    tom.page.get_by_label("Chat", exact=True).fill("Reroll it")

    server.kill()
    expect(ana.page.locator("#connection")).to_have_text("Reconnecting…")
    server.start()
    for each in (gm, ana, tom):
        each.live()
    assert ana.page.locator("#stage").inner_html() == roll
    tom.send("Send")
    ana.send("Reroll: Proud")
    expect(gm.log).to_contain_text(re.compile("Reroll it.*draws on Proud", re.S))


def test_a_reload_keeps_the_choices_the_text_and_a_pending_question(group):
    ana = group.ana
    group.gm.send("Party first")
    start_a_maneuver(ana)
    ana.page.get_by_label("What do you do?").fill("I mock his hat")
    ana.page.get_by_label("Chat", exact=True).fill("One sec")
    ana.page.reload()
    expect(ana.page.get_by_label("What do you do?")).to_have_value("I mock his hat")
    expect(ana.page.get_by_label("Chat", exact=True)).to_have_value("One sec")
    assert chosen(ana) == ["Taunts 2", "3"]
    ana.live().confirm()
    ana.page.reload()
    ana.live().send("Roll")
    expect(group.gm.log).to_contain_text("I mock his hat")


def test_typing_choosing_and_reading_survive_other_peoples_moves(group):
    gm, ana, tom = group.gm, group.ana, group.tom
    gm.send("Party first")
    ana.log.get_by_text("The conflict begins").click()
    start_a_maneuver(ana)
    words = ana.page.get_by_label("What do you do?")
    words.press_sequentially("I bow, ")
    gm.tab("GM")
    gm.page.get_by_text("Add a goal").click()
    gm.page.get_by_label("Name of the goal").fill("Cut the chain")
    gm.page.get_by_label("Open to").select_option("Either side")

    tom.act("Maneuver")
    expect(ana.composer).to_contain_text("Wait for Odile")
    expect(ana.button("Confirm")).to_be_disabled()
    gm.send("Darkness")
    expect(ana.composer.locator(".forecast-text strong")).to_have_text("4 dice")
    tom.send("Take it back")
    expect(ana.button("Confirm")).to_be_enabled()

    ana.page.keyboard.type("then kick")
    expect(words).to_have_value("I bow, then kick")
    assert chosen(ana) == ["Taunts 2", "3"]
    expect(ana.log.get_by_role("link", name="Read the rule")).to_be_visible()
    expect(gm.page.get_by_label("Name of the goal")).to_have_value("Cut the chain")
    gm.send("Add the goal")
    expect(ana.page.locator(".goal", has_text="Cut the chain")).to_contain_text("For either side")


def test_the_log_follows_new_entries_unless_someone_has_scrolled_up(group):
    gm, ana = group.gm, group.ana
    gm.tab("Log")
    for n in range(3):
        gm.say(f"Line {n} " + "word " * 200)
    expect(ana.log.locator(".entry").last).to_contain_text("Line 2")
    ana.log.get_by_text("Line 2").hover()
    ana.page.mouse.wheel(0, -5000)
    expect(ana.log.locator(".entry").first).to_be_in_viewport(ratio=1)
    gm.say("The end")
    ana.reach(gm.seq)
    expect(ana.log.locator(".entry").first).to_be_in_viewport(ratio=1)
    expect(gm.log.get_by_text("The end")).to_be_in_viewport()


def test_a_double_click_or_a_retry_after_a_lost_reply_acts_once(group):
    gm, ana = group.gm, group.ana
    gm.button("Award Wren an Awesome Token").dblclick()
    gm.tab("Log")
    gm.say("Done")
    expect(gm.log.get_by_text("The GM awards")).to_have_count(1)

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    ana.intercept("**/commands", lose_the_reply, times=1)
    ana.page.get_by_label("Chat", exact=True).fill("Only once")
    ana.button("Send").click()
    expect(ana.toast).to_contain_text("cannot be reached")
    ana.button("Retry").click()
    expect(ana.page.get_by_role("list", name="Unsent lines").get_by_role("listitem")).to_have_count(0)
    ana.say("And on")
    expect(ana.log.get_by_text("Only once")).to_have_count(1)


def test_the_offline_toast_goes_as_soon_as_the_page_is_live_again(server, person):
    gm = person().host(server)
    gm.context.set_offline(True)
    expect(gm.page.locator("#connection")).not_to_have_text("Live")
    gm.tab("Rules")
    expect(gm.toast).to_contain_text("cannot be reached")
    gm.context.set_offline(False)
    assert gm.live().toast.text_content() == ""


def test_a_first_keypress_while_offline_leaves_the_boards_cursor_usable(server, person):
    gm = person().host(server)
    gm.context.set_offline(True)
    gm.page.keyboard.press("x")
    gm.context.set_offline(False)
    gm.live().page.keyboard.press("b")
    expect(gm.page.locator("#board [data-ui-cursor]")).to_have_count(1)
