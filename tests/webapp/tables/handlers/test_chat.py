import json
import re

import pytest

from tests.webapp.kit import Browser, Group
from webapp.tables import pipeline
from webapp.tables.access import Caller


@pytest.fixture
def group(site):
    return Group(site)


def readers(group, words):
    pages = {name: getattr(group, name).page() for name in ("gm", "ana", "tom")}
    pages["display"] = group.api.get("display").text
    return {name for name, page in pages.items() if words in page}


@pytest.mark.parametrize(
    ("sender", "line", "expected"),
    [
        ("ana", "/w Tom xyzzy", {"ana", "tom"}),
        ("ana", "/W tom: xyzzy", {"ana", "tom"}),
        ("ana", "/w Tom,xyzzy", {"ana", "tom"}),
        ("ana", "/say /w Tom xyzzy", {"gm", "ana", "tom", "display"}),
        ("ana", "/w Bastian xyzzy", {"ana", "tom"}),
        ("ana", "/gm xyzzy", {"ana", "gm"}),
        ("gm", "/w Tom xyzzy", {"gm", "tom"}),
        ("ana", "/w gm xyzzy", {"ana", "gm"}),
        ("ana", "/gmroll d6 # xyzzy", {"ana", "gm"}),
        ("gm", "/gmroll d6 # xyzzy", {"gm"}),
        ("ana", "/roll d6 # xyzzy", {"gm", "ana", "tom", "display"}),
        ("ana", "/me xyzzy", {"gm", "ana", "tom", "display"}),
    ],
)
def test_who_reads_a_line(group, sender, line, expected):
    getattr(group, sender).do(type="say", text=line)
    assert readers(group, "xyzzy") == expected


def test_a_whisper_stays_with_the_person_when_the_seat_changes_hands_or_the_gm_looks_as_them(group):
    group.ana.do(type="say", text="/w Bastian xyzzy")
    group.gm.do(type="say", text="/w Tom plugh")
    seen = group.gm.http.get(group.gm.path.replace("/gm", f"/as-{group.ids['Tom']}")).text
    assert ("xyzzy" in seen, "plugh" in seen) == (False, True)
    group.gm.do(type="assign", seat="bastian")
    assert "xyzzy" not in group.api.get("bastian").text


def test_the_longest_name_that_fits_is_meant(site, group):
    Browser(site).join(group.api.keys["invite"], "Tom Thumb")
    group.ana.do(type="say", text="/w Tom Thumb xyzzy")
    assert readers(group, "xyzzy") == {"ana"}


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("/rol d6", "Did you mean /roll?"),
        ("/wisper Tom hush", "There is no /wisper"),
        ("/w Tim hush", "You can whisper to GM, Ana or Tom"),
        ("/tell Tom hush", "Did you mean /w?"),
        ("/wTom hush", "Did you mean /w?"),
        ("/ w Tom hush", "said to everyone"),
        ("/w Tom", "Say something after"),
        ("/roll", "as in “/roll 2d6+3”"),
        ("/roll 4d6r1", "ro1"),
    ],
)
def test_a_mistyped_line_is_refused_with_a_hint_and_shown_to_nobody(group, line, why):
    before = group.live.seq
    assert why in group.ana.command(type="say", text=line).text
    assert group.live.seq == before


@pytest.mark.parametrize(
    ("line", "shown"), [("//roll is the command", "/roll is the command"), ("/say / or \\", "/ or \\")]
)
def test_a_slash_can_be_plain_text(group, line, shown):
    group.api.do("wren", type="say", text=line)
    assert group.api.get().json["log"][-1]["text"] == shown


def test_a_roll_is_made_once_with_the_tables_dice_and_its_label_stays_text(group):
    used = group.live.table.dice.used
    group.ana.do(type="say", text="/r3D6+2 # <b>x</b>")
    facts = [group.api.get(who).json["log"][-1]["notes"][0]["facts"] for who in ("gm", "display")]
    assert facts[0] == facts[1]
    assert (facts[0]["total"], group.live.table.dice.used) == (
        sum(face for _, face, _ in facts[0]["thrown"]) + 2,
        used + 3,
    )
    assert "<b>x</b>" not in group.tom.http.get(group.tom.path).text


def test_a_search_finds_old_lines_whatever_their_case_but_only_ones_own(group):
    group.gm.do(type="say", text="The Café is burning")
    group.ana.do(type="say", text="/w Tom the cafe is safe")
    for n in range(310):
        pipeline.submit(
            group.live, Caller("someone", ("gm",), "gm"), str(n), group.live.read({"type": "say", "text": "filler"})
        )
    first = json.loads(group.gm.http.get(f"{group.gm.path}/search?q=CAFE+is").text)
    second = json.loads(group.gm.http.get(f"{group.gm.path}/search?q=CAFE+is&before={first['before']}").text)
    assert (first["html"], "burning" in second["html"], "safe" in second["html"], second["before"]) == (
        "",
        True,
        False,
        0,
    )


@pytest.mark.parametrize("query", ["expr=2d4%2B1", "expr=2d4+1", "expr=2D4%20%2B%201"])
def test_the_dice_odds_route(site, query):
    ways = {"3": "1/16", "4": "1/8", "5": "3/16", "6": "1/4", "7": "3/16", "8": "1/8", "9": "1/16"}
    assert site.http.get(f"/api/v1/odds/dice?{query}").json == {"outcomes": ways}


def test_the_dice_odds_route_takes_a_depth_and_names_a_mistake(site):
    assert site.http.get("/api/v1/odds/dice?expr=d2!&depth=1").json["outcomes"] == {"1": "1/2", "3": "1/4", "4": "1/4"}
    assert [
        site.http.get(f"/api/v1/odds/dice{query}").status_code for query in ("", "?expr=5d6>4", "?expr=d6&depth=99")
    ] == [400] * 3


def test_a_bare_web_address_is_a_link_and_nothing_else_is(site):
    group = Group(site)
    group.ana.do(type="say", text='See https://example.org/a?b=1&c="><i>, (www.example.net). javascript:alert(1)')
    group.ana.do(type="say", text="[[d6]] at https://example.com/map.")
    page = group.tom.http.get(group.tom.path + "/log?before=999").text
    assert re.findall(r'<a href="([^"]*)" rel="noopener noreferrer" target="_blank">', page) == [
        "https://example.org/a?b=1&amp;c=&#34;&gt;&lt;i",
        "https://www.example.net",
        "https://example.com/map",
    ]
    assert ("<i>" in page, 'href="javascript' in page) == (False, False)


def test_each_person_is_told_of_the_whispers_that_they_received_and_not_of_those_that_they_sent(site):
    group = Group(site)
    start = group.live.seq
    for sender, line in (
        (group.ana, "/w Tom a"),
        (group.gm, "/w Ana b"),
        (group.tom, "/gm c"),
        (group.tom, "/w Ana d"),
    ):
        sender.do(type="say", text=line)

    def received(person, after):
        return [seq - start for seq in json.loads(person.page(f"/whispers?after={after}"))]

    assert [received(person, 0) for person in (group.ana, group.tom, group.gm)] == [[2, 4], [1], [3]]
    assert received(group.ana, start + 2) == [4]
