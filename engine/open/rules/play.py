"""One command being worked out: the board so far, and who sent it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from engine.api import GM, Audience, Command, Data, Dice, Facts, NotYours, Refusal, StepBuilder, Viewer, Words, event
from engine.open.messages.refusals import Refused
from engine.open.messages.terms import Terms
from engine.open.model.state import Board
from engine.open.model.tokens import GM_SEAT, Token
from engine.open.rules import sight

D = TypeVar("D", bound=Data)


class Play(StepBuilder[Board]):
    def __init__(self, board: Board, dice: Dice, viewer: Viewer = GM) -> None:
        super().__init__(board, dice)
        self.viewer = viewer
        self.by_gm = sight.is_gm(viewer)
        self.dice_thrown = 0

    @property
    def seat(self) -> str:
        """The one that the sender acts for, where a command names no token."""
        return GM_SEAT if self.by_gm else self.viewer.seats[0]

    @contextmanager
    def as_gm(self) -> Iterator[None]:
        """For what the table does by itself in the course of a player's command."""
        was_gm, self.by_gm = self.by_gm, True
        try:
            yield
        finally:
            self.by_gm = was_gm

    def require_gm(self) -> None:
        if not self.by_gm:
            raise NotYours(Refused.gm_only)

    def check_seat(self, seat: str) -> None:
        if seat != GM_SEAT and all(each.id != seat for each in self.state.seats):
            raise Refusal(Refused.no_such_seat)

    def name_of(self, seat: str) -> Words:
        """Its player's name, if it has one."""
        names: dict[str, Words] = {GM_SEAT: Terms.gm, **{each.id: each.name for each in self.state.seats}}
        return dict(self.state.players).get(seat) or names.get(seat, seat)

    def own(self, token_id: str) -> Token:
        """A token that the sender controls. One that they cannot see gets the same refusal as none."""
        token = self.state.by_id.get(token_id)
        if token and (self.by_gm or token.owner in self.viewer.seats):
            return token
        if token and token_id in sight.in_public_view(self.state):
            raise NotYours(Refused.not_yours(token.name))
        raise Refusal(Refused.no_such_token)

    def selected(self, token_ids: Iterable[str]) -> list[Token]:
        return [self.own(token_id) for token_id in dict.fromkeys(token_ids)]

    def put(self, tokens: Iterable[Token]) -> None:
        """Each in the place of the one with its id."""
        changed = {token.id: token for token in tokens}
        self.set(tokens=tuple([changed.get(token.id, token) for token in self.state.tokens]))

    def tell(self, token_ids: Iterable[str], facts: Callable[[tuple[str, ...]], Facts]) -> None:
        """Logs something about these tokens, naming to each reader only those that they see."""
        groups: defaultdict[Audience | None, list[str]] = defaultdict(list)
        for token in map(self.state.by_id.__getitem__, token_ids):
            groups[sight.audience(self.state, token)].append(token.name)
        for audience, names in groups.items():
            self.log(event(facts(tuple(names))).kept_for(audience))


def given(command: Command, *besides: str) -> dict[str, object]:
    """The fields of an edit that were not left out."""
    fields = msgspec.structs.asdict(command)
    return {name: value for name, value in fields.items() if value is not msgspec.UNSET and name not in besides}


def edited(data: D, command: Command, *besides: str) -> D:
    return replace(data, **given(command, *besides))


def tidy(name: str) -> str:
    return " ".join(name.split())


def same_name(one: str, other: str) -> bool:
    return tidy(one).casefold() == tidy(other).casefold()
