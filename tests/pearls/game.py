"""Its side of the contract."""

from msgspec.structs import replace

from engine.core.dice.odds import Forecast, chart
from engine.core.errors import require
from engine.core.game.bot import Bot
from engine.core.game.campaign import Campaign
from engine.core.game.changes import AddOwn, AddPiece, Substitute
from engine.core.game.common_events import Opening
from engine.core.game.contract import Game
from engine.core.game.events import note
from engine.core.game.gm import Gm
from engine.core.game.gm_screen import GmScreen, Group, Row, ScreenNumber
from engine.core.game.offers import Choice, Offer, Param, why_not
from engine.core.game.orders import Order
from engine.core.game.status import Result, Side, Status, Wait
from engine.core.game.steps import StepBuilder
from engine.core.game.ui import Region, Sighting, Ui
from engine.core.game.viewer import Seat
from engine.core.rules.decisions import Answer, answer_offers
from engine.core.rules.flow_rules import FlowRules
from engine.core.rules.showing import own_decision, own_order, showing
from engine.core.words import numbered

from . import diving
from .schema import LAGOON, PearlsSchema
from .state import MAX_DICE, MAX_DIVERS, Adjust, Dive, Diver, End, Options, Reef, Scenario, Sheet, View

# A field that is not named here reaches no view.
shown = showing(
    Reef,
    "title blurb options faces over winner",
    divers=showing(Diver, "id name breath pocket pearls dives"),
    decisions=own_decision,
    orders=own_order,
)


class Began(Opening, frozen=True, tag="began"):
    pass


class PearlsRules(FlowRules[Reef, View, Scenario, Options, diving.Play]):
    state_type, options_type = Reef, Options
    commands = (Dive, Answer, Order)
    order_kinds = (diving.BREATH,)
    samples = {LAGOON.id: LAGOON}  # noqa: RUF012
    rivals = True
    opening = Began
    draft, flow = StepBuilder, diving.FLOW

    def start(self, scenario, options, dice):
        divers = tuple(diving.arrive(sheet, dice) for sheet in scenario.divers)
        step = self.introduce(Reef(scenario.title, scenario.blurb, options, divers), dice)
        return type(step)(step.state, (*step.events, *map(diving.pocketed, divers)))

    def midway(self, state):
        return bool(state.faces)

    def check_move(self, view, command):
        reef, diver = view.reef, view.reef.diver(command.who)
        view.viewer.check_controls(diver.id, diver.name)
        require(not reef.over, "The game is over.")
        require(diver == reef.next and not reef.faces, f"{reef.next.name} is diving.")

    def carry_out(self, play, viewer, command):
        diving.dive(play, command.dice)

    def view(self, state, viewer):
        return View(viewer, self._with_pockets(shown(state), viewer, lambda: 0))

    def vary_secrets(self, state, viewer, rng):
        return self._with_pockets(state, viewer, lambda: rng.randint(1, 6))

    def _with_pockets(self, state, viewer, unknown):
        shown = (d if state.over or viewer.controls(d.id) else replace(d, pocket=unknown()) for d in state.divers)
        return replace(state, divers=tuple(shown))

    def known(self, view):
        return view.reef

    def faults(self, state):
        return [f"{diver.name} owes breath" for diver in state.divers if diver.breath < 0]

    def menu(self, view):
        asked = [d for d in view.reef.decisions if view.viewer.controls(d.seat)]
        offers = [offer for decision in asked for offer in answer_offers(decision, decision.kind)]
        for diver in view.reef.divers:
            if view.viewer.controls(diver.id) and not view.reef.over:
                command, dice = Dive(diver.id, 2), Param("dice", "Dice", "number", low=1, high=MAX_DICE)
                offer = Offer(f"{diver.id}.dive", "Dive", command, diver.id, diver.id, (dice,), icon="rolling-dices")
                offers.append(replace(offer, confirm=True, closed=why_not(self.check_move, view, command)))
        return offers

    def forecast(self, view, command):
        if isinstance(command, Dive):
            return Forecast(f"{command.dice}d6", charts=(chart("Pearls", diving.hauls(command.dice)),))
        return None

    def seats(self, view):
        return tuple(Seat(diver.id, diver.name, "rolling-dices") for diver in view.reef.divers)

    def sides(self, view):
        return tuple(Side(diver.id, diver.name, (diver.id,)) for diver in view.reef.divers)

    def status(self, view):
        reef = view.reef
        if reef.over:
            result = f"{reef.diver(reef.winner).name} wins." if reef.winner else "Nobody wins."
            return Status(reef.title, "Over", (), over=True, result=result)
        task = "answer" if reef.decisions else "dive"
        return Status(reef.title, f"Round {reef.next.dives + 1}", (Wait(reef.next.id, task),))

    def result(self, view):
        return Result(view.reef.winner, view.reef.next.dives, ())

    def pieces(self, view):
        return {diver.id: diver.name for diver in view.reef.divers}

    def owners(self, view):
        return {diver.id: diver.id for diver in view.reef.divers}


