import html
import json
import re

import pytest

from engine.registry import installed_games
from tests.webapp.files.test_exports import play
from tests.webapp.kit import Browser, Group, picture, sample_with_pieces
from tests.webapp.owner import Owner


def address(browser):
    return browser.path if "replay-" in browser.path else "/replay-".join(browser.path.rsplit("/", 1))


def stops(browser):
    return json.loads(re.search(r'data-stops="([^"]+)"', browser.http.get(address(browser)).text)[1])


def frame(browser, seq, since=0):
    return browser.http.get(f"{address(browser)}/frame?seq={seq}&since={since}").json


def everything(browser, last):
    replies = (browser.http.get(f"{address(browser)}/frame?seq={seq}") for seq in range(1, last + 1))
    return html.unescape("".join(json.dumps(reply.json, ensure_ascii=False) for reply in replies if reply.json))


def share(browser, **fields):
    return browser.http.post(
        f"{address(browser)}/share", data=fields, headers={"X-CSRFToken": browser.token, "HX-Request": "1"}
    )


@pytest.mark.parametrize("ruleset", installed_games())
def test_a_frame_is_the_board_as_it_was_and_a_step_sends_only_what_changed(site, ruleset):
    group = Group(site, ruleset, scenario=sample_with_pieces(ruleset))
    play(group, 12)
    then, page = group.live.seq, group.ana.http.get(group.ana.path).text
    play(group, 40)
    assert frame(group.ana, then)["regions"]["board"] in page
    assert frame(group.ana, group.live.seq)["regions"]["board"] not in page
    assert frame(group.ana, then, then)["regions"] == {}
    assert stops(group.ana) == sorted(set(stops(group.ana))) != []


def test_a_replay_shows_what_that_viewer_could_see_then(site):
    group = Group(site, "tactics")
    group.gm.do(type="hide", unit="nix")
    group.gm.do(type="rename", unit="nix", name="Lurker")
    hidden = group.live.seq
    group.gm.do(type="hide", unit="nix", hidden=False)
    assert "Lurker" not in everything(group.ana, hidden)
    assert "Lurker" in everything(group.gm, hidden)
    assert "Lurker" in everything(group.ana, group.live.seq)
    assert (hidden in stops(group.gm), hidden in stops(group.ana)) == (True, False)
    assert group.ana.http.get(f"/t/{group.api.id}/replay-gm").status_code == 403


def test_a_fight_that_was_only_prepared_is_not_in_a_players_replay(site):
    group = Group(site, "tactics")
    group.gm.do(type="next_game", scenario="crow-keep", end=True, prepare=True)
    assert "Castellan" not in everything(group.ana, group.live.seq)
    assert share(group.gm).status_code == 409


def test_a_shared_game_reveals_its_cards_and_nothing_else_until_it_is_withdrawn(site):
    group = Group(site, "confrontation")
    while not all(army.ordered for army in group.live.table.game.armies):
        seat = group.live.status.waiting[0].seat
        group.api.do(seat, **group.api.get(seat).json["offers"][0]["command"])
    sealed = group.live.seq
    group.ana.do(type="say", text="/w Tom psst")
    group.ana.do(type="say", text="/gm aside")
    group.gm.do(type="save_page", title="Plot", text="The twist")
    group.gm.do(type="next_game", scenario="witchlight", end=True, prepare=True)
    group.gm.do(type="undo")
    assert share(group.gm).status_code == 409
    group.gm.do(type="end")
    assert share(group.ana).status_code == 403
    stranger = Browser(site)
    assert stranger.open(share(group.gm).text).status_code == 200

    assert re.findall('id="pile-(\\w+)', frame(stranger, sealed)["regions"]["game-prompts"]) == ["watch", "brood"]
    assert re.findall('id="pile-(\\w+)', frame(group.ana, sealed)["regions"]["game-prompts"]) == ["watch"]
    seen = everything(stranger, group.live.seq)
    assert [word for word in ("psst", "aside", "Plot", "twist", "Witchlight") if word in seen] == []
    group.gm.do(type="next_game", scenario="witchlight")
    assert stranger.http.get(f"{stranger.path}/frame?seq={group.live.seq}").status_code == 409
    for view in ("display", "dice", "replay-display", f"replay-1-{group.live.seq}"):
        assert stranger.http.get(f"/t/{group.api.id}/{view}").status_code == 403
    share(group.gm, withdraw="all")
    assert stranger.http.get(stranger.path).status_code == 403


def test_a_shared_game_has_its_portraits_but_not_the_tables_other_pictures(site):
    group = Group(site)
    portrait, secret = (group.gm.upload(picture(colour=colour)).text for colour in ("red", "blue"))
    group.gm.do(type="portrait", piece="wren", picture=portrait)
    group.gm.do(type="save_page", title="Plot", picture=secret)
    group.gm.do(type="end")
    stranger = Browser(site)
    stranger.open(share(group.gm).text)
    frame(stranger, group.live.seq)
    assert [stranger.fetch(name).status_code for name in (portrait, secret)] == [200, 404]


def test_a_table_with_nothing_to_replay_says_so(site):
    gm = Owner(site)
    gm.submit("/tables", ruleset="anima", resting="true")
    display = Browser(site)
    display.open(gm.link("display"))
    assert "Nothing has been played here yet" in display.http.get(address(display)).text


def test_the_battle_report_leaves_out_whispers_and_what_was_undone(site):
    group = Group(site, "tactics")
    group.gm.do(type="rename", unit="nix", name="Mistake")
    group.ana.do(type="say", text="Who is <that>?")
    group.ana.do(type="say", text="/w Tom psst")
    group.gm.do(type="undo")
    group.gm.do(type="rename", unit="nix", name="Intended")
    with group.ana.http.get(f"{group.ana.path}/report.txt") as reply:
        text = reply.data.decode("utf-8-sig")
    assert text.startswith("Mill Terraces\n=============\nGrid Tactics, played by Ana and Tom.")
    assert [word for word in ("Ana: “Who is <that>?”", "psst", "Mistake", "Intended") if word in text] == [
        "Ana: “Who is <that>?”",
        "Intended",
    ]


def test_while_the_gm_prepares_a_players_replay_has_the_game_before(site):
    group = Group(site)
    group.gm.do(type="next_game", scenario="tide-throne", end=True, prepare=True)
    reply = group.ana.http.get(address(group.ana))
    assert (reply.status_code, "Nothing has been played" in reply.text, "Tide" in reply.text) == (200, False, False)


@pytest.mark.parametrize("ruleset", ["anima", "confrontation", "tactics"])
def test_a_shared_game_names_its_players_and_calls_nobody_you(site, ruleset):
    group = Group(site, ruleset)
    group.gm.do(type="end")
    stranger = Browser(site)
    stranger.open(share(group.gm).text)
    page = stranger.page(f"?at={group.live.seq}")
    assert (re.findall(r">\s*You\b", page), "Tom" in page) == ([], True)
    assert re.search(r">\s*You\b", group.ana.page())
