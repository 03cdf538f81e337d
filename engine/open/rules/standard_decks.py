"""The usual decks. Their cards are named as they are printed, so that they read the same in any language."""

from engine.open.model.cards import Card, StandardDeck

_SUITS = "♠♥♦♣"
_PIPS = tuple(map(str, range(2, 11)))
_TRUMPS = "0 I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII XVIII XIX XX XXI"

_FRENCH = tuple(rank + suit for suit in _SUITS for rank in ("A", *_PIPS, "J", "Q", "K"))
_TAROT_SUITS = tuple(rank + suit for suit in _SUITS for rank in ("A", *_PIPS, "J", "C", "Q", "K"))
# The black joker and the red one.
_NAMES = {"52": _FRENCH, "54": (*_FRENCH, "★", "☆"), "tarot": (*_TRUMPS.split(), *_TAROT_SUITS)}


def cards_of(kind: StandardDeck) -> tuple[Card, ...]:
    return tuple(map(Card, _NAMES[kind]))
