"""An English and a French player fight a battle by post. They are never there together, and alerts call each back."""

import re
import time
from dataclasses import dataclass

from playwright.sync_api import expect

from e2e.pages.confrontation_board import WATCH
from e2e.pages.english import english_in, english_on
from e2e.support.harness import PHONE, Person
from tests.alert_receiver import HOST, Inbox, Receiver

# It is made of the product's own messages, which a translator must not touch here.
ANAS_WORDS = "Attack the bridge, and good luck"
OVER = "#banner a[href^='replay']"
RESTART_AFTER = 4


@dataclass
class Player:
    person: Person
    inbox: Inbox
    reads_french: bool = False
    alerts_read: int = 0

    def look(self):
        if self.reads_french:
            assert english_on(self.person.page, ANAS_WORDS) == set()

    def play(self):
        """Takes the suggested move until the battle waits for the other. Says whether it is over."""
        person, moved = self.person, set()
        while person.page.locator("#banner.yours").count():
            self.look()
            orders = person.dock.locator(".move:not(.closed):is([id$='.charge'], [id$='.fire'], [id$='.move']):visible")
            fresh = [each for each in orders.evaluate_all("(all) => all.map(({ id }) => id)") if each not in moved]
            if fresh:
                moved.add(fresh[-1])
                person.page.locator(f"[id='{fresh[-1]}']").click()
                expect(person.composer).to_be_visible()
                self.look()
                person.send(person.page.locator("#compose-confirm"))
                expect(person.composer).to_have_count(0)
            else:
                person.send(person.dock.locator(".question .primary:visible").first)
        self.look()
        return bool(person.page.locator(OVER).count())

    def story(self):
        """The whole of the log."""
        page, older = self.person.page, self.person.page.locator("#older")
        page.locator(".tabs [data-show=log]").click()
        while older.is_visible():
            first = self.person.log.locator("> *").first
            was_first = first.get_attribute("id")
            older.click()
            expect(first).not_to_have_attribute("id", was_first)
        return self.person.log.text_content()

    def leave(self):
        self.person.page.goto("about:blank")

    def come_back(self, server):
        """A push opens its table. A webhook has no link to loopback, so its reader goes by the home page."""
        self.alerts_read += 1
        alert = self.inbox.wait_for(self.alerts_read)
        self.person.page.goto(f"{server.url}/{alert.message.get('path', '')}")
        if not alert.signed:
            self.person.page.locator(".my-tables a").click()
        self.person.live()
        return alert.text


def called(*players):
    """The one whose receiver has an alert that they have not read."""
    give_up = time.monotonic() + 60
    while not (waiting := [player for player in players if len(player.inbox.got) > player.alerts_read]):
        assert time.monotonic() < give_up, "nobody was called back"
        time.sleep(0.05)
    (player,) = waiting
    return player


def start_and_invite(server, ana):
    person, page = ana.person, ana.person.page
    page.goto(server.url)
    form = page.locator("#start-confrontation")
    form.get_by_text("Table options").click()
    form.get_by_label("Play by post").select_option(label="By post, 2 days a turn")
    person.button("Start The Ford at Dusk").click()
    person.join(page.url, "Ana", WATCH)
    invite = person.link("Invite link")
    person.tab("Orders")
    person.button("Set up alerts").click()
    page.get_by_label("Webhook address").fill(ana.inbox.url)
    page.get_by_label("Webhook address").press("Enter")
    expect(page.get_by_text(f"Alerts go to your webhook at {HOST}")).to_be_visible()
    page.keyboard.press("Escape")
    person.tab("Log")
    person.say(ANAS_WORDS)
    return invite


def join_in_french(invite, lea):
    person, page = lea.person, lea.person.page
    person.context.add_init_script(lea.inbox.browser_script)
    page.goto(invite)
    lea.look()
    page.get_by_label("Votre nom").fill("Léa")
    page.get_by_role("radio").and_(page.locator(":enabled")).first.check()
    person.button("Rejoindre la table").click()
    person.live()
    page.locator("#more-tabs").click()
    person.button("Consignes", page.locator(".tabs")).click()
    person.button("Régler les alertes").click()
    person.button("Activer les alertes ici").click()
    expect(page.get_by_text("Cet appareil reçoit les alertes")).to_be_visible()
    lea.look()
    page.keyboard.press("Escape")
    person.button("Plateau", page.locator(".tabs")).click()


def watch_what_was_missed(lea):
    page = lea.person.page
    page.get_by_role("link", name="Voir ce qui s’est passé depuis votre départ").click()
    expect(page.get_by_text("Depuis votre départ", exact=True)).to_be_attached()
    lea.look()
    page.get_by_role("link", name="Retour à la table").click()
    lea.person.live()


def test_a_battle_by_post_between_two_languages_with_a_restart(alerting_server, person):
    server = alerting_server
    with Receiver() as receiver:
        ana = Player(person(), receiver.inbox("hook"))
        lea = Player(person(**PHONE, locale="fr-FR"), receiver.inbox("phone"), reads_french=True)
        invite = start_and_invite(server, ana)
        ana.play()
        ana.leave()
        join_in_french(invite, lea)

        player, visits, has_watched = lea, 0, False
        while not player.play():
            player.leave()
            visits += 1
            if visits == RESTART_AFTER:
                server.kill()
                server.start()
            last, player = player, called(ana, lea)
            assert player is not last
            alert = player.come_back(server)
            assert re.search("^À vous\xa0: " if player is lea else "^For Ana at “The Ford at Dusk”: Your move: ", alert)
            if player is lea and visits > RESTART_AFTER and not has_watched:
                watch_what_was_missed(lea)
                has_watched = True

        stories = {player.reads_french: player.story()}
        player.leave()
        other = called(ana, lea)
        results = {other.reads_french: other.come_back(server)}
        other.look()
        stories[other.reads_french] = other.story()

    assert has_watched
    assert re.search("Victory to|A draw|Victoire|Match nul", *results.values())
    assert english_in(" ".join(lea.inbox.texts)) == set()
    english, french = stories[False], stories[True]
    assert all(ANAS_WORDS in story for story in (english, french))
    assert re.search("Pikeman 1.*Round 2", english, re.DOTALL)
    assert re.search("Piquier 1.*Tour 2", french, re.DOTALL)
    assert "pikeman" in english_in(english)
