"""Its side of the contract."""

from msgspec.structs import replace

from engine.core.contract import Region, Side, Sighting, Status, Tally, Wait
from engine.core.decisions import Answer, Order, answer_offers
from engine.core.errors import require
from engine.core.flow_ruleset import FlowRuleset
from engine.core.ledger import AddPiece, Group, Ledger, Number, Row
from engine.core.notes import note
from engine.core.odds import Forecast, chart
from engine.core.offers import Choice, Offer, Param, why_not
from engine.core.showing import own_decision, own_order, showing
from engine.core.steps import Draft
from engine.core.viewer import Seat
from engine.core.words import numbered
from engine.core.workshop import AddOwn, Substitute

from . import diving
from .state import MOST_DICE, MOST_DIVERS, Adjust, Dive, Diver, End, Options, Reef, Scenario, Sheet, View
from .workshop import LAGOON, PearlsWorkshop

# A field that is not named here reaches no view.
shown = showing(
    Reef,
    "title blurb options faces over winner",
    divers=showing(Diver, "id name breath pocket pearls dives"),
    decisions=own_decision,
    orders=own_order,
)


class Pearls(FlowRuleset[Reef, View, Scenario, Options, diving.Play]):
    id = "pearls"
    name = "Pearl Divers"
    blurb = "Roll as many dice as you dare. A 1 loses the lot."
    emblem = "rolling-dices"
    state_type, options_type = Reef, Options
    commands, changes, ending = (Dive, Answer, Order), (Adjust, AddPiece, End), End()
    order_kinds = (diving.BREATH,)
    samples = {LAGOON.id: LAGOON}  # noqa: RUF012
    workshop = PearlsWorkshop()
    rivals = True
    opening = "began"
    draft, flow = Draft, diving.FLOW

    # Playing.

    def start(self, scenario, options, dice):
        divers = tuple(diving.arrive(sheet, dice) for sheet in scenario.divers)
        step = self.introduce(Reef(scenario.title, scenario.blurb, options, divers), dice)
        return type(step)(step.state, (*step.notes, *map(diving.pocketed, divers)))

    def follow(self, state, scenario, dice):
        return self.start(scenario, state.options, dice)

    def reseat(self, state, scenario):
        seats = [diver.id for diver in state.divers]
        while len(seats) < len(scenario.divers):
            seats.append(numbered("diver", seats))
        divers = (replace(sheet, id=seat) for sheet, seat in zip(scenario.divers, seats, strict=False))
        return replace(scenario, divers=tuple(divers))

    def midway(self, state):
        return bool(state.faces)

    def check_move(self, view, command):
        reef, diver = view.reef, view.reef.diver(command.who)
        view.viewer.check_controls(diver.id, diver.name)
        require(not reef.over, "The game is over.")
        require(diver == reef.next and not reef.faces, f"{reef.next.name} is diving.")

    def carry_out(self, play, viewer, command):
        diving.dive(play, command.dice)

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
                require(len(divers) < MOST_DIVERS, "The boat is full.")
                sheet = change.content if isinstance(change, AddOwn) else Sheet("diver", "A stranger")
                diver = diving.arrive(replace(sheet, id=numbered("diver", [d.id for d in divers])), play.dice)
                play.set(divers=(*divers, replace(diver, dives=play.state.next.dives)))
                play.log(note("gm_changed", who=sheet.name))
                play.log(diving.pocketed(diver))
            case End():
                diving.finish(play, None)

    # Secrets.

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

    # Moves.

    def menu(self, view):
        asked = [d for d in view.reef.decisions if view.viewer.controls(d.seat)]
        offers = [offer for decision in asked for offer in answer_offers(decision, decision.kind)]
        for diver in view.reef.divers:
            if view.viewer.controls(diver.id) and not view.reef.over:
                command, dice = Dive(diver.id, 2), Param("dice", "Dice", "number", low=1, high=MOST_DICE)
                offer = Offer(f"{diver.id}.dive", "Dive", command, diver.id, diver.id, (dice,), icon="rolling-dices")
                offers.append(replace(offer, confirm=True, closed=why_not(self.check_move, view, command)))
        return offers

    def forecast(self, view, command):
        if isinstance(command, Dive):
            return Forecast(f"{command.dice}d6", charts=(chart("Pearls", diving.hauls(command.dice)),))
        return None

    def choose(self, view, offers, rng):
        command = offers[0].command
        return replace(command, dice=MOST_DICE) if isinstance(command, Dive) else command

    # What the table shows.

    def seats(self, view):
        return tuple(Seat(diver.id, diver.name, self.emblem) for diver in view.reef.divers)

    def sides(self, view):
        return tuple(Side(diver.id, diver.name, (diver.id,)) for diver in view.reef.divers)

    def status(self, view):
        reef = view.reef
        if reef.over:
            result = f"{reef.diver(reef.winner).name} wins." if reef.winner else "Nobody wins."
            return Status(reef.title, "Over", (), over=True, result=result)
        task = "answer" if reef.decisions else "dive"
        return Status(reef.title, f"Round {reef.next.dives + 1}", (Wait(reef.next.id, task),))

    def tally(self, view):
        return Tally(view.reef.winner, view.reef.next.dives, ())

    def pieces(self, view):
        return {diver.id: diver.name for diver in view.reef.divers}

    def owners(self, view):
        return {diver.id: diver.id for diver in view.reef.divers}

    def whereabouts(self, view):
        return [Sighting(d.id, "Divers", f"{d.name}: {d.pearls} pearls, {d.breath} breath.") for d in view.reef.divers]

    def ledger(self, view):
        rows = (
            Row(d.id, d.name, self.emblem, (Number("Pearls", d.pearls, 0, 999, Adjust(d.id)),))
            for d in view.reef.divers
        )
        return Ledger((Group("boat", "Divers", tuple(rows)),), (Choice("diver", "A diver"),), (Choice("boat", "Boat"),))

    def regions(self, view, players):
        return {
            "board": Region("pearls/board.html", view.reef.divers),
            "game-prompts": Region("pearls/blank.html", "game-prompts"),
            "game-tools": Region("pearls/blank.html", "game-tools"),
        }

    def sheet(self, view, piece):
        return Region("pearls/sheet.html", view.reef.diver(piece))
