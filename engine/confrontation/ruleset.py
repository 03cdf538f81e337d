"""Confrontation's side of the engine contract."""

from collections.abc import Mapping, Sequence
from math import dist
from random import Random

from msgspec.structs import replace

from engine.confrontation import (
    audit,
    board,
    bot,
    forecast,
    gm,
    ledger,
    menu,
    moves,
    muster,
    odds,
    orders,
    overlay,
    samples,
    sketch,
    status,
    whereabouts,
)
from engine.confrontation.changes import CHANGES, End
from engine.confrontation.charts import CHARTS
from engine.confrontation.commands import COMMANDS, ArmyCommand, FigureCommand, OrderCards, Stamped
from engine.confrontation.content import Scenario
from engine.confrontation.flow import FLOW
from engine.confrontation.geometry import cm
from engine.confrontation.options import Options
from engine.confrontation.play import Play
from engine.confrontation.state import Battle, Figure
from engine.confrontation.view import View, view_of
from engine.confrontation.workshop import ConfrontationWorkshop
from engine.core import takebacks
from engine.core.contract import Place, Region, Side, Sighting, Status, Tally
from engine.core.data import Change, Command
from engine.core.decisions import with_order
from engine.core.dice import Dice
from engine.core.flow_ruleset import FlowRuleset
from engine.core.ledger import Ledger
from engine.core.notes import Note
from engine.core.odds import Forecast
from engine.core.offers import Offer
from engine.core.steps import Step
from engine.core.viewer import Seat, Viewer


class Confrontation(FlowRuleset[Battle, View, Scenario, Options, Play]):
    id = "confrontation"
    name = "Confrontation 3"
    blurb = "Two armies of miniatures on an open table. Order your cards in secret, charge, and fight out the frays."
    emblem = "crossed-swords"
    state_type = Battle
    options_type = Options
    commands = COMMANDS
    changes = CHANGES
    order_kinds = orders.ORDER_KINDS
    odds = odds.QUESTIONS
    samples = samples.SCENARIOS
    duel = rivals = mapped = True
    workshop = ConfrontationWorkshop()
    ending = End()
    draft, flow = Play, FLOW
    charts = CHARTS

    def start(self, scenario: Scenario, options: Options, dice: Dice) -> Step[Battle]:
        return self.introduce(muster.lay_out(scenario, options), dice)

    def follow(self, state: Battle, scenario: Scenario, dice: Dice) -> Step[Battle]:
        """Armies start afresh, but keep their standing orders."""
        play = Play(muster.lay_out(scenario, state.options), dice)
        for order in state.orders:
            if order.seat in (army.id for army in scenario.armies):
                play.set(orders=with_order(play.state.orders, order))
        # Ids go on counting, so that a command left over from the last battle is late.
        play.set(serial=state.serial)
        play.restamp()
        return self.introduce(play.state, dice)

    def reseat(self, state: Battle, scenario: Scenario) -> Scenario:
        return muster.reseated(state, scenario)

    def recast(self, state: Battle, scenario: Scenario) -> Scenario:
        return muster.recast(state, scenario)

    def without_pieces_of(self, state: Battle, seats: Sequence[str]) -> Battle:
        return replace(state, figures=tuple(figure for figure in state.figures if figure.army not in seats))

    def midway(self, state: Battle) -> bool:
        return bool(state.rite or state.open or state.refusing or (state.fray and state.fray.stage != "pursuit"))

    def discloses(self, state: Battle, notes: Sequence[Note]) -> bool:
        # When declaring first, any move tells its length.
        measuring = () if state.measured else ("moved", "assault", "fell_short", "out_of_range")
        telling = ("deployed", "played", "outmatched", *measuring)
        return super().discloses(state, notes) or any(told.kind in telling for told in notes)

    def retracted(self, then: Battle, now: Battle) -> Battle:
        movers = [f for f in then.standing() if (since := now.find(f.id)) and _has_moved(f, since)]
        return replace(self.rewound(then, now), taken_back=takebacks.recorded(movers, then.taken_back, now.taken_back))

    def known(self, view: View) -> Battle:
        return view.battle

    def check_move(self, view: View, command: FigureCommand | ArmyCommand) -> None:
        known = view.battle
        army = known.army(command.army if isinstance(command, ArmyCommand) else known.figure(command.figure).army)
        view.viewer.check_controls(army.id, army.name)
        moves.check(known, command)

    def carry_out(self, play: Play, viewer: Viewer, command: Stamped) -> None:
        moves.carry_out(play, command)
        if isinstance(command, OrderCards):
            play.update_army(command.army, sealed=not viewer.gm)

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
        return menu.menu_for(view, sketched=True)

    def offer(self, view: View, key: str) -> Offer | None:
        return menu.offer(view, key)

    def defaults(self, view: View) -> list[Offer]:
        return menu.defaults(view)

    def forecast(self, view: View, command: Command) -> Forecast | None:
        return forecast.forecast(view.battle, command)

    def overlay(self, view: View, piece: str, command: Command | None) -> object:
        return overlay.overlay(view, piece, command)

    def point(self, view: View, piece: str, places: Sequence[str]) -> object:
        return overlay.point(view, piece, places)

    def choose(self, view: View, offers: Sequence[Offer], rng: Random) -> Command:
        return bot.choose(view.battle, offers, rng)

    def pieces(self, view: View) -> Mapping[str, str]:
        own_first = sorted(view.battle.figures, key=lambda figure: figure.army not in view.viewer.seats)
        return {figure.id: figure.name for figure in own_first}

    def owners(self, view: View) -> Mapping[str, str]:
        return {figure.id: figure.army for figure in board.on_show(view)}

    def sketch(self, before: View, after: View) -> list[tuple[Place, ...]]:
        return list(sketch.lines(before.battle, after.battle))

    def measure(self, view: View, a: Place, b: Place) -> str:
        return f"{cm(dist(a, b))} cm" if view.battle.measured else ""

    def whereabouts(self, view: View) -> list[Sighting]:
        return list(whereabouts.sightings(view))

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


def _has_moved(then: Figure, now: Figure) -> bool:
    """A walk round waypoints may end where it began."""
    return (then.at, then.trail) != (now.at, now.trail)
