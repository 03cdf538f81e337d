"""The turn order, and its rounds. It says whose turn it is, and stops nobody from acting."""

from collections.abc import Collection, Iterable

from msgspec import UNSET
from msgspec.structs import replace

from engine.api import GM_ONLY, Audience, Late, NotYours, Refusal, event, read_dice, require, why_not
from engine.open.messages.refusals import Refused
from engine.open.messages.terms import Terms
from engine.open.model import events
from engine.open.model.commands import turns as commands
from engine.open.model.state import Board
from engine.open.model.tokens import GM_SEAT, MAX_AMOUNT, Token
from engine.open.model.turns import MAX_NAMED_ENTRIES, NAMED, Entry, TurnOrder
from engine.open.rules import markers, rolls, sight
from engine.open.rules.play import Play, edited, tidy

# A saved roll with one of these names is the token's roll for the turn order.
_INITIATIVE_NAMES = ("initiative", "init")
# For one command, however many tokens roll.
_MAX_DICE = 5000


def name_of(board: Board, key: str) -> str:
    return key[1:] if key.startswith(NAMED) else board.by_id[key].name


def seat_of(board: Board, key: str) -> str:
    return board.by_id[key].owner if key in board.by_id else GM_SEAT


def join(play: Play, command: commands.JoinOrder) -> None:
    if command.hidden:
        play.require_gm()
    _enter(play, play.selected(command.tokens), command.value, hidden=command.hidden)


def call_in(play: Play, tokens: Iterable[Token]) -> None:
    """The table rolls for those that have no place yet. One whose roll cannot be made goes last, at 0."""
    listed = {entry.key for entry in play.state.order.entries}
    with play.as_gm():
        for token in (token for token in tokens if token.id not in listed):
            is_unreadable = why_not(rolls.read, token, dice_of(play.state, token), by_gm=True)
            _enter(play, [token], 0.0 if is_unreadable or play.dice_thrown >= _MAX_DICE else None)


def _enter(play: Play, tokens: Iterable[Token], value: float | None, *, hidden: bool = False) -> None:
    """An entry that the GM has hidden stays so, unless the token's own player joins again."""
    were_hidden = {entry.key for entry in play.state.order.entries if entry.hidden and play.by_gm}
    entries = []
    for token in tokens:
        entry = Entry(token.id, value or 0.0, hidden or token.id in were_hidden)
        if value is None:
            dice, only_for = dice_of(play.state, token), GM_ONLY if entry.hidden else None
            if problem := why_not(rolls.read, token, dice, play.by_gm):
                raise Refusal(Refused.cannot_roll(token.name, problem))
            require(play.dice_thrown < _MAX_DICE, Refused.too_many_dice(_MAX_DICE))
            total = rolls.roll(play, token, dice, Terms.initiative, only_for)
            entry = replace(entry, value=float(min(max(total, -MAX_AMOUNT), MAX_AMOUNT)))
        else:
            play.log(event(events.PlaceTyped(token.name, value)).kept_for(_audience(play.state, entry)))
        entries.append(entry)
    _put(play, entries)


def add_entry(play: Play, change: commands.AddEntry) -> None:
    entry, entries = Entry(NAMED + tidy(change.name), change.value, change.hidden), play.state.order.entries
    require(all(each.key != entry.key for each in entries), Refused.entry_taken(entry.key[1:]))
    named = sum(each.key.startswith(NAMED) for each in entries)
    require(named < MAX_NAMED_ENTRIES, Refused.too_many_entries(MAX_NAMED_ENTRIES))
    _put(play, [entry])
    play.log(event(events.PlaceTyped(entry.key[1:], entry.value)).kept_for(_audience(play.state, entry)))


def edit_entry(play: Play, command: commands.EditEntry) -> None:
    if command.hidden is not UNSET:
        play.require_gm()
    old = _own_entry(play, command.entry)
    new = edited(old, command, "entry")
    if new.value == old.value:
        entries = tuple(new if each is old else each for each in play.state.order.entries)
        play.set(order=replace(play.state.order, entries=entries))
        play.log(event(events.OrderEdited()).kept_for(GM_ONLY))
        return
    _put(play, [new])
    play.log(event(events.PlaceTyped(name_of(play.state, new.key), new.value)).kept_for(_audience(play.state, new)))


def leave(play: Play, command: commands.LeaveOrder) -> None:
    entry = _own_entry(play, command.entry)
    play.log(event(events.OrderLeft(name_of(play.state, entry.key))).kept_for(_audience(play.state, entry)))
    take_out(play, [entry.key])


