"""Saved rolls, which use a token's numbers."""

from collections.abc import Collection

from msgspec.structs import replace

from engine.api import GM_ONLY, Audience, Expression, Refusal, Words, event, read_dice, require, roll_dice, why_not
from engine.open.messages.refusals import Refused
from engine.open.model import events
from engine.open.model.commands import tokens as commands
from engine.open.model.tokens import GM_SEAT, MAX_ROLLS, SavedRoll, Shown, Token
from engine.open.rules import numbers, sight
from engine.open.rules.play import Play, same_name, tidy

_PUBLIC: tuple[Shown, ...] = ("all",)
_OWNERS: tuple[Shown, ...] = ("all", "owner")
_EVERY: tuple[Shown, ...] = ("all", "owner", "gm")


def find(token: Token, name: str) -> SavedRoll | None:
    return next((saved for saved in token.rolls if same_name(saved.name, name)), None)


def read(token: Token, dice: str, by_gm: bool) -> Expression:
    """With the numbers that the sender sees."""
    return _read(token, dice, _EVERY if by_gm else _OWNERS)


def notation_of(token: Token, command: commands.RollFor) -> SavedRoll:
    saved = SavedRoll(command.name, command.dice) if command.dice else find(token, command.name)
    if saved is None:
        raise Refusal(Refused.no_such_roll(token.name, command.name))
    return saved


def save(play: Play, command: commands.SaveRoll) -> None:
    token, new = play.own(command.token), SavedRoll(tidy(command.name), command.dice.strip())
    read(token, new.dice, play.by_gm)
    old = find(token, command.replaces)
    require(find(token, new.name) in (None, old), Refused.roll_taken(token.name, new.name))
    require(old or len(token.rolls) < MAX_ROLLS, Refused.too_many_rolls(MAX_ROLLS))
    rolls = tuple(new if saved is old else saved for saved in token.rolls) if old else (*token.rolls, new)
    play.put([replace(token, rolls=rolls)])
    numbers.tell_edited(play, [token], "owner", "roll", new.name)


def remove(play: Play, command: commands.RemoveRoll) -> None:
    token = play.own(command.token)
    old = find(token, command.name)
    require(old, Refused.no_such_roll(token.name, command.name))
    play.put([replace(token, rolls=tuple(saved for saved in token.rolls if saved is not old))])
    numbers.tell_edited(play, [token], "owner", "roll", tidy(command.name))


def roll_for(play: Play, command: commands.RollFor) -> None:
    token = play.own(command.token)
    saved = notation_of(token, command)
    roll(play, token, saved.dice, saved.name, sight.owner_audience(token) if command.secret else None)


def roll(play: Play, token: Token, dice: str, label: Words, only_for: Audience | None = None) -> int:
    """Rolls and logs. If it uses a number that no player sees, players get only the total."""
    expression = read(token, dice, play.by_gm)
    audience = only_for or sight.audience(play.state, token)
    known = _PUBLIC if token.owner == GM_SEAT else _OWNERS
    # A name may fit a number that players know as well as one that they do not.
    is_veiled = bool(why_not(_read, token, dice, known)) or _read(token, dice, known) != expression
    rolled = roll_dice(expression, play.dice, token.id, label or dice, secret=is_veiled or audience is not None)
    play.dice_thrown += len(rolled.thrown)
    logged = event(events.Rolled(token.name, label, rolled))
    if is_veiled:
        total = event(events.RolledTotal(token.name, label, rolled.total))
        play.log(logged.kept_for(GM_ONLY, total.kept_for(audience)))
    else:
        play.log(logged.kept_for(audience))
    return rolled.total


def _read(token: Token, dice: str, shown: Collection[Shown]) -> Expression:
    return read_dice(dice, {number.name: number.value for number in token.numbers if number.shown in shown})
