from random import Random

from engine.core.simulation import bot_command
from engine.tactics.game import GAME
from engine.tactics.model import commands as c
from engine.tactics.model.content import Technique
from tests.engine.tactics.kit import Game

HEX = Technique("hex", "Hex", most=4, does="nothing", bane="sleep", rate=100)


def test_the_bot_weighs_a_technique_with_no_dice_against_a_unit_whose_numbers_are_hidden():
    game = Game("A> . . X<", a={"move": 0, "abilities": (HEX,)}, x={"veiled": True})
    command = bot_command(GAME, game.state, "home", Random(0))
    assert isinstance(command, c.UseAbility)
    assert (command.ability, command.target) == ("hex", "x")
