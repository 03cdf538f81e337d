"""A sample reads in each person's language, wherever it shows. What users type does not change."""

import json
import re
import sqlite3
from contextlib import closing
from html import unescape
from random import Random

import msgspec
import pytest

from engine.core.game.viewer import GM
from engine.core.language import in_language, without_number
from engine.core.sample_texts import read_by_people
from engine.registry import installed_games
from tests.games import WITH_CONTENT
from tests.webapp.i18n.test_marked_text import MadeUp, english_in
from tests.webapp.kit import Browser, Group, next_move, pushes, sample_with_pieces
from webapp.i18n import languages, samples

STEPS = 25
CAMPAIGNS = [(game.id, sample) for game in installed_games().values() for sample in game.campaign.samples]
FRENCH = {
    "Pikeman": "Piquier",
    "Lancer": "Lancier",
    "Silt eel": "Anguille",
    "Attack": "Attaque",
    "Str": "For",
    "HP": "PV",
    "Bulwark": "Rempart",
    "Weak Spot": "Point faible",
    "Broadsword": "Épée large",
    "The Lantern Watch": "Le Guet",
    "Running this campaign": "Mener cette campagne",
}


@pytest.fixture
def made_up(monkeypatch):
    monkeypatch.setitem(languages._loaded, "xx", MadeUp())


@pytest.fixture
def in_french(add_language):
    add_language("fr", FRENCH)

    def choose(browser):
        browser.http.post("/language", data={"language": "fr"})
        return browser

    return choose


def html_in(push):
    return [*push["regions"].values(), push.get("log", ""), *(pane["text"] for pane in push.get("panes", ()))]


@pytest.mark.parametrize("game", installed_games().values(), ids=installed_games())
def test_every_word_of_a_sample_is_known_to_be_one(game):
    def texts(value):
        if isinstance(value, dict | list | tuple):
            inner = [each for key, each in value.items() if key != "options"] if isinstance(value, dict) else value
            return [text for each in inner for text in texts(each)]
        return [value] if isinstance(value, str) and re.match("[A-Z][a-z]", value) else []

    things = msgspec.to_builtins([*game.rules.samples.values(), *game.content.stock(), *game.campaign.samples.values()])
    assert {text for text in texts(things) if without_number(text) not in samples.texts()} - samples.texts() == set()
    assert any(read_by_people(things))


@pytest.mark.parametrize("ruleset", installed_games())
def test_pushes_and_refusals_have_no_english(site, made_up, ruleset):
    group, rng = Group(site, ruleset, scenario=list(installed_games()[ruleset].rules.samples)[-1]), Random(1)
    sockets, live, texts = [each.listen(language="xx") for each in (group.gm, group.ana)], group.live, []
    sockets[0].emit("screen", True)
    for step in range(STEPS):
        if live.status.over:
            break
        move = next_move(live, rng)
        group.gm.do(**move)
        # Ana sends it too late, and mostly for somebody else's piece.
        if step % 5 == 0 and not live.game.rules.freeform:
            texts.append(sockets[1].emit("command", f"command={json.dumps(move)}", callback=True).get("text", ""))
    pushed = [html for socket in sockets for push in pushes(socket) for html in html_in(push)]
    assert len(pushed) > STEPS
    left = english_in(texts + pushed)
    assert not left, "\n".join(left)


@pytest.mark.parametrize(("ruleset", "campaign"), CAMPAIGNS)
def test_a_sample_campaign_has_no_english(site, ruleset, campaign):
    api, gm, ana = site.table(ruleset, campaign=campaign), Browser(site), Browser(site)
    gm.open(f"/join/{api.keys['gm']}")
    ana.join(api.keys["invite"], "Ana")
    table = site.services.registry.load(api.id).table
    panels = [f"section={section}" for section in ("scenes", "party", "journal", "chronicle")]
    panels += [f"section=scenes&scene={scene.id}" for scene in table.scenes.listed]
    panels += [f"section=journal&page={page.id}" for page in table.journal.pages]
    gm.do(type="show_scene", scene=next((scene.id for scene in table.scenes.listed if not scene.is_played), ""))
    with in_language(MadeUp()):
        pages = [gm.http.get(f"{gm.path}/campaign?{panel}").text for panel in panels]
        pages += [ana.http.get(ana.path + part).text for part in ("", "/campaign?section=party")]
        pages.append(gm.http.get("/").text)
    left = english_in(pages)
    assert not left, "\n".join(left)


@pytest.mark.parametrize("ruleset", installed_games())
def test_a_language_changes_nothing_that_a_script_or_a_drawing_reads(site, ruleset):
    class WithCommas(MadeUp):
        def shown(self, text):
            return super().shown(text).replace(".", ",")

    def drawn(page):
        return re.findall(r' (?:d|x|y|r|cx|cy|rx|width|height|points|transform|viewBox|data-at|name)="[^"]*"', page)

    gm = Group(site, ruleset, scenario=sample_with_pieces(ruleset)).gm
    with in_language(WithCommas()):
        translated = gm.page()
    assert drawn(translated) == drawn(gm.page())


