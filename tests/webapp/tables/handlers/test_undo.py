"""Undo, restore points, scenes, and the defaults that answer for an absent player."""

from random import Random

import pytest

from engine.core.game.viewer import GM
from tests.webapp.kit import Browser, Group, next_move


def offered(table, who, label):
    return next(offer["command"] for offer in table.get(who).json["offers"] if offer["label"].startswith(label))


def game(group):
    return group.live.table.game


def maneuvering(site):
    """Wren has rolled a maneuver, and is being asked whether to reroll."""
    group = Group(site)
    start = game(group)
    group.ana.do(**offered(group.api, "wren", "Maneuver"))
    group.ana.do(**offered(group.api, "wren", "Roll"))
    assert [decision.kind for decision in game(group).decisions] == ["reroll"]
    return group, start


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    monkeypatch.setattr("webapp.tables.seeds.new_seed", lambda: b"history")


def test_undo_goes_back_over_a_whole_action_but_not_over_chat_or_the_dice(site):
    group, start = maneuvering(site)
    group.tom.do(type="say", text="Nice roll")
    group.ana.do(**offered(group.api, "wren", "Keep"))
    used = group.live.table.dice.used
    group.gm.do(type="undo")
    assert (game(group), group.live.table.dice.used) == (start, used)
    assert [entry["text"] for entry in group.api.get("display").json["log"]][-1] == "The last action is undone."
    assert "Nice roll" in group.ana.page()
    site.restart()
    assert site.services.registry.load(group.api.id).table.game == start


def test_undo_goes_back_an_action_at_a_time_across_a_snapshot_and_a_second_click_is_late(site):
    group, states = Group(site), []
    for _ in range(3):
        states.append(game(group))
        group.gm.do(type="award", who="wren")
        for _ in range(40):
            group.api.do("wren", type="say", text="filler")
    meant = group.live.table.history.action.since
    group.gm.do(type="undo", action=meant)
    assert group.gm.command(type="undo", action=meant).status_code == 409
    for state in reversed(states[:2]):
        group.gm.do(type="undo")
        assert game(group) == state
    assert "nothing to undo" in group.gm.command(type="undo").text


def test_a_player_takes_back_only_their_own_last_action_and_only_before_a_roll(site):
    group = Group(site)
    start = game(group)
    group.ana.do(**offered(group.api, "wren", "Maneuver"))
    assert [group.tom.command(type="retract").status_code, group.ana.command(type="undo").status_code] == [403, 403]
    group.ana.do(type="retract")
    assert game(group) == start
    group.ana.do(**offered(group.api, "wren", "Maneuver"))
    group.tom.do(**offered(group.api, "bastian", "Bastian gives"))
    assert "someone has acted since" in group.ana.command(type="retract").text
    assert "Something has been rolled" in maneuvering(site)[0].ana.command(type="retract").text


def test_a_card_that_has_been_shown_cannot_be_taken_back(site):
    table = site.table("confrontation")
    while not (plays := [offer for offer in table.get().json["offers"] if offer["label"].startswith("Play ")]):
        table.do("gm", **table.get().json["offers"][0]["command"])
    seat = plays[0]["seat"]
    table.do(seat, **plays[0]["command"])
    table.do(seat, **offered(table, seat, "Move"))
    table.do(seat, type="retract")
    assert "rolled or revealed" in table.post(seat, {"type": "retract"}).json["error"]


def test_a_restore_point_is_the_gms_secret_and_going_back_to_it_can_be_undone(site):
    group = Group(site)
    start = game(group)
    group.gm.do(type="restore_point", name="Before the betrayal")
    group.gm.do(type="next_game", scenario="tide-throne", end=True)
    later = game(group)
    group.gm.do(type="restore", seq=group.live.table.history.restore_points[0].seq)
    assert (game(group), group.live.table.title, "betrayal" in group.ana.page()) == (start, "The Toll Bridge", False)
    group.gm.do(type="undo")
    assert game(group) == later
    assert group.gm.command(type="restore", seq=999).status_code == 422


