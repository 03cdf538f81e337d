"""Grid Tactics' side of the engine contract."""

from collections.abc import Mapping, Sequence
from random import Random

from msgspec.structs import replace

from engine.core import takebacks
from engine.core.contract import Place, Region, Side, Sighting, Status, Tally
from engine.core.data import Change, Command
from engine.core.decisions import Order
from engine.core.dice import Dice
from engine.core.flow_ruleset import FlowRuleset
from engine.core.ledger import Ledger
from engine.core.odds import Forecast
from engine.core.offers import Offer
from engine.core.steps import Step
from engine.core.viewer import Seat, Viewer
from engine.core.words import counted
from engine.tactics import (
    audit,
    bench,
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
    whereabouts,
)
from engine.tactics.commands import COMMANDS, Deployed, UnitCommand
from engine.tactics.content import Scenario
from engine.tactics.flow import FLOW
from engine.tactics.grid import distance
from engine.tactics.options import Options
from engine.tactics.state import Battle, Play
from engine.tactics.view import View, view_of
from engine.tactics.workshop import TacticsWorkshop


class Tactics(FlowRuleset[Battle, View, Scenario, Options, Play]):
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
    draft, flow = Play, FLOW

    def start(self, scenario: Scenario, options: Options, dice: Dice) -> Step[Battle]:
        return self.introduce(deployment.lay_out(scenario, options), dice)

    def follow(self, state: Battle, scenario: Scenario, dice: Dice) -> Step[Battle]:
        return self.introduce(deployment.following(state, scenario), dice)

    def reseat(self, state: Battle, scenario: Scenario) -> Scenario:
        return deployment.reseated(state, scenario)

    def recast(self, state: Battle, scenario: Scenario) -> Scenario:
        return deployment.recast(state, scenario)

    def without_pieces_of(self, state: Battle, seats: Sequence[str]) -> Battle:
        return replace(state, units=tuple(unit for unit in state.units if unit.clan not in seats))

    def with_waiting(self, state: Battle, previous: Battle, seats: Sequence[str]) -> Step[Battle]:
        return bench.with_waiting(state, previous, seats)

    def rewound(self, then: Battle, now: Battle) -> Battle:
        return replace(then, orders=now.orders, private_orders=now.private_orders)

    def retracted(self, then: Battle, now: Battle) -> Battle:
        # Placing a unit in its zone is no move.
        moved = {(unit.id, unit.tile) for unit in now.units} - {(unit.id, unit.tile) for unit in then.units}
        movers = [unit for unit in now.units if (unit.id, unit.tile) in moved and then.phase == "turns"]
        return replace(self.rewound(then, now), taken_back=takebacks.recorded(movers, then.taken_back, now.taken_back))

    def midway(self, state: Battle) -> bool:
        return state.clash is not None

    def known(self, view: View) -> Battle:
        return view.battle

    def check_move(self, view: View, command: UnitCommand | Deployed) -> None:
        if isinstance(command, UnitCommand):
            unit = view.battle.unit(command.unit)
            view.viewer.check_controls(unit.clan, unit.name)
            moves.check(view.battle, command)
        else:
            clan = view.battle.clan(command.clan)
            view.viewer.check_controls(clan.id, clan.name)
            deployment.check_deploying(view.battle, clan)

    def carry_out(self, play: Play, viewer: Viewer, command: UnitCommand | Deployed) -> None:
        if isinstance(command, UnitCommand):
            moves.carry_out(play, command)
        else:
            deployment.finish(play, command)

    def give_order(self, play: Play, viewer: Viewer, order: Order) -> None:
        super().give_order(play, viewer, order)
        play.set(private_orders=tuple(sorted({*play.state.private_orders, *([] if viewer.gm else [order.seat])})))

    def amend(self, play: Play, change: Change) -> None:
        gm.apply(play, change)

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

    def menu(self, view: View) -> list[Offer]:
        return menu.menu_for(view)

    def buttons(self, view: View) -> list[Offer]:
        return menu.buttons(view)

    def offer(self, view: View, key: str) -> Offer | None:
        return menu.offer(view, key)

    def bot_offers(self, view: View, rng: Random) -> list[Offer]:
        return menu.bot_offers(view, rng)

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

    def whereabouts(self, view: View) -> list[Sighting]:
        return list(whereabouts.sightings(view.battle))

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
