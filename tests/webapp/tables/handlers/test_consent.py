"""A table with no GM."""

import json
import re
from types import SimpleNamespace

import pytest

from tests.webapp.kit import Browser

WOUND = {"type": "adjust", "figure": "troll-1", "number": "wound", "by": 2}


@pytest.fixture
def duel(site):
    ana, tom = Browser(site), Browser(site)
    ana.submit("/tables", ruleset="confrontation", scenario="ford", role="player")
    ana.submit(ana.path, name="Ana", seat="watch")
    invite = ana.link("invite").rsplit("/", 1)[1]
    tom.join(invite, "Tom", "brood")
    return SimpleNamespace(ana=ana, tom=tom, invite=invite, live=site.services.registry.load(ana.path.split("/")[2]))


def begin(duel):
    duel.ana.command(type="deploy", army="watch")
    duel.tom.command(type="deploy", army="brood")


def answer(duel, who, agree):
    return who.command(type="consent", proposal=duel.live.table.proposals.count, agree=agree)


def test_the_host_is_a_player_with_no_way_to_the_gms_view_or_the_other_seat(duel):
    assert duel.ana.http.get(duel.ana.path.replace("/play", "/gm")).status_code == 403
    assert duel.ana.command(type="deploy", army="brood").status_code == 403
    assert re.findall(r'id="link-(\w+)"', duel.ana.ask("links").text) == ["invite", "display", "own"]
    assert re.findall(r'id="link-(\w+)"', duel.tom.ask("links").text) == ["own"]
    assert duel.ana.command(type="sit", seat="brood").status_code == 409


def test_a_game_that_needs_a_gm_cannot_be_hosted_by_a_player(site):
    assert "needs a GM" in Browser(site).submit("/tables", ruleset="anima", role="player").text


def test_a_change_waits_for_the_opponent_and_is_stored(site, duel):
    begin(duel)
    assert duel.ana.command(**WOUND).status_code == 204
    assert duel.live.table.game.figure("troll-1").wound == 0
    assert "from Unhurt to Serious" in duel.tom.open(duel.tom.path).text
    assert answer(duel, duel.ana, True).status_code == 403
    saved = site.services.store.load(duel.live.id).state["proposal"]
    assert (saved["name"], saved["change"]) == ("Ana", WOUND)
    assert answer(duel, duel.tom, True).status_code == 204
    assert duel.live.table.game.figure("troll-1").wound == 2
    assert answer(duel, duel.tom, True).status_code == 409


@pytest.mark.parametrize("who", ["ana", "tom"])
def test_a_change_can_be_withdrawn_or_declined(duel, who):
    begin(duel)
    duel.tom.command(**WOUND)
    answer(duel, getattr(duel, who), False)
    assert (duel.live.table.proposals.open, duel.live.table.game.figure("troll-1").wound) == (None, 0)


def test_agreeing_to_one_change_is_not_agreeing_to_the_one_that_followed_it(duel):
    begin(duel)
    duel.ana.command(**WOUND)
    assert "Another change is waiting" in duel.ana.command(type="end", winner="watch").text
    answer(duel, duel.ana, False)
    duel.ana.command(type="end", winner="watch")
    assert duel.tom.command(type="consent", proposal=1, agree=True).status_code == 409


def test_an_impossible_change_is_refused_at_once(duel):
    begin(duel)
    assert "runs from 0 to 3" in duel.ana.command(**{**WOUND, "by": 5}).text


def test_seats_are_the_hosts_to_change_but_in_play_only_with_consent(duel):
    assert duel.tom.command(type="assign", seat="watch").status_code == 403
    duel.ana.command(type="assign", seat="brood")
    assert duel.live.table.people.players == {"watch": "Ana"}
    duel.tom.command(type="sit", seat="brood")
    begin(duel)
    for change, agree in (
        ({"type": "assign", "seat": "brood"}, False),
        ({"type": "next_game", "scenario": "mill"}, True),
    ):
        duel.ana.command(**change)
        assert (duel.live.table.people.players["brood"], duel.live.table.fight.scenario) == ("Tom", "ford")
        answer(duel, duel.tom, agree)
    assert duel.live.table.fight.scenario == "mill"


@pytest.mark.parametrize(
    "change",
    [{"type": "assign", "seat": "brood"}, {"type": "next_game", "scenario": "mill"}],
)
def test_once_the_opponent_has_placed_a_figure_their_seat_and_battle_need_their_consent(duel, change):
    assert duel.tom.command(type="place", figure="troll-1", to="60,6").status_code == 204
    duel.ana.command(**change)
    table = duel.live.table
    assert (table.people.players["brood"], table.fight.scenario, table.proposals.open.name) == ("Tom", "ford", "Ana")


def test_an_onlooker_can_neither_propose_nor_consent(site, duel):
    begin(duel)
    guest = Browser(site)
    guest.join(duel.invite, "Guest")
    assert guest.command(**WOUND).status_code == 403
    duel.ana.command(**WOUND)
    assert answer(duel, guest, True).status_code == 403


def test_a_drag_is_answered_only_for_ones_own_figures_and_bad_places_are_named(duel):
    def point(who, *places):
        return who.http.get(f"{who.path}/point", query_string={"piece": "captain-1", "at": places})

    assert json.loads(point(duel.ana, "5,5").text)["offer"] == "captain-1.place"
    assert point(duel.tom, "5,5").text == "null"
    assert "two numbers" in point(duel.ana, "inf,5").text
    assert "at most 12 waypoints" in point(duel.ana, *["5,5"] * 14).text
