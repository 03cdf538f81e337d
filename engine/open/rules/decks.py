"""Decks of cards. A hand is seen by its seat and the GM, and the pile by nobody."""

from collections.abc import Iterable
from itertools import chain

from msgspec.structs import replace

from engine.api import GM_ONLY, MAX_NAME_LENGTH, Audience, Refusal, event, require
from engine.open.messages.refusals import Refused
from engine.open.model import events
from engine.open.model.cards import MAX_DECKS, Deck, Hand
from engine.open.model.commands import cards as commands
from engine.open.model.tokens import GM_SEAT
from engine.open.rules import deck_lists, shuffling, standard_decks
from engine.open.rules.play import Play, same_name, tidy


def save(play: Play, change: commands.SaveDeck) -> None:
    decks, name = play.state.decks, tidy(change.name)
    old = _named(play, change.replaces) if change.replaces else None
    require(all(deck is old or not same_name(deck.name, name) for deck in decks), Refused.deck_taken(name))
    require(old or len(decks) < MAX_DECKS, Refused.too_many_decks(MAX_DECKS))
    play.log(events.DeckSet(name, on=True, edited=old is not None))
    # Renaming a card where it lies would change a hand without a word in the log.
    if old and [card.name for card in old.cards] == [card.name for card in change.cards]:
        new = replace(old, name=name, cards=change.cards)
    else:
        new = gathered(play, Deck(name, change.cards))
    play.set(decks=tuple(new if deck is old else deck for deck in decks) if old else (*decks, new))


def write(play: Play, change: commands.WriteDeck) -> None:
    earlier = _named(play, change.replaces).cards if change.replaces else ()
    save(play, commands.SaveDeck(change.name, deck_lists.read(change.text, earlier), change.replaces))


def add_standard(play: Play, change: commands.AddStandardDeck) -> None:
    stem = tidy(change.name)[: MAX_NAME_LENGTH - 3]
    names = chain([change.name], (f"{stem} {number}" for number in range(2, MAX_DECKS + 2)))
    free = next(name for name in names if not any(same_name(deck.name, name) for deck in play.state.decks))
    save(play, commands.SaveDeck(free, standard_decks.cards_of(change.kind)))


def remove(play: Play, change: commands.RemoveDeck) -> None:
    old = _named(play, change.deck)
    play.set(decks=tuple(deck for deck in play.state.decks if deck is not old))
    play.log(events.DeckSet(old.name, on=False))


def shuffle(play: Play, change: commands.ShuffleDeck) -> None:
    deck = _named(play, change.deck)
    require(change.gather or not change.show_key, Refused.key_needs_gathering)
    if change.show_key:
        shuffling.show_key(play, deck)
    if change.gather:
        _put(play, gathered(play, deck))
    else:
        require(deck.pile or deck.discards, Refused.nothing_to_shuffle)
        _put(play, shuffling.shuffled(play, replace(deck, discards=()), (*deck.pile, *deck.discards)))


def gathered(play: Play, deck: Deck) -> Deck:
    """With every card shuffled into the pile."""
    return shuffling.shuffled(play, Deck(deck.name, deck.cards), range(len(deck.cards)))


def draw(play: Play, command: commands.DrawCards) -> None:
    deck = _named(play, command.deck)
    _check_pile(deck, command.count)
    if not command.face_up:
        _put(play, _drawn(play, deck, play.seat, command.count))
        return
    cards = deck.pile[: command.count]
    _put(play, replace(deck, pile=deck.pile[command.count :], laid=(*deck.laid, *cards)))
    play.log(replace(_drawing(play, deck, play.seat, command.count), face_up=True))


def deal(play: Play, change: commands.DealCards) -> None:
    deck, taken = _named(play, change.deck), dict(play.state.players)
    require(change.seats != (), Refused.no_seats_chosen)
    seats = list(dict.fromkeys(change.seats or ())) or [seat.id for seat in play.state.seats if seat.id in taken]
    require(seats, Refused.nobody_to_deal_to)
    _check_pile(deck, change.count * len(seats))
    for seat in seats:
        play.check_seat(seat)
        deck = _drawn(play, deck, seat, change.count)
    _put(play, deck)


