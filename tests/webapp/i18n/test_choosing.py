"""Each person has their own language, on pages, in pushes and in scripts."""

import re

import brotli
import pytest

from tests.webapp.kit import Browser, Group, pushes
from webapp.i18n import languages

FRENCH = {"Accept-Language": "fr"}


@pytest.fixture(autouse=True)
def two_more_languages(add_language):
    french = {
        "Your library": "Bibliothèque",
        "GM": "MJ",
        "Live": 'En "direct"',
        ("{n} unread whisper", "{n} unread whispers"): ("{n} murmure", "{n} murmures"),
        "There is nothing at this address. Check that the link was copied whole.": "Rien ici.",
        "A command must be an object with a “type”.": "La commande est illisible.",
    }
    add_language("fr", french)
    add_language("pt_BR", {"Your library": "Biblioteca"})


@pytest.mark.parametrize(
    ("asked", "tag", "word"),
    [
        ("", "en", "Your library"),
        ("fr-CA, en;q=0.8", "fr", "Bibliothèque"),
        ("de, fr;q=0.5, en;q=0.7", "en", "Your library"),
        ("de, fr;q=0.5", "fr", "Bibliothèque"),
        ("fr;q=0", "en", "Your library"),
        ("pt", "pt-BR", "Biblioteca"),
        ("*, ../x;q=z", "en", "Your library"),
    ],
)
def test_the_browser_chooses(site, asked, tag, word):
    reply = site.http.get("/", headers={"Accept-Language": asked})
    assert (f'<html lang="{tag}"' in reply.text, word in reply.text) == (True, True)
    assert reply.headers["Content-Language"] == tag
    assert {"Accept-Language", "Cookie"} <= set(reply.vary)


def test_a_pick_wins_over_the_browser_and_returns_to_the_page(site):
    http = site.app.test_client()
    assert 'name="next" value="/odds?expr=2d6"' in http.get("/odds?expr=2d6", headers=FRENCH).text
    assert http.post("/language", data={"language": "en", "next": "/odds?expr=2d6"}).location == "/odds?expr=2d6"
    assert "Your library" in http.get("/", headers=FRENCH).text


@pytest.mark.parametrize("path", ["//example.org", "/\\example.org", "https://example.org", "/\t/example.org", ""])
def test_a_pick_returns_only_to_this_site(site, path):
    assert site.http.post("/language", data={"language": "fr", "next": path}).location == "/"


def test_an_unknown_language_cannot_be_picked(site):
    assert "does not have that language" in site.http.post("/language", data={"language": "xx"}).text


def test_an_error_page_is_in_french_and_the_api_is_not(site):
    assert "Rien ici." in site.http.get("/nowhere", headers=FRENCH).text
    reply = site.http.get("/api/v1/nowhere", headers=FRENCH)
    assert (reply.json["error"][:8], reply.headers["Content-Language"]) == ("There is", "en")


def test_an_english_visitor_loads_no_catalogue(site):
    assert "Français" in Browser(site).open("/").text
    assert list(languages._loaded) == ["en"]


def test_one_step_is_pushed_to_each_page_in_its_own_language(site):
    group = Group(site)
    french, english = group.ana.listen(language="fr"), group.ana.listen()
    group.gm.do(type="say", text="/roll 2d6")
    assert "<b>MJ</b> rolls" in pushes(french)[-1]["log"]
    assert "<b>GM</b> rolls" in pushes(english)[-1]["log"]


def test_a_french_table_is_sent_compressed_once(site):
    ana = Group(site).ana
    reply = ana.http.get(ana.path, headers=FRENCH | {"Accept-Encoding": "br, gzip"})
    assert b'<html lang="fr"' in brotli.decompress(reply.data)
    assert (reply.content_encoding, "Accept-Encoding" in reply.vary) == ("br", True)


def test_a_refusal_by_socket_is_in_the_pages_language(site):
    socket = Group(site).ana.listen(language="fr")
    assert "La commande" in socket.emit("command", "command=[]", callback=True)["text"]


def test_a_script_is_served_in_the_pages_language_and_may_be_kept(site):
    def script(name, headers):
        base = re.search(r'src="([^"]+)/js/site/language.js"', site.http.get("/", headers=headers).text)[1]
        return site.http.get(f"{base}/js/{name}.js")

    live = script("table/live", FRENCH)
    assert (r'_("En \"direct\"")' in live.text, '"Live"' in live.text) == (True, False)
    assert live.cache_control.immutable
    assert '_("Live")' in script("table/live", {}).text
    whispers = script("table/panels/whispers", FRENCH).text
    assert 'n_({"other": "{n} murmures", "one": "{n} murmure"}, unread.size)' in whispers
    assert '"du "' in script("messages", FRENCH).text
