"""What each person learns of the journal, and what is kept of it."""

import json

from msgspec.structs import replace

from engine.core.game.viewer import Viewer
from tests.webapp.files.test_exports import exported, received
from tests.webapp.kit import Browser, Group, picture, pushes
from tests.webapp.tables.journal.kit import begin_editing, listed, panel, search, source, write
from webapp.tables.journal.readers import news_since
from webapp.tables.parts.journal import Page


def heard_by_ana(site, *, secrets):
    """Both tables take the same steps. Where one keeps a secret, the other does something else out of her sight."""
    group = Group(site)
    gm, ana = group.gm, group.ana
    drawing = gm.upload(picture()).text

    def either(secret, other):
        return secret if secrets else other

    hidden = write(group, gm, either("Iven", "Weather"), either("[[Inn]] xyzzy", ""), folder=either("Town/Spies", ""))
    gm.do(type="save_page", page=hidden, picture=either(drawing, ""))
    write(group, group.tom, either("Inn", "Shopping"), either("xyzzy [[Inn]]", ""), folder=either("Town", ""))
    text = "Ask [[Iven]] or [[Iven|him]].\n\n{}The end."
    inn = write(group, gm, "Inn", either("xyzzy, in a draft", "A draft"), folder="Town")
    gm.do(type="save_page", page=inn, text=text.format(either(":::gm\nxyzzy [[Well]]\n:::\n\n", "")))
    gm.do(type="let_edit", page=inn, to=group.ids["Ana"])
    gm.do(type="share_page", page=inn, to=group.ids["Tom"], shown=secrets)
    well = write(group, gm, "Well", to=["everyone"])
    gm.do(type="show_now", handout=inn)

    sockets = [ana.listen() for _ in range(3)]
    for socket, form in zip(sockets, (f"page={inn}", f"edit={inn}", "folder=Town"), strict=True):
        reply = socket.emit("pane", {"name": "campaign", "serial": 1, "form": f"section=journal&{form}"}, callback=True)
        assert reply["status"] == 200
    for socket in sockets:
        socket.get_received()
    save = begin_editing(ana, inn)
    gm.do(type="save_page", page=hidden, title=either("Iven the spy", "Rain"))
    gm.do(type="save_page", page=inn, text=text.format(either("\n:::gm\nplugh [[Well]]\n:::\n\n", "")))
    assert [pushes(socket) for socket in sockets] == [[], [], []]
    save(text=source(ana, inn)["text"] + " Really.")
    assert ("plugh" in source(gm, inn)["text"]) == secrets

    heard = [json.dumps(pushes(socket)) for socket in sockets]
    queries = [{}, {"folder": "Town"}, {"folder": "Town/Spies"}, {"deleted": 1}]
    for page in (inn, well, hidden):
        queries += [{"page": page}, {"edit": page}, {"page": page, "version": ""}, {"page": page, "version": page}]
    heard += [panel(ana, **query) for query in queries]
    heard += [search(ana, words)[1] for words in ("xyzzy", "plugh", "iven", "end", "spy", "draft")]
    heard += [ana.page(part) for part in ("/journal/titles", "/journal/ids", "/log")]
    heard += [ana.ask("preview", text="[[Iven]] [[Iven the spy]] [[Town/Spies/Iven]]").text]
    heard += [ana.http.get(ana.path.replace("/play", "/handouts")).text.partition("<main>")[2]]
    heard += [str(ana.fetch(drawing).status_code)]
    tries = [
        {"type": "save_page", "page": hidden, "text": "x"},
        {"type": "delete_page", "page": hidden},
        {"type": "restore_page", "page": inn, "version": inn},
        {"type": "move_folder", "folder": "Town/Spies", "to": "Mine"},
        {"type": "save_page", "title": "Iven the spy", "folder": "Town/Spies"},
        {"type": "save_page", "page": inn, "version": inn, "text": "xyzzy, in a draft"},
    ]
    heard += [f"{reply.status_code} {reply.text}" for reply in (ana.command(**command) for command in tries)]
    heard += [source(ana, inn)["text"]]
    # The ids of the table and its members are random.
    for name, member in group.ids.items():
        heard = [each.replace(member, name).replace(group.live.id, "table") for each in heard]
    return heard


def test_two_tables_that_differ_only_in_what_a_player_may_not_see_send_them_the_same_bytes(site):
    with_secrets, without = heard_by_ana(site, secrets=True), heard_by_ana(site, secrets=False)
    assert "The end. Really." in with_secrets[0]
    assert with_secrets == without


