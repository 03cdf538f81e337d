"""The French catalogue fits the places where the program reads French back."""

import re

import pytest

from engine.core.content.drafts import Draft
from engine.core.messages import p_
from engine.registry import installed_games
from tests.games import WITH_CONTENT
from tests.webapp.kit import Browser, Group
from webapp.i18n import chat_words
from webapp.i18n.languages import in_language_of
from webapp.library import sources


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


@pytest.mark.parametrize("ruleset", WITH_CONTENT)
def test_a_french_copy_of_each_sample_has_nothing_to_fix(ruleset):
    game = installed_games()[ruleset]
    form = game.content.forms["scenario"]
    for sample in game.rules.samples.values():
        with in_language_of("fr"):
            [raw] = sources.copy_of(None, game, form, f"sample:{sample.id}/")
        draft = Draft.of(game.content.forms, form.id, raw)
        draft.reidentify()
        assert raw["blurb"] != sample.blurb
        assert [str(problem) for _path, problem in draft.problems()] == []
