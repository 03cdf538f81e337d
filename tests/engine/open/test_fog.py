import pytest
from msgspec.structs import replace

from engine.api import GM, MapWall, Refusal
from tests.engine.open.kit import BLUE, DOOR, RED, RULES, WALLS, Table

MAP = {"name": "", "width": 12, "height": 4, "segments": [{"a": (6, 0), "b": (6, 4), "kind": "wall"}]}


def rooms(walls=WALLS, **wolf):
    table = Table(walls)
    ana = table.add("Ana", 4, 1, owner="red")
    table.add("Wolf", 8, 1)
    if wolf:
        table.do(GM, "edit_tokens", tokens=[table.token("Wolf").id], **wolf)
    return table, ana


def test_opening_a_door_shows_all_the_players_what_is_behind_it():
    table, ana = rooms()
    assert table.names(BLUE) == ["Ana"]
    table.do(RED, "door", token=ana, door=DOOR.name)
    assert table.names(BLUE) == ["Ana", "Wolf"]
    assert ("fog_sighted", {"names": ["Wolf"]}) in table.log(BLUE)


def test_a_closed_door_stops_a_player_but_not_the_gm():
    table, ana = rooms()
    table.do(RED, "move", tokens=[ana], to=(1.5, 1.5)).do(RED, "move", tokens=[ana], to=(7.5, 1.5))
    assert (table.token("Ana").at, table.names(RED)) == ((4.5, 1.5), ["Ana"])
    assert table.do(GM, "move", tokens=[ana], to=(7.5, 1.5)).token("Ana").at == (7.5, 1.5)


def test_a_player_cannot_go_round_a_wall_by_the_edge_of_the_map():
    table, ana = rooms()
    table.do(RED, "move", tokens=[ana], to=(7.5, 0.5), via=[(4.5, -2), (7.5, -2)])
    assert table.token("Ana").at[0] < 5


def test_a_token_follows_its_drag_round_a_corner():
    table = Table((MapWall((5.0, 0.0), (5.0, 2.0)),))
    ana = table.add("Ana", 4, 0, owner="red")
    assert table.do(RED, "move", tokens=[ana], to=(5.5, 0.5), via=[(4.5, 2.5), (5.5, 2.5)]).token("Ana").at == (
        5.5,
        0.5,
    )


def test_a_move_stops_where_it_first_sights_someone():
    table = Table((MapWall((0.0, 1.0), (6.0, 1.0)), MapWall((6.0, 0.0), (6.0, 0.2))))
    table.add("Wolf", 4, 0)
    ana = table.add("Ana", 0, 2, owner="red")
    table.do(RED, "move", tokens=[ana], to=(9.5, 1.5), via=[])
    # From (7.5, 1.5), the line to the wolf's base clears the wall's end at (6, 1).
    assert (6 < table.token("Ana").at[0] < 9, table.names(RED)) == (True, ["Wolf", "Ana"])


def test_a_move_that_showed_new_ground_cannot_be_taken_back():
    table = Table((MapWall((5.0, 0.0), (5.0, 2.0)),))
    ana = table.add("Ana", 4, 0, owner="red")
    then = table.state
    with pytest.raises(Refusal, match="new ground"):
        RULES.retracted(then, table.do(RED, "move", tokens=[ana], to=(4.5, 2.5)).state)


def test_a_secret_door_is_refused_as_no_door_and_a_lock_is_learned_by_trying():
    table, ana = rooms((replace(DOOR, secret=True), *WALLS[1:]))
    with pytest.raises(Refusal, match="no such door"):
        table.do(RED, "door", token=ana, door=DOOR.name)
    table.do(GM, "door_set", door=DOOR.name, secret=False, locked=True)
    assert not table.board(RED).ground.walls[0].locked
    assert table.do(RED, "door", token=ana, door=DOOR.name).board(RED).ground.walls[0].locked


def test_a_players_new_token_stands_on_ground_in_sight_or_else_beside_the_map():
    table, _ = rooms()
    table.add("Scout", 8, 2, by=BLUE)
    assert (table.token("Scout").at[0] < 5, "Wolf" in table.names(BLUE)) == (True, False)
    empty = Table(WALLS)
    tom = empty.add("Tom", 8, 2, by=BLUE)
    assert (empty.token("Tom").at[1] < 0, bool(RULES.view(empty.state, BLUE).share.known)) == (True, False)
    with pytest.raises(Refusal, match="the GM puts it on"):
        empty.do(BLUE, "move", tokens=[tom], to=(8, 2))


@pytest.mark.parametrize("field", ["size", "light", "dark_sight"])
def test_a_player_cannot_give_their_token_more_sight(field):
    table, ana = rooms()
    with pytest.raises(Refusal, match="only the GM"):
        table.do(RED, "edit_tokens", tokens=[ana], **{field: 9})


