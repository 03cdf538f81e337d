"""For the conformance suite: boards that differ only in what a viewer may not know."""

from random import Random

from msgspec.structs import replace

from engine.api import Light, MapWall, Place, Share, Viewer, share_of
from engine.open.model.cards import Deck, Hand, RandomTable, TableRow
from engine.open.model.marks import Mark
from engine.open.model.state import Board
from engine.open.model.tokens import Aura, Number, Token
from engine.open.model.turns import NAMED, Entry
from engine.open.rules import sight

# In the map's units: how far from all known ground a change must be.
_CLEAR = 1.5
_TRIES = 30


def secrets(board: Board, viewer: Viewer, rng: Random) -> Board:
    if sight.is_gm(viewer):
        return board
    hidden = _stranger(board, (1.5, 1.5), rng)
    entry = Entry(f"{NAMED}Trap {rng.randrange(10**6)}", rng.randrange(20), hidden=True)
    entries = sorted((*board.order.entries, entry), key=lambda each: -each.value)
    return replace(
        board,
        tokens=(replace(hidden, hidden=True), *(_token(token, viewer, rng) for token in board.tokens)),
        unmet=board.unmet + 1,
        marks=(Mark("text", (1.0, 1.0), (1.0, 1.0), "Pit", hidden=True), *board.marks),
        order=replace(board.order, entries=tuple(entries)),
        decks=tuple(_deck(deck, viewer, rng) for deck in board.decks),
        tables=(RandomTable(f"Omens {rng.randrange(10**6)}", (TableRow("Crows"),)), *board.tables),
    )


def unseen(board: Board, viewer: Viewer, rng: Random) -> Board:
    if sight.is_gm(viewer) or not board.fog.on:
        return board
    share, ground = share_of(sight.map_state(board), viewer), board.ground
    places = ((round(rng.uniform(0, ground.width), 2), round(rng.uniform(0, ground.height), 2)) for _ in range(_TRIES))
    # In the dark, a place can be unknown and yet in the line of sight.
    at = None if share.dark else next((place for place in places if _is_unknown(share, place)), None)
    if at is None:
        return board
    fog = replace(board.fog, setting=replace(board.fog.setting, lights=(*board.fog.setting.lights, Light(at, 0.5))))
    return replace(
        board,
        ground=replace(ground, walls=(*ground.walls, MapWall(at, (at[0] + 0.5, at[1])))),
        fog=fog,
        tokens=(_stranger(board, at, rng), *board.tokens),
        unmet=board.unmet + 1,
        marks=(Mark("text", at, at, "Vault"), *board.marks),
    )


def _is_unknown(share: Share, place: Place) -> bool:
    return not share.known & share.lattice.stroke((place,), _CLEAR)


def _stranger(board: Board, at: Place, rng: Random) -> Token:
    """It may have the name of one that is in view."""
    name = rng.choice([*(token.name for token in board.tokens), "Token"])
    return Token(name, f"u{board.unmet + 1}", at, size=0.5)


def _token(token: Token, viewer: Viewer, rng: Random) -> Token:
    is_own = token.owner in viewer.seats
    known = ("all", "owner") if is_own else ("all",)
    numbers = [each if each.shown in known else replace(each, value=rng.randrange(99)) for each in token.numbers]
    curse = Number(f"Curse {rng.randrange(10**6)}", 3, shown="gm")
    is_aura_known = token.aura.shown in known and token.aura != Aura()
    aura = token.aura if is_aura_known else Aura(rng.randrange(30), shown="gm")
    varied = replace(token, numbers=(curse, *numbers), aura=aura)
    return varied if is_own else replace(varied, notes="Secretly a dragon", rolls=())


def _deck(deck: Deck, viewer: Viewer, rng: Random) -> Deck:
    others = [hand for hand in deck.hands if hand.seat not in viewer.seats]
    cards = [*deck.pile, *(card for hand in others for card in hand.cards)]
    rng.shuffle(cards)
    hands = tuple(
        Hand(hand.seat, tuple(cards.pop() for _ in hand.cards)) if hand in others else hand for hand in deck.hands
    )
    return replace(deck, pile=tuple(cards), hands=hands, shuffle=replace(deck.shuffle, key=str(rng.random())))
