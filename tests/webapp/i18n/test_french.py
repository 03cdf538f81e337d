"""The French catalogue fits the places where the program reads French back."""

import csv
import re

import pytest

from engine.core.content.drafts import Draft
from engine.core.language import sample_text
from engine.core.messages import p_
from engine.registry import installed_games
from tests.games import WITH_CONTENT
from tests.webapp.kit import Browser, Group
from webapp.files import rosters
from webapp.files.cells import Sheet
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


@pytest.mark.parametrize("ruleset", WITH_CONTENT)
def test_a_french_template_is_in_french_and_has_the_rules_of_the_english_one(site, ruleset):
    def read(language):
        with site.http.get(f"/library/{ruleset}/template.csv", headers={"Accept-Language": language}) as reply:
            rows = list(enumerate(csv.reader(reply.data.decode("utf-8-sig").splitlines()), 1))
        game = installed_games()[ruleset]
        entries = rosters.entries_of(game.content, rosters.read_roster(game, [Sheet("", rows)], "A").draft.finished())
        prose = ("name", "notes", "skills", "traits", "weapon")
        return rows[0][1], [{key: value for key, value in entry.items() if key not in prose} for entry in entries]

    (headings, french), (_english_headings, english) = read("fr"), read("en")
    assert (headings[0], "Arme" in headings) == ("Nom", True)
    assert french == english


def test_a_roster_may_name_a_class_in_french():
    game, rows = installed_games()["tactics"], ["Nom,Classe,PV,Mouvement,Saut,Précision", "Ana,rempart,30,3,1,85"]
    sheet = Sheet("", [(number, row.split(",")) for number, row in enumerate(rows, 1)])
    roster = rosters.read_roster(game, [sheet], "A").draft.finished()
    [unit] = rosters.entries_of(game.content, roster)
    assert unit["class"] == "Bulwark"
    with in_language_of("fr"):
        headings, row = rosters.as_preview(game.content, roster)
    assert (headings[:3], row[:3]) == (["Nom", "Classe", "PV"], ["Ana", "Rempart", 30])


def test_a_sheet_that_is_saved_unchanged_in_french_keeps_the_samples_words(site):
    gm = Browser(site)
    gm.submit("/tables", ruleset="anima", scenario="toll-bridge")
    live = site.services.registry.load(gm.path.split("/")[2])
    before = live.table.game.fighter("wren").sheet
    gm.http.post("/language", data={"language": "fr"})
    with in_language_of("fr"):
        skills, traits = [sample_text(skill.name) for skill in before.skills], list(map(sample_text, before.traits))
        nemesis = sample_text("The Tide Regent")
    assert f'name="nemesis" value="{nemesis}"' in gm.page("/campaign?section=party&seat=wren&step=words")
    fields = {"skills[]": skills, "traits[]": traits, "nemesis": nemesis}
    reply = gm.ask("commands", command='{"type": "reword", "seat": "wren"}', **fields)
    assert reply.status_code == 204, reply.text
    after = live.table.game.fighter("wren").sheet
    assert (after.skills, after.traits, after.nemesis) == (before.skills, before.traits, "The Tide Regent")


def test_an_at_sign_is_translated_in_dice_but_not_in_prose():
    with in_language_of("fr"):
        assert [sample_text(text) for text in ("d20+@Str", "2d6+@str adv")] == ["d20+@For", "2d6+@For adv"]
        assert sample_text("@Pikeman, come here") == "@Pikeman, come here"
