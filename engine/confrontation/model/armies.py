"""An army in a battle, and its cards."""

from engine.api import (
    Data,
)
from engine.confrontation.model.content import Outline


class Card(Data, frozen=True):
    id: str
    name: str
    army: str
    arrives: int = 0


class Army(Data, frozen=True):
    id: str
    name: str
    emblem: str
    blurb: str
    zone: Outline
    ordered: bool = False
    # Card ids, the top one first. A viewer who may not know one gets "".
    pile: tuple[str, ...] = ()
    reserve: tuple[str, ...] = ()
    # How many cards it has put in reserve this round.
    reserved: int = 0
    refusals: int = 0
    # Whose DIS makes the Tactical roll.
    commander: str = ""
    # Its own player ordered the pile, rather than the GM.
    sealed: bool = False
    # It has no figures until its player brings an army.
    to_bring: bool = False
    # In a view under fog: it may have figures and cards that the view does not show.
    veiled: bool = False
    # For one that is veiled: the battle waits for it.
    awaited: bool = False
    # Under fog, how many questions it has been asked.
    asked: int = 0
    # Under fog, the enemy has read that it is moving, and has neither seen a turn of it nor had one since.
    moving_unseen: bool = False
    # In this round, it has had the turn that an army gets when all its figures are hidden.
    had_hidden_turn: bool = False
    # How often its planned turns have been changed by hand.
    plan_edits: int = 0