def test_the_api_gives_each_key_the_text_that_it_may_see(group):
    text = "Ask [[Spy|him]].\n:::gm\nxyzzy\n:::"
    write(group, group.gm, "Spy")
    page = write(group, group.gm, "Inn", text, to=["everyone"], folder="Town")
    handout = {"id": page, "title": "Inn", "text": "Ask [[?|him]].", "picture": ""}
    assert group.api.get("wren").json["handouts"] == group.api.get("display").json["handouts"] == [handout]
    assert group.api.get().json["handouts"][1]["text"] == text
    assert group.api.get(handouts="false").json["handouts"] == []
    inn, spy = (
        group.api.site.http.get(f"{group.api.url}/pages/{each}", headers=group.api.header("wren"))
        for each in (page, page - 1)
    )
    assert (inn.json, spy.status_code) == (handout | {"folder": "Town", "version": page, "editable": False}, 404)


def test_a_secret_that_the_gm_hides_too_late_is_not_among_a_players_earlier_versions(group):
    page = write(group, group.gm, "Inn", "Beer\nxyzzy", editors=["Ana"])
    group.ana.do(type="save_page", page=page, text="Ale\nxyzzy")
    by_ana = group.live.seq
    group.gm.do(type="save_page", page=page, text="Ale\n:::gm\nxyzzy\n:::")
    for version in (page, by_ana):
        assert "xyzzy" not in panel(group.ana, page=page, version=version)
        assert group.ana.command(type="restore_page", page=page, version=version).status_code == 409
    assert "Beer" in panel(group.gm, page=page, version=page)


def test_news_is_what_was_given_or_changed_in_the_open(group):
    old, changed, quiet = (
        write(group, group.gm, title, "Text", to=["everyone"]) for title in ("Old", "Changed", "Quiet")
    )
    given, visit = write(group, group.gm, "Given"), group.live.seq
    group.gm.do(type="save_page", page=quiet, text="Text\n\n:::gm\nxyzzy\n:::")
    group.gm.do(type="share_page", page=old, to=group.ids["Tom"], shown=False)
    group.gm.do(type="save_page", page=changed, text="More text")
    group.gm.do(type="share_page", page=given, to=group.ids["Ana"])
    write(group, group.gm, "Hidden")
    news = news_since(group.live.table, Viewer(person=group.ids["Ana"]), visit)
    assert [(each.page.title, each.is_new, each.seq - visit) for each in news] == [
        ("Given", True, 4),
        ("Changed", False, 3),
    ]


def test_a_released_handout_opens_whole_and_is_the_first_version_of_its_page(group):
    text = ":::::\nMeet at dusk."
    handout = Page(2, "Letter", text, "", (group.ids["Ana"],))
    group.live.table = group.live.table.with_journal(pages=(handout, replace(handout, id=3, shown_to=())))
    assert ":::::<br />\nMeet at dusk." in panel(group.ana, page=2)
    assert (listed(group.ana), listed(group.tom), group.api.get().json["handouts"][0]["text"]) == (["Letter"], [], text)
    as_given = source(group.gm, 2)["text"]
    first, second = begin_editing(group.gm, 2), begin_editing(group.gm, 2)
    first(text=f"{as_given}\n:::gm\nxyzzy\n:::")
    assert "Meet at dusk.</p>" in panel(group.ana, page=2)
    second(text=as_given.replace("dusk", "dawn"))
    assert source(group.gm, 2)["text"].endswith("Meet at dawn.\n:::gm\nxyzzy\n:::")
    assert "Meet at dusk." in panel(group.gm, page=2, version=0)


def test_a_players_pages_outlast_a_restart_a_move_and_their_removal(site, group):
    diary = write(group, group.ana, "Diary", "Day one")
    group.ana.do(type="save_page", page=diary, text="Day two")
    write(group, group.tom, "Sums", "Four")
    assert "The GM can read and edit every page" in panel(group.ana, page=diary)
    group.gm.do(type="remove_member", member=group.ids["Tom"])
    group.gm.do(type="export")
    data = exported(group.gm)
    site.restart()
    gm, _live = received(site, data)
    ana = Browser(site)
    ana.open(gm.link(f"claim:{group.ids['Ana']}"))
    ana.submit(ana.path, returning=group.ids["Ana"])
    assert (listed(gm), listed(ana)) == (["Diary", "Sums"], ["Diary"])
    assert (source(ana, diary)["text"], "Day one" in panel(ana, page=diary, version="")) == ("Day two", True)


def test_a_page_costs_a_first_load_nothing_and_the_own_page_has_twenty_at_a_time(group):
    before = len(group.gm.page())
    pages = [write(group, group.gm, f"Day {number}.", "xyzzy") for number in range(22)]
    assert len(group.gm.page()) - before < 20
    for page in pages:
        group.gm.do(type="share_page", page=page)
    own = group.ana.path.replace("/play", "/handouts")
    assert "xyzzy" not in group.ana.page()
    found = [group.ana.http.get(own + query).text for query in ("", "?start=20", f"?page={pages[0]}")]
    assert [(each.count("xyzzy"), "Day 0." in each) for each in found] == [(20, False), (2, True), (2, True)]