class PearlsUi(Ui):
    def board_text(self, view):
        return [Sighting(d.id, "Divers", f"{d.name}: {d.pearls} pearls, {d.breath} breath.") for d in view.reef.divers]

    def regions(self, view, players):
        return {
            "board": Region("pearls/board.html", view.reef.divers),
            "game-prompts": Region("pearls/blank.html", "game-prompts"),
            "game-tools": Region("pearls/blank.html", "game-tools"),
        }

    def sheet(self, view, piece):
        return Region("pearls/sheet.html", view.reef.diver(piece))


class PearlsBot(Bot):
    def choose(self, view, offers, rng):
        command = offers[0].command
        return replace(command, dice=MAX_DICE) if isinstance(command, Dive) else command


class PearlsGm(Gm):
    changes, ending = (Adjust, AddPiece, End), End()

    def amend(self, play, change):
        divers = play.state.divers
        require(not play.state.over, "The game is over.")
        match change:
            case Adjust(who, by):
                diving.update(play, who, pearls=max(0, play.state.diver(who).pearls + by))
                play.log(note("gm_changed", who=play.state.diver(who).name))
            case Substitute(seat, sheet):
                diving.update(play, seat, name=sheet.name, breath=sheet.breath)
                play.log(note("gm_changed", who=sheet.name))
            case AddPiece(hidden=hidden):
                require(not hidden, "Nobody hides in this game.")
                require(len(divers) < MAX_DIVERS, "The boat is full.")
                sheet = change.content if isinstance(change, AddOwn) else Sheet("diver", "A stranger")
                diver = diving.arrive(replace(sheet, id=numbered("diver", [d.id for d in divers])), play.dice)
                play.set(divers=(*divers, replace(diver, dives=play.state.next.dives)))
                play.log(note("gm_changed", who=sheet.name))
                play.log(diving.pocketed(diver))
            case End():
                diving.finish(play, None)

    def screen(self, view):
        rows = (
            Row(d.id, d.name, "rolling-dices", (ScreenNumber("pearls", "Pearls", d.pearls, 0, 999, Adjust(d.id)),))
            for d in view.reef.divers
        )
        return GmScreen(
            (Group("boat", "Divers", tuple(rows)),), (Choice("diver", "A diver"),), (Choice("boat", "Boat"),)
        )

    def override(self, state, change, dice):
        return self.rules.edited(state, dice, lambda play: self.amend(play, change))


class PearlsCampaign(Campaign):
    def follow(self, state, scenario, dice):
        return self.rules.start(scenario, state.options, dice)

    def reseat(self, state, scenario, played=()):
        seats = [diver.id for diver in state.divers]
        while len(seats) < len(scenario.divers):
            seats.append(numbered("diver", seats))
        divers = (replace(sheet, id=seat) for sheet, seat in zip(scenario.divers, seats, strict=False))
        return replace(scenario, divers=tuple(divers))


RULES = PearlsRules()
GAME = Game(
    "pearls",
    "Pearl Divers",
    RULES,
    ui=PearlsUi(RULES),
    bot=PearlsBot(RULES),
    gm=PearlsGm(RULES),
    content=PearlsSchema(),
    campaign=PearlsCampaign(RULES),
)
