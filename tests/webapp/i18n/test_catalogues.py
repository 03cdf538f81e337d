from types import SimpleNamespace

import pytest

from engine.core.content.columns import Column
from engine.core.messages import _, in_language, joined, n_
from webapp.i18n import catalogues

HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\nPlural-Forms: nplurals=2; plural=(n > 1);\\n"\n\n'
OWN = """
msgid "Your library"
msgstr "Bibliothèque"

msgid "Live"
msgstr "En direct </script>"
"""
GAMES_OWN = """
msgid "Your library"
msgstr "Autre"

msgid "{n} pearl"
msgid_plural "{n} pearls"
msgstr[0] "{n} perle"
msgstr[1] "{n} perles"
"""


def with_catalogue(folder, entries):
    (folder / "fr/LC_MESSAGES").mkdir(parents=True)
    (folder / "fr/LC_MESSAGES/messages.po").write_text(HEADER + entries, "utf-8")
    return SimpleNamespace(translations=folder)


@pytest.fixture(autouse=True)
def own_catalogue(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogues, "OWN_TRANSLATIONS", with_catalogue(tmp_path / "own", OWN).translations)


def test_a_games_catalogue_adds_to_fraytables_own(tmp_path):
    games = [SimpleNamespace(translations=None), with_catalogue(tmp_path / "game", GAMES_OWN)]
    messages = (_("Your library"), n_("{n} pearl", "{n} pearls", 0), n_("{n} pearl", "{n} pearls", 2), _("Odds"))
    with in_language(catalogues.load("fr", games)):
        assert list(map(str, messages)) == ["Bibliothèque", "0 perle", "2 perles", "Odds"]
    with in_language(catalogues.load("de", games)):
        assert list(map(str, messages)) == ["Your library", "0 pearls", "2 pearls", "Odds"]


def test_a_broken_catalogue_is_named_in_the_log_and_the_rest_load(tmp_path, caplog):
    language = catalogues.load("fr", [with_catalogue(tmp_path / "broken", "this is no entry")])
    assert language.gettext("Your library") == "Bibliothèque"
    assert "broken" in caplog.text


def test_a_language_spaces_the_marks_between_joined_parts(tmp_path):
    spaced = 'msgid "{first}; {last}"\nmsgstr "{first} ; {last}"\n'
    with in_language(catalogues.load("fr", [with_catalogue(tmp_path / "game", spaced)])):
        assert str(joined("; ", ["a", "{last}", "c"])) == "a ; {last} ; c"
        assert str(joined(", ", ["a", "b"])) == "a, b"


def test_a_roster_heading_is_named_in_the_sense_that_a_roster_accepts(tmp_path):
    senses = 'msgid "Move"\nmsgstr "Déplacer"\n'
    with in_language(catalogues.load("fr", [with_catalogue(tmp_path / "game", senses)])):
        assert Column("Move", french="Mouvement").heading_for_reader == "Mouvement"
        assert Column("Move").heading_for_reader == "Move"
