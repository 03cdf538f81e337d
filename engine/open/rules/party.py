"""The players' tokens: making them for another game's characters, and bringing them into a scene."""

import re
from collections.abc import Collection
from typing import get_args

from msgspec import UNSET
from msgspec.structs import replace

from engine.api import GM_ONLY, MAX_NAME_LENGTH, Character, Company, Seat, event
from engine.open.model import events
from engine.open.model.cards import Deck
from engine.open.model.state import Board
from engine.open.model.tokens import EMBLEM_PATTERN, GM_SEAT, Colour, Token
from engine.open.rules import naming, placing
from engine.open.rules.play import Play, tidy

_COLOURS: tuple[Colour, ...] = tuple(colour for colour in get_args(Colour) if colour != "grey")


def tokens_of(board: Board) -> tuple[Token, ...]:
    return tuple(token for token in board.tokens if token.owner != GM_SEAT)


def placed(play: Play, tokens: list[Token]) -> list[Token]:
    """For tokens that are not on the board yet. Under fog they would see whatever is round them, so they wait."""
    board = play.state
    if not board.fog.on:
        return placing.set_out(play, tokens, [placing.middle(board)] * len(tokens))
    if tokens:
        play.log(event(events.PartyWaits()).kept_for(GM_ONLY))
    return placing.beside_the_map(board, tokens)


def take_company(play: Play, company: Company) -> None:
    """A character gets a token once, so one that is removed stays away."""
    earlier = {each.seat: each for each in play.state.company.characters} if play.state.company else {}
    _set_seats(play, tuple(seat for seat in company.seats if seat.id != GM_SEAT))
    play.set(company=company)
    seats, owners = [seat.id for seat in play.state.seats], {token.owner for token in play.state.tokens}
    new = []
    for character in (each for each in company.characters if each.seat in seats):
        if was := earlier.get(character.seat):
            _follow(play, was, character)
        elif character.seat not in owners:
            new.append(_token_for(character, _COLOURS[seats.index(character.seat) % len(_COLOURS)]))
    naming.added(play, placed(play, new))


def _token_for(character: Character, colour: Colour = "grey") -> Token:
    name = tidy(character.name)[:MAX_NAME_LENGTH].strip() or character.seat[:MAX_NAME_LENGTH]
    # Another game's emblem may be one that a token could not be stored with.
    emblem = character.emblem if re.fullmatch(EMBLEM_PATTERN, character.emblem) else ""
    crop = UNSET if character.crop is None else character.crop
    return Token(name, owner=character.seat, colour=colour, emblem=emblem, picture=character.picture, crop=crop)


def _follow(play: Play, was: Character, now: Character) -> None:
    """The token that has the character's name takes on whatever has changed."""
    old, new = _token_for(was), _token_for(now)
    changed = {
        field: getattr(new, field)
        for field in ("name", "emblem", "picture")
        if getattr(new, field) != getattr(old, field)
    }
    is_recropped = (old.picture, old.crop) != (new.picture, new.crop)
    own = (token for token in play.state.tokens if (token.owner, token.name) == (old.owner, old.name))
    followed = [replace(token, **changed) for token in own]
    # A token that has been given a picture of its own keeps that picture's crop.
    play.put(
        replace(each, crop=new.crop) if is_recropped and each.picture == new.picture else each for each in followed
    )


def _set_seats(play: Play, seats: tuple[Seat, ...]) -> None:
    """The GM gets the tokens of a seat that has gone, and its cards are discarded."""
    board, owners = play.state, {GM_SEAT, *(seat.id for seat in seats)}
    play.set(seats=seats, decks=tuple(_with_hands_of(deck, owners) for deck in board.decks))
    play.put(replace(token, owner=GM_SEAT) for token in board.tokens if token.owner not in owners)


def _with_hands_of(deck: Deck, seats: Collection[str]) -> Deck:
    dropped = (card for hand in deck.hands if hand.seat not in seats for card in hand.cards)
    hands = tuple(hand for hand in deck.hands if hand.seat in seats)
    return replace(deck, hands=hands, discards=(*deck.discards, *dropped))
