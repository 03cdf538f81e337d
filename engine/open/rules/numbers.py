"""A token's named numbers: its bars, its counters and those on its sheet."""

import re
import unicodedata
from collections.abc import Iterable

from msgspec import UNSET
from msgspec.structs import replace

from engine.api import GM_ONLY, NAMES, Audience, Refusal, event, require
from engine.open.messages.refusals import Refused
from engine.open.model import events
from engine.open.model.commands import tokens as commands
from engine.open.model.state import Board
from engine.open.model.tokens import MAX_AMOUNT, MAX_NUMBERS, Number, Shown, Token
from engine.open.rules import sight
from engine.open.rules.play import Play, edited, same_name, tidy

_TYPED = re.compile(r"=?(?P<amount>[-+]?\d+)")


def put(play: Play, command: commands.PutNumber) -> None:
    if command.shown == "gm":
        play.require_gm()
    changed = []
    for token in play.selected(command.tokens):
        old = _find(play, token, command.name)
        new = edited(old or Number(tidy(command.name)), command, "tokens", "name", "rename")
        new = replace(new, name=tidy(command.rename or new.name))
        if new.look == "bar" and not new.maximum and command.maximum is UNSET:
            new = replace(new, maximum=max(new.value, 0))
        # A full bar stays full.
        is_full = old and 0 < old.maximum == old.value and new.maximum
        if command.value is UNSET and (is_full or not old):
            new = replace(new, value=new.maximum)
        changed.append(_with_number(play, token, old, new))
        # Once a number is shown to more people, they must not read what it was.
        if old and old.value != new.value and old.shown == new.shown:
            _tell_changed(play, token, old, new)
        else:
            tell_edited(play, [token], new.shown, "number", new.name)
    play.put(changed)


def adjust(play: Play, command: commands.AdjustNumber) -> None:
    changed = []
    for token, old in _holders(play, command.tokens, command.name):
        low, high = (min(0, old.value), max(old.maximum, old.value)) if old.maximum else (-MAX_AMOUNT, MAX_AMOUNT)
        new = replace(old, value=min(max(old.value + command.by, low), high))
        changed.append(_with_number(play, token, old, new))
        _tell_changed(play, token, old, new)
    play.put(changed)


def type_in(play: Play, command: commands.TypeNumber) -> None:
    text = "".join(unicodedata.normalize("NFKC", command.typed).replace("−", "-").split())
    typed = _TYPED.fullmatch(text)
    if typed is None or abs(int(typed["amount"])) > MAX_AMOUNT:
        raise Refusal(Refused.not_a_number(command.typed, MAX_AMOUNT))
    amount, holders = int(typed["amount"]), _holders(play, command.tokens, command.name)
    # On a sheet, +3 is how a bonus is written.
    changed = tuple(token.id for token, number in holders if number.look != "sheet" and text[0] in "+-")
    if changed:
        adjust(play, commands.AdjustNumber(changed, command.name, amount))
    if rest := tuple(token.id for token, _number in holders if token.id not in changed):
        put(play, commands.PutNumber(rest, command.name, amount))


def nudge(play: Play, change: commands.NudgeNumber) -> None:
    ((_, old),) = _holders(play, [change.token], change.name)
    value = min(max(old.value + change.by, -MAX_AMOUNT), MAX_AMOUNT)
    put(play, commands.PutNumber((change.token,), change.name, value))


def remove(play: Play, command: commands.RemoveNumber) -> None:
    holders = _holders(play, command.tokens, command.name)
    play.put(replace(t, numbers=tuple(each for each in t.numbers if each is not old)) for t, old in holders)
    for token, old in holders:
        tell_edited(play, [token], old.shown, "number", old.name)


def check_distinct(token: Token) -> None:
    seen = set()
    for number in token.numbers:
        require((key := tidy(number.name).casefold()) not in seen, Refused.number_taken(token.name, number.name))
        seen.add(key)


def audience(board: Board, token: Token, shown: Shown) -> Audience | None:
    """Who may read of something on this token that is shown so."""
    if shown == "all":
        return sight.audience(board, token)
    return sight.owner_audience(token) if shown == "owner" else GM_ONLY


def tell_edited(play: Play, tokens: Iterable[Token], shown: Shown, part: events.Part, label: str = "") -> None:
    for token in tokens:
        told = event(events.TokensEdited((token.name,), part, label))
        play.log(told.kept_for(audience(play.state, token, shown)))


def _tell_changed(play: Play, token: Token, old: Number, new: Number) -> None:
    changed = events.NumberChanged(token.name, new.name, old.value, new.value)
    play.log(event(changed).kept_for(audience(play.state, token, new.shown)))


def _find(play: Play, token: Token, name: str) -> Number | None:
    """Among those that the sender sees."""
    known = (number for number in token.numbers if play.by_gm or number.shown != "gm")
    return next((number for number in known if same_name(number.name, name)), None)


def _holders(play: Play, token_ids: Iterable[str], name: str) -> list[tuple[Token, Number]]:
    tokens = play.selected(token_ids)
    holders = [(token, number) for token in tokens if (number := _find(play, token, name))]
    if not holders:
        raise Refusal(Refused.no_such_number(tokens[0].name, name))
    return holders


def _with_number(play: Play, token: Token, old: Number | None, new: Number) -> Token:
    require(_find(play, token, new.name) in (None, old), Refused.number_taken(token.name, new.name))
    alike = [each for each in token.numbers if each is not old and (each.shown == "gm") == (new.shown == "gm")]
    require(len(alike) < MAX_NUMBERS, Refused.too_many_numbers(MAX_NUMBERS))
    numbers = []
    for number in token.numbers:
        if number is old:
            numbers.append(new)
        elif same_name(number.name, new.name):
            # A player has chosen the name of one that only the GM sees, and a refusal would tell them so.
            numbers.append(replace(number, name=NAMES.free(number.name, {each.name for each in token.numbers})))
        else:
            numbers.append(number)
    return replace(token, numbers=tuple(numbers) if old else (*numbers, new))
