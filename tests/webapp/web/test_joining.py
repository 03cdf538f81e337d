import pytest

from engine.core.errors import Malformed
from tests.webapp.kit import Browser
from webapp.common import addresses


def host(site, **fields):
    gm = Browser(site)
    gm.submit("/tables", ruleset="anima", scenario="toll-bridge", **fields)
    return gm


def test_following_an_invite_takes_no_seat_and_leaves_no_key_in_the_address(site, table):
    guest = Browser(site)
    assert guest.open(f"/join/{table.keys['invite']}").status_code == 200
    assert (guest.path, table.get().json["seq"]) == (f"/t/{table.id}/join", 1)
    assert [guest.open(f"/t/{table.id}/{view}").status_code for view in ("gm", "play", "display")] == [403] * 3


def test_a_player_acts_for_the_seat_they_took_and_no_other(site, table):
    tom = Browser(site)
    tom.join(table.keys["invite"], "Tom", "pike")
    assert tom.command(type="breathe", who="wren").status_code == 403
    assert tom.command(type="breathe", who="pike").status_code == 204
    assert table.get().json["log"][-1]["by"] == "Tom"
    assert tom.open(f"/t/{table.id}/gm").status_code == 403


@pytest.mark.parametrize(
    ("name", "seat", "words"),
    [("Ana", "pike", "Tom has taken Pike"), ("tom", "wren", "already called"), ("Ana", "adversaries", "no such seat")],
)
def test_a_refused_join_keeps_the_name(site, table, name, seat, words):
    Browser(site).join(table.keys["invite"], "Tom", "pike")
    reply = Browser(site).join(table.keys["invite"], name, seat)
    assert reply.status_code in (409, 422)
    assert words in reply.text
    assert f'value="{name}"' in reply.text


def test_a_link_adds_a_role_and_never_replaces_one(site, table):
    person = Browser(site)
    for key, view in (("gm", "gm"), ("wren", "play"), ("display", "display")):
        person.open(f"/join/{table.keys[key]}")
        assert person.path == f"/t/{table.id}/{view}"
    assert person.open(f"/t/{table.id}/gm").status_code == 200


def test_a_personal_link_follows_its_person_when_seats_change(site, table):
    tom, phone = Browser(site), Browser(site)
    tom.join(table.keys["invite"], "Tom", "pike")
    phone.open(tom.link("own"))
    table.do("gm", type="assign", seat="pike")
    assert phone.command(type="breathe", who="pike").status_code == 403
    assert phone.command(type="sit", seat="wren").status_code == 204
    assert tom.command(type="breathe", who="wren").status_code == 204
    assert "link-invite" not in tom.ask("links").text


def test_an_unknown_link_and_a_forged_form_are_refused(site, table):
    person = Browser(site)
    assert person.open("/join/nothing").status_code == 404
    person.open(f"/join/{table.keys['gm']}")
    assert person.http.post(f"{person.path}/commands", data={"command": '{"type": "end"}'}).status_code == 403


def test_the_home_page_lists_this_browsers_tables_and_marks_its_move(site, table):
    tom = Browser(site)
    tom.join(table.keys["invite"], "Tom", "pike")
    assert "choose an action for Pike" in tom.open("/").text
    table.do("pike", type="breathe", who="pike")
    home = tom.open("/").text
    assert (table.id in home, "Your move" in home) == (True, False)
    assert table.id not in Browser(site).open("/").text


def test_options_are_set_on_the_form_and_a_bad_one_loses_nothing(site):
    gm = host(site, title="Friday", action_cap="7", keep_tokens="true")
    table = site.services.registry.load(gm.path.split("/")[2]).table
    assert (table.title, table.game.options.action_cap, table.game.options.keep_tokens) == ("Friday", 7, True)
    reply = gm.submit("/tables", ruleset="anima", scenario="toll-bridge", title="Friday", action_cap="many")
    assert reply.status_code == 400
    assert ": “many” is not a whole number. Enter one in digits" in reply.text
    assert 'value="Friday"' in reply.text


def test_the_invite_says_when_it_is_local_and_takes_a_public_address(site):
    gm = host(site)
    assert "works only on this computer" in gm.ask("links").text
    assert "not a web address" in gm.command(type="address", address="javascript:alert(1)").text
    gm.command(type="address", address=" Game.Example.org/ ")
    assert gm.link("invite").startswith("https://game.example.org/join/")
    assert "works only" not in gm.ask("links").text


def test_the_servers_public_address_is_used(site):
    site.restart(public_url="https://play.example.org/fray")
    gm = Browser(site)
    gm.open(f"/join/{site.services.upkeep.new_host_key(replacing=False)}")
    gm.submit("/tables", ruleset="anima")
    assert gm.link("invite").startswith("https://play.example.org/fray/join/")


@pytest.mark.parametrize(
    ("typed", "cleaned", "reach"),
    [
        ("192.168.1.20:8000", "http://192.168.1.20:8000", "network"),
        ("HTTP://Laptop.local:8000/", "http://laptop.local:8000", "network"),
        ("abc.example.com", "https://abc.example.com", "internet"),
        ("localhost:8000", "http://localhost:8000", "computer"),
        ("http://[::1]:8000", "http://[::1]:8000", "computer"),
    ],
)
def test_addresses_as_people_type_them(typed, cleaned, reach):
    assert (addresses.clean(typed), addresses.reach(cleaned)) == (cleaned, reach)


@pytest.mark.parametrize("typed", ["two words", "ftp://example.org", "http://", "http://[", "a.org:99999", "a.org/?x"])
def test_what_is_not_an_address(typed):
    with pytest.raises(Malformed):
        addresses.clean(typed)


def test_a_seat_that_the_next_game_lacks_stays_with_its_player(site):
    table = site.table("tactics", scenario="beacon-hill")
    Browser(site).join(table.keys["invite"], "Tom", "fourth")
    Browser(site).join(table.keys["invite"], "Ana", "first")
    table.do("gm", type="end")
    table.do("gm", type="next_game", scenario="crow-keep")
    now = site.services.registry.load(table.id).table
    assert (now.people.players, now.title) == ({"first": "Ana", "fourth": "Tom"}, "Crow Keep")
