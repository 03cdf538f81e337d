"""The rules, as the server calls them."""

from collections.abc import Mapping
from random import Random

from engine.anima.data import samples
from engine.anima.messages.refusals import Refused
from engine.anima.model.commands import COMMANDS, AboutProposal, Act, Begin
from engine.anima.model.content import Scenario
from engine.anima.model.events import ConflictOpened
from engine.anima.model.options import Options
from engine.anima.model.state import FOES_SEAT, Conflict, TableRules
from engine.anima.rules import audit, moves, new_goals, orders, rolls, setup, status
from engine.anima.rules.flow import FLOW, settle
from engine.anima.rules.forecasts import calculator, of_commands
from engine.anima.rules.offers import menu
from engine.anima.rules.party import carrying
from engine.anima.rules.play import Play
from engine.anima.rules.verbs import PlayWithVerbs
from engine.anima.rules.view import View, view_of
from engine.api import Command, Dice, FlowRules, Forecast, NotYours, Offer, Result, Seat, Side, Status, Step, Viewer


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
        return carrying.rewound(super().rewound(then, now), now)

    def midway(self, state: Conflict) -> bool:
        return state.action is not None

    def known(self, view: View) -> Conflict:
        return view.conflict

    def check_move(self, view: View, command: Act | Begin | AboutProposal) -> None:
        if isinstance(command, AboutProposal):
            new_goals.check_answer(view.conflict, view.viewer, command)
        elif isinstance(command, Act):
            actor = view.conflict.fighter(command.who)
            view.viewer.check_controls(actor.seat, actor.name)
            moves.check(view.conflict, command)
        elif view.viewer.controls(FOES_SEAT):
            setup.check_may_begin(view.conflict)
        else:
            raise NotYours(Refused.gm_begins)

    def carry_out(self, play: Play, viewer: Viewer, command: Act | Begin | AboutProposal) -> None:
        if isinstance(command, AboutProposal):
            new_goals.answer(play, viewer, command)
        elif isinstance(command, Act):
            moves.carry_out(play, command)
        else:
            carrying.on_beginning(play)
            setup.begin(play, command)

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
