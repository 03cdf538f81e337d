"""Two tables that differ only in what a seat has never seen give that seat the same bytes."""

import json
import re
from random import Random

import pytest

from engine.core.game.viewer import GM, Viewer
from tests.engine.confrontation import fogged
from tests.webapp.cellar import GAMES, Cellar, cellar_picture
from tests.webapp.kit import Browser, Duel, Group, next_move, pushes
from tests.webapp.test_secrets_conformance import assert_same

MOVES = 8


def played(site, ruleset, lair, lair_seed, moves):
    """All that Ana can get, once she has opened a door and begun a fight. The GM meddles in the lair meanwhile.

    The first table fills `moves`, and the second repeats them, since the computer knows its own side's lair.
    """
    cellar = Cellar(site, ruleset, lair=lair, lair_seed=lair_seed)
    ana, gm, live, table = cellar.ana, cellar.gm, cellar.live, f"/t/{cellar.live.id}"
    socket, gms_socket, row = ana.listen(), gm.listen(), 1 + lair_seed
    got = {"first page": ana.page()}
    gm.do(type="wall_draw", a=cellar.at(14, row), b=cellar.at(15, row))
    gm.do(type="light_put", light={"at": cellar.at(16, row), "range": 1})
    gm.do(type="draw", points=[cellar.at(1, 1), cellar.at(2, 1), cellar.at(15, row)])
    for kind in ("ping", "ruler"):
        gms_socket.emit("gesture", {"kind": kind, "points": [cellar.at(15, row)]})
    gms_socket.emit("gesture", {"kind": "ping", "points": [cellar.at(1, 1)]})
    cellar.walk_to_the_door()
    cellar.open_the_door()
    gm.do(type="exploring_fight")
    # At the open table, the GM's own moves would be offered for the lair's tokens too.
    seat = cellar.seat if live.game.rules.freeform else None
    for turn in range(MOVES):
        if turn == len(moves):
            moves.append(next_move(live, Random(turn), seat))
        # Under fog, a stamp holds only for the viewer who was offered it.
        gm.do(**{field: value for field, value in moves[turn].items() if field != "stamp"})

    key = {"Authorization": f"Bearer {cellar.key(f'seat:{cellar.seat}')}"}
    got["pushes"] = json.dumps(pushes(socket))
    got["api"] = site.http.get(f"/api/v1/tables/{live.id}", headers=key).text
    ogre = "u3" if ruleset == "open" else "ogre"
    assert ruleset != "open" or live.game.rules.pieces(live.view(GM))[ogre] == lair[0]
    of_the_ogre = (f"/sheet?piece={ogre}", f"/overlay?piece={ogre}", f"/menu?tokens={ogre}")
    for part in ("", "/log?before=999", "/report.txt", "/board-text", *of_the_ogre):
        got[f"page {part}"] = ana.page(part)
    got["replay"] = ana.http.get(f"{table}/replay-play").text
    for seq in range(1, live.seq + 1):
        got[f"frame {seq}"] = ana.http.get(f"{table}/replay-play/frame?seq={seq}").text
    for name in site.http.get(f"{table}/map", headers=key).json:
        got[f"piece {name}"] = ana.http.get(f"{ana.path}/map/{name}").data.hex()
    return {name: anonymous(text, live) for name, text in got.items()}


def anonymous(text, live):
    text = text.replace(live.id, "TABLE").replace(live.table.people.members[0].id, "ANA")
    return re.sub(r'(csrf\S*" value=|data-csrf=|data-drawn=)"[^"]+"', "", text)


@pytest.mark.parametrize("ruleset", GAMES)
def test_another_lair_with_another_picture_changes_nothing_that_a_player_gets(site, ruleset, frozen):
    moves = []
    one, other = played(site, ruleset, ("Ogre",), 0, moves), played(site, ruleset, ("Troll", "Wight"), 1, moves)
    assert list(one) == list(other)
    assert_same(one, other)
    assert any(name.startswith("piece ") for name in one)
    assert one["pushes"].count('"kind": "ping"') == 1


