"""The part of the contract that is the same for every game that keeps its interrupts and orders in its state."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Any, Generic

from msgspec.structs import replace

from engine.core.data import Command, Data
from engine.core.dice.sources import Dice
from engine.core.errors import NotYours
from engine.core.game.offers import Offer
from engine.core.game.orders import Order, check_order, kinds_offered, with_order
from engine.core.game.refusals import Refused
from engine.core.game.rules import Options, Rules, Scenario, View
from engine.core.game.steps import State, Step
from engine.core.game.viewer import Viewer
from engine.core.rules.decisions import Answer, Decision, answered, default_answers
from engine.core.rules.flow import Flow, Play


class FlowRules(Rules[State, View, Scenario, Options], Generic[State, View, Scenario, Options, Play]):
    """The state has `title`, `blurb`, `options`, `decisions`, `orders` and `serial`, and may have `by_post`."""

    # Its subclass of `StepBuilder`.
    new_play: Callable[[State, Dice], Play]
    flow: Flow[Play]

    @abstractmethod
    def known(self, view: View) -> State:
        """The state as far as this view shows it."""

    @abstractmethod
    def check_move(self, view: View, command: Any) -> None:
        """For one of the game's `commands`, other than an answer or a standing order."""

    @abstractmethod
    def carry_out(self, play: Play, viewer: Viewer, command: Any) -> None:
        """A command that `check_move` has passed."""

    @abstractmethod
    def menu(self, view: View) -> list[Offer]:
        """This viewer's moves, with those that are closed now saying why."""

    def offers(self, view: View) -> list[Offer]:
        return [offer for offer in self.menu(view) if not (offer.closed or offer.ahead)]

    def options(self, state: State) -> Data:
        return getattr(state, "options")  # type: ignore[no-any-return]  # noqa: B009

    def rewound(self, then: State, now: State) -> State:
        """Standing orders are not moves, and stay as they are now."""
        return replace(then, orders=getattr(now, "orders"))  # noqa: B009

    def without_choices_ahead(self, state: State) -> State:
        """Plans, and the defaults of orders, hold only by post."""
        return replace(state, orders=(), by_post=False) if self.is_by_post(state) else replace(state, orders=())

    def give_answer(self, play: Play, viewer: Viewer, decision: Decision, choice: str) -> None:
        self.flow.answer(play, decision, choice)

    def give_order(self, play: Play, viewer: Viewer, order: Order) -> None:
        play.set(orders=with_order(play.state.orders, order))

    def settle(self, play: Play) -> None:
        self.flow.settle(play)

    def introduce(self, state: State, dice: Dice) -> Step[State]:
        """The first step of a game that has just been laid out."""
        play = self.new_play(state, dice)
        play.log(self.opening(play.state.title, play.state.blurb))
        return self.settled(play)

    def check(self, view: View, command: Command) -> None:
        if isinstance(command, Answer):
            answered(self._known(view).decisions, view.viewer, command)
        elif isinstance(command, Order):
            kinds = kinds_offered(self.order_kinds, bool(self.is_by_post(self.known(view))))
            check_order(view.viewer, command, kinds, [seat.id for seat in self.seats(view)])
        elif isinstance(command, self.commands):
            self.check_move(view, command)
        else:
            raise NotYours(Refused.gm_only)

    def play(self, state: State, viewer: Viewer, command: Command, dice: Dice) -> Step[State]:
        self.check(self.view(state, viewer), command)
        play = self.new_play(state, dice)
        if isinstance(command, Answer):
            self.give_answer(play, viewer, answered(play.state.decisions, viewer, command), command.choice)
        elif isinstance(command, Order):
            self.give_order(play, viewer, command)
        else:
            self.carry_out(play, viewer, command)
        return self.settled(play)

    def orders(self, view: View) -> tuple[Order, ...]:
        return tuple(self._known(view).orders)

    def is_by_post(self, state: State) -> bool | None:
        return getattr(state, "by_post", None)

    def set_by_post(self, state: State, on: bool, dice: Dice) -> Step[State]:
        return self.settled(self.new_play(replace(state, by_post=on), dice))

    def defaults(self, view: View) -> list[Offer]:
        return default_answers(self._known(view).decisions, view.viewer)

    def _known(self, view: View) -> Any:
        return self.known(view)

    def settled(self, play: Play) -> Step[State]:
        self.settle(play)
        return play.step()