def take_out(play: Play, keys: Collection[str]) -> None:
    """If it is the turn of one of them, the turn passes."""
    order, gone = play.state.order, set(keys)
    left = tuple(entry for entry in order.entries if entry.key not in gone)
    if len(left) == len(order.entries):
        return
    if not left:
        end(play)
        return
    if order.current in gone:
        _pass_turn(play, gone)
    play.set(order=replace(play.state.order, entries=left))


def next_turn(play: Play, command: commands.NextTurn) -> None:
    board, order = play.state, play.state.order
    current = next((entry for entry in order.entries if entry.key == order.current), None)
    is_own = current and not current.hidden and seat_of(board, current.key) in play.viewer.seats
    if not (play.by_gm or is_own):
        raise NotYours(Refused.not_your_turn)
    require(order.entries, Refused.empty_order)
    if command.entry not in (None, order.current):
        raise Late(Refused.turn_passed)
    if current:
        play.log(event(events.TurnEnded()).kept_for(_audience(board, current)))
    if order.current in board.by_id:
        markers.run_down(play, [board.by_id[order.current]])
    _pass_turn(play)


def go_to(play: Play, change: commands.GoToTurn) -> None:
    entry = _own_entry(play, change.entry)
    if not play.state.order.round:
        _begin_round(play)
    _begin_turn(play, entry)


def end(play: Play, _change: commands.EndOrder | None = None) -> None:
    order = play.state.order
    play.set(order=TurnOrder(dice=order.dice))
    play.log(event(events.OrderEnded()).kept_for(None if order.round else GM_ONLY))


def set_dice(play: Play, change: commands.SetInitiativeDice) -> None:
    # It may name any number, since each token has its own.
    if "@" not in change.dice:
        read_dice(change.dice)
    play.set(order=replace(play.state.order, dice=change.dice.strip()))
    play.log(events.OrderEdited())


def _pass_turn(play: Play, passing_over: Collection[str] = ()) -> None:
    order = play.state.order
    keys = [entry.key for entry in order.entries]
    later = order.entries[keys.index(order.current) + 1 :] if order.round else ()
    entry = next((each for each in later if each.key not in passing_over), None)
    if entry is None:
        _begin_round(play)
        entry = next(each for each in order.entries if each.key not in passing_over)
    _begin_turn(play, entry, is_new_round=play.state.order.round != order.round)


def _begin_round(play: Play) -> None:
    order = play.state.order
    if order.round:
        # A token that has no turn of its own counts the rounds.
        keys = {entry.key for entry in order.entries}
        markers.run_down(play, [token for token in play.state.tokens if token.id not in keys])
    play.set(order=replace(order, round=order.round + 1))
    play.log(events.RoundBegan(order.round + 1))


def _begin_turn(play: Play, entry: Entry, *, is_new_round: bool = False) -> None:
    """A run of unseen turns reads as one."""
    board = play.state
    was_unseen = any(each.key == board.order.current and _audience(board, each) for each in board.order.entries)
    cover = None if was_unseen and not is_new_round else event(events.TurnBegan(""))
    play.set(order=replace(board.order, current=entry.key))
    play.log(event(events.TurnBegan(name_of(board, entry.key))).kept_for(_audience(board, entry), cover))


def _put(play: Play, entries: list[Entry]) -> None:
    """Of two with the same value, the one that had it first goes first."""
    order, keys = play.state.order, {entry.key for entry in entries}
    others = (entry for entry in order.entries if entry.key not in keys)
    play.set(order=replace(order, entries=tuple(sorted((*others, *entries), key=lambda entry: -entry.value))))


def dice_of(board: Board, token: Token) -> str:
    saved = next(filter(None, (rolls.find(token, name) for name in _INITIATIVE_NAMES)), None)
    return saved.dice if saved else board.order.dice


def _audience(board: Board, entry: Entry) -> Audience | None:
    if entry.hidden:
        return GM_ONLY
    return sight.audience(board, board.by_id[entry.key]) if entry.key in board.by_id else None


def _own_entry(play: Play, key: str) -> Entry:
    entry = next((each for each in play.state.order.entries if each.key == key), None)
    audience = entry and _audience(play.state, entry)
    if entry is None or (audience and not play.by_gm and not audience.admits(play.viewer)):
        raise Refusal(Refused.no_such_entry)
    if not (play.by_gm or seat_of(play.state, key) in play.viewer.seats):
        raise NotYours(Refused.not_yours(name_of(play.state, key)))
    return entry
