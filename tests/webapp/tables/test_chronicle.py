"""The chronicle, and what is new since a visit."""

import json
import re

import msgspec
import pytest

from engine.core.game.events import event
from engine.core.game.party import Rewarded
from engine.core.game.viewer import GM_ONLY
from tests.webapp.files.test_exports import exported, received
from tests.webapp.kit import Browser, Duel, Group, add_scene
from tests.webapp.tables.handlers.test_showing import GAMES, finish, last_sample, play
from webapp.tables import chronicle

NOTICE = "new since your last visit"


def listed(group):
    return [(each.title, each.resumed, bool(each.result)) for each in group.live.table.chronicle.played]


def read_by(browser):
    return browser.page("/campaign?section=chronicle")


def show(group, scene):
    group.gm.do(type="show_scene", scene=scene)


def visit(browser):
    """Opens the table and leaves again. Returns whether the page spoke of news."""
    socket = browser.listen()
    page = browser.page()
    socket.disconnect()
    return NOTICE in page


@pytest.mark.parametrize("ruleset", GAMES)
def test_scenes_and_fights_are_listed_as_they_were_played(site, ruleset):
    group = Group(site, ruleset)
    title, fight = group.live.status.title, group.live.table.fight.scene_id
    inn = add_scene(group, title="The inn")
    add_scene(group, title="Never shown")
    play(group, 5)

    show(group, inn)
    show(group, fight)
    finish(group)

    assert listed(group) == [(title, False, False), ("The inn", False, False), (title, True, True)]
    assert str(group.live.status.result) in read_by(group.ana)
    assert "Never shown" not in read_by(group.ana)


def test_a_fight_that_is_only_laid_out_is_not_listed(site):
    group = Group(site)
    finish(group)

    show(group, add_scene(group, title="An ambush", sample=last_sample(group)))

    assert "An ambush" not in read_by(group.ana)


def test_undoing_the_end_of_a_fight_takes_back_its_result(site):
    group = Group(site)
    finish(group)
    result, over = str(group.live.status.result), group.live.seq

    group.gm.do(type="undo")
    assert result not in read_by(group.ana)

    group.gm.do(type="restore", seq=over)
    assert result in read_by(group.ana)


def test_each_fight_has_a_replay_of_its_own_steps(site):
    group = Group(site, "tactics")
    play(group, 3)
    finish(group)
    over = group.live.seq
    group.gm.do(type="next_game", scenario=last_sample(group))
    while group.live.status.preparing:
        group.gm.do(**group.api.get().json["offers"][0]["command"])
    play(group, 3)
    finish(group)

    second, first = (
        json.loads(re.search(r'data-stops="([^"]+)"', group.ana.http.get(f"/t/{group.api.id}/{link}").text)[1])
        for link in re.findall(r'href="(replay-[^"]+)"', read_by(group.ana))
    )

    assert (first[0], first[-1]) == (1, over)
    assert (second[0], second[-1]) == (over + 1, group.live.seq)


def test_only_open_rewards_are_listed_and_going_back_drops_them(site):
    live = Group(site).live
    told = [event(Rewarded("Wren", "a pick")), event(Rewarded("The spy", "a key")).kept_for(GM_ONLY)]

    rewarded = chronicle.after_step(live.table, live.game, live.status, told, live.seq + 1, 0)

    assert msgspec.to_builtins(rewarded.chronicle.played[-1].rewards) == (["Wren", "a pick"],)
    assert chronicle.as_at(rewarded, live.table).played[-1].rewards == ()


def test_the_gm_takes_out_a_scene_that_was_shown_by_mistake(site):
    group = Group(site)
    show(group, add_scene(group, title="Too soon"))
    entry = group.live.table.chronicle.played[-1].id
    assert group.ana.command(type="strike_from_chronicle", entry=entry).status_code == 403

    group.gm.do(type="strike_from_chronicle", entry=entry)
    group.gm.do(type="say", text="Forget that")
    assert "Too soon" not in read_by(group.ana)

    show(group, add_scene(group, title="The inn"))
    assert [title for title, *_rest in listed(group)][1:] == ["The inn"]


def test_a_reward_does_not_bring_back_a_scene_that_was_taken_out(site):
    group = Group(site)
    show(group, add_scene(group, title="Too soon"))
    live = group.live
    group.gm.do(type="strike_from_chronicle", entry=live.table.chronicle.played[-1].id)

    table = chronicle.after_step(
        live.table, live.game, live.status, [event(Rewarded("Wren", "a pick"))], live.seq + 1, 0
    )
    table = chronicle.after_step(table, live.game, live.status, [], live.seq + 2, 0)

    assert [(each.kind, len(each.rewards)) for each in table.chronicle.played[1:] if not each.struck] == [
        ("interlude", 1)
    ]


def test_with_no_gm_the_host_takes_a_scene_out(site):
    duel = Duel(site)
    duel.ana.do(type="save_scene", title="Too soon")
    duel.ana.do(type="show_scene", scene=f"s{duel.live.seq}")
    assert "Too soon" in read_by(duel.tom)
    duel.ana.do(type="strike_from_chronicle", entry=duel.live.table.chronicle.played[-1].id)
    assert "Too soon" not in read_by(duel.tom)


def test_what_the_gm_tried_before_anyone_came_is_not_in_a_players_chronicle(site):
    table, gm, ana = site.table(campaign=True), Browser(site), Browser(site)
    for title in ("The twist", "The inn"):
        table.do("gm", type="show_scene", scene=f"s{table.do('gm', type='save_scene', title=title)}")
    gm.open(f"/join/{table.keys['gm']}")
    ana.join(table.keys["invite"], "Ana")

    assert "The twist" in read_by(gm)
    assert "The twist" not in read_by(ana)
    assert "The inn" in read_by(ana)


def test_a_full_chronicle_says_so(site, monkeypatch):
    group = Group(site)
    monkeypatch.setattr(chronicle, "MAX_PLAYED", 1)

    reply = group.gm.command(type="show_scene", scene=add_scene(group, title="The inn"))

    assert (reply.status_code, "Take some out" in reply.text) == (422, True)


def evening_without_tom(group):
    assert not visit(group.tom)
    ana = group.ana.listen()
    finish(group)
    for title, to in (("The map", "everyone"), ("Ana’s dream", group.ids["Ana"])):
        group.gm.do(type="save_page", title=title, text="…")
        group.gm.do(type="share_page", page=group.live.seq, to=to)
    ana.disconnect()


def test_only_a_player_who_was_away_has_news_until_they_have_read_it(site):
    group = Group(site)
    evening_without_tom(group)

    assert not visit(group.ana)
    assert visit(group.tom)
    news = read_by(group.tom)
    assert "1 scene or fight is marked as new" in news
    assert ("The map" in news, "Ana’s dream" in news) == (True, False)
    assert visit(group.tom)

    assert group.tom.ask("news/read").status_code == 204
    assert not visit(group.tom)


def test_what_the_gm_prepares_in_private_is_no_news(site):
    group = Group(site)
    visit(group.tom)

    add_scene(group, title="An ambush")
    group.gm.do(type="save_page", title="The truth", text="…")

    assert not visit(group.tom)


def test_the_chronicle_and_the_visits_move_with_an_export(site, elsewhere):
    group = Group(site)
    evening_without_tom(group)
    group.gm.do(type="export")

    _gm, live = received(elsewhere, exported(group.gm))

    assert live.table.chronicle == group.live.table.chronicle
    here, there = (each.store.last_visits.of(each.id) for each in (group.live, live))
    assert there == here
    assert there[group.ids["Tom"]].seen < there[group.ids["Ana"]].seen