def test_a_map_with_walls_turns_fog_on_and_the_party_waits_beside_it():
    table = Table()
    table.add("Ana", 2, 2, by=RED)
    table.add("Wolf", 8, 2)
    table.do(GM, "set_map", plan=MAP)
    share = RULES.view(table.state, RED).share
    assert (share.mode, bool(share.known), table.names(RED)) == ("sight", False, ["Ana"])


def test_sighting_a_group_halts_exploring_until_the_gm_starts_the_fight():
    table, ana = rooms(group="Pack")
    table.do(RED, "door", token=ana, door=DOOR.name)
    with pytest.raises(Refusal, match="An enemy is in sight"):
        table.do(RED, "move", tokens=[ana], to=(1.5, 1.5))
    table.do(GM, "exploring_fight", [4, 17])
    board = table.board(RED)
    assert ([board.by_id[each.key].name for each in board.order.entries], board.order.round) == (["Ana", "Wolf"], 1)
    assert table.do(GM, "end_order").do(RED, "move", tokens=[ana], to=(1.5, 1.5)).state.fog.exploring


def test_a_token_in_a_doorway_cannot_slide_along_the_inside_of_the_wall():
    table, ana = rooms()
    table.do(GM, "remove_tokens", tokens=[table.token("Wolf").id]).do(RED, "door", token=ana, door=DOOR.name)
    table.do(RED, "move", tokens=[ana], to=(5, 1.5), snap=False).do(RED, "move", tokens=[ana], to=(5, 0.5), snap=False)
    assert table.token("Ana").at == (5, 1.15)


def test_a_token_that_is_put_on_a_wall_stays_on_the_side_that_it_came_from():
    table, ana = rooms()
    table.do(GM, "edit_tokens", tokens=[ana], size=2)
    assert (table.token("Ana").at, table.names(RED)) == ((4.5, 1.5), ["Ana"])
    table.do(GM, "move", tokens=[ana], to=(5, 1))
    assert (table.token("Ana").at[0], table.names(RED)) == (pytest.approx(4.98, abs=0.01), ["Ana"])
    assert table.do(RED, "move", tokens=[ana], to=(7, 1)).token("Ana").at[0] < 5


def test_a_wall_that_is_drawn_through_a_token_leaves_it_on_one_side():
    table, _ = rooms()
    table.do(GM, "wall_draw", a=(4.5, 0), b=(4.5, 3))
    share = RULES.view(table.state, RED).share
    assert share.sees((4.1, 0.5)) != share.sees((4.8, 0.5))


def test_a_move_stops_at_a_glimpse_through_a_gap_and_so_do_those_who_move_with_it():
    table = Table((MapWall((0.0, 1.0), (4.9, 1.0)), MapWall((5.1, 1.0), (10.0, 1.0))))
    table.do(GM, "move", tokens=[table.add("Wolf", 4, 0, size=0.25)], to=(5, 0.1), snap=False)
    party = [table.add("Ana", 1, 1, owner="red"), table.add("Bo", 0, 2, owner="red")]
    table.do(RED, "move", tokens=party, to=(9.5, 1.5))
    # The wolf shows only between x = 4.5 and 5.5, and from neither of those.
    assert (4.5 < table.token("Ana").at[0] < 5, table.token("Bo").at) == (True, (3.5, 2.5))
    assert "Wolf" in table.names(RED)


def test_a_players_new_token_does_not_appear_beyond_a_window_or_while_the_gm_has_paused_them():
    table = Table((replace(DOOR, kind="window"), *WALLS[1:]))
    ana = table.add("Ana", 4, 1, owner="red")
    table.do(RED, "copy_tokens", tokens=[ana], to=(8.5, 1.5)).add("Scout", 7, 1, by=BLUE)
    assert [token.at[0] < 5 and token.at[1] > 0 for token in table.state.tokens] == [True] * 3
    table.do(GM, "exploring_pause", paused=True).add("Late", 1, 1, by=BLUE)
    assert table.token("Late").at[1] < 0


def test_a_door_is_not_opened_through_a_wall():
    table = Table((*WALLS, MapWall((0.0, 1.0), (5.0, 1.0))))
    ana = table.add("Ana", 4, 1, owner="red")
    table.do(GM, "move", tokens=[ana], to=(4.5, 0.5))
    assert not RULES.menu(RULES.view(table.state, RED))
    with pytest.raises(Refusal):
        table.do(RED, "door", token=ana, door=DOOR.name)


def test_a_refusal_does_not_tell_that_a_remembered_door_has_gone():
    refusals = set()
    for secret in (False, True):
        table = Table((*WALLS, MapWall((2.0, 0.0), (2.0, 3.0))))
        ana = table.add("Ana", 4, 1, owner="red")
        table.do(GM, "move", tokens=[ana], to=(0.5, 0.5)).do(GM, "door_set", door=DOOR.name, secret=secret)
        with pytest.raises(Refusal) as refusal:
            table.do(RED, "door", token=ana, door=DOOR.name)
        refusals.add(str(refusal.value))
    assert len(refusals) == 1
