"""Chat commands work in French, whichever language a person reads."""

import pytest

from tests.webapp.kit import Group


@pytest.fixture
def group(site):
    return Group(site)


def said(group, line):
    group.ana.do(type="say", text=line)
    [logged] = next(iter(group.live.store.entries_before(group.live.id, group.live.seq + 1))).events
    return logged


def test_each_command_does_what_its_english_does(group):
    pairs = {
        "/jet 2d6": "/roll 2d6",
        "/LANCER d20": "/roll d20",
        "/jetmj d20": "/gmroll d20",
        "/mp Tom : salut": "/w Tom salut",
        "/chuchoter « Tom » salut": "/w Tom salut",
        "/mp MJ salut": "/gm salut",
        "/mj salut": "/gm salut",
        "/moi salue": "/me salue",
        "/dire /mp chuchote": "/say /mp chuchote",
    }
    for french, english in pairs.items():
        first, second = said(group, french), said(group, english)
        assert (first.kind, first.audience, first.facts.get("text")) == (
            second.kind,
            second.audience,
            second.facts.get("text"),
        )


def test_advantage_and_disadvantage_roll_the_die_twice(group):
    for french, english in (("avantage", "adv"), ("désavantage", "dis"), ("desavantage", "dis"), ("av", "adv")):
        assert said(group, f"/jet d20+2 {french}").facts["dice"] == said(group, f"/roll d20+2 {english}").facts["dice"]


@pytest.mark.parametrize(
    "line", ["mp Tom le code est 42", "Bonjour /mp Tom le code", "chuchoter à Tom le code", "?mj oui"]
)
def test_a_mistyped_french_whisper_is_not_said_aloud(group, line):
    assert "would be said to everyone" in group.ana.command(type="say", text=line).text


@pytest.mark.parametrize("line", ["@mj une question", "moi aussi", "jet de dés ?", "MJ, à toi", "j’attaque"])
def test_ordinary_french_is_said(group, line):
    assert said(group, line).facts["text"] == line


def test_a_seat_can_be_whispered_to_by_its_name_in_the_senders_language(site, add_language):
    add_language("fr", {"The Fen Brood": "La Couvée", "chat command|roll": "jet"})
    group = Group(site, "confrontation")
    group.ana.http.post("/language", data={"language": "fr"})
    assert said(group, "/mp La Couvée rends-toi").audience.people == (group.ids["Ana"], group.ids["Tom"])
    assert "/jet" in group.ana.command(type="say", text="/rol d6").text
