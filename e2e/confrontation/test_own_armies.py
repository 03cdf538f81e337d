"""Players paste their own cards, build an army from them, and meet in a duel."""

import re

from playwright.sync_api import expect

from e2e.pages.confrontation_board import figure
from e2e.pages.library_editor import Author
from e2e.support.harness import PHONE
from tests.engine.confrontation.editor.lists import ENGLISH, FRENCH


def counting_clicks(player):
    """Every real click or tap, on any page, is added to the list."""
    clicks = []
    player.page.on("console", lambda line: line.text == "clicked" and clicks.append(line))
    player.context.add_init_script("addEventListener('pointerup', () => console.debug('clicked'), true)")
    return clicks


def join(player, name):
    player.page.get_by_label("Your name").fill(name)
    player.button("Join the table").click()
    player.live()


def bring(player, text):
    player.dock.get_by_role("link", name="Paste your army").click()
    player.page.get_by_label("Your cards").fill(text)
    expect(player.page.get_by_label("Army limits")).to_contain_text("400 of 400 points")
    player.button("Use this army").click()
    player.live()


def test_two_players_paste_their_lists_and_are_playing_in_a_few_clicks(server, person):
    ana, tom = person(), person(**PHONE)
    clicks = [counting_clicks(player) for player in (ana, tom)]
    ana.page.goto(server.url)
    ana.page.get_by_role("link", name="Duel with your own armies").click()
    ana.button("Start the duel").click()
    join(ana, "Ana")
    tom.page.goto(ana.link("Invite link"))
    join(tom, "Tom")
    bring(ana, FRENCH)
    bring(tom, ENGLISH)
    numbers, leader = tom.page.locator("#brief"), figure(tom, "Korr the Kilnmaster")
    expect(numbers).to_contain_text("Korr")
    covered = numbers.bounding_box()
    assert leader.bounding_box()["y"] > covered["y"] + covered["height"]
    for player in (ana, tom):
        player.reach(max(ana.seq, tom.seq))
        player.send(player.button(re.compile("^Deploy"), player.dock).first)
    for player in (ana, tom):
        expect(player.page.locator("body")).to_contain_text("Round 1 of 6")
    assert [len(each) for each in clicks] == [7, 4]


def test_a_doubtful_word_is_asked_about_and_a_bad_line_loses_nothing(server, person):
    page = Author(person(**PHONE), server, "Confrontation 3").library().page
    page.get_by_role("link", name="Paste your cards").click()
    text = "Ogre\n10 - 3 - 3/5 - 3/6\nBrutal, Sly/2"
    page.get_by_label("Your cards").fill(text)
    expect(page.get_by_label("What cannot be read")).to_contain_text("Line 2: expected MOV")
    page.reload()
    expect(page.get_by_label("Your cards")).to_have_value(text)
    page.get_by_label("Your cards").fill(text.replace("3/6", "3/6 - 4/3"))
    page.get_by_role("radio", name="French").check()
    card = page.get_by_role("article", name="Ogre")
    expect(card.get_by_label("Abilities")).to_contain_text(re.compile(r"Ruthless\s*Sly/2 no rule"))
    expect(card.get_by_label("How it was read")).to_contain_text("“Brutal” is taken as French")
    page.get_by_role("button", name="Build an army from them").click()
    expect(page.get_by_role("listitem", name="Ogre")).to_contain_text("Ruthless")


def test_an_army_is_picked_from_a_collection_equipped_and_printed(server, person):
    author = Author(person(), server, "Confrontation 3").library()
    page, button = author.page, author.person.button
    page.get_by_role("link", name="Paste your cards").click()
    page.get_by_label("Your cards").fill(ENGLISH)
    button("Build an army from them").click()
    page.get_by_role("link", name="Paste more cards").click()
    machine = "Onager\n5 - 0 - 0/0 - 0/9 - 0/0\nStone: STR 12, 30/60/90. Heavy zone artillery. Structure 5. 70 AP"
    page.get_by_label("Your cards").fill(f"{machine}\n\nSeer\n10 - 3 - 2/3 - 3/4 - 4/4\nPOW=3. Adept of Light. 30 AP")
    button(re.compile("^Add them to")).click()
    total, korr = page.locator("#running-total"), page.get_by_role("listitem", name="Korr the Kilnmaster")
    expect(total).to_have_text("500 of 400 points")
    button("Leave them all out, and pick").click()
    expect(total).to_have_text("0 of 400 points")
    for name in ("Korr the Kilnmaster", "Onager", "Seer", "Stoker", "Stoker", "Stoker"):
        button(f"One {name} more").click()
    expect(total).to_have_text("262 of 400 points")
    page.get_by_label("The machine that Stoker serves").select_option(label="Crew of Onager")
    expect(page.locator(".limits .broken")).to_contain_text("War machines and crews 127 of 120 points")
    korr.get_by_label("ATT").check()
    expect(korr.locator(".stats .bold")).to_have_text("ATT6")
    button("Add an artifact", korr).click()
    author.pick("")
    author.fill(Name="Ember", Cost_in_points=12)
    author.done(2)
    button("Add a spell").click()
    author.pick("")
    expect(author.problems).to_contain_text("no gems of Fire")
    author.fill(Name="Call", Cost_in_points=8)
    gems = page.get_by_role("group", name="Cost in gems")
    for element, count in (("Light", "2"), ("Fire", "0")):
        gems.get_by_label(element).fill(count)
    author.add("summoned creature")
    author.done(2)
    expect(total).to_have_text("282 of 400 points")
    expect(author.problems).to_contain_text("Ready to use")
    page.emulate_media(media="print")
    expect(page.locator(".army-card:visible")).to_have_count(4)
    expect(korr).to_contain_text("Ember")
    expect(button("One Stoker more")).to_be_hidden()