def move_card(play: Play, command: commands.MoveCard) -> None:
    deck, card, taker = _named(play, command.deck), command.card, command.seat or play.seat
    play.check_seat(taker)
    hands = (hand for hand in deck.hands if play.by_gm or hand.seat in play.viewer.seats)
    holder = next((hand.seat for hand in hands if card in hand.cards), "")
    require(holder or card in (*deck.laid, *deck.discards), Refused.no_such_card)
    places = {"hand": _hand(deck, taker), "table": deck.laid, "discards": deck.discards}
    require(card not in places[command.to], Refused.already_there)

    deck = replace(deck, laid=_without(deck.laid, card), discards=_without(deck.discards, card))
    deck = _with_hand(deck, holder, _without(_hand(deck, holder), card)) if holder else deck
    if command.to == "hand":
        deck = _with_hand(deck, taker, (*_hand(deck, taker), card))
    elif command.to == "table":
        deck = replace(deck, laid=(*deck.laid, card))
    else:
        deck = replace(deck, discards=(*deck.discards, card))
    _put(play, deck)

    giver = holder or play.seat
    to_another = play.name_of(taker) if command.to == "hand" and taker != giver else ""
    moved = events.CardMoved(play.name_of(giver), deck.name, deck.cards[card].name, command.to, to_another)
    if holder and command.to == "hand":
        play.log(event(moved).kept_for(_holders(holder, taker), event(replace(moved, card=""))))
    else:
        play.log(moved)


def clear(play: Play, command: commands.ClearCards) -> None:
    deck = _named(play, command.deck)
    require(deck.laid, Refused.none_face_up)
    _put(play, replace(deck, laid=(), discards=(*deck.discards, *deck.laid)))
    play.log(events.CardsCleared(play.name_of(play.seat), tuple(deck.cards[card].name for card in deck.laid)))


def _check_pile(deck: Deck, count: int) -> None:
    require(not deck.shuffle.exposed, Refused.exposed(deck.name))
    require(len(deck.pile) >= count, Refused.too_few_cards(deck.name, len(deck.pile)))


def _drawing(play: Play, deck: Deck, seat: str, count: int) -> events.CardsDrawn:
    names = tuple(deck.cards[card].name for card in deck.pile[:count])
    after = len(deck.shuffle.cards) - len(deck.pile)
    return events.CardsDrawn(play.name_of(seat), deck.name, count, names, promise=deck.shuffle.promise, after=after)


def _drawn(play: Play, deck: Deck, seat: str, count: int) -> Deck:
    cards = deck.pile[:count]
    drawn = _drawing(play, deck, seat, count)
    play.log(event(drawn).kept_for(_holders(seat), event(replace(drawn, cards=()))))
    return _with_hand(replace(deck, pile=deck.pile[count:]), seat, (*_hand(deck, seat), *cards))


def _holders(*seats: str) -> Audience:
    players = tuple(seat for seat in seats if seat != GM_SEAT)
    return Audience(players) if players else GM_ONLY


def _named(play: Play, name: str) -> Deck:
    for deck in play.state.decks:
        if same_name(deck.name, name):
            return deck
    raise Refusal(Refused.no_such_deck)


def _put(play: Play, new: Deck) -> None:
    play.set(decks=tuple(new if deck.name == new.name else deck for deck in play.state.decks))


def _hand(deck: Deck, seat: str) -> tuple[int, ...]:
    return next((hand.cards for hand in deck.hands if hand.seat == seat), ())


def _with_hand(deck: Deck, seat: str, cards: tuple[int, ...]) -> Deck:
    hands = {hand.seat: hand.cards for hand in deck.hands} | {seat: cards}
    return replace(deck, hands=tuple(Hand(holder, held) for holder, held in hands.items() if held))


def _without(cards: Iterable[int], card: int) -> tuple[int, ...]:
    return tuple(each for each in cards if each != card)
