"""The open table's sheet, quick menu, turn order and log, as each person is sent them."""

import html
import json
import re

import pytest

from tests.webapp.kit import Group, pushes
from webapp.render import view_as

PARTS = ("", "markers", "emblems", "owners", "order", "apply")


@pytest.fixture
def group(site):
    """Ana's token is t1, the GM's Ogre is t2, and the hidden Lurker is u3."""
    group = Group(site, "open")
    group.ana.do(type="add_token", name="Wren")
    group.gm.do(type="add_token", name="Ogre")
    group.gm.do(type="add_token", name="Lurker", hidden=True)
    group.gm.do(type="put_number", tokens=["t2", "u3"], name="HP", maximum=5959, look="bar")
    group.ana.do(type="put_number", tokens=["t1"], name="HP", maximum=12, look="bar")
    return group


def undo_title(browser):
    return html.unescape(re.search(r'id="undo">.*?title="([^"]*)"', browser.http.get(browser.path).text, re.DOTALL)[1])


def test_no_panel_tells_a_player_what_the_gm_keeps(group):
    group.gm.do(type="put_number", tokens=["t1"], name="Curse", value=3, look="bar", shown="gm")
    group.gm.do(type="edit_tokens", tokens=["t2"], notes="Fears fire")
    group.gm.do(type="put_roll", token="t2", name="Club", dice="2d8")
    group.gm.do(type="join_order", tokens=["t1", "t2", "u3"], value=7)
    group.gm.do(type="add_entry", name="Cave-in", value=1, hidden=True)

    def everything(browser):
        selections = ("t1", "t2", "u3", "t1 t2 u3")
        menus = [browser.ask("menu", part=part, tokens=ids, total=4).text for part in PARTS for ids in selections]
        return " ".join([*menus, *(browser.ask("sheet", piece=piece).text for piece in selections[:3])])

    for_gm, for_ana = everything(group.gm), everything(group.ana)
    for secret in ("Lurker", "5959", "Curse", "Fears fire", "Club", "Cave-in"):
        assert (secret in for_gm, secret in for_ana) == (True, False), secret


def test_only_its_owner_and_the_gm_get_a_tokens_controls(group):
    for part, asked in (("menu", {"tokens": "t1"}), ("sheet", {"piece": "t1"})):
        pages = [browser.ask(part, **asked).text for browser in (group.gm, group.ana, group.tom)]
        assert ['name="command"' in page for page in pages] == [True, True, False]
        assert all("Wren" in page and "Give it a picture" not in page for page in pages)


@pytest.mark.parametrize(("how", "by"), [("damage", -7), ("half", -3), ("healing", 7), ("nonsense", -7)])
def test_a_total_is_offered_for_the_selected_bars_that_the_player_controls(group, how, by):
    panel = html.unescape(group.ana.ask("menu", part="apply", tokens="t1 t2", total=7, how=how).text)
    commands = [json.loads(found) for found in re.findall(r'value="({.*?})"', panel)]
    assert commands == [{"type": "adjust_number", "tokens": ["t1"], "name": "HP", "by": by}]


def test_a_rolls_odds_use_only_the_numbers_of_ones_own_token(group):
    def chart(token):
        command = json.dumps({"type": "roll_for", "token": token, "dice": "d4+@hp"})
        return group.ana.ask("tray/forecast", command=command).text

    assert "Average 14.5" in chart("t1")
    assert "Ogre is not yours" in chart("t2")


def test_moves_are_not_in_the_pages_log_and_do_not_push_chat_out_of_it(group, monkeypatch):
    monkeypatch.setattr("webapp.tables.live_table.LOG_PAGE", 3)
    group.tom.do(type="say", text="Mind the ogre")
    socket = group.tom.listen()
    for step in range(15):
        group.ana.do(type="move", tokens=["t1"], to=(step + 0.5, 0.5))
    assert [push.get("log") for push in pushes(socket)] == [None] * 15
    log = group.tom.page("/log")
    assert ("Mind the ogre" in log, "moves" in log) == (True, False)
    assert log.count(" hidden>") == 1, "a long run of moves counts towards the page, so that the work is bounded"
    assert undo_title(group.ana) == "Wren moves."


def test_undo_names_each_step_and_the_banner_says_whose_turn_it_is(group):
    assert "Free play: move and roll" in group.tom.page()
    group.ana.do(type="edit_tokens", tokens=["t1"], locked=True)
    assert undo_title(group.ana) == "Wren is locked."
    group.gm.do(type="initiative_dice", dice="d1+2")
    group.ana.do(type="join_order", tokens=["t1"])
    assert undo_title(group.gm) == "Wren rolls d1+2 for Initiative: 3"
    group.gm.do(type="join_order", tokens=["t1", "t2"], value=7)
    group.ana.do(type="put_marker", tokens=["t1"], name="Dazed", turns=1)
    group.gm.do(type="next_turn")
    assert "It is Wren’s turn." in group.tom.page()
    assert "take a turn for Wren" in group.ana.page()
    group.ana.do(type="next_turn")
    assert undo_title(group.ana) == "The turn passes."


def test_a_bar_is_marked_hidden_until_everyone_sees_it(group):
    assert ">hidden</small>" in group.gm.ask("menu", tokens="t2").text
    group.gm.do(type="put_number", tokens=["t2"], name="HP", shown="all")
    assert ">hidden</small>" not in group.gm.ask("menu", tokens="t2").text


def test_the_strip_marks_the_turn_of_a_hidden_token(group):
    group.gm.do(type="join_order", tokens=["t2", "u3"], value=7)
    assert group.gm.page().count("7, hidden") == 1


def test_undo_names_the_number_that_was_edited(group):
    group.gm.do(type="put_number", tokens=["t2"], name="AC", value=11)
    assert "the number AC is changed" in undo_title(group.gm)


def test_only_the_gm_renames_the_table(group):
    group.gm.do(type="rename_table", name="Friday")
    group.ana.command(type="rename_table", name="Mine")
    assert '<h1>Friday</h1><span class="phase">' in group.ana.page()


def test_the_gm_screen_shows_a_token_in_its_own_colour(group):
    group.gm.do(type="edit_tokens", tokens=["t2"], colour="teal")
    socket = group.gm.listen()
    socket.emit("screen", True)
    assert 'data-colour="teal"' in pushes(socket)[0]["regions"]["combatants"]


def test_only_a_roll_for_the_turn_order_is_marked_as_one(group):
    group.ana.do(type="roll_for", token="t1", dice="d8")
    assert "data-for-order" not in group.ana.page()
    group.ana.do(type="join_order", tokens=["t1"])
    assert "data-for-order" in group.ana.page()


def test_the_gm_is_offered_a_free_colour_only_if_it_has_a_token(group):
    def offered():
        return {str(name) for _id, name in view_as.viewers(group.live.table, group.live.game)}

    before = offered()
    assert "Ana" in before
    assert "Teal" not in before
    group.gm.do(type="edit_tokens", tokens=["t2"], owner="teal")
    assert offered() == before | {"Teal"}
