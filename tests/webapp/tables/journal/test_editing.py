"""Writing pages, alone and together."""

import pytest

from tests.webapp.kit import Duel, picture
from tests.webapp.tables.journal.kit import begin_editing, listed, panel, source, write
from webapp.tables.handlers import writing_pages


def test_two_editors_of_different_lines_both_have_their_way(group):
    page = write(group, group.ana, "Loot", "Rope\nLamp", to=["everyone"], editors=["Tom"])
    ana, tom = begin_editing(group.ana, page), begin_editing(group.tom, page)
    ana(title="Our loot", text="Two ropes\r\nLamp")
    tom(title="Loot", text="Rope\nLamp\nMap")
    assert (source(group.ana, page)["title"], source(group.ana, page)["text"]) == ("Our loot", "Two ropes\nLamp\nMap")


def test_where_both_changed_the_same_thing_both_are_kept_until_one_is_chosen(group):
    page = write(group, group.ana, "Loot", "Rope", editors=["Tom"])
    red, blue = group.ana.upload(picture()).text, group.tom.upload(picture(colour="blue")).text
    ana, tom = begin_editing(group.ana, page), begin_editing(group.tom, page)
    ana(title="Spoils", text="Silk rope", picture=red)
    tom(title="Haul", text="Frayed rope", picture=blue)
    shown = panel(group.ana, page=page)
    for kept in ("One wrote:</small><p>Silk rope", "other wrote:</small><p>Frayed rope", ">Haul<", red, blue):
        assert kept in shown
    assert group.ana.fetch(blue).status_code == 200

    group.ana.do(type="save_page", page=page, title="Haul", settles="title")
    group.ana.do(type="save_page", page=page, picture=red, settles="picture")
    shown = panel(group.ana, page=page)
    assert ("<h2>Haul</h2>" in shown, "Spoils" in shown, red in shown, blue in shown) == (True, False, True, False)


def test_a_player_edits_around_the_gms_parts_while_the_gm_edits_them(group):
    page = write(group, group.gm, "Mill", "Door\n:::gm\nxyzzy\n:::\nWheel", editors=["Ana"])
    gm, ana = begin_editing(group.gm, page), begin_editing(group.ana, page)
    assert source(group.ana, page)["text"] == "Door\nWheel"
    ana(text="Red door\nWheel")
    gm(text="Door\n:::gm\nxyzzy plugh\n:::\nWheel")
    begin_editing(group.ana, page)(text="Red door")
    assert source(group.gm, page)["text"] == "Red door\n:::gm\nxyzzy plugh\n:::"


def test_a_player_cannot_write_a_marker(group):
    page = write(group, group.gm, "Mill", "Door\n:::gm\nxyzzy\n:::", editors=["Ana"])
    reply = group.ana.command(type="save_page", page=page, text="Door\n::: mine")
    assert (reply.status_code, "Take the colons out of “::: mine”" in reply.text) == (422, True)


def test_an_earlier_version_comes_back_with_the_gms_parts_as_they_are_now(group):
    page = write(group, group.gm, "Mill", "Door\n:::gm\nold\n:::", editors=["Ana"])
    group.ana.do(type="save_page", page=page, title="Oops", text="Nonsense")
    group.gm.do(type="save_page", page=page, text="Nonsense\n:::gm\nnew\n:::")
    assert "<p>Door</p>" in panel(group.ana, page=page, version="")
    group.ana.do(type="restore_page", page=page, version=page)
    assert (source(group.gm, page)["title"], source(group.gm, page)["text"]) == ("Mill", "Door\n:::gm\nnew\n:::")


def test_a_deleted_page_comes_back_to_its_readers_until_it_is_deleted_for_good(group):
    page = write(group, group.ana, "Diary", "Day one", to=["Tom"])
    group.ana.do(type="delete_page", page=page)
    assert [listed(group.tom), listed(group.tom, deleted=1), listed(group.ana, deleted=1)] == [[], [], ["Diary"]]
    assert group.tom.command(type="restore_page", page=page).status_code == 409
    group.ana.do(type="restore_page", page=page)
    assert "Day one" in panel(group.tom, page=page)
    group.ana.do(type="delete_page", page=page, for_good=True)
    assert group.live.table.journal.pages == ()


