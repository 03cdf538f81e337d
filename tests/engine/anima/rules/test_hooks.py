"""The hooks that none of the game's own traits uses yet, each tried with a passive power made for the test."""

from fractions import Fraction
from uuid import uuid4

import msgspec
import pytest

from engine.anima.model import changes
from engine.anima.model import commands as c
from engine.anima.model.content import Goal, Power
from engine.anima.rules import content_traits
from engine.core.game.viewer import PUBLIC
from engine.core.rules.trait_data import Trait
from engine.core.rules.traits import HeldTrait, Traits
from tests.engine.anima.kit import TWO, Game, ada, bo, ogre
from tests.engine.scripted import refused


@pytest.fixture
def knack(monkeypatch):
    """Makes a list of one passive power, called Knack, that has these effects."""

    def make(*effects):
        # Traits are remembered by sheet, so each test's power needs an id of its own.
        power = Power(uuid4().hex, "Knack", "passive", "")
        trait = msgspec.convert({"id": "knack", "name": "Knack", "effects": effects}, Trait)
        made, usual = Traits([HeldTrait(trait, "Knack")]), content_traits.of_power
        monkeypatch.setattr(
            content_traits, "of_power", lambda own, asked: made if asked == power else usual(own, asked)
        )
        return [power]

    return make


def value(of, amount, **more):
    return {"hook": "value", "of": of, "amount": amount, **more}


def forbid(to):
    return {"hook": "permission", "to": to, "allow": False}


def on(event, do, amount=1):
    return {"hook": "event", "on": event, "do": do, "amount": amount}


def test_a_trait_widens_the_pools_and_adds_a_wound_box(knack):
    powers = knack(value("action_cap", 2), value("charge_cap", 1), value("wound_boxes", 1))
    game = Game([ada(charge=9, powers=powers), bo()]).do(changes.Adjust("ada", "wounds", 3))
    assert (game.pools("ada"), game["ada"].defeated) == ((12, 0, 7), False)
    game.do(changes.Forget("ada", powers[0].id))
    assert (game.pools("ada"), game["ada"].defeated) == ((10, 0, 6), True)


def test_a_target_takes_dice_from_a_strike(knack):
    game = Game([ada(strike=3)], [ogre(powers=knack(value("dice_against", -1)))])
    assert game.strike("ada", "ogre", 3, 3, 3)["ogre"].wounds == 1


@pytest.mark.parametrize(
    ("kind", "faces", "wounds"), [("swarm", (3, 3), 2), ("squad", (3, 3), 1), ("swarm", (3, 1), 0)]
)
def test_more_wounds_against_one_type_need_a_wound_to_add_to(knack, kind, faces, wounds):
    game = Game([ada(strike=2, powers=knack(value("wounds_given", 1, when=["against.swarm"])))], [ogre(kind=kind)])
    assert game.strike("ada", "ogre", 2, *faces)["ogre"].wounds == wounds


def test_a_trait_raises_the_cap_and_lets_fives_give_charge(knack):
    game = Game([ada(powers=knack(value("maneuver_cap", 1), value("maneuver.top_from", 5, how="set")))])
    assert game.maneuver("ada", 0, 2, 3, 3, 4, 4, 5, 6).pools("ada") == (8, 4, 2)


def test_a_deeper_breath_for_each_wound(knack):
    game = Game([ada(action=1, powers=knack(value("breath_dice", 1, per="wounds_marked")))]).put("ada", wounds=2)
    assert game.breathe("ada")["ada"].action == 5


def test_a_free_success_counts_in_the_odds_the_roll_and_the_reroll(knack):
    game = Game([ada(strike=1, traits=("Bold",), powers=knack(value("strike.total", 1)))])
    strike = c.Strike(who="ada", target="ogre", dice=1)
    assert dict(game.forecast(strike).chances)["Wound"] == Fraction(2, 3)
    assert game.do(strike, 1).answer("ada.0", 3)["ogre"].wounds == 1
    assert "Ada strikes Ogre: 1 success (+1 Knack)." in game.log()


def test_a_hidden_characters_free_success_is_counted_but_not_named(knack):
    game = Game(foes=[ogre(hidden=True, strike=1, powers=knack(value("strike.total", 1)))], opener="foes")
    game.strike("ogre", "ada", 1, 3)
    assert "Ogre strikes Ada: 2 successes." in game.log(PUBLIC)
    assert "Knack" not in game.log(PUBLIC) + repr(game.view(PUBLIC))


@pytest.mark.parametrize(
    ("permission", "command"),
    [
        ("maneuver", c.Maneuver(who="ada", skill=TWO, dice=1)),
        ("strike", c.Strike(who="ada", target="ogre", dice=1)),
        ("achieve", c.Achieve(who="ada", goal="gate", skill=TWO, dice=1)),
        ("use_powers", c.UsePower(who="ada", power="slow", target="ogre")),
    ],
)
def test_a_refusal_names_the_trait_that_forbids(knack, permission, command):
    character = ada(strike=1, charge=2, powers=["slow", *knack(forbid(permission))])
    with refused("Knack keeps Ada from doing that"):
        Game([character], goals=(Goal("gate", "Gate", 3),)).do(command)


def test_a_trait_forbids_rerolls(knack):
    game = Game([ada(traits=("Bold",), powers=knack(forbid("reroll")))])
    assert game.maneuver("ada", TWO, 1, 3, 1, 1).asked == []


def test_an_immunity_is_told(knack):
    game = Game([ada(powers=knack(forbid("gain.poisoned")))]).do(changes.SetCondition("ada", "poisoned"))
    assert game["ada"].conditions == ()
    assert "Ada cannot be Poisoned." in game.log()


@pytest.mark.parametrize(
    ("verb", "pools"),
    [
        ("gain_action", (8, 2, 2)),
        ("gain_strike", (7, 3, 2)),
        ("lose_action", (6, 2, 2)),
        ("lose_strike", (7, 1, 2)),
        ("lose_charge", (7, 2, 1)),
    ],
)
def test_a_pool_changes_as_the_turn_ends(knack, verb, pools):
    game = Game([ada(action=5, strike=2, charge=2, powers=knack(on("turn_end", verb)))]).breathe("ada")
    assert game.pools("ada") == pools
    assert f"Ada {verb[:4]}s 1 {verb[5:]} die" in game.log()


def test_a_strike_that_wounds_drains_its_victim(knack):
    game = Game([ada(action=1, strike=2, powers=knack(on("strike_wounds", "drain", 3)))])
    game.strike("ada", "ogre", 2, 3, 3)
    assert (game["ada"].action, game["ogre"].action) == (4, 7)


def test_a_move_is_chosen_again_if_the_start_of_the_turn_takes_its_dice(knack):
    game = Game([ada(strike=2, powers=knack(on("turn_start", "lose_strike")))]).strike("ada", "ogre", 2)
    assert (game["ada"].strike, game.state.turn.acted) == (1, False)
    assert game.strike("ada", "ogre", 1, 1).state.side == "foes"


def test_a_character_defeated_as_the_turn_starts_does_not_act(knack):
    game = Game([ada(wound_boxes=1, powers=knack(on("turn_start", "wound"))), bo()]).maneuver("ada", TWO, 1)
    assert (game["ada"].defeated, game.state.turn, game.state.side) == (True, None, "party")
