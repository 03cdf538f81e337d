"""Lines that were meant to be private, and handouts that were taken back."""

import pytest

from tests.webapp.kit import Browser, Duel, Group
from tests.webapp.tables.handlers.test_chat import readers


@pytest.fixture
def group(site):
    return Group(site)


def test_a_near_miss_of_a_command_is_refused_with_the_right_spelling(group):
    spellings = {
        "/w Ana Follow me": (
            "/ whisper Tom xyzzy",
            "\\whisper Tom xyzzy",
            "w/ Tom xyzzy",
            "\\w Tom xyzzy",
            "/ w Tom xyzzy",
            "/ wisper Tom xyzzy",
            "w Tom xyzzy",
            "?w Tom xyzzy",
            "whisper Tom xyzzy",
            "pm Tom xyzzy",
        ),
        "/gmroll d20": ("/ gmr d20 # xyzzy", "\\gmroll d20 # xyzzy", "gmroll d20 # xyzzy"),
        "/gm I pocket the key": ("/ gm xyzzy", "gm/ xyzzy", "\\gm xyzzy"),
    }
    for spelling, lines in spellings.items():
        for line in lines:
            reply = group.ana.command(type="say", text=line)
            assert (line, reply.status_code, spelling in reply.text) == (line, 400, True)
    assert readers(group, "xyzzy") == set()


@pytest.mark.parametrize("line", ["\u200b/w Tom xyzzy", "  /w Tom xyzzy", "／w Tom xyzzy"])
def test_a_whisper_is_understood_behind_an_invisible_mark_or_with_a_wide_slash(group, line):
    group.ana.do(type="say", text=line)
    assert readers(group, "xyzzy") == {"ana", "tom"}


def test_ordinary_talk_is_said_aloud(group):
    lines = ("Tell Tom to wait", "w/o armour I am lost", "GM, what do I see?", "me too", "roll for it", "Whisper it")
    lines += ('"Tell Tom to wait," I say', "7pm works", "1/2 of the gold", "Wren and/or Pike", "@gm hello", "Whiskey!")
    for line in lines:
        group.ana.do(type="say", text=line)
    page = group.tom.page()
    assert [line for line in lines if line not in page] == []


def test_a_whisper_to_a_free_seat_goes_to_the_gm_who_plays_it(group):
    group.ana.do(type="say", text="/w Pike xyzzy")
    assert readers(group, "xyzzy") == {"ana", "gm"}
    assert "Pike (the GM)" in group.ana.page()


def test_a_whisper_that_nobody_would_read_is_refused(site, group):
    assert "you play it" in group.gm.command(type="say", text="/w Pike hush").text
    group.gm.do(type="bot", seat="pike")
    assert "The computer plays Pike" in group.ana.command(type="say", text="/w Pike hush").text
    duel = Duel(site)
    duel.tom.do(type="stand", seat="brood")
    assert "Nobody plays The Fen Brood" in duel.ana.command(type="say", text="/w The Fen Brood hush").text


def test_a_whisper_to_a_seat_reaches_the_key_that_plays_it(group):
    group.api.get("pike")
    group.ana.do(type="say", text="/w Pike xyzzy")
    assert ("xyzzy" in group.api.get("pike").text, readers(group, "xyzzy")) == (True, {"ana"})


@pytest.mark.parametrize("taking", [{"type": "share_page", "shown": False}, {"type": "delete_page"}])
def test_a_handouts_title_leaves_the_log_with_it(group, taking):
    group.gm.do(type="save_page", title="The xyzzy letter", text="Burn this.")
    handout = group.live.seq
    group.gm.do(type="share_page", page=handout)
    assert readers(group, "xyzzy") == {"gm", "ana", "tom", "display"}
    group.gm.do(**taking, page=handout)
    assert readers(group, "xyzzy") == {"gm"}
    elsewhere = ("/search?q=letter", "/report.txt", "/log?before=99")
    assert [part for part in elsewhere if "xyzzy" in group.ana.page(part)] == []


def test_a_removed_player_and_a_strange_browser_are_told_the_next_step(site, group):
    group.gm.do(type="remove_member", member=group.ids["Tom"])
    assert "You have been removed from this table. If that was a mistake, ask the GM" in group.tom.page()
    assert "ask to come back under your name" in Browser(site).http.get(group.ana.path).text


def test_no_slip_of_the_fingers_makes_a_private_line_public(group):
    slips = (
        "./w Tom", "?/w Tom", "'/w Tom", '"/w Tom', "`/w Tom", "(/w Tom", "./gmroll d20 #", "/.w Tom", "/ /w Tom",
        "\\wTom", "/ wTom", "/ wh Tom", "/ Tom", "/@Tom", "/2 Tom", "7w Tom", "?wisper Tom", "!w Tmo", "w: Tom",
        "whisper to Tom", "Hello /w Tom", "Hello/w Tom", "Hello\n/w Tmo", "Hello /gm", "//w Tom", "//wTom", "//gm",
        "\\gmr1d20 #", "/me waves /w Tom", "/roll d6 # /gm", "w/Tom",
    )  # fmt: skip
    said = [slip for slip in slips if "/say" not in group.ana.command(type="say", text=f"{slip} xyzzy").text]
    assert (said, readers(group, "xyzzy")) == ([], set())


def test_another_programs_whisper_is_refused_and_a_comma_may_follow_the_name(group):
    assert "There is no /tell. Did you mean /w?" in group.ana.command(type="say", text="/tell Tom xyzzy").text
    group.ana.do(type="say", text="/w Tom,xyzzy")
    assert readers(group, "xyzzy") == {"ana", "tom"}


def test_a_handouts_old_title_does_not_come_back_with_it(group):
    group.gm.do(type="save_page", title="The xyzzy letter", text="Burn this.")
    handout = group.live.seq
    group.gm.do(type="share_page", page=handout)
    group.gm.do(type="share_page", page=handout, shown=False)
    group.gm.do(type="save_page", page=handout, title="A letter", text="Burn this.")
    group.gm.do(type="share_page", page=handout, to=group.ids["Tom"])
    assert readers(group, "xyzzy") == {"gm"}
    assert 'A letter</button> <span class="tag">private</span>' in group.tom.page()


def test_a_display_whose_link_was_replaced_is_told_so(site, group):
    display = Browser(site)
    display.open(f"/join/{group.api.keys['display']}")
    group.gm.ask("links", replace="display")
    assert "It may have been replaced: ask the GM for the new one." in display.page()