def played_at_the_open_table(site, lair, lair_seed):
    """The same three rooms. The GM brings the map and fills it while Ana watches."""
    group = Group(site, "open", scenario="blank")
    ana, gm, live = group.ana, group.gm, group.live
    socket, seat = ana.listen(), next(iter(group.api.seats))
    picture = site.services.store.pictures.give(live.id, site.services.store.pictures.add(cellar_picture(lair_seed)))
    spans = ((0, 2, "wall"), (2, 3, "door"), (3, 6, "wall"))
    walls = [{"a": [x, top], "b": [x, bottom], "kind": kind} for x in (6, 12) for top, bottom, kind in spans]
    gm.do(type="set_map", plan={"name": "", "width": 18, "height": 6, "segments": walls, "picture": picture})
    gm.do(type="import_tokens", tokens=[{"name": name, "group": "Lair"} for name in lair], at=[16, 1 + lair_seed])
    gm.do(type="import_tokens", tokens=[{"name": "Rat", "group": "Rats"}] * 2, at=[9, 2])
    gm.do(type="wall_draw", a=[14, 1 + lair_seed], b=[15, 1 + lair_seed])
    gm.do(type="add_token", name="Ana", owner=seat, at=[2, 2])
    (token,) = live.view(Viewer((seat,))).board.by_id
    ana.do(type="move", tokens=[token], to=[5.5, 2.5])
    ana.do(type="door", token=token, door="6,2.5")
    gm.do(type="initiative_dice", dice="1d1")
    gm.do(type="exploring_fight")
    ana.do(type="move", tokens=[token], to=[16.5, 2.5])

    got = {"pushes": json.dumps(pushes(socket)), "whole": str(ana.fetch(picture).status_code)}
    for part in ("", "/log?before=999", "/report.txt", "/board-text", "/sheet?piece=u2"):
        got[f"page {part}"] = ana.page(part)
    for seq in range(1, live.seq + 1):
        got[f"frame {seq}"] = ana.http.get(f"/t/{live.id}/replay-play/frame?seq={seq}").text
    for name in site.http.get(f"/t/{live.id}/map", headers=group.api.header(seat)).json:
        got[f"piece {name}"] = ana.http.get(f"{ana.path}/map/{name}").data.hex()
    return {name: anonymous(text.replace(group.ids["Tom"], "TOM"), live) for name, text in got.items()}


def test_another_lair_changes_nothing_that_a_player_gets_at_the_open_table(site, frozen):
    one, other = played_at_the_open_table(site, ("Ogre",), 0), played_at_the_open_table(site, ("Rat", "Wight"), 1)
    assert list(one) == list(other)
    assert_same(one, other)
    assert any(name.startswith("piece ") for name in one)
    assert (one["whole"], "Rat 2" in one["pushes"]) == ("404", True)


def test_with_no_gm_an_export_and_changes_by_hand_wait_until_the_fog_hides_nothing(site, monkeypatch):
    scenario = fogged.duel()
    monkeypatch.setitem(site.services.registry.game("confrontation").rules.samples, scenario.id, scenario)
    duel = Duel(site, scenario=scenario.id)
    assert "would show what the fog hides" in duel.ana.command(type="export").text
    refusals = {duel.ana.command(type="remove", figure=piece).text for piece in ("ogre", "nobody")}
    assert refusals == {"Under fog, only a GM can change the game by hand."}


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_page_loads_the_fog_only_while_its_map_has_any(site, ruleset):
    plain = Browser(site)
    plain.open(f"/join/{site.table(ruleset).keys['gm']}")
    assert "fog.js" not in plain.page()
    plain.do(type="fog", mode="revealed")
    assert f"{ruleset}/fog.js" in plain.page()
