"""The map's regions under fog."""

from engine.tactics.ui import terrain
from tests.engine.tactics.fogged import Fogged


def test_a_move_changes_only_the_part_of_the_map_that_it_shows():
    game = Fogged("A> " + ". " * 38 + "X<", dark=True)
    before = terrain.regions(game.known)
    after = terrain.regions(game.go("a", 2).known)
    assert [name for name in after if after[name] != before[name]] == ["terrain-0-0"]
    assert after["terrain-0-0"].value[1].kinds == ("...." + "?" * 12,)
    assert [after[f"terrain-{x}-0"].value[1] for x in (16, 32)] == [None, None]
