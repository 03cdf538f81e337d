"""The rules, as the server calls them."""

from collections.abc import Mapping
from random import Random

from msgspec.structs import replace

from engine.anima.data import samples
from engine.anima.messages.refusals import Refused
from engine.anima.model.commands import COMMANDS, AboutProposal, Act, Begin, Move, Plan
from engine.anima.model.content import Scenario
from engine.anima.model.events import ConflictOpened
from engine.anima.model.options import Options
from engine.anima.model.state import FOES_SEAT, Conflict, TableRules
from engine.anima.rules import audit, moves, new_goals, orders, plans, rolls, setup, status
from engine.anima.rules.flow import FLOW, settle
from engine.anima.rules.forecasts import calculator, of_commands
from engine.anima.rules.offers import menu
from engine.anima.rules.party import carrying
from engine.anima.rules.play import Play
from engine.anima.rules.verbs import PlayWithVerbs
from engine.anima.rules.view import View, view_of
from engine.api import (
    Command,
    Decision,
    Dice,
    DropPlan,
    FlowRules,
    Forecast,
    NotYours,
    Offer,
    Order,
    Plans,
    Result,
    Seat,
    Side,
    Status,
    Step,
    Viewer,
    check_drop,
    dropped,
    rewound_plans,
)

PlayerCommand = Act | Begin | AboutProposal | Plan | DropPlan


class AnimaRules(FlowRules[Conflict, View, Scenario, Options, Play]):
    state_type = Conflict
    options_type = Options
    commands = COMMANDS
    order_kinds = orders.KINDS
    roll_kinds = rolls.KINDS
    odds = calculator.QUESTIONS
    samples = samples.SCENARIOS
    opening = ConflictOpened
    new_play = PlayWithVerbs
    flow = FLOW

    def start(self, scenario: Scenario, options: Options, dice: Dice) -> Step[Conflict]:
        return self.introduce(setup.lay_out(scenario, TableRules(options)), dice)

    def rewound(self, then: Conflict, now: Conflict) -> Conflict:
        then = replace(then, private_orders=now.private_orders, plans=rewound_plans(then.plans, now.plans))
        return carrying.rewound(super().rewound(then, now), now)

    def midway(self, state: Conflict) -> bool:
        return state.action is not None

    def known(self, view: View) -> Conflict:
        return view.conflict

    def check_move(self, view: View, command: PlayerCommand) -> None:
        if isinstance(command, DropPlan):
            check_drop(view.conflict.plans, view.viewer, command)
        elif isinstance(command, Plan):
            planner = view.conflict.fighter(command.who)
            view.viewer.check_controls(planner.seat, planner.name)
            plans.check(view.conflict, command)
        elif isinstance(command, AboutProposal):
            new_goals.check_answer(view.conflict, view.viewer, command)
        elif isinstance(command, Act):
            actor = view.conflict.fighter(command.who)
            view.viewer.check_controls(actor.seat, actor.name)
            moves.check(view.conflict, command)
        elif view.viewer.controls(FOES_SEAT):
            setup.check_may_begin(view.conflict)
        else:
            raise NotYours(Refused.gm_begins)

    def carry_out(self, play: Play, viewer: Viewer, command: PlayerCommand) -> None:
        if play.state.by_post and isinstance(command, Move | Begin):
            play.set(present=play[command.who].seat if isinstance(command, Move) else FOES_SEAT)
        if isinstance(command, DropPlan):
            play.set(plans=dropped(play.state.plans, command))
        elif isinstance(command, Plan):
            plans.give(play, viewer, command)
        elif isinstance(command, AboutProposal):
            new_goals.answer(play, viewer, command)
        elif isinstance(command, Act):
            moves.carry_out(play, command)
        else:
            carrying.on_beginning(play)
            setup.begin(play, command)

    def give_answer(self, play: Play, viewer: Viewer, decision: Decision, choice: str) -> None:
        if decision.seat != play.state.present:
            play.set(present="")
        super().give_answer(play, viewer, decision, choice)

    def give_order(self, play: Play, viewer: Viewer, order: Order) -> None:
        super().give_order(play, viewer, order)
        if play.state.by_post and not viewer.gm:
            play.set(private_orders=tuple(sorted({*play.state.private_orders, order.seat})))

    def plans(self, view: View) -> Plans[Plan]:
        return view.conflict.plans

    def settle(self, play: Play) -> None:
        settle(play)

    def view(self, state: Conflict, viewer: Viewer) -> View:
        return view_of(state, viewer)

    def seats(self, view: View) -> tuple[Seat, ...]:
        return status.seats(view.conflict)

    def status(self, view: View) -> Status:
        return status.status(view.conflict)

    def sides(self, view: View) -> tuple[Side, ...]:
        return status.sides(view.conflict)

    def result(self, view: View) -> Result:
        return status.result(view.conflict)

    def menu(self, view: View) -> list[Offer]:
        return list(menu.menu(view, menu.controlled(view)))

    def offers(self, view: View) -> list[Offer]:
        return list(filter(menu.is_open_to_programs, super().offers(view)))

    def buttons(self, view: View) -> list[Offer]:
        return list(menu.buttons(view))

    def offer(self, view: View, key: str) -> Offer | None:
        return menu.offer(view, key)

    def forecast(self, view: View, command: Command) -> Forecast | None:
        if isinstance(command, Plan):
            return of_commands.of_plan(view, command)
        return of_commands.forecast(view, command)

    def bonus_roll(self, command: Command) -> str:
        return rolls.MADE_BY.get(type(command), "")

    def pieces(self, view: View) -> Mapping[str, str]:
        return {fighter.id: fighter.name for fighter in view.conflict.fighters}

    def owners(self, view: View) -> Mapping[str, str]:
        return {fighter.id: fighter.seat for fighter in view.conflict.fighters}

    def faults(self, state: Conflict) -> list[str]:
        return list(audit.faults(state))

    def vary_secrets(self, state: Conflict, viewer: Viewer, rng: Random) -> Conflict:
        return audit.vary_secrets(state, viewer, rng)


RULES = AnimaRules()
