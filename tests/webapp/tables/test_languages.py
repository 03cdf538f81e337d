"""A table stores no English of its own, and words what it stored in each reader's language."""

import re
import sqlite3
from contextlib import closing

import pytest

from engine.core.game.ui import Region
from engine.core.language import Language
from engine.core.messages import in_language
from tests.webapp.files.test_exports import document, exported
from tests.webapp.kit import Browser, Group
from webapp.common.names import Names
from webapp.storage import authors


class Bracketed(Language):
    def gettext(self, text):
        return f"⟦{text}⟧"

    def ngettext(self, one, many, n):
        return self.gettext(one if n == 1 else many)


@pytest.fixture
def group(site, timers):
    """The GM has rolled and whispered, and the computer has played."""
    group = Group(site)
    for line in ("/roll 2d6", "/w Ana Follow me"):
        group.gm.do(type="say", text=line)
    group.ana.do(type="say", text="/gm I pocket the key")
    group.gm.do(type="bot", seat=group.live.status.waiting[0].seat)
    assert timers.run(3)
    return group


def all_that_is_stored(site):
    with closing(sqlite3.connect(site.path)) as connection:
        rows = connection.execute("select author, command, rolls, notes, patch, secret_rolls from steps").fetchall()
        rows += connection.execute("select state from snapshots").fetchall()
    return [text for row in rows for text in row]


def test_the_gm_the_computer_and_a_solo_player_are_stored_by_id(site, group):
    solo = Browser(site)
    solo.submit("/tables", ruleset="anima", solo=group.live.table.fight.scenario)
    solo.do(type="say", text="/roll d6")
    stored = all_that_is_stored(site)
    assert [text for text in stored if re.search(r'(^|")(GM|Computer|Player)("|$)', text)] == []
    assert {authors.to_column(name) for name in (Names.gm, Names.computer, Names.solo_player)} <= set(stored)
    assert "<b>Player</b> rolls" in solo.page()


def test_a_page_words_those_names_and_the_tables_events_in_its_own_language(group):
    with in_language(Bracketed()):
        page = group.ana.page()
    assert "⟦<b>⟦GM⟧</b> rolls 2d6" in page
    assert "<b>Ana</b> <small>⟦whispers to ⟦GM⟧:⟧" in page


def test_the_api_and_exports_stay_in_english(group):
    group.gm.do(type="export")
    with in_language(Bracketed()):
        reply, steps = group.api.get(), document(exported(group.gm))["steps"]
    assert "⟦" not in reply.text
    assert {"GM", "Computer"} <= {entry["by"] for entry in reply.json["log"]}
    assert {"GM", "Computer"} <= {step["author"] for step in steps}


@pytest.mark.parametrize(("stored", "author"), [("GM", Names.gm), ("Computer", Names.computer), ("Ana", "Ana")])
def test_the_first_releases_authors_are_recognised(stored, author):
    assert authors.from_column(stored) == author


def test_a_seats_name_cannot_pass_for_the_gms_id():
    assert authors.from_column(authors.to_column(authors.to_column(Names.gm))) != Names.gm


def test_a_region_drawn_in_one_language_is_not_reused_for_another(site):
    def drawn():
        return site.services.renderer.drawing(Region("table/gm_screen/view_as.html", []))[0]

    english = drawn()
    with in_language(Bracketed()):
        assert "⟦See the table as⟧" in drawn()
    assert (drawn() is english, "⟦" in english) == (True, False)