@pytest.mark.parametrize(
    "command",
    [
        {"type": "save_page", "text": "Mine now"},
        {"type": "share_page"},
        {"type": "let_edit"},
        {"type": "move_page", "folder": "Bin"},
        {"type": "delete_page"},
        {"type": "delete_page", "for_good": True},
        {"type": "restore_page", "version": 1},
    ],
)
def test_a_reader_can_only_read(group, command):
    page = write(group, group.ana, "Diary", to=["Tom"])
    assert group.tom.command(**command, page=page).status_code == 403


def test_taking_a_page_back_ends_the_right_to_edit_it(group):
    page = write(group, group.gm, "Map", to=["everyone"], editors=["everyone"])
    group.gm.do(type="let_edit", page=page, to=group.ids["Tom"], edits=False)
    assert (bool(source(group.ana, page)), source(group.tom, page)) == (True, None)
    for shown in (False, True):
        group.gm.do(type="share_page", page=page, to=group.ids["Ana"], shown=shown)
    assert source(group.ana, page) is None


def test_folders_nest_and_move_with_only_ones_own_pages(group):
    write(group, group.ana, "Iven", folder=" People / Guards ", to=["Tom"])
    write(group, group.tom, "Mira", folder="People")
    write(group, group.tom, "Bakers", folder="Peoples")
    assert (listed(group.tom), listed(group.tom, folder="People")) == (["People", "Peoples"], ["Guards", "Mira"])
    group.tom.do(type="move_folder", folder="People", to="Town/Folk")
    assert [page.folder for page in group.live.table.journal.pages] == ["People/Guards", "Town/Folk", "Peoples"]
    assert "at most 6 deep" in group.tom.command(type="move_folder", folder="Town", to="a/b/c/d/e/f").text


def test_a_long_list_comes_in_stretches_in_the_order_of_its_numbers(group):
    pages = [write(group, group.gm, f"Day {number}") for number in range(1, 54)]
    assert listed(group.gm) == [f"Day {number}" for number in range(1, 51)]
    assert listed(group.gm, page=pages[-1]) == listed(group.gm, **{"from": 50}) == ["Day 51", "Day 52", "Day 53"]


def test_one_players_limit_leaves_room_for_the_others(group, monkeypatch):
    monkeypatch.setattr(writing_pages, "MAX_PAGES_A_PLAYER", 2)
    monkeypatch.setattr(writing_pages, "MAX_PAGES_OF_ALL_PLAYERS", 3)
    for browser in (group.gm, group.gm, group.gm, group.ana, group.ana):
        write(group, browser, "A page")
    assert "You have 2 pages" in group.ana.command(type="save_page", title="More").text
    write(group, group.tom, "A page")
    assert "3 pages between them" in group.tom.command(type="save_page", title="More").text
    assert "a page holds 20,000" in group.gm.command(type="save_page", title="Long", text="x" * 20_001).text


def test_with_no_gm_a_page_is_its_writers_until_they_are_removed(site):
    duel = Duel(site)
    plan, truce = write(duel, duel.tom, "Plan", "Go left"), write(duel, duel.tom, "Truce", editors=["Ana"])
    duel.ana.do(type="save_page", page=truce, text="Agreed")
    assert (listed(duel.ana), "Tom shares a page" in duel.ana.page()) == (["Truce"], True)
    assert "An export of the table holds every page" in panel(duel.tom, page=plan)
    duel.ana.do(type="remove_member", member=duel.ids["Tom"])
    duel.tom.do(type="consent", proposal=1, agree=True)
    assert "Go left" in panel(duel.ana, page=plan)
