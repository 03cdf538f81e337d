"""The home page's list of a person's tables."""

import html
import re
from random import Random

import pytest
from sqlalchemy import select, text

from tests.webapp.kit import Group, next_move
from webapp.storage.schema import summaries

pytestmark = pytest.mark.usefixtures("timers")


def cards(browser):
    listed = re.search(r'<ul class="my-tables">(.*?)</ul>', browser.http.get("/").text, re.DOTALL)[1]
    return [" ".join(html.unescape(re.sub("<.*?>", "", card)).split()) for card in listed.split("<li>")[1:]]


def table_for(site, ana, title, hours=None):
    """Ana plays Wren there, and is awaited."""
    api = site.table()
    api.do("gm", type="rename_table", name=title)
    ana.join(api.keys["invite"], "Ana", "wren")
    if hours is not None:
        api.do("gm", type="by_post", hours=hours)
    return api


def test_those_that_wait_come_first_with_what_is_awaited_and_the_time_left(site, clock):
    group = Group(site)
    ana = group.ana
    for title, hours in (("Urgent", 12), ("Slow", 168), ("Endless", 0), ("Done", 48)):
        clock.add(minutes=1)
        done = table_for(site, ana, title, hours)
    done.do("gm", type="assign", seat="wren")
    clock.add(hours=2)
    group.gm.do(type="rename_table", name="Live")

    urgent, slow, endless, live, done = cards(ana)
    assert re.fullmatch(
        r"Urgent Ana · Anima Prime · .* Your move: choose an action for Wren\. By post 9 hours left", urgent
    )
    assert re.fullmatch(r"Slow .* Your move: .* By post 6 days left", slow)
    assert re.fullmatch(r"Endless .* Your move: .* By post", endless)
    assert re.fullmatch(r"Live .* Your move: choose an action for Wren\.", live)
    assert re.fullmatch(r"Done .* Waiting for the GM to choose an action\. By post 46 hours left", done)


def test_only_a_live_table_that_has_been_played_since_is_loaded(site):
    group = Group(site)
    played, slow = table_for(site, group.ana, "Played"), table_for(site, group.ana, "Slow", 48)
    cards(group.ana)
    for api in (played, slow):
        api.do("gm", type="assign", seat="wren")

    site.restart()
    group.ana.http.application = site.app
    assert ["Your move" in card for card in cards(group.ana)] == [True, False, False]
    assert list(site.services.registry.loaded()) == [played.id]


def test_by_post_the_summary_is_written_only_by_a_step_that_changes_it(site):
    group = Group(site)
    group.gm.do(**next_move(group.live, Random(0)))
    assert site.database.read(select(summaries.c.seq)) == []
    group.gm.do(type="by_post", hours=48)
    written = group.live.seq
    group.ana.do(type="say", text="Good morning")
    assert site.database.read(select(summaries.c.seq)) == [(written,)]

    group.gm.do(type="by_post", on=False)
    group.gm.do(type="rename_table", name="Tonight")
    assert cards(group.ana)[0].startswith("Tonight")


def test_a_summary_that_cannot_be_read_is_made_again(site):
    group = Group(site)
    before = cards(group.ana)
    site.database.write(text('update summaries set body = \'{"from": "another version"}\''))
    assert cards(group.ana) == before


def test_it_tells_a_player_nothing_of_a_fight_that_is_being_prepared(site):
    group = Group(site)
    group.gm.do(type="by_post", hours=48)
    group.gm.do(type="next_game", scenario=group.live.table.fight.scenario, end=True, prepare=True)
    assert cards(group.ana)[0].endswith("Ana · Anima Prime · Between fights · with Tom By post")
    assert "Between fights" not in cards(group.gm)[0]
