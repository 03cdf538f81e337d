"""What each viewer may know."""

from functools import lru_cache

from msgspec.structs import replace

from engine.api import GM, Fog, FogSetting, Share, Viewer, share_of
from engine.open.model.cards import FACE_DOWN, Card, Deck, Hand, Shuffle
from engine.open.model.ground import Ground
from engine.open.model.marks import Mark
from engine.open.model.state import Board, View
from engine.open.model.tokens import GM_SEAT, Aura, Token
from engine.open.model.turns import NAMED, TurnOrder
from engine.open.rules import sight

_UNSEEN_CARD = Card("?")


def view(board: Board, viewer: Viewer) -> View:
    return _gm_view(board, viewer) if sight.is_gm(viewer) else _player_view(board, viewer)


def _gm_view(board: Board, viewer: Viewer) -> View:
    """Even the GM does not see the order of a pile."""
    share = share_of(sight.map_state(board), GM) if board.fog.on or board.ground.walls else None
    decks = tuple(_deck(deck, None) for deck in board.decks)
    return View(viewer, replace(board, fog=_fog(share), decks=decks), share)


def _player_view(board: Board, viewer: Viewer) -> View:
    share = share_of(sight.map_state(board), viewer) if board.fog.on else None
    public, seats = sight.in_public_view(board), viewer.seats
    tokens = tuple(
        [
            _own(token) if token.owner in seats else _anothers(token)
            for token in board.tokens
            if token.id in public or token.owner in seats
        ]
    )
    known = Board(
        board.title,
        board.seats,
        _ground(board.ground, share),
        board.grid,
        share.open_doors if share else (),
        _fog(share),
        tokens,
        tuple(mark for mark in board.marks if _is_known(mark, share)),
        _order(board.order, tokens),
        tuple(_deck(deck, seats) for deck in board.decks),
        tuple(table for table in board.tables if table.shared),
        board.players,
    )
    # A hidden token's light is seen, but not who carries it.
    shown = share and replace(share, pieces=tuple(piece for piece in share.pieces if piece in known.by_id))
    return View(viewer, known, shown)


def _fog(share: Share | None) -> Fog:
    if share is None:
        return Fog()
    return Fog(FogSetting(share.mode, share.dark), exploring=share.exploring, paused=share.paused)


def _ground(ground: Ground, share: Share | None) -> Ground:
    """With fog off, walls do nothing, and players get none."""
    if share is None:
        return Ground(ground.width, ground.height, ground.backdrop) if ground.walls else ground
    return Ground(ground.width, ground.height, share.backdrop(ground.backdrop), share.walls)


@lru_cache(maxsize=8192)
def _anothers(token: Token) -> Token:
    return Token(
        token.name,
        token.id,
        token.at,
        token.owner,
        token.size,
        token.facing,
        token.colour,
        token.emblem,
        token.picture,
        crop=token.crop,
        locked=token.locked,
        numbers=tuple(number for number in token.numbers if number.shown == "all"),
        markers=token.markers,
        aura=token.aura if token.aura.shown == "all" else Aura(),
    )


@lru_cache(maxsize=1024)
def _own(token: Token) -> Token:
    return replace(
        _anothers(token),
        hidden=token.hidden,
        numbers=tuple(number for number in token.numbers if number.shown != "gm"),
        aura=Aura() if token.aura.shown == "gm" else token.aura,
        notes=token.notes,
        rolls=token.rolls,
        light=token.light,
        dark_sight=token.dark_sight,
    )


def _is_known(mark: Mark, share: Share | None) -> bool:
    if mark.hidden:
        return False
    return share is None or mark.owner != GM_SEAT or share.knows(mark.at)


def _order(order: TurnOrder, tokens: tuple[Token, ...]) -> TurnOrder:
    if not order.entries:
        return order
    ids = {token.id for token in tokens}
    entries = tuple(each for each in order.entries if not each.hidden and (each.key in ids or each.key[0] == NAMED))
    is_seen = any(each.key == order.current for each in entries)
    return TurnOrder(entries, order.round, order.current if is_seen else "", order.dice)


@lru_cache(maxsize=256)
def _deck(deck: Deck, seats: tuple[str, ...] | None) -> Deck:
    """With the hands of these seats, or of all. Players do not learn what cards it has until they see them."""
    hands = [
        hand if seats is None or hand.seat in seats else Hand(hand.seat, (FACE_DOWN,) * len(hand.cards))
        for hand in deck.hands
    ]
    seen = {*deck.laid, *deck.discards, *(card for hand in hands for card in hand.cards)}
    cards = tuple(card if seats is None or index in seen else _UNSEEN_CARD for index, card in enumerate(deck.cards))
    shuffle = Shuffle(promise=deck.shuffle.promise, cut=deck.shuffle.cut, exposed=deck.shuffle.exposed)
    return Deck(deck.name, cards, (FACE_DOWN,) * len(deck.pile), tuple(hands), deck.laid, deck.discards, shuffle)
