"""Two players bring their own armies to a table that has no GM."""

import html
import re
import uuid

import msgspec
import pytest

from engine.registry import installed_games
from tests.engine.confrontation.editor.lists import ENGLISH, FRENCH
from tests.webapp.kit import Browser

OVER = ENGLISH.replace("6 x Stoker", "7 x Stoker")


def start(site, ana=None, battlefield="sample:causeway"):
    ana = ana or Browser(site)
    ana.submit("/duel/confrontation", points="400", battlefield=battlefield)
    ana.submit(ana.path, name="Ana", seat="first")
    return ana


@pytest.fixture
def duel(site):
    ana, tom = start(site), Browser(site)
    tom.join(ana.link("invite").rsplit("/", 1)[1], "Tom", "second")
    return ana, tom


def paste(player, seat, text, do="use", **more):
    return player.ask(f"army?seat={seat}", text=text, do=do, id=uuid.uuid4().hex, **more)


def battle(site, player):
    return site.services.registry.load(player.path.split("/")[2]).table.game


def deploy(site, player, seat):
    player.do(type="deploy", army=seat, stamp=battle(site, player).stamp)


def test_the_battle_waits_until_both_armies_are_brought_and_deployed(site, duel):
    ana, tom = duel
    assert paste(ana, "first", FRENCH).status_code == 200
    deploy(site, ana, "first")
    assert (battle(site, ana).stage, "Paste your army" in tom.page()) == ("deploy", True)
    assert paste(tom, "second", ENGLISH).status_code == 200
    deploy(site, tom, "second")
    assert battle(site, ana).round == 1
    assert [army.name for army in battle(site, ana).armies] == ["Ost des Salines", "Tom’s army"]
    assert "Tom’s army" in tom.http.get("/library/confrontation").text


@pytest.mark.parametrize(("agree", "figures"), [(True, 13), (False, 0)])
def test_an_army_that_breaks_a_limit_needs_the_opponents_consent(site, duel, agree, figures):
    ana, tom = duel
    assert paste(tom, "second", OVER).status_code == 200
    assert battle(site, ana).figures == ()
    assert "limits waived: Points (419 of 400 points)" in ana.page()
    ana.do(type="consent", proposal=1, agree=agree)
    assert len(battle(site, ana).figures) == figures


def test_a_waiver_stays_open_while_the_opponent_brings_and_deploys_an_army(site, duel):
    ana, tom = duel
    paste(tom, "second", OVER)
    paste(ana, "first", FRENCH)
    deploy(site, ana, "first")
    ana.do(type="consent", proposal=1, agree=True)
    assert {figure.army for figure in battle(site, ana).figures} == {"first", "second"}


def test_a_waiver_ends_when_the_battle_begins(site, duel):
    ana, tom = duel
    paste(ana, "first", FRENCH)
    paste(tom, "second", ENGLISH)
    paste(tom, "second", OVER)
    deploy(site, ana, "first")
    deploy(site, tom, "second")
    assert "no longer open" in ana.command(type="consent", proposal=1, agree=True).text


def test_with_no_opponent_yet_the_log_names_the_broken_limit(site):
    ana = start(site)
    paste(ana, "first", OVER)
    assert "breaks these limits: Points (419 of 400 points)" in ana.page()


def test_two_lists_with_one_title_are_told_apart(site, duel):
    for player, seat in zip(duel, ("first", "second"), strict=True):
        paste(player, seat, FRENCH)
    assert battle(site, duel[0]).armies[1].name == "Ost des Salines 2"


def test_a_player_pastes_only_for_their_own_seat(duel):
    assert paste(duel[0], "second", FRENCH).status_code == 403


def test_the_computer_is_not_given_a_seat_with_no_army(site):
    assert "no army yet" in start(site).command(type="bot", seat="second", on=True).text


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (FRENCH.replace("3/5 – 3/6", "3/5"), "Line 21: expected MOV"),
        ("Hello", "No card was found"),
        ("", "No card was found|empty"),
        ("Ogre\n10 - 3 - 3/5 - 3/6 - 4/3\nBrutal", "which language"),
        ("x" * 30_001, "30,000 characters"),
    ],
    ids=["bad line", "no card", "empty", "unclear", "too long"],
)
def test_a_list_with_a_problem_is_not_brought(site, text, problem):
    ana = start(site)
    reply = paste(ana, "first", text)
    assert (reply.status_code, bool(re.search(problem, reply.text)), battle(site, ana).figures) == (400, True, ())