@pytest.mark.parametrize("ruleset", WITH_CONTENT)
def test_a_sample_that_is_copied_into_the_library_has_no_english(site, ruleset):
    game, browser = installed_games()[ruleset], Browser(site)
    sample = list(game.rules.samples)[-1]
    with in_language(MadeUp()):
        pages = [
            browser.http.get(f"/library/{ruleset}/new/{form.id}").text
            for form in game.content.forms.values()
            if form.kept
        ]
        address = browser.submit(f"/library/{ruleset}/new/scenario", source=f"sample:{sample}/").text
        side = browser.submit(f"/library/{ruleset}/new/{game.content.side}", source="").text
        pages.append(browser.http.get(side).text)
        pages += [browser.http.get(address).text, browser.http.get(f"/library/{ruleset}").text]
    left = english_in(pages)
    assert not left, "\n".join(left)
    assert game.rules.samples[sample].title not in browser.http.get(address).text


def test_one_table_reads_in_two_languages_and_its_api_in_english(site, in_french):
    group = Group(site, "open", scenario="cellar")
    french, english = in_french(group.gm).page(), Browser(site)
    english.open(f"/join/{group.api.keys['gm']}")
    assert ("Anguille 2" in french, "Silt eel" in french) == (True, False)
    assert ("Silt eel 2" in english.page(), "Anguille" in english.page()) == (True, False)
    assert "Silt eel 2" in site.http.get(group.api.url, headers=group.api.header("gm") | {"Accept-Language": "fr"}).text


def test_what_a_user_says_or_names_is_not_translated(site, in_french):
    group = Group(site, "open", scenario="cellar")
    group.tom.do(type="say", text="Attack")
    group.tom.do(type="add_token", name="Lancer")
    for page in (in_french(group.ana).page(), "".join(pushes_of_all(group.ana))):
        assert ("Attack" in page, 'aria-label="Lancer"' in page, "Lancier" in page) == (True, True, False)
    site.restart()
    assert site.services.registry.load(group.live.id).table.own_names == ("Lancer",)


def test_a_persons_name_and_a_rolls_label_are_never_taken_for_a_samples(site, in_french):
    group = Group(site, "open", scenario="cellar")
    Browser(site).join(group.api.keys["invite"], "Silt eel")
    in_french(group.ana).do(type="set_name", name="Attaque")
    group.ana.do(type="say", text="/roll d6 # Lancer")
    log = group.ana.page("/log")
    assert ("Silt eel" in log, "Anguille" in log, "<bdi>Lancer</bdi>" in log) == (True, False, True)
    assert group.live.table.people.member(group.ids["Ana"]).name == "Attaque"


def pushes_of_all(browser):
    socket = browser.listen(language="fr")
    socket.emit("sync")
    return html_in(pushes(socket)[-1])


def test_a_form_that_sends_a_samples_text_back_leaves_it_the_samples(site, in_french):
    group = Group(site, "open", scenario="cellar")
    gm, marrec = in_french(group.gm), group.live.table.game.tokens[0]
    assert 'value="d20+2+@For"' in gm.ask("sheet", tokens=marrec.id).text
    gm.do(type="put_roll", token=marrec.id, name="Attaque", dice="d20+@for")
    gm.do(type="put_number", tokens=[marrec.id], name="PV", value=3)
    gm.do(type="add_token", name="Lancier")
    marrec, *_others, new = group.live.table.game.tokens
    assert msgspec.structs.astuple(marrec.rolls[-1])[:2] == ("Attack", "d20+@Str")
    assert (marrec.numbers[0].name, marrec.numbers[0].value) == ("HP", 3)
    assert new.name == "Lancier"


def test_a_name_does_not_tell_whether_a_hidden_piece_has_it(site, in_french):
    group = Group(site, "open", scenario="cellar")
    in_french(group.ana).do(type="add_token", name="Anguille")
    group.tom.do(type="add_token", name="Sluice crab")
    assert "Anguille" in group.live.game.rules.pieces(group.live.view(GM)).values()
    assert group.live.table.own_names == ("Sluice crab",)


def test_a_copy_keeps_the_english_that_the_rules_know(site, in_french):
    browser = in_french(Browser(site))
    address = browser.submit("/library/tactics/new/unit", source="stock:0/").text
    assert 'value="Rempart"' in unescape(browser.http.get(address).text)
    with closing(sqlite3.connect(site.path)) as connection:
        stored = "".join(connection.iterdump())
    assert ('"role":"Bulwark"' in stored, "Épée large" in stored) == (True, True)


def test_a_samples_pages_are_found_by_their_french_titles(site, in_french):
    gm = Browser(site)
    gm.open(f"/join/{site.table('anima', campaign='late-spring').keys['gm']}")
    assert "Mener cette campagne" in in_french(gm).page("/journal/search?q=mener")


def test_an_import_that_another_process_read_is_previewed_and_refused_in_the_readers_language(site):
    browser = Browser(site)

    def upload(data):
        headers = {"X-CSRFToken": browser.token, "HX-Request": "1"}
        return browser.http.post("/library/anima/import?name=ж.csv", data=data.encode(), headers=headers).text

    with in_language(MadeUp()):
        preview, refusal = browser.http.get(upload("Name,Skills,Powers,жж\nж,ж 4,жж,ж")).text, upload("")
    assert ("Applied by" in preview, "<table" in preview or "<li" in preview, "ж" in refusal) == (False, True, True)
    assert english_in([refusal]) == []
