"""The moves that get a button in the dock, and a sample of the rest for programs that play by offers."""

from collections.abc import Iterator
from itertools import islice

from engine.api import Offer, _, check_exploring, why_not
from engine.open.model.commands.cards import DrawCards, RollTable
from engine.open.model.commands.ground import UseDoor
from engine.open.model.commands.tokens import AddToken, MoveTokens, RollFor
from engine.open.model.commands.turns import JoinOrder, NextTurn
from engine.open.model.state import View
from engine.open.model.tokens import GM_SEAT, Token
from engine.open.rules import doors, rolls, sight, turns
from engine.open.rules import grid as grids

# A token can be moved anywhere, so listing every move would be no help.
_TOKENS_OFFERED = 8
_STEPS = {(0, -1): _("up"), (1, 0): _("right"), (0, 1): _("down"), (-1, 0): _("left")}


def menu(view: View) -> list[Offer]:
    if not (sight.is_gm(view.viewer) or view.viewer.seats):
        return []
    return [*_turn(view), *_doors(view)]


def offers(view: View) -> list[Offer]:
    board, is_gm = view.board, sight.is_gm(view.viewer)
    if not (is_gm or view.viewer.seats):
        return []
    seat = GM_SEAT if is_gm else view.viewer.seats[0]
    own = list(islice((t for t in board.tokens if is_gm or t.owner in view.viewer.seats), _TOKENS_OFFERED))
    found = menu(view)
    if not own:
        found.append(Offer("add", _("Add a token"), AddToken(dict(board.players).get(seat, "Token")), seat))
    for token in own:
        found += _for_token(view, token)
    for deck in board.decks:
        if deck.pile and not deck.shuffle.exposed:
            found.append(Offer(f"draw-{deck.name}", _("Draw from {deck}", deck=deck.name), DrawCards(deck.name), seat))
    for table in board.tables:
        found.append(Offer(f"table-{table.name}", _("Roll on {table}", table=table.name), RollTable(table.name), seat))
    return found


def _turn(view: View) -> Iterator[Offer]:
    """The turn order's strip has the button."""
    board, order = view.board, view.board.order
    seat = turns.seat_of(board, order.current)
    if sight.is_gm(view.viewer) and order.entries:
        label = _("Next turn") if order.round else _("Start round 1")
        yield Offer("next-turn", label, NextTurn(order.current), GM_SEAT, in_prompt=True)
    elif order.round and seat in view.viewer.seats:
        yield Offer("next-turn", _("End your turn"), NextTurn(order.current), seat, in_prompt=True)


def _doors(view: View) -> Iterator[Offer]:
    """The GM has the fog's tools for these."""
    board = view.board
    if not board.fog.on or sight.is_gm(view.viewer):
        return
    own = [token for token in board.tokens if token.owner in view.viewer.seats and _can_move(view, token)]
    for index, door in enumerate(board.ground.walls):
        if door.kind != "door":
            return
        token = next((token for token in own if doors.is_at(board.grid, token, door, view.share)), None)
        if token and not door.locked:
            opens = index not in board.open_doors
            label = _("Open the door") if opens else _("Close the door")
            command = UseDoor(token.id, door.name, opens)
            yield Offer(f"door-{door.name}", label, command, token.owner, icon="wooden-door")


def _for_token(view: View, token: Token) -> Iterator[Offer]:
    board, is_gm = view.board, sight.is_gm(view.viewer)
    seat = GM_SEAT if is_gm else token.owner
    if not token.locked and _can_move(view, token):
        for number, ((dx, dy), way) in enumerate(_STEPS.items()):
            to = grids.rounded((token.at[0] + dx * board.grid.size, token.at[1] + dy * board.grid.size))
            label = _("Move one cell {way}", way=way)
            yield Offer(f"move-{token.id}-{number}", label, MoveTokens((token.id,), to), seat, token.id)
    for number, saved in enumerate(token.rolls):
        if not why_not(rolls.read, token, saved.dice, is_gm):
            yield Offer(f"roll-{token.id}-{number}", saved.name, RollFor(token.id, saved.name), seat, token.id)
    is_listed = any(entry.key == token.id for entry in board.order.entries)
    if not (is_listed or why_not(rolls.read, token, turns.dice_of(board, token), is_gm)):
        yield Offer(f"join-{token.id}", _("Roll for the turn order"), JoinOrder((token.id,)), seat, token.id)


def _can_move(view: View, token: Token) -> bool:
    share = view.share
    if not (share and share.hides):
        return True
    return grids.is_on(view.board.ground, token.at) and not (share.exploring and why_not(check_exploring, share))
