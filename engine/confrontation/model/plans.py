"""Turns that a player gives ahead, by post."""

from typing import Literal, TypeAlias

from engine.api import Data
from engine.confrontation.model.commands import Assault, Call, Cast, Disengage, Face, Fire, Move
from engine.confrontation.model.figures import Deed
from engine.confrontation.model.geometry import Point

Plannable: TypeAlias = Move | Face | Assault | Disengage | Fire | Cast | Call


class PlannedAction(Data, frozen=True):
    """A command, and how its figure was expected to stand afterwards."""

    command: Plannable
    deed: Deed
    at: Point
    facing: float
    altitude: int
    trail: tuple[Point, ...] = ()
    length: float = 0


class PlannedTurn(Data, frozen=True):
    army: str
    choice: Literal["play", "reserve", "refuse"]
    cards: tuple[str, ...] = ()
    # Those that are yet to be carried out.
    actions: tuple[PlannedAction, ...] = ()
    # Its player has ended it. Otherwise they are called to finish it.
    ended: bool = False
    # Its cards are in play.
    begun: bool = False
