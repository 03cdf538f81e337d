from random import Random

import pytest

from tests.games import WITH_BOTS

SAY = {"type": "say", "text": "hello"}


def test_health(site):
    assert site.http.get("/healthz").status_code == 200


@pytest.mark.parametrize("ruleset", WITH_BOTS)
def test_a_new_table_is_under_way_and_can_be_played_to_its_end_by_offers(site, ruleset):
    table, rng = site.table(ruleset), Random(1)
    assert any(table.get(seat).json["offers"] for seat in table.seats)
    state = table.get().json
    while not state["over"]:
        offer = rng.choice(state["offers"][:2])
        seq = table.do(offer["seat"] if offer["seat"] in table.seats else "gm", **offer["command"])
        assert seq == state["seq"] + 1
        state = table.get(before=0).json
    assert state["offers"] == []


def test_an_open_table_is_played_by_offers_and_never_ends(site):
    table, rng, kinds = site.table("open", scenario="cellar"), Random(1), set()
    for _ in range(60):
        who = rng.choice(["gm", "red", "blue", "yellow"])
        state = table.get(who, before=0).json
        command = rng.choice(state["offers"])["command"]
        assert (state["over"], table.do(who, **command)) == (False, state["seq"] + 1)
        kinds.add(command["type"])
    assert kinds >= {"add_token", "move", "roll_for", "join_order", "draw_cards", "roll_table"}


def test_the_computer_takes_no_seat_at_an_open_table(site):
    reply = site.table("open").post("gm", {"type": "bot", "seat": "red"})
    assert "the computer cannot play it" in reply.json["error"]


def test_a_scenario_and_options_can_be_chosen(site):
    view = site.table(scenario="tide-throne", options={"action_cap": 7}).get("wren").json["view"]["conflict"]
    assert (view["title"], view["fighters"][0]["action"]) == ("The Tide Throne", 7)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({}, "“ruleset” is missing"),
        ([], "must be an object"),
        ({"ruleset": "chess"}, "no ruleset “chess”"),
        ({"ruleset": "anima", "scenario": "moon"}, "no scenario “moon”"),
        ({"ruleset": "anima", "options": {"action_cap": 0}}, "“action cap” must be at least 1"),
        ({"ruleset": "anima", "options": {"speed": 1}}, "“speed” is not something"),
    ],
)
def test_a_bad_table_is_refused_with_the_cause(site, body, words):
    reply = site.http.post("/api/v1/tables", json=body)
    assert (reply.status_code, words in reply.json["error"]) == (400, True)


def test_each_key_is_offered_only_its_own_moves(table):
    assert {offer["seat"] for offer in table.get("wren").json["offers"]} == {"wren"}
    assert {offer["seat"] for offer in table.get("gm").json["offers"]} == set(table.seats)
    assert table.get("display").json["offers"] == []


@pytest.mark.parametrize(
    ("who", "command", "status", "words"),
    [
        ("nonsense", SAY, 401, "not known"),
        ("display", SAY, 403, "only watches"),
        ("invite", SAY, 403, "take a seat"),
        ("wren", {"type": "breathe", "who": "pike"}, 403, "Pike is not yours"),
        ("wren", {"type": "breathe", "who": "harrow"}, 403, "not yours"),
        ("wren", {"type": "award", "who": "wren"}, 403, "Only the GM"),
        ("wren", {"type": "next_game", "scenario": "tide-throne"}, 403, "Only the GM"),
        ("wren", {"type": "join", "member": "x", "name": "Eve"}, 400, "no command of the type"),
        ("wren", "breathe", 400, "must be an object"),
        ("wren", {"type": ["say"]}, 400, "must be an object"),
        ("wren", {"type": "maneuver", "who": "wren"}, 400, "“skill” is missing"),
        ("wren", {"type": "maneuver", "who": "wren", "skill": 0, "dice": "2"}, 400, "whole number"),
        ("wren", {"type": "maneuver", "who": "wren", "skill": 0, "dice": True}, 400, "whole number"),
        ("wren", {"type": "say", "text": " \n"}, 400, "must not be blank"),
        ("wren", {"type": "say", "text": "x" * 2001}, 400, "at most 2000 characters"),
        ("wren", {"type": "say", "text": "x" * 70_000}, 413, "64 kB"),
        ("wren", {"type": "maneuver", "who": "wren", "skill": -1, "dice": 1}, 422, "no such skill"),
        ("wren", {"type": "maneuver", "who": "wren", "skill": 0, "dice": 10**30}, 422, "1 to 3 action dice"),
        ("wren", {"type": "strike", "who": "wren", "target": "harrow", "dice": 1}, 422, "no strike dice"),
        ("gm", {"type": "breathe", "who": "harrow"}, 422, "turn of the party"),
        ("wren", {"type": "answer", "decision": 1, "choice": "keep"}, 409, "Too late"),
        ("wren", {"type": "breathe", "who": "wren", "stamp": 5}, 409, "Too late"),
    ],
)
def test_a_bad_command_changes_nothing_and_says_why(table, who, command, status, words):
    before = table.get().json
    reply = table.post(who, command)
    assert (reply.status_code, words in reply.json["error"]) == (status, True), reply.json
    assert table.get().json == before


