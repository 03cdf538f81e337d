"""Grid Tactics' side of the engine contract."""

from collections.abc import Mapping, Sequence
from random import Random

from msgspec.structs import replace

from engine.core.contract import Place, Region, Ruleset, Side, Status, Tally
from engine.core.data import Change, Command
from engine.core.decisions import Answer, Order, answered, check_order, default_answers, with_order
from engine.core.dice import Dice
from engine.core.errors import NotYours
from engine.core.ledger import Ledger
from engine.core.notes import note
from engine.core.odds import Forecast
from engine.core.offers import Offer
from engine.core.steps import Step
from engine.core.viewer import Seat, Viewer
from engine.core.words import counted
from engine.tactics import (
    audit,
    board,
    bot,
    deployment,
    forecast,
    gm,
    ledger,
    menu,
    moves,
    odds,
    overlay,
    samples,
    status,
    swagger,
)
from engine.tactics.commands import COMMANDS, Deployed, UnitCommand
from engine.tactics.content import Scenario
from engine.tactics.flow import FLOW
from engine.tactics.grid import distance
from engine.tactics.options import Options
from engine.tactics.state import Battle, Play
from engine.tactics.view import View, view_of
from engine.tactics.workshop import TacticsWorkshop


class Tactics(Ruleset[Battle, View, Scenario, Options]):
    id = "tactics"
    name = "Grid Tactics"
    blurb = "Clans skirmish on a map with height. Get behind them, get above them, and take risks to earn Swagger."
    emblem = "hill-conquest"
    state_type = Battle
    options_type = Options
    commands = COMMANDS
    changes = gm.CHANGES
    order_kinds = swagger.ORDER_KINDS
    odds = odds.QUESTIONS
    samples = samples.SCENARIOS
    rivals = mapped = True
    workshop = TacticsWorkshop()
    ending = gm.End()

    def start(self, scenario: Scenario, options: Options, dice: Dice) -> Step[Battle]:
        return _introduced(deployment.lay_out(scenario, options))

    def follow(self, state: Battle, scenario: Scenario, dice: Dice) -> Step[Battle]:
        return _introduced(deployment.following(state, scenario))

    def adopt(self, state: Battle, scenario: Scenario, same_cast: bool, dice: Dice) -> Step[Battle]:
        scenario = deployment.reseated(state, scenario)
        cast = self.recast(state, scenario) if same_cast else scenario
        return self.follow(replace(state, options=scenario.options), cast, dice)

    def recast(self, state: Battle, scenario: Scenario) -> Scenario:
        return deployment.recast(state, scenario)

    def rewound(self, then: Battle, now: Battle) -> Battle:
        return replace(then, orders=now.orders, private_orders=now.private_orders)

    def midway(self, state: Battle) -> bool:
        return state.clash is not None

    def check(self, view: View, command: Command) -> None:
        known, viewer = view.battle, view.viewer
        match command:
            case UnitCommand():
                unit = known.unit(command.unit)
                if not viewer.controls(unit.clan):
                    raise NotYours(f"{unit.name} is not yours to play.")
                moves.check(known, command)
            case Deployed():
                clan = known.clan(command.clan)
                if not viewer.controls(clan.id):
                    raise NotYours(f"{clan.name} is not yours to play.")
                deployment.check_deploying(known, clan)
            case Answer():
                answered(known.decisions, viewer, command)
            case Order():
                check_order(viewer, command, self.order_kinds, [clan.id for clan in known.clans])
            case _:
                raise NotYours("Only the GM can do that.")

    def play(self, state: Battle, viewer: Viewer, command: Command, dice: Dice) -> Step[Battle]:
        self.check(view_of(state, viewer), command)
        play = Play(state, dice)
        match command:
            case UnitCommand():
                moves.carry_out(play, command)
            case Deployed():
                deployment.finish(play, command)
            case Answer():
                FLOW.answer(play, answered(state.decisions, viewer, command), command.choice)
            case Order():
                private = {*state.private_orders, *([] if viewer.gm else [command.seat])}
                play.set(orders=with_order(state.orders, command), private_orders=tuple(sorted(private)))
        FLOW.settle(play)
        return play.step()

    def override(self, state: Battle, change: Change, dice: Dice) -> Step[Battle]:
        play = Play(state, dice)
        gm.apply(play, change)
        FLOW.settle(play)
        return play.step()

    def view(self, state: Battle, viewer: Viewer) -> View:
        return view_of(state, viewer)

    def seats(self, view: View) -> tuple[Seat, ...]:
        return status.seats(view.battle)

    def status(self, view: View) -> Status:
        return status.status(view.battle)

    def sides(self, view: View) -> tuple[Side, ...]:
        return status.sides(view.battle)

    def tally(self, view: View) -> Tally:
        return status.tally(view.battle)

    def orders(self, view: View) -> tuple[Order, ...]:
        return view.battle.orders

    def menu(self, view: View) -> list[Offer]:
        return list(menu.menu_for(view))

    def buttons(self, view: View) -> list[Offer]:
        return list(menu.menu_for(view, sketched=True))

    def defaults(self, view: View) -> list[Offer]:
        return default_answers(view.battle.decisions, view.viewer)

    def forecast(self, view: View, command: Command) -> Forecast | None:
        return forecast.forecast(view.battle, command)

    def overlay(self, view: View, piece: str, command: Command | None) -> object:
        return overlay.overlay(view, piece, command)

    def choose(self, view: View, offers: Sequence[Offer], rng: Random) -> Command:
        return bot.choose(view.battle, offers, rng)

    def pieces(self, view: View) -> Mapping[str, str]:
        own_first = sorted(board.on_show(view.battle), key=lambda unit: unit.clan not in view.viewer.seats)
        return {unit.id: unit.name for unit in own_first}

    def owners(self, view: View) -> Mapping[str, str]:
        return {unit.id: unit.clan for unit in board.on_show(view.battle)}

    def measure(self, view: View, a: Place, b: Place) -> str:
        return counted(distance((int(a[0]), int(a[1])), (int(b[0]), int(b[1]))), "tile")

    def ledger(self, view: View) -> Ledger:
        return ledger.ledger(view.battle)

    def regions(self, view: View, players: Mapping[str, str]) -> dict[str, Region]:
        return board.regions(view, players)

    def sheet(self, view: View, piece: str) -> Region:
        return board.sheet(view, piece)

    def faults(self, state: Battle) -> list[str]:
        return list(audit.faults(state))

    def vary_secrets(self, state: Battle, viewer: Viewer, rng: Random) -> Battle:
        return audit.vary_secrets(state, viewer, rng)


def _introduced(battle: Battle) -> Step[Battle]:
    return Step(battle, (note("battle", title=battle.title, blurb=battle.blurb),))
