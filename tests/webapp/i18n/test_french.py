"""The French catalogue fits the places where the program reads French back."""

import re

from engine.core.messages import p_
from tests.webapp.kit import Browser, Group
from webapp.i18n import chat_words
from webapp.i18n.languages import in_language_of


def test_the_chats_help_names_only_commands_that_work(site):
    ana = Group(site).ana
    ana.http.post("/language", data={"language": "fr"})
    named = set(re.findall(r"/(\w+)", ana.command(type="say", text="/aide").text))
    with in_language_of("fr"):
        named.add(str(p_("chat command", "gmroll")))
    assert "jet" in named or "mp" in named
    assert named <= {*chat_words.commands(), *chat_words.commands().values()}


def test_the_calculator_reads_french_abilities_only_for_a_french_reader(site):
    def status(language, ability):
        query = {"question": "confrontation/wound", "attacker": ability}
        return Browser(site).http.get("/odds", query_string=query, headers={"Accept-Language": language}).status_code

    assert [status("fr", "Dur à cuire"), status("fr", "Hard-boiled"), status("en", "Dur à cuire")] == [200, 200, 400]