@pytest.mark.parametrize(
    "body", [b"", b"{", b"\xff\xfe", b"[" * 50_000, b'{"id": "\\ud800", "command": {}}', b"{}"], ids=len
)
def test_a_body_that_is_not_a_submission_is_refused(site, table, body):
    reply = site.http.post(f"{table.url}/commands", headers=table.header("gm"), data=body)
    assert (reply.status_code, reply.json["error"][-1]) == (400, ".")


def test_a_key_opens_only_its_own_table(site, table):
    assert site.http.get(table.url).status_code == 401
    assert table.get(site.table().keys["gm"]).status_code == 403
    assert site.http.get("/api/v1/tables/nothing", headers=table.header("gm")).status_code == 404


def test_an_id_is_played_once_for_each_key_even_across_a_restart(site, table):
    breathe = {"type": "breathe", "who": "wren"}
    first = table.post("wren", breathe, id="a").json
    site.restart()
    assert table.post("wren", dict(reversed(breathe.items())), id="a").json == first
    assert table.get().json["seq"] == first["seq"]
    assert table.post("wren", SAY, id="a").status_code == 409
    assert table.post("pike", SAY, id="a").json == {"seq": first["seq"] + 1}


def test_chat_makes_no_offer_stale_and_is_kept_as_typed(table):
    offer = table.get("wren").json["offers"][0]
    text = "<b>O’Hara</b>  &  日本語 {{ 7*7 }}"
    table.do("pike", type="say", text=text)
    assert [(e["by"], e["text"]) for e in table.get("display").json["log"][-1:]] == [("Pike", text)]
    assert table.post("wren", offer["command"]).status_code == 200


def test_the_log_pages_back(table):
    for n in range(230):
        table.do("gm", type="say", text=str(n))
    seen, query = [], {}
    while page := table.get("wren", **query).json["log"]:
        assert len(page) <= 100
        seen[:0] = [entry["seq"] for entry in page]
        query = {"before": page[0]["seq"]}
    assert seen == list(range(1, 232))
    assert table.get(before="soon").status_code == 400
    assert len(table.get(before=10**18).json["log"]) == 100


def test_too_fast_is_refused_with_when_to_retry(site):
    site.restart(command_rate="2/minute")
    table = site.table()
    *_, last = [table.post("wren", SAY) for _ in range(3)]
    assert (last.status_code, 1 <= int(last.headers["Retry-After"]) <= 61) == (429, True)
    assert table.post("pike", SAY).json == {"seq": 4}


@pytest.mark.parametrize(
    ("query", "outcomes"),
    [
        ("anima/maneuver?dice=2", {"0": "1/9", "1": "4/9", "2": "4/9"}),
        (
            "anima/maneuver?dice=6",
            {"0": "1/729", "1": "4/243", "2": "20/243", "3": "160/729", "4": "80/243", "5": "256/729"},
        ),
        ("anima/maneuver?dice=0", {"0": "1"}),
        ("anima/strike?dice=3&defense=2", {"0": "7/27", "1": "20/27"}),
        ("anima/strike?dice=1&defense=0", {"0": "1/3", "1": "2/3"}),
        ("anima/strike?dice=2&defense=3", {"0": "1"}),
        ("tactics/hit?accuracy=85&evade=10&shield=15", {"hit": "3/5", "miss": "2/5"}),
        ("tactics/hit?accuracy=85&evade=10&shield=15&from=behind&height=-3&risky=1", {"hit": "13/20", "miss": "7/20"}),
        ("tactics/hit?accuracy=95&from=side&height=1&boost=2&guard=4", {"hit": "19/20", "miss": "1/20"}),
        ("tactics/hit?accuracy=10&guard=5", {"miss": "1"}),
        ("tactics/damage?tier=3&range=minor&mitigation=4", {"0": "2/3", "1": "1/6", "2": "1/6"}),
    ],
)
def test_odds(site, query, outcomes):
    assert site.http.get(f"/api/v1/odds/{query}").json == {"outcomes": outcomes}


@pytest.mark.parametrize(
    ("query", "status", "words"),
    [
        ("anima/strike?dice=3", 400, "“defense” is missing"),
        ("anima/maneuver?dice=-1", 400, "at least 0"),
        ("anima/maneuver?dice=1000000", 400, "at most 100"),
        ("anima/maneuver?dice=1.5", 400, "whole number"),
        ("anima/maneuver?dice=1&dice=2", 400, "more than once"),
        ("tactics/damage?tier=11&range=minor", 400, "at most 10"),
        ("tactics/hit?accuracy=80&from=above", 400, "cannot be 'above'"),
        ("anima/duel?dice=1", 404, "nothing at this address"),
    ],
)
def test_bad_odds_questions(site, query, status, words):
    reply = site.http.get(f"/api/v1/odds/{query}")
    assert (reply.status_code, words in reply.json["error"]) == (status, True)
