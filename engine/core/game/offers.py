"""What a viewer may do, described well enough to draw a form or to drive a bot."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, ParamSpec

import msgspec

from engine.core.data import Command, Data
from engine.core.errors import Refusal, require
from engine.core.game.refusals import Refused
from engine.core.messages import Words

P = ParamSpec("P")


class Choice(Data, frozen=True):
    """One of the values that a player can pick."""

    id: str
    label: Words
    hint: Words = ""


class Param(Data, frozen=True, omit_defaults=True):
    """A field of the command that the player may change, with its bounds."""

    name: str
    label: Words
    kind: Literal["one", "many", "number", "flag", "text"]
    choices: tuple[Choice, ...] = ()
    low: int = 0
    high: int = 0
    # The choices are pieces, so they can also be picked on the board.
    on_board: bool = False
    # A place on the board may be given instead of a choice. `places` lists them, where they are few.
    anywhere: bool = False
    places: tuple[str, ...] = ()
    # Set by pointing at the board, and carried along without being shown.
    unseen: bool = False
    # Only matters while this other field has a value, and one of `among` if any are listed.
    needs: str = ""
    among: tuple[str, ...] = ()
    # Does not matter while this other field has a value.
    unless: str = ""
    # Cannot repeat the value of this other field.
    apart_from: str = ""

    def applies(self, values: Mapping[str, Any]) -> bool:
        needed = values.get(self.needs)
        wanted = not self.needs or bool(needed in self.among if self.among else needed)
        return wanted and not values.get(self.unless)

    def check(self, value: Any) -> None:
        """Refuses a value that is out of bounds, or not among the choices."""
        if self.kind == "number":
            require(self.low <= value <= self.high, Refused.out_of_range(self.label, self.low, self.high))
        elif self.kind in ("one", "many") and (self.places or not self.anywhere):
            allowed = {*(choice.id for choice in self.choices), *self.places}
            chosen = [str(each) for each in value] if self.kind == "many" else [str(value)]
            require(allowed.issuperset(chosen) and len(set(chosen)) == len(chosen), Refused.not_a_choice(self.label))


class Offer(Data, frozen=True):
    """A move that a seat can make: a button, with a command that is legal as it stands, and any fields to change."""

    # Stays the same while the player is choosing, whatever else happens.
    key: str
    label: Words
    command: Command
    seat: str
    piece: str = ""
    params: tuple[Param, ...] = ()
    hint: Words = ""
    icon: str = ""
    # Shown on the button, such as the charge that a power takes.
    cost: Words = ""
    # Offers that answer one question share its text, and the kind of standing order that would skip it.
    question: Words = ""
    order: str = ""
    # Shown with its forecast and confirmed, rather than sent on the first click.
    confirm: bool = False
    # The game's own prompt stands in for the button, such as a hand of cards to put in order.
    in_prompt: bool = False
    # It plans a later turn, by post. It is in the menu, but is no move, and so is not among a viewer's `offers`.
    ahead: bool = False
    # A second button that confirms it, and the flag of the command which that one sets.
    shortcut: Choice | None = None
    # Why this cannot be done now. Empty when it can.
    closed: Words = ""


def why_not(check: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> Words:
    """The reason that `check` refuses, or nothing."""
    try:
        check(*args, **kwargs)
    except Refusal as refusal:
        return refusal.reason
    return ""


def check_offered(offers: Iterable[Offer], command: Command) -> None:
    """Refuses a command unless it is one of these offers, with each of its parameters within bounds."""
    values = msgspec.to_builtins(command)
    reason: Words = Refused.not_offered
    for offer in offers:
        offered = msgspec.to_builtins(offer.command)
        free = {param.name for param in offer.params}
        if all(values.get(name) == offered[name] for name in offered if name not in free):
            reasons = (why_not(param.check, values[param.name]) for param in offer.params if param.applies(values))
            reason = next(filter(None, reasons), "")
            if not reason:
                return
    raise Refusal(reason)
