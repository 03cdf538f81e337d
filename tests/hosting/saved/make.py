"""Saves tables as a release stores them. Run it in a checkout of that release: python PATH/make.py FOLDER

It uses that release's names, and the tests never run it.
It leaves a database, its exports, and a JSON file with the keys and what each table held.
"""

import gzip
import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

sys.path.insert(0, "")

import msgspec
from engine.core.simulation import bot_command

from tests.webapp.kit import Browser, Group, Site, picture
from tests.webapp.test_exports import exported

HIDE = {
    "anima": ({"kind": "harrow", "side": "foes"}, lambda game: {"type": "hide", "who": game.standing("foes")[0].id}),
    "confrontation": (
        {"kind": "witch", "side": "brood"},
        lambda game: {"type": "veil", "figure": game.standing("brood")[0].id},
    ),
    "tactics": ({"kind": "Drummer", "side": "second"}, lambda game: {"type": "veil", "unit": game.units[-1].id}),
}


def play(group, steps, until=lambda table: True):
    rng, room = Random(1), group.room
    while steps > 0 or not until(room.table):
        command = bot_command(room.rules, room.table.game, room.status.waiting[0].seat, rng)
        group.gm.do(**msgspec.to_builtins(command))
        steps -= 1


def busy(site, ruleset, scenario):
    """With chat, a handout, a hidden piece, hidden numbers and an undo behind it."""
    group, (added, veil) = Group(site, ruleset, scenario=scenario), HIDE[ruleset]
    group.gm.do(type="handout", title="The note", text="Meet at dusk.", picture=group.gm.upload(picture()).text)
    group.gm.do(type="reveal", handout=group.room.seq)
    for line in ("Hello", "/w Tom Follow me", "/roll 2d6+1", "/gmroll d20"):
        group.ana.do(type="say", text=line)
    group.gm.do(type="add", hidden=True, **added)
    group.gm.do(**veil(group.room.table.game))
    if group.room.rules.mapped:
        group.ana.do(type="draw", points=[[1, 1], [2, 3]])
    play(group, 14)
    group.gm.do(type="undo")
    return group


def tables(site):
    for ruleset, scenario in (("anima", "tide-throne"), ("confrontation", "witchlight"), ("tactics", "crow-keep")):
        group = busy(site, ruleset, scenario)
        # Chat takes it past the second snapshot.
        for n in range(70):
            group.tom.do(type="say", text=f"Line {n}")
        play(group, 5, until=lambda table: table.game.decisions)
        yield f"{ruleset}-question", group
        group = busy(site, ruleset, "")
        play(group, 5, until=lambda table: not table.game.decisions)
        group.gm.do(type="lock")
        yield f"{ruleset}-turn", group
    group = busy(site, "tactics", "")
    group.gm.do(type="real_dice")
    play(group, 0, until=lambda table: table.throw)
    yield "tactics-real-dice", group


def locked(site):
    """Its handouts, stored again with each new one, have taken its history past the limit."""
    group = Group(site)
    for n in range(105):
        group.gm.do(type="handout", title=f"Page {n}", text="a" * 20_000)
    while group.gm.command(type="pace", pace="fast").status_code == 204:
        pass
    yield "locked", group


def scenes(site):
    """Each has a picture and text for between fights: behind a running fight, on show, and over a prepared fight."""
    for ruleset, stage in (("anima", "play"), ("confrontation", "rest"), ("tactics", "prepare")):
        group = Group(site, ruleset)
        play(group, 8)
        group.gm.do(type="set_scene", text="Rain on the *shutters*.", picture=group.gm.upload(picture()).text)
        if stage == "prepare":
            group.gm.do(type="next_game", scenario="crow-keep", end=True, prepare=True)
        else:
            group.gm.do(type="stage", stage=stage)
        yield f"scene-{stage}", group


def pearls(site):
    """Needs the example game copied into engine/, as that release's guide says."""
    group = Group(site, "pearls")
    group.gm.do(type="adjust", who="rua", by=3)
    play(group, 3)
    yield "pearls", group


def save(folder, name, make):
    held = {}
    with tempfile.TemporaryDirectory() as scratch:
        site = Site(Path(scratch))
        for label, group in make(site):
            reading = group.api.get().json
            held[label] = {"id": group.api.id, "gm": group.api.keys["gm"], "seats": group.api.seats}
            held[label] |= {"seq": reading["seq"], "log": [entry["text"] for entry in reading["log"]]}
            held[label]["questions"] = sorted({offer["question"] for offer in reading["offers"]} - {""})
        with closing(sqlite3.connect(site.path)) as connection:
            (folder / f"{name}.sql.gz").write_bytes(gzip.compress("\n".join(connection.iterdump()).encode()))
        # Afterwards, so that the database holds seeds that are still in use.
        for label, table in held.items():
            gm = Browser(site)
            gm.open(f"/join/{table['gm']}")
            gm.do(type="export")
            (folder / f"{label}.fraytable").write_bytes(exported(gm))
        site.database.close()
    (folder / f"{name}.json").write_text(json.dumps(held, indent=1, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    target = Path(sys.argv[1])
    target.mkdir(exist_ok=True)
    save(target, "tables", tables)
    save(target, "locked", locked)
    save(target, "scenes", scenes)
    save(target, "pearls", pearls)
