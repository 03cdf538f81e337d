from random import Random

from engine.core.simulation import bot_command
from engine.tactics.game import GAME
from engine.tactics.model import commands as c
from engine.tactics.model.changes import AdjustHp, Put
from engine.tactics.model.content import Technique
from engine.tactics.model.party_commands import FoundClan
from tests.engine.tactics.kit import Game
from tests.engine.tactics.rules.party.kit import FIRST, Campaign

HEX = Technique("hex", "Hex", most=4, does="nothing", bane="sleep", rate=100)


def test_the_bot_weighs_a_technique_with_no_dice_against_a_unit_whose_numbers_are_hidden():
    game = Game("A> . . X<", a={"move": 0, "abilities": (HEX,)}, x={"veiled": True})
    command = bot_command(GAME, game.state, "home", Random(0))
    assert isinstance(command, c.UseAbility)
    assert (command.ability, command.target) == ("hex", "x")


def test_in_a_campaign_a_healer_walks_to_a_fallen_friend_and_revives_it():
    game = Campaign(clans=0, starting_units=2).do(FoundClan(roles=("Mender", "Lancer"))).field().begin()
    game.do(Put("aldous", "3,0")).do(Put("bryn", "0,2")).do(AdjustHp("bryn", -999))
    game.do(bot_command(game.game, game.state, FIRST, Random(0)))
    command = bot_command(game.game, game.state, FIRST, Random(0))
    assert (command.ability, command.target) == ("call-back", "bryn")
