import re
from random import Random

import msgspec
import pytest

from engine.core.errors import Malformed
from engine.core.game.viewer import GM
from engine.core.simulation import bot_command
from tests.games import WITH_BOTS
from tests.webapp.kit import Browser, Group
from webapp.common.names import Names
from webapp.tables.handlers.physical_dice import read_faces


def offered(table, who, label):
    return next(offer["command"] for offer in table.get(who).json["offers"] if offer["label"].startswith(label))


@pytest.fixture
def rolling(site):
    """Ana is asked for the dice of Wren's maneuver."""
    group = Group(site)
    group.gm.do(type="real_dice")
    for label in ("Maneuver", "Roll"):
        group.ana.do(**offered(group.api, "wren", label))
    return group


def test_typed_faces_are_played_and_marked_and_use_none_of_the_servers_dice(site, rolling):
    pending, used = rolling.live.table.dice.pending, rolling.live.table.dice.used
    assert f"Roll {pending.count}d6 for Wren" in rolling.ana.page()
    assert "Ana to roll real dice" in rolling.tom.page()
    assert f"{pending.count}d6" not in rolling.tom.page()
    site.restart()
    rolling.api.do("wren", type="faces", throw=pending.id, faces="6" * pending.count)
    events = [event for entry in rolling.api.get("display").json["log"] for event in entry["notes"]]
    assert [event["faces"] for event in events if event["kind"] == "rolled"] == [[6] * pending.count]
    assert "real dice typed by Wren" in rolling.api.get("display").json["log"][-1]["text"]
    assert site.services.registry.load(rolling.api.id).table.dice.used == used


def test_only_the_roller_answers_once_and_the_game_waits_for_them(rolling):
    pending, api = rolling.live.table.dice.pending.id, rolling.api
    assert api.get("odile").json["offers"] == []
    assert rolling.tom.command(type="faces", throw=pending).status_code == 403
    assert rolling.ana.command(type="faces", throw=pending, faces="6").status_code == 400
    assert "Ana is rolling real dice" in rolling.gm.command(type="end").text
    rolling.tom.do(type="say", text="/roll d20")
    api.do("wren", **offered(api, "wren", "Roll for me"))
    assert "real dice" not in api.get().json["log"][-1]["text"]
    assert rolling.ana.command(type="faces", throw=pending).status_code == 409


def test_an_undo_drops_the_throw(rolling):
    rolling.gm.do(type="undo")
    assert rolling.live.table.dice.pending is None
    assert offered(rolling.api, "wren", "Maneuver")


def test_a_bot_that_takes_the_seat_lets_the_server_roll(timers, rolling):
    used = rolling.live.table.dice.used
    rolling.ana.do(type="bot", seat="wren")
    timers.run(1)
    assert (rolling.live.table.dice.pending, rolling.live.table.dice.used > used) == (None, True)


@pytest.mark.parametrize("ruleset", WITH_BOTS)
def test_a_game_against_bots_is_played_with_one_sides_dice_typed(site, timers, ruleset):
    table, rng = site.table(ruleset), Random(1)
    live, mine = site.services.registry.load(table.id), next(iter(table.seats))
    table.do("gm", type="real_dice")
    for seat in live.game.rules.seats(live.view(GM)):
        if seat.id != mine:
            table.do("gm", type="bot", seat=seat.id)
    start, typed = len(list(site.services.store.rolls(table.id))), []
    while len(typed) < 6 and not live.status.over:
        if timers.run(1):
            continue
        if pending := live.table.dice.pending:
            typed.append(tuple(rng.randint(1, pending.roll.sides) for _ in range(pending.count)))
            table.do(mine, type="faces", throw=pending.id, faces=" ".join(map(str, typed[-1])))
        else:
            table.do(mine, **msgspec.to_builtins(bot_command(live.game, live.table.game, mine, rng)))
    rolls = [roll for _, roll in site.services.store.rolls(table.id) if roll.faces][start:]
    assert [roll.faces for roll in rolls if roll.typed] == typed != []
    assert {roll.by for roll in rolls if not roll.typed} == {Names.computer}


