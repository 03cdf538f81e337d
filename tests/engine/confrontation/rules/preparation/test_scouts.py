import pytest

from engine.confrontation.model import commands
from engine.confrontation.model.usage import Condition
from engine.confrontation.rules.abilities import scout
from tests.engine.confrontation.kit import BOW, Game, blue, red, terrain
from tests.engine.confrontation.mystics import cast, magician
from tests.engine.confrontation.prepared import Prepared, troop
from tests.engine.scripted import refused

HIDING = {"conditions": (Condition("in-hiding", until="battle"),)}


def in_hiding(game):
    return [figure.id for figure in scout.in_hiding(game.state)]


def deploying():
    return Prepared([troop("a", "scout"), troop("plain")], [troop("b", at=(100, 30))])


def test_a_scout_deploys_anywhere_10_cm_from_the_enemy():
    game = deploying().deploy("blue")
    with refused("10 cm or more from b"):
        game.put("a-1", 88, 30)
    with refused("inside its army’s zone"):
        game.put("plain-1", 60, 30)
    assert in_hiding(game.put("a-1", 87, 30).deploy("red")) == ["a-1"]


def test_it_is_not_in_hiding_if_the_enemy_then_deploys_within_10_cm():
    assert in_hiding(deploying().put("a-1", 90, 30).deploy("red").deploy("blue")) == []


def test_it_gives_way_to_an_enemy_that_deployed_while_it_was_being_placed():
    game = deploying().put("a-1", 92, 30).deploy("blue").deploy("red")
    assert game["a-1"].gap(game["b-1"]) >= 9.99


def stalked(*others, x=70, abilities=()):
    hunter = red("a", 50, 50, *abilities, **BOW)
    return Game(hunter, red("mate", 20, 20, card="a"), blue("b", x, 50, **HIDING, **BOW), *others).turn("a")


def test_it_cannot_be_shot_at_or_assaulted():
    for command in (commands.Fire(figure="a", target="b"), commands.Assault(figure="a", target="b", how="engage")):
        with refused("b is in hiding"):
            stalked().do(command)


def test_a_zone_strikes_it():
    mortar = {"name": "shell", "strength": 5, "ranges": [30, 60, 90], "artillery": "light", "zone": True}
    game = Game(red("a", 50, 50, aim=3, weapon=mortar), blue("b", 70, 50, **HIDING)).turn("a")
    assert game.fire("a", "70,50", 5, 6, 6)["b"].lost


def test_it_shows_itself_by_firing_or_assaulting_but_not_by_walking():
    assert in_hiding(stalked().turn("b").move("b", 75, 50)) == ["b"]
    assert in_hiding(stalked().turn("b").fire("b", "a", 1)) == []
    assert in_hiding(stalked().turn("b").assault("b", "a")) == []


def test_an_enemy_that_ends_its_activation_within_10_cm_finds_it_for_later_figures():
    game = stalked().move("a", 58, 50)
    with refused("in hiding"):
        game.fire("a", "b")
    assert in_hiding(game.do(commands.EndTurn(army="red"))) == []
    assert in_hiding(stalked().move("a", 62, 50, "run")) == []
    assert in_hiding(stalked().move("a", 57, 50).do(commands.EndTurn(army="red"))) == ["b"]


def test_a_rallying_cry_gives_it_away():
    game = Game(red("a", 50, 50, "rallying-cry", **HIDING)).set(stage="order")
    assert in_hiding(game.use("a", "rallying-cry")) == []


@pytest.mark.parametrize(("x", "left"), [(72.5, []), (72.6, ["b"])])
def test_consciousness_finds_it_within_20_cm(x, left):
    assert in_hiding(stalked(x=x, abilities=["consciousness"]).settle()) == left


def test_consciousness_charges_and_shoots_behind_it_but_does_not_shoot_through_a_wall():
    def aware(**more):
        return Game(red("a", 50, 50, "consciousness", **BOW), blue("b", 35, 50), **more).turn("a")

    assert aware().assault("a", "b")["b"].reeling
    assert aware().fire("a", "b", 1).last("shot")["difficulty"] == 4
    with refused("in the way"):
        aware(ground=terrain(40, 45, 42, 55, blocks_sight=True)).fire("a", "b")


def test_it_cannot_be_the_target_of_an_enemys_spell():
    game = Game(red("a", 50, 50, gems=("fire",), **magician()), blue("b", 70, 50, **HIDING)).turn("a")
    with refused("b is in hiding"):
        game.do(cast())


def test_consciousness_casts_and_counters_through_a_wall():
    def walled(caster, enemy):
        mystic = {"gems": ("fire",), **magician()}
        figures = red("a", 50, 50, *caster, **mystic), blue("b", 70, 50, *enemy, **mystic)
        return Game(*figures, ground=terrain(60, 45, 62, 55, blocks_sight=True)).turn("a")

    aware = ["consciousness"]
    with refused("in the way"):
        walled([], aware).do(cast())
    assert walled(aware, []).do(cast(), 1).asked == []
    assert walled(aware, aware).do(cast()).asked == [("oppose", "blue")]
