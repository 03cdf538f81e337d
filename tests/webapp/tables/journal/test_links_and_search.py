"""Links between pages, and finding a page."""

import pytest

from tests.webapp.tables.journal.kit import begin_editing, link_to, panel, search, source, write
from webapp.tables.journal import search as searching


def test_a_link_and_its_way_back_survive_a_rename_and_a_move(group):
    road = write(group, group.gm, "Road", "To [[the old MILL]], or [[Places/The old mill|there]].", to=["everyone"])
    mill = write(group, group.gm, "The old mill", folder="Places", to=["everyone"])
    assert link_to(mill, "the old MILL") in panel(group.ana, page=road)
    group.gm.do(type="save_page", page=mill, title="The ruin")
    group.gm.do(type="move_page", page=mill, folder="Ruins")
    assert f"To {link_to(mill, 'The ruin')}, or {link_to(mill, 'there')}." in panel(group.ana, page=road)
    way_back = f'data-open="journal?page={road}">Road</button>'
    assert way_back in panel(group.ana, page=mill)
    group.gm.do(type="save_page", page=road, text="Nowhere.")
    assert way_back not in panel(group.ana, page=mill)


def test_the_link_button_tells_namesakes_apart_by_their_folders(group):
    first, second = (write(group, group.gm, "Map [old]", folder=folder) for folder in ("North", "South"))
    names = [each["name"] for each in group.gm.http.get(f"{group.gm.path}/journal/titles?q=map").json]
    shown = group.gm.ask("preview", text=f"[[{names[0]}|one]] [[{names[1]}|two]]").text
    assert f"{link_to(second, 'one')} {link_to(first, 'two')}" in shown


def test_a_label_keeps_a_hidden_title_from_an_editor_who_cannot_break_the_link(group):
    traitor = write(group, group.gm, "The traitor")
    inn = write(group, group.gm, "Inn", "See [[The traitor|a stranger]].", editors=["Ana"])
    assert source(group.ana, inn)["text"] == "See [[?|a stranger]]."
    begin_editing(group.ana, inn)(text="We saw [[?|a stranger]].")
    assert (search(group.ana, "traitor")[0], source(group.gm, inn)["text"]) == (
        [],
        "We saw [[The traitor|a stranger]].",
    )
    group.gm.do(type="share_page", page=traitor)
    assert link_to(traitor, "a stranger") in panel(group.ana, page=inn)


def test_a_title_from_before_a_page_was_shown_works_in_the_gms_links_and_cannot_be_guessed(group):
    inn, iven = write(group, group.gm, "Inn", "[[Traitor]]", to=["everyone"]), write(group, group.gm, "Traitor")
    group.gm.do(type="save_page", page=iven, title="Iven")
    group.gm.do(type="share_page", page=iven)
    guess = write(group, group.ana, "Guess", "[[Traitor]]")
    assert link_to(iven, "Iven") in panel(group.ana, page=inn)
    for shown in (panel(group.ana, page=guess), group.ana.ask("preview", text="[[Traitor]]").text):
        assert '<span class="no-page">Traitor</span>' in shown


@pytest.mark.parametrize(
    "text", ["[[<script>]]", "[[Mill|<script>]]", '[a](b "[[Mill]]")', "``` [[Mill]]\n```", "[[Mill]]&#xE000;9&#xE001;"]
)
def test_a_link_brings_no_markup_of_its_own(group, text):
    write(group, group.gm, "Mill")
    shown = group.gm.ask("preview", text=text).text
    assert ("<script" in shown, '"<a' in shown, "-<a" in shown) == (False, False, False)


def test_a_search_ignores_accents_and_case_and_puts_titles_first(group, monkeypatch):
    monkeypatch.setattr(searching, "PAGES_AT_ONCE", 2)
    write(group, group.gm, "Café Noir", "Closed.")
    write(group, group.gm, "Streets", "The Große Straße has a **CAFÉ** <b>too</b>.")
    for title in ("Inn", "Mill", "Road"):
        write(group, group.gm, title, "A street.")
    titles, shown = search(group.gm, "cafe")
    assert titles == ["Café Noir", "Streets"]
    assert "The Große Straße has a <mark>CAFÉ</mark> &lt;b&gt;" in shown
    assert "Große <mark>Straße</mark> has" in search(group.gm, "strasse streets")[1]
    assert search(group.gm, "noir street")[0] == []
