"""The rules, as the server calls them."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from engine.api import (
    Command,
    Dice,
    Event,
    FlowRules,
    Forecast,
    Offer,
    Order,
    Result,
    Seat,
    Side,
    Status,
    Step,
    Viewer,
    Words,
    require,
    with_takebacks,
)
from engine.confrontation.data import samples
from engine.confrontation.messages.fog import RefusedExploring
from engine.confrontation.model import events
from engine.confrontation.model.commands import COMMANDS, ArmyCommand, FigureCommand, FigureOrder, OrderCards, Stamped
from engine.confrontation.model.content import Scenario
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.options import Options
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import ambush, audit, dispatch, odds, orders, rolls, setup, status
from engine.confrontation.rules.flow import FLOW
from engine.confrontation.rules.fog import looking, variations
from engine.confrontation.rules.offers import army_menu, forecasts
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.post import planning, rehearsal
from engine.confrontation.rules.view import View, on_show, view_of
from engine.confrontation.rules.vision import maps

_DISCLOSING = (events.Deployed, events.CardsPlayed, events.TooWeakToDisengage, events.MineTurnedUp)
# When declaring first, any of these tells a length.
_MEASURING = (events.Moved, events.Assaulted, events.FellShort, events.ShotOutOfRange, events.Infiltrated)


class ConfrontationRules(FlowRules[Battle, View, Scenario, Options, Play]):
    state_type = Battle
    options_type = Options
    commands = COMMANDS
    order_kinds = orders.ORDER_KINDS
    roll_kinds = rolls.KINDS
    odds = odds.QUESTIONS
    samples = samples.SCENARIOS
    duel = rivals = True
    opening = events.BattleOpened
    new_play = Play
    flow = FLOW

    def start(self, scenario: Scenario, options: Options, dice: Dice) -> Step[Battle]:
        return self.introduce(setup.lay_out(scenario, options), dice)

    def upgrade(self, state: dict[str, Any], version: int) -> dict[str, Any]:
        """Each army's `moving_unseen` took the place of this field, which not every state of version 1 has."""
        state.pop("unseen_turns", None)
        return state

    def midway(self, state: Battle) -> bool:
        return bool(
            state.rite
            or state.open
            or state.refusing
            or state.contested
            or (state.fray and state.fray.stage != "pursuit")
        )

    def gives_ahead(self, state: Battle, command: Command) -> bool:
        return super().gives_ahead(state, command) or bool(rehearsal.planner_of(state, command))

    def discloses(self, state: Battle, events: Sequence[Event]) -> bool:
        telling = _DISCLOSING if state.measured else (*_DISCLOSING, *_MEASURING)
        return super().discloses(state, events) or any(told.is_a(*telling) for told in events)

    def rewound(self, then: Battle, now: Battle) -> Battle:
        return replace(
            super().rewound(then, now),
            figure_orders=now.figure_orders,
            private_orders=now.private_orders,
            plans=planning.after_undo(then, now),
        )

    def retracted(self, then: Battle, now: Battle) -> Battle:
        movers = [figure for figure in then.standing() if (since := now.find(figure.id)) and _has_moved(figure, since)]
        if maps.is_used(then):
            armies = {figure.army for figure in movers} or {then.lead or then.other(then.defender).id}
            require(not any(_has_learned(then, now, army) for army in armies), RefusedExploring.learned)
        if then.stage == "explore":
            return self.rewound(then, now)
        return replace(self.rewound(then, now), taken_back=with_takebacks(movers, then.taken_back, now.taken_back))

    def known(self, view: View) -> Battle:
        return view.battle

    def check(self, view: View, command: Command) -> None:
        if isinstance(command, FigureOrder):
            view.viewer.check_controls(command.seat, view.battle.army(command.seat).name)
            orders.check_for_figure(view.battle, command)
        else:
            super().check(view, command)

    def play(self, state: Battle, viewer: Viewer, command: Command, dice: Dice) -> Step[Battle]:
        if state.by_post:
            awaited = [wait.seat for wait in status.waiting(state) if viewer.controls(wait.seat)]
            if awaited and state.acting not in awaited:
                state = replace(state, acting=awaited[0])
        return super().play(state, viewer, command, dice)

    def give_order(self, play: Play, viewer: Viewer, order: Order) -> None:
        if play.state.by_post and not viewer.gm and order.seat not in play.state.private_orders:
            play.set(private_orders=(*play.state.private_orders, order.seat))
        if isinstance(order, FigureOrder):
            orders.give_to_figure(play, order)
        else:
            super().give_order(play, viewer, order)

    def check_move(self, view: View, command: FigureCommand | ArmyCommand) -> None:
        known = view.battle
        army = known.army(command.army if isinstance(command, ArmyCommand) else known.figure(command.figure).army)
        view.viewer.check_controls(army.id, army.name)
        if rehearsal.planner_of(known, command):
            planning.check(known, view.viewer, command)
        else:
            dispatch.check(_acted_in(known, command), command)

    def carry_out(self, play: Play, viewer: Viewer, command: Stamped) -> None:
        if play.state.by_post and rehearsal.planner_of(known := view_of(play.state, viewer).battle, command):
            planning.carry_out(play, viewer, known, command)
            return
        if isinstance(command, FigureCommand) and ambush.may_act(play.state, play[command.figure]):
            command = ambush.reveal_actor(play, command)
            # Under fog, it may have had to appear somewhere else than its view said.
            self.check_move(view_of(play.state, viewer), command)
        if maps.is_used(play.state):
            play.plans_on = view_of(play.state, viewer).battle
        dispatch.carry_out(play, command)
        play.plans_on = None
        if isinstance(command, OrderCards):
            play.update_army(command.army, sealed=not viewer.gm)

    def settle(self, play: Play) -> None:
        pending = play.state.decisions
        super().settle(play)
        if play.state.fog.on:
            looking.end_step(play, pending)

    def view(self, state: Battle, viewer: Viewer) -> View:
        return view_of(state, viewer)

    def seats(self, view: View) -> tuple[Seat, ...]:
        return status.seats(view.battle)

    def status(self, view: View) -> Status:
        return status.status(view.battle)

    def sides(self, view: View) -> tuple[Side, ...]:
        return status.sides(view.battle)

    def result(self, view: View) -> Result:
        return status.result(view.battle)

    def menu(self, view: View) -> list[Offer]:
        return army_menu.menu_for(view)

    def buttons(self, view: View) -> list[Offer]:
        return army_menu.menu_for(view, buttons_only=True)

    def offer(self, view: View, key: str) -> Offer | None:
        return army_menu.offer(view, key)

    def defaults(self, view: View) -> list[Offer]:
        return army_menu.defaults(view)

    def forecast(self, view: View, command: Command) -> Forecast | None:
        return forecasts.forecast(_acted_in(view.battle, command), command)

    def pieces(self, view: View) -> Mapping[str, str]:
        own_first = sorted(view.battle.figures, key=lambda figure: figure.army not in view.viewer.seats)
        return {figure.id: figure.name for figure in own_first}

    def owners(self, view: View) -> Mapping[str, str]:
        return {figure.id: figure.army for figure in on_show(view)}

    def faults(self, state: Battle) -> list[Words]:
        return list(audit.faults(state))

    def vary_unseen(self, state: Battle, viewer: Viewer, rng: Random) -> Battle:
        return variations.vary_unseen(state, viewer, rng)

    def vary_secrets(self, state: Battle, viewer: Viewer, rng: Random) -> Battle:
        return audit.vary_secrets(state, viewer, rng)


def _acted_in(battle: Battle, command: Command) -> Battle:
    if army_id := rehearsal.planner_of(battle, command):
        return rehearsal.of(battle, army_id)
    return ambush.as_if_revealed(battle, command.figure) if isinstance(command, FigureCommand) else battle


def _has_learned(then: Battle, now: Battle, army_id: str) -> bool:
    old, new = then.fog.memory(army_id), now.fog.memory(army_id)
    return (old.ground, old.locks) != (new.ground, new.locks) or not set(new.pieces) <= set(old.pieces)


def _has_moved(then: Figure, now: Figure) -> bool:
    """A walk round waypoints may end where it began."""
    return (then.at, then.trail) != (now.at, now.trail)


RULES = ConfrontationRules()
