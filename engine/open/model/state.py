"""Everything on an open table, how one starts, and what a viewer gets of it."""

from functools import cached_property
from typing import Annotated

from msgspec import Meta

from engine.api import BaseScenario, BaseView, Company, Data, Fog, FogSetting, Mask, Name, Seat, Share
from engine.open.model.cards import MAX_DECKS, MAX_TABLES, Deck, RandomTable
from engine.open.model.ground import Grid, Ground
from engine.open.model.marks import MAX_GM_MARKS, Mark
from engine.open.model.tokens import MAX_GM_TOKENS, Token
from engine.open.model.turns import TurnOrder


class Scenario(BaseScenario, frozen=True):
    ground: Ground = Ground()
    grid: Grid = Grid()
    fog: FogSetting = FogSetting()
    tokens: Annotated[tuple[Token, ...], Meta(max_length=MAX_GM_TOKENS)] = ()
    marks: Annotated[tuple[Mark, ...], Meta(max_length=MAX_GM_MARKS)] = ()
    decks: Annotated[tuple[Deck, ...], Meta(max_length=MAX_DECKS)] = ()
    tables: Annotated[tuple[RandomTable, ...], Meta(max_length=MAX_TABLES)] = ()
    # Indexes in the ground's walls.
    open_doors: tuple[int, ...] = ()
    # The fog that the GM has lifted, and laid, by hand.
    uncovered: Mask = Mask()
    covered: Mask = Mask()


class Board(Data, frozen=True, dict=True):
    title: Name
    # The players'. The GM's seat is not among them.
    seats: tuple[Seat, ...]
    ground: Ground = Ground()
    grid: Grid = Grid()
    # Indexes in the ground's walls.
    open_doors: tuple[int, ...] = ()
    fog: Fog = Fog()
    tokens: tuple[Token, ...] = ()
    marks: tuple[Mark, ...] = ()
    order: TurnOrder = TurnOrder()
    decks: tuple[Deck, ...] = ()
    tables: tuple[RandomTable, ...] = ()
    # The name of the person in each taken seat, for the log.
    players: tuple[tuple[str, str], ...] = ()
    # How many ids have been given to tokens that players have met, and to those that they have not.
    met: int = 0
    unmet: int = 0
    # The promises of the latest shuffles whose keys were shown. An undo leaves these.
    keys_shown: tuple[str, ...] = ()
    # The players are not being shown it, so they meet none of its tokens and explore none of its ground.
    private: bool = False
    # At another game's table, what that game last told it.
    company: Company | None = None

    @cached_property
    def by_id(self) -> dict[str, Token]:
        return {token.id: token for token in self.tokens}


class View(BaseView, frozen=True):
    # With all that the viewer may not know taken out.
    board: Board
    # None where fog and walls mean nothing to this viewer.
    share: Share | None = None
