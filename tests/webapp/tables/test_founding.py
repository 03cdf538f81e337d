"""Starting a table as a campaign."""

import dataclasses
from random import Random

import msgspec
import pytest

from engine.core.game.campaign import Campaign, SampleCampaign, SamplePage, SampleScene
from engine.core.game.viewer import GM
from engine.registry import installed_games
from tests.webapp.files.test_exports import exported, received
from tests.webapp.kit import Browser, next_move
from webapp.tables import pipeline
from webapp.tables.access import AS_GM
from webapp.tables.seats import bot_seats


def live_of(site, browser):
    return site.services.registry.load(browser.path.split("/")[2])


@pytest.fixture
def plain_site(site):
    """Grid Tactics as a plug-in would be, with the default `Campaign` and a sample of two battles."""
    game = installed_games()["tactics"]
    campaign, (first, second, *_others) = Campaign(game.rules), game.rules.samples.values()
    scenes = (
        SampleScene("The ford", "Spring", text="Hold the *ford*.", notes="Ambush.", fight=first),
        SampleScene("The hill", "Summer", fight=second),
    )
    pages = (SamplePage("The river", "It is wide.", shown=True),)
    campaign.samples = {"year": SampleCampaign("year", "A Year of War", "Two battles.", scenes, pages, solo=True)}
    site.restart(games={"tactics": dataclasses.replace(game, campaign=campaign)})
    return site


@pytest.mark.parametrize("ruleset", installed_games())
def test_an_empty_campaign_has_no_fight_and_takes_players_with_no_seat(site, ruleset):
    gm, ana = Browser(site), Browser(site)
    gm.submit("/tables", ruleset=ruleset, campaign="new", title="Winter")
    assert ana.join(gm.link("invite").rsplit("/", 1)[1], "Ana").status_code == 200
    live = live_of(site, gm)
    assert (live.table.title, live.table.fight.exists, 'data-layout="scene"' in ana.page()) == ("Winter", False, True)
    assert "There are no scenes yet" in gm.page("/campaign?section=scenes")
    assert "Nothing has been played" in gm.http.get(f"/t/{live.id}/replay-gm").text
    gm.do(type="export")
    assert not received(site, exported(gm))[1].table.fight.exists


def test_a_player_with_no_character_is_invited_to_make_one(site):
    table, ana = site.table(campaign=True), Browser(site)
    ana.join(table.keys["invite"], "Ana")
    assert 'data-open="party">Make your character<' in ana.page()
    assert table.post("gm", {"type": "begin"}).status_code in (400, 422)


def test_the_api_starts_a_campaign_and_says_what_is_wrong_with_one(plain_site):
    table = plain_site.table("tactics", campaign="year", options={"diagonals": True})
    seen = table.get().json
    assert (seen["view"], seen["scene"], [page["title"] for page in seen["handouts"]]) == (None, None, ["The river"])
    assert [(scene["title"], scene["folder"], scene["kind"]) for scene in seen["scenes"]] == [
        ("The ford", "Spring", "fight"),
        ("The hill", "Summer", "fight"),
    ]
    table.do("gm", type="show_scene", scene=seen["scenes"][1]["id"])
    live = plain_site.services.registry.load(table.id)
    assert (table.get("display").json["scene"]["title"], live.table.title) == ("The hill", "A Year of War")
    assert live.table.game.options.diagonals

    for wrong, why in (({"campaign": "decade"}, "has year"), ({"campaign": True, "scenario": "x"}, "not both")):
        reply = plain_site.http.post("/api/v1/tables", json={"ruleset": "tactics", **wrong})
        assert (reply.status_code, why in reply.json["error"]) == (400, True)


def test_a_lone_player_is_led_from_battle_to_battle_and_may_replay_a_lost_one(plain_site, timers):
    host = Browser(plain_site)
    host.submit("/tables", ruleset="tactics", solo_campaign="year")
    live = live_of(plain_site, host)
    assert "Next battle: The ford" in host.page()
    host.do(type="show_scene", scene="s1-0", introduce=True)
    assert ("Hold the <em>ford</em>" in host.page(), "Begin the fight" in host.page()) == (True, True)
    host.do(type="show_scene", scene="s1-0")
    [own], seats = live.table.people.players, [seat.id for seat in live.seen_by(GM).seats]
    assert bot_seats(live.table, live.game) == set(seats) - {own}

    while live.status.preparing:
        pipeline.submit_automatic(live, AS_GM, str(live.seq), live.read(next_move(live, Random(0))))
    host.do(**msgspec.to_builtins(live.game.gm.ending))
    assert ('class="primary">Play it again' in host.page(), "Next battle: The hill" in host.page()) == (True, True)
    host.do(type="show_scene", scene="s1-1")
    assert (live.status.title, len(live.table.people.players)) == ("The hill", 1)


def test_only_a_campaign_that_says_so_is_played_alone(site):
    assert "needs a GM" in Browser(site).submit("/tables", ruleset="anima", campaign="new", role="player").text