@pytest.mark.parametrize(
    "text",
    [
        "Ogre\n10 - 3 - 3/5 - 3/6 - 4/3\nBrutal",
        "Name;MOU;INI;ATT/FOR;DEF/RES;COU/DIS;Skills\nOgre;10;3;3/5;3/6;4/3;Brutal",
    ],
)
def test_the_preview_asks_for_the_language_where_nothing_decides(site, text):
    ana = start(site)
    assert "Which language" in paste(ana, "first", text, "preview").text
    assert "read as Ruthless" in paste(ana, "first", text, "preview", language="French").text


def test_a_pasted_name_stays_text(site):
    preview = paste(start(site), "first", "<img src=x> Ogre\n10 - 3 - 3/5 - 3/6 - 4/3\n<b x>/2", "preview").text
    assert ("<img" in preview, "<b x>" in preview, "<img src=x> Ogre" in html.unescape(preview)) == (False, False, True)


def test_the_preview_the_builder_and_the_limits_follow_the_tables_house_rules(site):
    ana, card = start(site), "Ogre\n10 - 3 - 3/5 - 3/6 - 4/3\nHoarder/2.\n+ Ring (5 AP)\n20 AP"
    before = paste(ana, "first", card, "preview").text
    assert before.count("no rule") == 2

    effects = [{"hook": "value", "of": "artifacts", "amount": "X"}]
    rule = {
        "book": "abilities",
        "id": "hoarder",
        "name": "Hoarder",
        "kind": "passive",
        "x": "number",
        "effects": effects,
    }
    ana.do(type="house_rule", rule=rule)
    after = paste(ana, "first", card, "preview").text
    # The name is gone from the limit on artifacts.
    assert (after.count("no rule"), after.count("Ogre")) == (0, before.count("Ogre") - 1)
    editor = paste(ana, "first", card, "build").text
    assert "no rule" not in ana.http.get(editor).text
    for elsewhere in ("", "?table=gone&view=play", f"?table={ana.path.split('/')[2]}&view=nonsense"):
        assert "no rule" in ana.http.get(editor.split("?")[0] + elsewhere).text


def test_pasted_spells_come_to_the_table(site):
    ana = start(site)
    paste(ana, "first", "Mage\n10 - 3 - 3/5 - 3/6 - 4/3\nPOW=3. Initiate of Water.\nSpells: Hail, Mist (8 AP)\n20 AP")
    [mage] = battle(site, ana).figures
    assert ({spell.id for spell in mage.profile.magic.spells}, mage.profile.value) == ({"hail", "mist"}, 28)


def test_a_duel_is_fought_on_a_battlefield_from_the_library(site):
    ana = Browser(site)
    made = ana.http.post("/library/confrontation/new/map", headers={"X-CSRFToken": ana.token}).text
    item = made.rsplit("/", 1)[1]
    assert f'value="{item}"' in ana.open("/duel/confrontation").text
    assert paste(start(site, ana, item), "first", FRENCH).status_code == 200
    assert (battle(site, ana).ground.terrain, len(battle(site, ana).figures)) == ((), 12)


@pytest.mark.parametrize("ruleset", ["anima", "confrontation", "tactics"])
def test_the_api_makes_a_table_from_a_whole_scenario(site, ruleset):
    sample = next(iter(installed_games()[ruleset].rules.samples.values()))
    content = msgspec.to_builtins(sample) | {"title": "Our own"}
    table = site.table(ruleset, scenario={"fraytable": 1, "ruleset": ruleset, "kind": "scenario", "content": content})
    assert site.services.registry.load(table.id).table.title == "Our own"
    assert table.seats


def test_a_whole_scenario_brings_its_options_and_is_checked(site):
    content = msgspec.to_builtins(installed_games()["confrontation"].rules.samples["ford"])
    content["options"] |= {"measuring": "declare first", "wnd": "target's wound level"}
    exported = {"fraytable": 1, "ruleset": "confrontation", "kind": "scenario", "content": content}
    table = site.table("confrontation", scenario=exported, options={"measuring": "free"})
    options = table.get().json["view"]["battle"]["options"]
    assert (options["measuring"], options["wnd"]) == ("free", "target's wound level")
    for wrong, cause in [
        (content, "fraytable.json"),
        (exported | {"kind": "map"}, "kind"),
        (exported | {"ruleset": "anima"}, "ruleset"),
        (exported | {"content": content | {"rounds": 0}}, "rounds"),
    ]:
        reply = site.http.post("/api/v1/tables", json={"ruleset": "confrontation", "scenario": wrong})
        assert (reply.status_code, cause in reply.json["error"]) == (400, True)