def test_with_no_gm_an_undo_takes_the_opponents_consent(site):
    ana, tom = Browser(site), Browser(site)
    ana.submit("/tables", ruleset="confrontation", role="player")
    ana.submit(ana.path, name="Ana", seat="watch")
    tom.join(ana.link("invite").rsplit("/", 1)[1], "Tom", "brood")
    live = site.services.registry.load(ana.path.split("/")[2])
    ana.do(type="deploy", army="watch")
    ana.do(type="undo")
    assert live.table.game.standing()
    tom.do(type="consent", proposal=1, agree=True)
    assert not live.table.game.standing()
    for secret in (
        {"type": "hide", "figure": "troll-1"},
        {"type": "add", "kind": "troll", "side": "watch", "hidden": True},
    ):
        assert ana.command(**secret).status_code == 403
    assert "nothing can be prepared in secret" in ana.command(type="show_scene", scene="f1", private=True).text


def test_a_number_is_set_to_what_was_typed_whatever_it_has_become(site):
    group = Group(site)
    group.gm.do(type="adjust", who="wren", number="tokens", by=2)
    group.gm.do(type="set_number", holder="wren", label="Awesome Tokens", to=5)
    assert game(group).fighter("wren").tokens == 5
    for to, why in ((-1, "runs from 0 to"), (1.5, "whole number")):
        assert why in group.gm.command(type="set_number", holder="wren", number="tokens", to=to).text
    assert group.ana.command(type="set_number", holder="wren", number="tokens", to=9).status_code == 403


def test_a_fight_is_prepared_in_secret_and_begun_with_the_same_people_and_characters(site):
    group = Group(site)
    group.gm.do(type="rename", who="wren", name="Lark")
    group.gm.do(type="save_scene", title="Dusk", text="An *inn*")
    group.gm.do(type="show_scene", scene=f"s{group.live.seq}")
    socket = group.ana.listen()
    group.gm.do(type="next_game", scenario="tide-throne", end=True, prepare=True)
    foe, title = game(group).standing("foes")[0], game(group).title
    group.gm.do(type="award", who=foe.id)
    heard = "".join(
        (
            str(socket.get_received()),
            group.ana.page(),
            group.ana.page(f"/sheet?piece={foe.id}"),
            group.api.get("wren").text,
        )
    )
    assert ("<em>inn</em>" in heard, "Lark" in heard, foe.name in heard, title in heard) == (True, True, False, False)
    assert group.ana.http.get(f"{group.ana.path}/overlay").status_code == 409
    assert "No game is being played" in group.ana.command(type="order", seat="wren", kind="x", choice="y").text
    group.gm.do(type="show_scene", scene=group.live.table.fight.scene_id)
    assert (foe.name in group.ana.page(), group.live.table.people.players["wren"]) == (True, "Ana")


def test_a_table_can_start_with_no_fight(site):
    gm, ana = Browser(site), Browser(site)
    gm.submit("/tables", ruleset="anima", resting="true")
    ana.join(gm.link("invite").rsplit("/", 1)[1], "Ana", "wren")
    ana.do(type="say", text="/roll d20")
    assert ("No fight is on" in ana.page(), "Toll Bridge" in ana.page(), "Wren" in ana.page("/sheet")) == (
        True,
        False,
        True,
    )
    gm.do(type="next_game", scenario="tide-throne", end=True)
    assert 'data-layout="game"' in ana.page()


def test_an_away_seats_interrupts_take_their_defaults_until_its_player_plays_again(site):
    group, _ = maneuvering(site)
    assert group.tom.command(type="away", seat="wren").status_code == 403
    group.gm.do(type="away", seat="wren")
    assert (game(group).decisions, "Away: Wren takes the default" in group.tom.page()) == ((), True)
    group.ana.do(type="order", seat="wren", kind="extra", choice="ask")
    assert group.live.table.people.away == ()


def test_the_gm_settles_a_stuck_question(site):
    group, _ = maneuvering(site)
    group.gm.do(type="settle")
    assert "reroll" not in [decision.kind for decision in game(group).decisions]


def test_the_timer_takes_the_default_and_chat_does_not_wind_it_back(site, timers):
    group, _ = maneuvering(site)
    group.gm.do(type="timer", seconds=30)
    group.tom.do(type="say", text="Hurry up")
    [timer] = timers.pending()
    assert (timer.interval, "data-deadline" in group.ana.page()) == (30, True)
    timer.function(*timer.args)
    seq = group.live.seq
    assert "Time is up: Wren takes the default" in group.ana.page()
    timer.function(*timer.args)
    assert group.live.seq == seq, "a timer whose question has gone does nothing"
    assert group.live.game.rules.status(group.live.view(GM)).waiting


