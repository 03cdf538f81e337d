from engine.core.errors import Late
from engine.tactics.model import commands as c
from tests.engine.scripted import refused
from tests.engine.tactics.kit import HIT, HOME_FIRST, Game, spell


def test_units_are_placed_in_their_own_zone_and_change_places_with_a_friend():
    game = Game("A> . X< / B> . . / . . .", initiative=None)
    game.do(c.Place(unit="a", to="0,2", facing="south")).do(c.Place(unit="b", to="0,2", facing="east"))
    assert (game["a"].tile, game["a"].facing, game["b"].tile) == ((0, 1), "south", (0, 2))
    with refused("outside the deployment zone"):
        game.do(c.Place(unit="a", to="1,0", facing="east"))
    with refused("still deploying"):
        game.move("a", 1, 1)
    with refused("finished deploying", Late):
        game.do(c.Deployed("home")).do(c.Place(unit="a", to="0,0", facing="east"))


def test_up_to_four_abilities_and_three_items_are_readied_and_only_those_are_used():
    known = tuple(spell(id=f"s{n}") for n in range(5))
    game = Game("A> X<", initiative=None, a={"abilities": known, "items": known[:4]})
    with refused("at most 4 abilities"):
        game.do(c.Ready(unit="a", abilities=("s0", "s1", "s2", "s3", "s4")))
    with refused("at most 3 items"):
        game.do(c.Ready(unit="a", items=("s0", "s1", "s2", "s3")))
    with refused("does not have those items"):
        game.do(c.Ready(unit="a", items=("s0", "s0")))
    game.do(c.Ready(unit="a", abilities=("s4",))).do(c.Deployed("home")).do(c.Deployed("away"), *HOME_FIRST)
    for command in (c.UseAbility(unit="a", ability="s0", target="x"), c.UseItem(unit="a", item="s0", target="x")):
        with refused("has not readied"):
            game.do(command)
    assert game.do(c.UseAbility(unit="a", ability="s4", target="x"), HIT, 4)["x"].hp == 26
