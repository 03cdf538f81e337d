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
