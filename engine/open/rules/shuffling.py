"""A shuffle that is secret, and can still be checked afterwards. docs/open-table.md gives the method.

Anyone may have the seed of the open dice revealed, so those alone would show every hand. The order therefore comes
from a secret key as well, whose hash is shown before the open dice cut the deck.
"""

from collections.abc import Iterable
from hashlib import sha256

from msgspec.structs import replace

from engine.api import read_dice, roll_dice
from engine.open.model import events
from engine.open.model.cards import Deck, Shuffle
from engine.open.model.state import Board
from engine.open.rules.play import Play

# About 133 bits, and 40.
_KEY_DICE, _CUT_DICE = "20d100", "6d100"
_KEYS_REMEMBERED = 50


def shuffled(play: Play, deck: Deck, cards: Iterable[int]) -> Deck:
    """With these cards as its pile."""
    secret = roll_dice(read_dice(_KEY_DICE), play.dice, play.seat, secret=True)
    key = digest(",".join(str(face) for _, face, _ in secret.thrown))
    cut = roll_dice(read_dice(_CUT_DICE), play.dice, play.seat)
    shuffle = Shuffle(key, digest(key), tuple(face for _, face, _ in cut.thrown), tuple(sorted(cards)))
    play.log(events.Shuffled(deck.name, len(shuffle.cards), shuffle.promise, cut))
    return replace(deck, pile=order_of(shuffle), shuffle=shuffle)


def order_of(shuffle: Shuffle) -> tuple[int, ...]:
    cut = ",".join(map(str, shuffle.cut))
    return tuple(sorted(shuffle.cards, key=lambda card: digest(f"{shuffle.key}:{cut}:{card}")))


def show_key(play: Play, deck: Deck) -> None:
    shuffle = deck.shuffle
    order = tuple((card, deck.cards[card].name) for card in order_of(shuffle))
    play.log(events.KeyShown(deck.name, shuffle.key, shuffle.promise, shuffle.cut, order))
    play.set(keys_shown=(*play.state.keys_shown, shuffle.promise)[-_KEYS_REMEMBERED:])


def rewound(then: Board, now: Board) -> Board:
    """Nobody forgets a key, so a pile that an undo brings back may be no secret."""
    if not now.keys_shown:
        return then
    decks = tuple(
        replace(deck, shuffle=replace(deck.shuffle, exposed=True)) if deck.shuffle.promise in now.keys_shown else deck
        for deck in then.decks
    )
    return replace(then, decks=decks, keys_shown=now.keys_shown)


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()
