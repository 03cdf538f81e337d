"""A hidden figure acts, which reveals it."""

from random import Random

import pytest
from msgspec.structs import replace

from engine.confrontation.game import GAME
from engine.confrontation.model import commands
from engine.core.errors import Refusal
from engine.core.game.viewer import GM, PUBLIC
from engine.core.simulation import bot_command, unprompted_move
from tests.engine.confrontation.fogged import BLUE, HERO, RED, Fogged, scenario, troop, wall
from tests.engine.confrontation.kit import BOW, Game, blue, red


def lurking(*more, **profile):
    return Game(red("a", 50, 50), blue("b", 90, 90), blue("wolf", 62, 50, fate="hidden", **profile), *more)


def offered(game, piece, by=GM):
    return {offer.key.partition(".")[2] for offer in GAME.rules.offers(game.view(by)) if offer.piece == piece}


def test_it_charges_in_a_turn_of_its_army_and_is_revealed_first():
    game = lurking().turn("b")
    assert offered(game, "wolf") == {"move", "charge", "engage", "turn"}
    game.assault("wolf", "a")
    assert game.events[0].kind == "revealed"
    assert (game["wolf"].fate, game["wolf"].at, game["wolf"].deeds) == ("standing", (52.5, 50), ("charge",))
    assert game.state.army("blue").pile == ("blue-rear",)


def test_pointing_at_an_enemy_and_the_odds_are_as_for_a_figure_in_view():
    hidden = lurking(**BOW).turn("b")
    in_view = Game(red("a", 50, 50), blue("b", 90, 90), blue("wolf", 62, 50, **BOW)).turn("b", "wolf")
    shot = commands.Fire(figure="wolf", target="a")
    assert hidden.forecast(shot) == in_view.forecast(shot)
    assert GAME.ui.point(hidden.view(), "wolf", ["a"]) == GAME.ui.point(in_view.view(), "wolf", ["a"])


@pytest.mark.parametrize(("card", "turn"), [("wolf", "a"), ("blue-rear", "b")])
def test_it_cannot_act_in_the_enemys_turn_or_apart_from_the_figures_on_its_card(card, turn):
    game = lurking(card=card).turn(turn)
    assert offered(game, "wolf") == set()
    with pytest.raises(Refusal):
        game.move("wolf", 70, 50)


def test_players_learn_nothing_until_it_acts_and_cannot_act_with_it():
    game, plain = lurking().turn("b"), Game(red("a", 50, 50), blue("b", 90, 90)).turn("b")
    for each in (game, plain):
        each.order("blue", "turn", "default").move("b", 90, 95)
    assert game.state.lead == "red"
    assert all(game.view(viewer) == plain.view(viewer) for viewer in (RED, BLUE, PUBLIC))
    with pytest.raises(Refusal, match="no such figure"):
        game.turn("b").do(commands.Move(figure="wolf", to="70,50"), by=BLUE)


def test_it_takes_the_lowest_number_of_its_hidden_namesakes_and_the_turn_stays_open_for_them():
    wolves = [blue(f"wolf-{n}", 62, 45 + 5 * n, fate="hidden", card="pack") for n in (1, 2)]
    game = Game(red("a", 50, 50), blue("b", 90, 90), *wolves).order("blue", "turn", "default").turn("b")
    game.move("wolf-2", 70, 55).move("b", 90, 95)
    assert (game["wolf-1"].at, game["wolf-2"].fate) == ((70, 55), "hidden")
    assert "charge" in offered(game, "wolf-2")


def test_a_hidden_magician_has_its_gems_to_cast_with():
    bolt = {"id": "bolt", "name": "Bolt", "cost": ["fire"], "difficulty": 4, "range": 30, "target": "enemy"}
    game = lurking(magic={"rank": "initiate", "power": 3, "elements": ["fire"], "spells": [bolt]}).turn("b")
    game.state = game.state.with_figure(replace(game["wolf"], endowed=False))
    game.do(commands.Cast(figure="wolf", spell="bolt", target="a"), 1)
    assert game["wolf"].gems == ("fire", "fire")


def test_an_army_with_only_hidden_figures_gets_one_turn_a_round():
    game = Game(red("a", 50, 50), red("c", 20, 20), blue("wolf", 62, 50, fate="hidden"), rear=False)
    game.piles([], []).settle()
    assert game.waiting == [("blue", "move")]
    assert "charge" in offered(game, "wolf")
    assert game.do(commands.EndTurn(army="blue")).state.round == 2


def cellars():
    """The ogre hides in the explorers' own room, where no other figure of its army sees them."""
    return Fogged(scenario(blues=[troop("Rat", 45, 15, group="Rats"), troop("Ogre", 22, 15, HERO, hidden=True)]))


def test_while_exploring_it_is_sighted_once_it_moves():
    game = cellars()
    assert game.names() == ["Ann", "Bo"]
    assert game.go("Ogre", 22, 20, by=GM).names() == ["Ann", "Bo", "Ogre"]
    assert game.state.is_halted


def test_while_exploring_the_bot_steps_out_once_an_explorer_is_within_a_charge():
    blues = [troop("Rat", 75, 15, group="Rats"), troop("Ogre", 50, 15, HERO, hidden=True)]
    game = Fogged(scenario(blues=blues, walls=[wall(60, 0, 30)]))
    # Its charge is 20 cm, and the two bases take up 2.5.
    assert unprompted_move(GAME, game.go("Ann", 27, 15).state) is None
    seat, command = unprompted_move(GAME, game.go("Ann", 28, 15).state)
    assert (seat, game.do(command, by=BLUE).names(), game.state.is_halted) == ("blue", ["Ann", "Bo", "Ogre"], True)
    assert unprompted_move(GAME, game.state) is None


def test_the_bot_charges_with_it_and_its_card_is_not_played_twice():
    game = cellars().set(stage="activation")
    game.set(fog=replace(game.state.fog, exploring=False, waiting=("Ogre",))).acting("Rat").piles(
        [game["Ann"].card], []
    )
    command = bot_command(GAME, game.state, "blue", Random(0))
    assert (type(command), command.figure) == (commands.Assault, game["Ogre"].id)
    game.do(command, by=BLUE)
    assert "Ogre" in game.names()
    assert (game.state.army("blue").pile, game.state.fog.waiting) == ((), ())
