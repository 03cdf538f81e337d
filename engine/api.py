"""All that a game may import from Fraytable, besides `engine.testing`."""

from engine.core.captions import Caption
from engine.core.data import Command, Data
from engine.core.dice.odds import Forecast, chart
from engine.core.dice.roll_odds import chance_to_pass, outcomes
from engine.core.dice.rolls import RollSpec
from engine.core.dice.sources import Dice
from engine.core.errors import Refusal
from engine.core.game.bot import Bot
from engine.core.game.contract import Game
from engine.core.game.events import Facts, event
from engine.core.game.offers import Choice, Offer, Param
from engine.core.game.rules import BaseScenario, BaseView, Rules, by_id
from engine.core.game.status import Result, Status, Wait
from engine.core.game.steps import Step, StepBuilder
from engine.core.game.viewer import Audience, Seat, Viewer
from engine.core.messages import Messages, _
from engine.core.pieces.fields import SECRET
from engine.core.pieces.rules import PieceRules
from engine.core.pieces.state import Piece, PiecePlay, PieceState, PieceView

__all__ = [
    "SECRET",
    "Audience",
    "BaseScenario",
    "BaseView",
    "Bot",
    "Caption",
    "Choice",
    "Command",
    "Data",
    "Dice",
    "Facts",
    "Forecast",
    "Game",
    "Messages",
    "Offer",
    "Param",
    "Piece",
    "PiecePlay",
    "PieceRules",
    "PieceState",
    "PieceView",
    "Refusal",
    "Result",
    "RollSpec",
    "Rules",
    "Seat",
    "Status",
    "Step",
    "StepBuilder",
    "Viewer",
    "Wait",
    "_",
    "by_id",
    "chance_to_pass",
    "chart",
    "event",
    "outcomes",
]
