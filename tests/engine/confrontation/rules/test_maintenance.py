import pytest
from msgspec.structs import replace

from engine.confrontation.model import commands
from engine.confrontation.model.changes import Remove
from engine.confrontation.rules import stats
from engine.confrontation.ui.states import states
from tests.engine.confrontation.kit import BOW, KILL, STUN, Game, blue, red, terrain
from tests.engine.confrontation.mystics import cast, casting

SLOW = [{"does": "modify", "stat": "move", "amount": -4}]


def due(game, card, round):
    return game.set(cards=tuple(replace(old, arrives=round) if old.id == card else old for old in game.state.cards))


def shown(game):
    return [str(state.name) for state in states(game.state, game["b"])], stats.movement(game.state, game["b"])


def test_the_five_steps_come_in_order():
    game = casting(
        red("late", 10, 10, fate="coming"), red("corpse", 20, 20, ("rise", 2), fate="fallen"),
        red("healer", 30, 30, ("healer", 2)), red("patient", 32.5, 30, wound=1),
        red("troll", 40, 40, ("regeneration", 2), wound=1), red("bitten", 40, 60, poison=5),
        effects=SLOW, upkeep=["fire"],
    )  # fmt: skip
    due(game.do(cast(), 5), "late", 1).events.clear()
    game.maintenance(*STUN, 3, 3).answer("pay", 3)
    steps = [event.rule for event in game.events if event.kind != "healed"]
    assert steps == ["damage", "regeneration", "healer", "upkeep", "rise", "reinforcements"]
    assert (game.waiting, game["bitten"].stunned) == ([("red", "deploy")], True)
    game.do(commands.Deploy(army="red"))
    assert (game["late"].standing, game["bitten"].stunned, game.state.round) == (True, False, 2)


def test_poison_takes_a_wound_to_get_in_and_is_rolled_once():
    def shot(*faces):
        return Game(red("a", 50, 50, ("poison", 6), **BOW), blue("b", 60, 50)).turn("a").fire("a", "b", 5, *faces)

    assert shot(*STUN)["b"].poison == 0
    game = shot(1, 6).maintenance(1, 3)
    assert (game.last("damage")["total"], game["b"].wound) == (3 + 6 - 5, 2)
    assert game.maintenance()["b"].wound == 2


@pytest.mark.parametrize(("dice", "wound"), [((4,), 3), ((5, 4), 2), ((5, 6), 1)])
def test_regeneration_heals_a_level_on_its_number_and_a_success_earns_one_more_roll(dice, wound):
    assert Game(red("a", 50, 50, ("regeneration", 5), wound=3)).maintenance(*dice)["a"].wound == wound


def test_a_healer_treats_one_friend_in_contact_but_not_in_rout():
    def ward(**healer):
        patients = (red("p1", 52.5, 50, wound=1), red("p2", 47.5, 50, wound=2), red("far", 50, 53, wound=3))
        return Game(red("a", 50, 50, ("healer", 4), **healer), *patients)

    game = ward().maintenance()
    assert game.choices == ["p2", "p1"]
    assert [game.answer("p1", 4)["p1"].wound, game["p2"].wound] == [0, 2]
    assert ward(routed=True).maintenance(2).logged("ability") == []


def test_a_lasting_effect_shows_its_time_left_and_ends_on_time():
    game = casting(effects=SLOW, duration=2).do(cast(), 5)
    assert shown(game) == (["Bolt · 2 rounds"], 6)
    assert shown(game.maintenance()) == (["Bolt · 1 round"], 6)
    assert shown(game.maintenance()) == ([], 10)


def test_the_same_effect_twice_does_not_add_up():
    assert shown(casting(effects=SLOW, frequency=2).do(cast(), 5).do(cast(), 5)) == (["Bolt · 1 round"], 6)


def test_upkeep_lasts_while_it_is_paid():
    def kept():
        return casting(gems=("fire", "fire"), effects=SLOW, upkeep=["fire"]).do(cast(), 5)

    game = kept().maintenance().answer("pay")
    assert (shown(game), game["a"].gems) == ((["Bolt · kept up"], 6), ())
    assert shown(game.maintenance()) == shown(kept().maintenance().answer("drop")) == ([], 10)
    assert shown(kept().do(Remove("a")).maintenance()) == ([], 10)


def test_a_figure_rises_once_seriously_wounded():
    def slain(game):
        return game.turn("a").fire("a", "b", 5, *KILL)

    def fresh():
        return Game(red("a", 50, 50, **BOW), blue("b", 60, 50, ("rise", 5)))

    assert slain(fresh()).maintenance(4)["b"].fate == "killed"
    game = slain(fresh()).maintenance(5)
    assert (game["b"].fate, game["b"].wound, game["b"].at) == ("standing", 2, (60, 50))
    assert slain(game).maintenance()["b"].fate == "killed"


def test_a_card_arrives_in_its_round_and_not_before():
    game = due(Game(red("late", 10, 10, fate="coming")), "late", 2)
    assert [game.maintenance()["late"].fate, game.maintenance()["late"].fate] == ["coming", "placing"]


def test_a_card_with_no_room_to_arrive_waits():
    figures = (red("a", 3, 3), red("a2", 3, 9), blue("b", 3, 17), red("late", 10, 10, fate="coming", size="gigantic"))
    strip = {"width": 20, "depth": 20, **terrain(8, 0, 20, 20, blocks_movement=True)}
    game = due(Game(*figures, rear=False, ground=strip), "late", 1).maintenance()
    assert (game["late"].fate, game.state.round) == ("coming", 2)
