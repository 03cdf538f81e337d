"""Laying out a scenario."""

from msgspec.structs import replace

from engine.api import Dice, Fog, Seat
from engine.open.messages.terms import COLOURS
from engine.open.model.state import Board, Scenario
from engine.open.model.tokens import GM_SEAT, INKS
from engine.open.rules import decks, naming
from engine.open.rules.play import Play

SEATS = tuple(Seat(colour, name, colour=INKS[colour]) for colour, name in COLOURS.items() if colour != "grey")


def laid_out(scenario: Scenario, dice: Dice, kept: Board | None = None) -> Play:
    """`kept` holds what the table brings to it: its seats, and any tokens, decks and random tables."""
    board = kept or Board(scenario.title, SEATS)
    board = replace(board, title=scenario.title, ground=scenario.ground, grid=scenario.grid, marks=scenario.marks)
    fog = Fog(scenario.fog, uncovered=scenario.uncovered, covered=scenario.covered)
    play = Play(replace(board, fog=fog, open_doors=scenario.open_doors), dice)
    seats = {seat.id for seat in board.seats}
    naming.added(play, (token if token.owner in seats else replace(token, owner=GM_SEAT) for token in scenario.tokens))
    deck_names, table_names = {deck.name for deck in board.decks}, {table.name for table in board.tables}
    play.set(
        decks=(*board.decks, *(decks.gathered(play, deck) for deck in scenario.decks if deck.name not in deck_names)),
        tables=(*board.tables, *(table for table in scenario.tables if table.name not in table_names)),
    )
    return play
