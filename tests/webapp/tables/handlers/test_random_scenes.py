"""Scenes are shown, left, deleted and gone back over at random, and the table must stay whole."""

from random import Random

import msgspec
import pytest

from engine.registry import installed_games
from tests.soaks import LONG
from tests.webapp.kit import Group, add_scene, next_move
from webapp.tables import scene_list


def any_command(group, rng):
    live = group.live
    sample = rng.choice(list(live.own_game.rules.samples))
    scene = rng.choice(["", *(each.id for each in scene_list.all_scenes(live.table, live.game))])
    flags = {name: rng.random() < 0.25 for name in ("private", "again", "introduce")}
    commands = [
        *[{"type": "show_scene", "scene": scene, **flags}] * 6,
        *[{"type": "undo"}] * 2,
        {"type": "restore", "seq": rng.randint(4, live.seq)},
        {"type": "next_game", "scenario": sample, "end": True, "prepare": flags["private"]},
        {"type": rng.choice(["copy_scene", "delete_scene"]), "scene": scene},
        msgspec.to_builtins(live.game.gm.ending) or {"type": "add_token", "name": "Rat"},
    ]
    if live.table.fight.exists and (live.status.waiting or live.game.rules.freeform):
        commands += [next_move(live, rng)] * 8
    return rng.choice(commands)


@pytest.mark.parametrize("seed", range(12 if LONG else 1))
@pytest.mark.parametrize("ruleset", installed_games())
def test_no_order_of_scenes_and_undoing_breaks_a_table_or_loses_a_scene(site, ruleset, seed):
    group, rng = Group(site, ruleset), Random(seed)
    live = group.live
    kept = {add_scene(group, title="Inn"), *(add_scene(group, sample=each) for each in live.game.rules.samples)}
    kept |= {add_scene(group, kind="open", title="Road"), add_scene(group, kind="open", sample="cellar")}
    for step in range(60):
        command = any_command(group, rng)
        reply = group.gm.command(**command)
        assert reply.status_code in (204, 409, 422), (command, reply.text)
        if command["type"] == "delete_scene" and reply.status_code == 204:
            kept.discard(command["scene"])
        table, there = live.table, live.table.scenes.find(live.table.fight.scene_id)
        assert kept <= {scene.id for scene in table.scenes.listed}
        assert table.fight.exists or table.scene.stage == "rest", command
        assert not (table.in_play and (table.fight.unseen or table.scene.id)), command
        assert not (there and there.left), command
        assert not live.game.rules.faults(table.game), command
        assert not live.own_game.rules.faults(table.own_state), command
        if there and ruleset != "open":
            assert table.has_guest_up == (there.kind == "open"), command
        if step % 6 == 0:
            for browser, part in ((group.ana, ""), (group.gm, ""), (group.gm, "/campaign?section=scenes")):
                assert browser.http.get(browser.path + part).status_code == 200
    site.restart()
    assert site.services.registry.load(live.id).table == live.table