def test_undoing_the_next_fight_gives_back_the_seats_the_lines_and_the_stage_but_keeps_standing_orders(site):
    group = Group(site, "tactics", scenario="beacon-hill")
    group.gm.do(type="assign", seat="fourth", member=group.ids["Tom"])
    group.ana.do(type="draw", points=[[1, 1], [2, 2]])
    before = group.live.table
    group.gm.do(type="next_game", scenario="crow-keep", end=True, prepare=True)
    group.gm.do(type="undo")
    after = group.live.table
    assert (after.people.players, after.journal.drawings, after.scene.stage, after.game) == (
        before.people.players,
        before.journal.drawings,
        "play",
        before.game,
    )
    group.gm.do(type="swagger", clan="first", by=1)
    group.tom.do(type="order", seat="second", kind="bid", choice=group.live.game.rules.order_kinds[0].choices[1].id)
    group.gm.do(type="undo")
    assert (game(group).clan("first").swagger, len(game(group).orders)) == (0, 1)


def test_an_answer_after_a_restore_is_undone_by_itself(site):
    group, _ = maneuvering(site)
    midway, seq = game(group), group.live.seq
    group.gm.do(type="next_game", scenario="tide-throne", end=True)
    group.gm.do(type="restore", seq=seq)
    group.ana.do(**offered(group.api, "wren", "Keep"))
    group.gm.do(type="undo")
    assert game(group) == midway


@pytest.mark.parametrize(
    ("ruleset", "add", "veil"),
    [
        ("tactics", {"kind": "Drummer", "side": "second"}, {"unit": "corvin"}),
        ("confrontation", {"kind": "witch", "side": "brood"}, {"figure": "troll-1"}),
    ],
)
def test_keeping_the_present_pieces_gives_away_nothing_that_was_hidden(site, ruleset, add, veil):
    group = Group(site, ruleset)
    group.gm.do(type="add", hidden=True, **add)
    group.gm.do(type="veil", **veil)
    group.gm.do(type="next_game", scenario=group.live.table.fight.scenario, end=True, same_cast=True)
    view = group.api.get("display").text
    assert (f'"id":"{add["kind"].lower()}-1"' in view, '"blank":true' in view) == (False, True)


def test_undoing_a_secret_is_as_secret(site):
    group = Group(site)
    group.gm.do(type="add", kind="harrow", side="foes", hidden=True)
    group.gm.do(type="undo")
    assert ["is undone" in who.page() for who in (group.gm, group.ana)] == [True, False]


def test_an_undo_behind_the_scene_strikes_out_what_the_players_had_read(site):
    group, _ = maneuvering(site)
    since = group.live.table.history.action.since
    group.gm.do(type="show_scene", scene="f1", private=True)
    group.gm.do(type="undo")
    last = group.api.get("pike").json["log"][-1]["notes"]
    assert [(told["kind"], told["facts"]["to"]) for told in last] == [("table_undone", since)]
    assert group.tom.page("/report.txt").endswith("Round 1.\n")


def test_the_log_says_that_a_move_can_be_taken_back_once(site):
    group = Group(site, "tactics")
    while not (moves := [o for o in group.api.get("first").json["offers"] if o["command"]["type"] == "move"]):
        group.api.do("gm", **group.api.get().json["offers"][0]["command"])
    group.ana.do(**moves[0]["command"])
    group.ana.do(type="retract")
    assert "can be taken back once" in group.tom.page()
    group.ana.do(**offered(group.api, "first", moves[0]["label"]))
    assert "already taken a move back" in group.ana.command(type="retract").text
    group.gm.do(type="undo")


@pytest.mark.parametrize("ruleset", ["anima", "confrontation", "tactics", "open"])
def test_behind_the_scene_players_are_told_only_of_the_undoing_of_what_they_saw(site, ruleset):
    group, rng = Group(site, ruleset), Random(0)

    def undone_for_players():
        events = [event for entry in group.api.get("display").json["log"] for event in entry["notes"]]
        return [event["facts"]["to"] for event in events if event["kind"] == "table_undone"]

    for _ in range(6):
        group.gm.do(**next_move(group.live, rng))
    screen = group.live.game.gm.screen(group.live.view(GM))
    addition = {"type": "add", "kind": screen.kinds[0].id, "side": screen.sides[0].id}
    before = group.live.seq
    group.gm.do(**addition)
    group.gm.do(type="show_scene", scene="f1", private=True)
    group.gm.do(**addition)
    group.gm.do(type="undo")
    assert undone_for_players() == []
    group.gm.do(type="undo")
    assert undone_for_players() == [before]
