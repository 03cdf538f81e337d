"""What fog keeps from a viewer, beyond what the game leaves out of their view."""

import json

import msgspec
import pytest

from engine.core.game.viewer import GM
from tests.webapp.cellar import GAMES, Cellar
from tests.webapp.kit import Group, pushes


def enemy_named(cellar, name):
    pieces = cellar.live.game.rules.pieces(cellar.live.view(GM))
    return next(piece for piece, called in pieces.items() if called.startswith(name))


@pytest.mark.parametrize("ruleset", ["confrontation", "open"])
def test_a_drag_is_shown_only_for_a_piece_in_sight_and_on_ground_in_sight(site, ruleset):
    cellar = Cellar(site, ruleset)
    cellar.walk_to_the_door()
    cellar.open_the_door()
    anas, gms = cellar.ana.listen(), cellar.gm.listen()

    def is_shown(name, across):
        gms.emit("gesture", {"kind": "drag", "piece": enemy_named(cellar, name), "points": [cellar.at(across, 3)]})
        return '"kind": "drag"' in json.dumps(pushes(anas))

    assert [is_shown("Rat", 8), is_shown("Rat", 15), is_shown("Ogre", 8)] == [True, False, False]


@pytest.mark.parametrize(("place", "is_asked"), [("20,5", True), ("80,5", False)])
def test_the_gm_is_asked_for_real_dice_only_for_a_piece_that_the_players_see(site, place, is_asked):
    cellar = Cellar(site, "confrontation")
    cellar.gm.do(type="real_dice")
    cellar.gm.do(type="put", figure=enemy_named(cellar, "Ogre"), to=place)
    cellar.gm.do(type="exploring_fight", groups=["Lair"])
    cellar.ana.do(type="faces", throw=cellar.live.table.dice.pending.id, faces="1")
    pending = cellar.live.table.dice.pending
    assert bool(pending and pending.seat == "blue") == is_asked


@pytest.mark.parametrize("ruleset", GAMES)
def test_what_the_gm_does_in_an_unseen_room_sends_a_player_no_push(site, ruleset):
    cellar = Cellar(site, ruleset)
    anas, gms = cellar.ana.listen(), cellar.gm.listen()
    pushes(anas), pushes(gms)
    ogre = enemy_named(cellar, "Ogre")
    moves = {
        "confrontation": {"type": "put", "figure": ogre, "to": "80,20"},
        "tactics": {"type": "put", "unit": ogre, "to": "15,4"},
        "open": {"type": "move", "tokens": [ogre], "to": [15.5, 4.5]},
    }
    cellar.gm.do(**moves[ruleset])
    cellar.gm.do(type="light_put", light={"at": cellar.at(16, 2), "range": 2})
    cellar.gm.do(type="wall_draw", a=cellar.at(14, 0), b=cellar.at(14, 2))
    assert (len(pushes(gms)), pushes(anas)) == (3, [])


def test_a_player_brings_their_own_clan_to_explore_until_it_has_moved(site):
    group = Group(site, "tactics", scenario="undercroft")
    own = msgspec.to_builtins(group.live.game.rules.samples["mill-terraces"].clans[0]) | {"name": "Clan Wren"}
    own["units"] = own["units"][:1]
    group.ana.do(type="bring", seat="first", content=own)
    assert group.live.table.game.clan("first").name == "Clan Wren"
    group.ana.do(type="explore_on", clan="first")
    assert "The game has begun" in group.ana.command(type="bring", seat="first", content=own).text
