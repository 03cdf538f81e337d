"""A combat while it is being fought."""

from typing import Literal

from engine.api import (
    Data,
)
from engine.confrontation.model.trials import Trial


class Hand(Data, frozen=True):
    """A figure's combat dice. `placed` is its attack and defence dice as they were put down."""

    figure: str
    dice: int
    attack: int = 0
    defence: int = 0
    placed: tuple[int, int] | None = None
    # Left unplaced, to be spent either way.
    free: int = 0
    # Its last defence was a sustained one.
    sustaining: bool = False
    # What its player has answered for the rest of this combat: how it meets attacks, and that it will not Feint.
    manner: Literal["", "block", "counter"] = ""
    feintless: bool = False


class Strike(Data, frozen=True):
    """An attack that has been aimed, and has yet to be resolved."""

    attacker: str
    target: str
    roll: Trial | None = None
    # The defence dice committed against it.
    guard: int | None = None
    sustained: bool = False
    # Two attack dice went into it.
    paired: bool = False
    # The defender has declared a Counter-attack.
    countered: bool = False
    # It has missed or got through, and somebody has yet to say what follows.
    result: Literal["", "missed", "landed"] = ""


class Fray(Data, frozen=True):
    """One combat: a figure against one or several."""

    id: int
    figures: tuple[str, ...]
    stage: Literal["waiting", "declare", "initiative", "place", "aim", "strike", "pursuit"] = "waiting"
    # The army that won Initiative, and later the one whose turn it is to attack.
    lead: str = ""
    hands: tuple[Hand, ...] = ()
    strikes: tuple[Strike, ...] = ()
    # The armies that have left the rest of it to their defaults.
    handed_over: tuple[str, ...] = ()
    # Those that are not asked about a block when there is nothing to save dice for.
    brisk: tuple[str, ...] = ()
    # The figures that have passed up a choice at this stage.
    declined: tuple[str, ...] = ()
    # An attack of this exchange has been rolled.
    exchanging: bool = False

    def hand(self, figure_id: str) -> Hand:
        return next(hand for hand in self.hands if hand.figure == figure_id)
