"""Seeded random commands of every kind, from anyone, at a table and at a twin that differs only in its secrets."""

from random import Random

import msgspec
import pytest

from engine.api import GM, Change, Refusal, SeededDice, Viewer
from engine.core.reading import read_command
from engine.open.game import GAME
from engine.testing import StepChecker
from tests.engine.open.kit import BLUE, RED, RULES
from tests.soaks import sized

KINDS = (*RULES.commands, *GAME.gm.changes)
NAMES = ["HP", "hp", "Str", "Sword", "Silt eel", "Initiative", "Luck", "In the water", "Ω ö’<b>"]


def any_fields(state, rng):
    ids = [*(token.id for token in state.tokens), "t99"]
    doors = [wall.name for wall in state.ground.walls if wall.kind == "door"] or ["1,1"]

    def place():
        return round(rng.uniform(-1, state.ground.width + 1), 2), round(rng.uniform(-1, state.ground.height + 1), 2)

    choices = {
        "token": ids,
        "piece": ids,
        "entry": [*(entry.key for entry in state.order.entries), "t99"],
        "mark": [*(mark.id for mark in state.marks), "none"],
        "door": doors,
        "deck": ["Luck"],
        "table": ["In the water"],
        "name": NAMES,
        "text": NAMES,
        "group": ["", "Eels"],
        "owner": ["red", "blue", "gm"],
        "seat": ["red", "blue", "gm"],
        "dice": ["d20+@str", "d6+@ac", "2d6"],
        "shown": ["all", "owner", "gm"],
        "look": ["bar", "counter", "sheet"],
        "shape": ["circle", "text", "rectangle"],
        "mode": ["off", "revealed", "sight", "sight"],
        "kind": ["square", "hex_rows", "none", "door", "wall"],
        "size": [0.5, 1, 2],
        "card": range(8),
        "cards": [[{"name": "A"}, {"name": "B"}]],
        "rows": [[{"text": "Rain"}]],
    }
    fields = {name: rng.choice(among) for name, among in choices.items()}
    fields |= {name: place() for name in ("at", "to", "a", "b")}
    fields |= {name: rng.randint(0, 9) for name in ("value", "maximum", "turns", "radius", "dark_sight", "facing")}
    flags = ("hidden", "locked", "secret", "open", "gather", "face_up", "shared", "dark")
    fields |= {name: rng.random() < 0.3 for name in flags}
    return fields | {
        "tokens": rng.sample(ids, min(len(ids), rng.choice([1, 1, 2]))),
        "by": -3,
        "places": [place(), place()],
    }


def any_command(state, rng):
    while True:
        kind, fields = rng.choice(KINDS), any_fields(state, rng)
        if kind.__struct_config__.tag == "move_card":
            fields["to"] = rng.choice(["table", "discards", "hand"])
        wanted = [each.name for each in msgspec.structs.fields(kind) if each.required or rng.random() < 0.4]
        raw = {"type": kind.__struct_config__.tag, **{name: fields[name] for name in wanted if name in fields}}
        try:
            return read_command(msgspec.json.decode(msgspec.json.encode(raw)), KINDS)
        except Refusal:
            continue


def played(state, viewer, command, seed):
    dice = SeededDice(f"{seed}".encode())
    if viewer.gm and isinstance(command, Change):
        return GAME.gm.override(state, command, dice)
    return RULES.play(state, viewer, command, dice)


def as_known(state, viewer, command):
    try:
        step = played(state, viewer, command, 0)
    except Refusal as refusal:
        return str(refusal.reason)
    log = [(each.kind, each.facts) for event in step.events if (each := event.seen_by(viewer))]
    return msgspec.json.encode((RULES.view(step.state, viewer), log))


@pytest.mark.parametrize("seed", range(sized(short=2, long=30)))
def test_no_command_breaks_the_table_or_tells_a_player_a_secret(seed):
    rng, checker, kinds = Random(seed), StepChecker(GAME, seed), set()
    state = RULES.start(RULES.samples["cellar"], RULES.options_type(), SeededDice(b"")).state
    for number in range(400):
        command, viewer = any_command(state, rng), rng.choice([GM, GM, RED, BLUE, Viewer(("red", "green"))])
        # A draw shows what was on top, which is the point of it.
        if not viewer.gm and command.__struct_config__.tag not in ("draw_cards", "move_card"):
            twin = RULES.vary_secrets(state, viewer, rng)
            assert as_known(state, viewer, command) == as_known(twin, viewer, command), command
        try:
            step = played(state, viewer, command, number)
        except Refusal:
            continue
        checker.check(state, step)
        state = step.state
        kinds.add(type(command))
    assert len(kinds) >= 30
