"""Taking rights away, which open sockets must feel at once, and what people point at on a map."""

import pytest

from tests.webapp.kit import Browser, Group


@pytest.fixture
def group(site):
    return Group(site, "confrontation")


def events(socket):
    return [message["name"] for message in socket.get_received()]


def gestures(socket):
    return [message["args"][0] for message in socket.get_received() if message["name"] == "gesture"]


def key_of(link):
    return link.rsplit("/", 1)[1]


def test_a_removed_person_gets_nothing_more_by_any_way_in(site, group):
    personal, socket = key_of(group.tom.link("own")), group.tom.listen()
    group.gm.do(type="remove_member", member=group.ids["Tom"])
    group.gm.do(type="say", text="Now that he has gone")
    assert events(socket) == ["dismissed"]
    for view in ("play", "display", "handouts", "join"):
        assert group.tom.http.get(f"/t/{group.api.id}/{view}").status_code == 403
    assert (Browser(site).open(f"/join/{personal}").status_code, "brood" in group.live.table.people.players) == (
        404,
        False,
    )


def test_a_locked_table_lets_nobody_new_in(site, group):
    late = Browser(site)
    late.open(f"/join/{group.api.keys['invite']}")
    group.gm.do(type="lock")
    assert "locked" in late.submit(late.path, name="Late").text
    assert group.ana.open(f"/join/{group.api.keys['invite']}").status_code == 200
    group.gm.do(type="lock", locked=False)
    assert late.join(group.api.keys["invite"], "Late").request.path.endswith("/play")


def test_a_replaced_invite_stops_working_and_those_who_joined_stay(site, group):
    new = group.gm.ask("links", replace="invite")
    assert (Browser(site).open(f"/join/{group.api.keys['invite']}").status_code, new.status_code) == (404, 200)
    assert group.ana.command(type="say", text="Still here").status_code == 204


@pytest.mark.parametrize(("link", "key"), [("display", "display"), ("own", "gm"), ("seat:watch", "watch")])
def test_a_replaced_link_shuts_out_the_browsers_and_scripts_that_used_it(site, group, link, key):
    intruder = Browser(site)
    intruder.open(f"/join/{group.api.keys[key]}")
    sockets = [intruder.listen(), group.api.listen(key)]
    for socket in sockets:
        socket.get_received()
    assert group.gm.ask("links", replace=link).status_code == 200
    group.gm.do(type="say", text="That is better")
    assert [events(socket) for socket in sockets] == [["dismissed"]] * 2
    assert (intruder.http.get(intruder.path).status_code, group.api.get(key).status_code) == (403, 401)


def test_a_player_can_replace_only_their_own_link(site, group):
    old = key_of(group.ana.link("own"))
    assert [
        group.ana.ask("links", replace=link).status_code for link in ("invite", f"member:{group.ids['Tom']}", "own")
    ] == [403, 403, 200]
    assert (Browser(site).open(f"/join/{old}").status_code, group.ana.open(group.ana.path).status_code) == (404, 200)


def test_seeing_as_a_player_shows_no_sealed_cards_and_can_do_nothing(group):
    group.ana.do(**next(offer["command"] for offer in group.api.get("watch").json["offers"]))
    as_ana = group.gm.path.replace("/gm", f"/as-{group.ids['Ana']}")
    assert ("pile-watch" in group.ana.page(), "pile-watch" in group.gm.open(as_ana).text) == (True, False)
    assert (group.gm.command(type="say", text="Boo").status_code, group.tom.http.get(as_ana).status_code) == (403, 403)


def test_a_ruler_is_measured_by_the_server_and_not_at_all_when_declaring_first(site, group):
    for table, labels in (
        (group, ["5 cm"]),
        (Group(site, "confrontation", options={"measuring": "declare first"}), []),
    ):
        ana, tom = table.ana.listen(), table.tom.listen()
        for points in ("junk", [[1]], [[10, 10], [13, 14]]):
            ana.emit("gesture", {"kind": "ruler", "points": points})
        assert [seen["label"] for seen in gestures(tom)] == labels


def test_a_drag_is_shown_only_for_ones_own_piece_and_only_to_those_who_can_see_it(group):
    group.gm.do(type="hide", figure="troll-1")
    gm, ana, tom = (who.listen() for who in (group.gm, group.ana, group.tom))
    for socket, piece in ((gm, "troll-1"), (ana, "runner-1"), (ana, "captain-1")):
        socket.emit("gesture", {"kind": "drag", "piece": piece, "points": [[5, 5]]})
    assert [(seen["name"], seen["piece"]) for seen in gestures(tom)] == [("Ana", "captain-1")]


def test_of_a_group_that_is_dragged_only_the_senders_own_pieces_in_sight_are_named(group):
    group.gm.do(type="hide", figure="troll-1")
    gm, ana, tom = (who.listen() for who in (group.gm, group.ana, group.tom))
    for socket in (gm, ana):
        others = ["troll-1", "runner-1", "nobody"]
        socket.emit("gesture", {"kind": "drag", "piece": "captain-1", "others": others, "points": [[5, 5]]})
    assert [seen["others"] for seen in gestures(tom)] == [["runner-1"], []]


def test_a_line_is_erased_by_whoever_drew_it_or_by_the_gm(group):
    for who in (group.ana, group.tom):
        who.do(type="draw", points=[[1, 1], [2, 2]])
    first = group.live.table.journal.drawings[0].id
    assert group.tom.command(type="erase", drawing=first).status_code == 403
    group.tom.do(type="erase")
    assert [drawing.id for drawing in group.live.table.journal.drawings] == [first]
    group.gm.do(type="erase")
    assert group.live.table.journal.drawings == ()


def test_a_player_cannot_take_the_side_that_the_gm_is_playing_against_them(group):
    group.gm.do(type="assign", seat="brood")
    assert "playing against you" in group.ana.command(type="sit", seat="brood").text
    group.gm.do(type="lock")
    assert "locked" in group.tom.command(type="sit", seat="brood").text