def test_a_tokens_saved_roll_takes_real_dice(site):
    group = Group(site, "open", scenario="cellar")
    group.gm.do(type="real_dice")
    group.ana.do(type="roll_for", token="t1", name="Sword")
    group.ana.do(type="faces", throw=group.live.table.dice.pending.id, faces="14")
    # The roll is d20+2+@str, and Marrec's Str is 3.
    assert group.api.get("display").json["log"][-1]["notes"][-1]["facts"]["roll"]["total"] == 19


@pytest.mark.parametrize(
    ("typed", "sides", "faces"),
    [
        ("6 4 1", 6, (6, 4, 1)),
        (" 6,4;1 ", 6, (6, 4, 1)),
        ("641", 6, (6, 4, 1)),
        ("0 10", 10, (10, 10)),
        ("00", 100, (100,)),
        ("07", 100, (7,)),
    ],
)
def test_faces_are_read_as_people_type_them(typed, sides, faces):
    assert read_faces(typed, len(faces), sides) == faces


@pytest.mark.parametrize(
    ("typed", "words"),
    [("7 1", "cannot show 7"), ("0 1", "cannot show 0"), ("3", "typed 1 face"), ("-1 2", "only the faces")],
)
def test_bad_faces_are_refused_with_the_cause(typed, words):
    with pytest.raises(Malformed, match=words):
        read_faces(typed, 2, 6)


@pytest.mark.parametrize(
    "command",
    [
        {"type": "away", "seat": "wren"},
        {"type": "settle"},
        {"type": "real_dice", "on": False},
        {"type": "timer", "seconds": 10},
    ],
)
def test_the_server_rolls_for_someone_who_is_not_there(timers, rolling, command):
    used = rolling.live.table.dice.used
    rolling.gm.do(**command)
    timers.run(1)
    assert (rolling.live.table.dice.pending, rolling.live.table.dice.used > used) == (None, True)


def first_prompts(site, ruleset, wanted):
    """Plays as the computer would, until each of these patterns has been in the GM's prompt for real dice."""
    group, rng, missing = Group(site, ruleset), Random(1), set(wanted)

    def move():
        command = bot_command(group.live.game, group.live.table.game, group.live.status.waiting[0].seat, rng)
        group.api.do("gm", **msgspec.to_builtins(command))

    while ruleset == "confrontation" and not group.live.table.game.fray:
        move()
    group.gm.do(type="real_dice")
    for _ in range(150):
        if pending := group.live.table.dice.pending:
            form = re.search(r'id="physical-dice".*?</p>', group.gm.page(), re.DOTALL)[0]
            prompt = " ".join(re.sub("<[^>]*>", "", form).split())
            missing = {pattern for pattern in missing if not re.search(pattern, prompt)}
            group.gm.do(
                type="faces", throw=pending.id, faces=" ".join(str(rng.randint(1, 6)) for _ in range(pending.count))
            )
            if not missing:
                break
        else:
            move()
    return missing


@pytest.mark.parametrize(
    ("ruleset", "wanted"),
    [
        ("anima", [r"for \w+: strike \(\w.*\). Each 3 or more is a success. It needs \d+ success"]),
        ("tactics", [r"Roll 1d100 for \w+: to hit \(\w+\). It needs \d+ or less", r"for \w+: damage \(\w+"]),
        ("confrontation", [r": attack \(\w.*\). Its modifier is \+\d", r": defence \(\w.* It needs a total of \d+"]),
    ],
)
def test_a_prompt_names_the_piece_its_target_and_the_number_to_reach(site, frozen, ruleset, wanted):
    assert first_prompts(site, ruleset, wanted) == set()


def test_alone_at_a_table_the_opening_roll_is_asked_for(site, timers):
    player = Browser(site)
    player.submit("/tables", ruleset="tactics", solo="mill-terraces", physical="on")
    timers.run()
    player.do(type="deployed", clan="first")
    timers.run()
    assert re.search(r"Roll 1d\d+ for [^:]+: initiative", player.page())
