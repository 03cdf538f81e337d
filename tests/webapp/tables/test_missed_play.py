"""The offer to watch what happened since one left."""

import json
import re
from random import Random

import pytest

from tests.webapp.kit import Group, next_move, pushes


@pytest.fixture
def group(site, clock):
    group = Group(site)
    group.gm.do(type="by_post")
    return group


def play(group, moves=2):
    for _ in range(moves):
        group.gm.do(**next_move(group.live, Random(0)))
    return group.live.seq


def offered(browser):
    """The step from which they are offered to watch on coming back, or None."""
    browser.listen().disconnect()
    found = re.search(r'href="replay-\w+\?since=(\d+)"', browser.page())
    return found and int(found[1])


def test_it_starts_where_they_left_and_stays_until_they_have_watched(group):
    play(group)
    socket = group.tom.listen()
    left = play(group)
    socket.disconnect()
    group.ana.do(type="say", text="Your turn, Tom")
    assert offered(group.tom) is None

    last = play(group)
    assert offered(group.tom) == offered(group.tom) == left + 1
    group.tom.open(f"/t/{group.live.id}/replay-play?since={left + 1}")
    page = group.tom.page(f"?since={left + 1}")
    assert json.loads(re.search(r'data-stops="(.*?)"', page)[1]) == [left + 1, left + 2, last]
    assert f'data-seq="{left + 1}" data-stops' in page
    assert group.tom.ask("watched", seq=last).status_code == 204
    group.tom.open(f"/t/{group.live.id}/play")
    assert offered(group.tom) is None


def test_a_page_in_the_background_has_missed_it_and_one_in_front_has_not(group):
    front, back = group.ana.listen(), group.tom.listen()
    back.emit("hidden")
    left = group.live.seq
    play(group)
    for socket in (front, back):
        socket.emit("sync")
    assert "?since=" not in pushes(front)[-1]["regions"]["banner"]
    assert f"?since={left}" in pushes(back)[-1]["regions"]["banner"]


def test_a_move_ends_it_and_stands_for_leaving_when_the_server_stops_first(site, group):
    group.ana.listen().disconnect()
    group.tom.do(type="maneuver", who="bastian", skill=0, dice=1)
    socket = group.ana.listen()
    assert "?since=" in group.ana.page()
    group.gm.do(type="undo")
    group.ana.do(type="maneuver", who="wren", skill=0, dice=1)
    assert "?since=" not in pushes(socket)[-1]["regions"]["banner"]

    moved = group.live.seq
    site.restart()
    for browser in (group.gm, group.ana):
        browser.http.application = site.app
    group.gm.do(type="undo")
    assert offered(group.ana) == moved


def test_a_secret_step_is_not_missed(group):
    group.gm.do(type="hide", who="harrow")
    group.tom.listen().disconnect()
    group.gm.do(type="adjust", who="harrow", number="strike", by=2)
    assert offered(group.tom) is None


def test_where_people_play_together_a_short_absence_does_not_count(group, clock):
    group.gm.do(type="by_post", on=False)
    for browser in (group.ana, group.tom):
        browser.listen().disconnect()
    left = group.live.seq
    play(group)
    clock.add(minutes=9)
    assert offered(group.ana) is None
    clock.add(minutes=1)
    assert offered(group.tom) == left
