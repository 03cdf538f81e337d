from typing import Any

from engine import api
from engine.api import _
from pearl_divers.model import Dive, Dived, Diver, Options, Pocketed, Reef, Scenario, Surface

LAGOON = Scenario("lagoon", "The Lagoon", "Two divers, three dives each.", divers=("Isa", "Rua"))


class Purpose(api.Messages, prefix="pearls"):
    dive = _("Dive")
    pocket = _("Pocket")


def haul(faces: tuple[int, ...]) -> int:
    return 0 if 1 in faces else sum(faces)


def surface(play: api.PiecePlay[Reef]) -> None:
    diver = play.state.diver
    play.update(diver.id, pearls=diver.pearls + haul(play.state.faces), dives=diver.dives + 1)
    play.set(faces=())


class PearlsRules(api.PieceRules[Reef, Scenario, Options]):
    state_type = Reef
    options_type = Options
    commands = (Dive, Surface)
    roll_kinds = {"dive": api.RollKind(Purpose.dive, of_seat=True, dice_only=True)}  # noqa: RUF012
    samples = api.by_id(LAGOON)

    def lay_out(self, scenario: Scenario, options: Options) -> Reef:
        seats = tuple(api.Seat(name.lower(), name) for name in scenario.divers)
        divers = tuple(Diver(id=name.lower(), name=name, seat=name.lower()) for name in scenario.divers)
        return Reef(title=scenario.title, options=options, seats=seats, pieces=divers)

    def awaited(self, reef: Reef) -> list[api.Wait]:
        return [api.Wait(reef.diver.seat, _("dive"))]

    def moves(self, reef: Reef, seat: str) -> list[api.Offer]:
        if reef.faces:
            again = api.Offer("again", _("Spend a breath"), Dive(len(reef.faces)), seat, reef.diver.id)
            return [again, api.Offer("surface", _("Come up empty"), Surface(), seat, reef.diver.id)]
        dice = api.Param("dice", _("Dice"), "number", low=1, high=3)
        return [api.Offer("dive", _("Dive"), Dive(2), seat, reef.diver.id, (dice,), confirm=True)]

    def carry_out(self, play: api.PiecePlay[Reef], command: Dive | Surface) -> None:
        diver = play.state.diver
        if isinstance(command, Dive):
            play.update(diver.id, breath=diver.breath - 1 if play.state.faces else diver.breath)
            play.set(faces=play.roll(api.RollSpec(Purpose.dive, command.dice), diver.seat).faces)
            play.log(api.event(Dived(diver.name, haul(play.state.faces)), play.state.faces))
        else:
            surface(play)

    def settle(self, play: api.PiecePlay[Reef]) -> None:
        for diver in play.state.pieces:
            if not diver.pocket:
                faces = play.roll(api.RollSpec(Purpose.pocket), diver.seat, secret=True).faces
                play.update(diver.id, pocket=faces[0])
                play.log(api.event(Pocketed(diver.name), faces).kept_for(api.Audience((diver.seat,))))
        if play.state.faces and (haul(play.state.faces) or not play.state.diver.breath):
            surface(play)
        reef = play.state
        if reef.diver.dives < reef.options.rounds:
            play.set(round=reef.diver.dives + 1)
        else:
            best = max(diver.pearls + diver.pocket for diver in reef.pieces)
            winners = {diver.seat for diver in reef.pieces if diver.pearls + diver.pocket == best}
            play.finish(winners.pop() if len(winners) == 1 else "")

    def forecast(self, view: api.PieceView[Reef], command: api.Command) -> api.Forecast | None:
        self.check(view, command)
        if not isinstance(command, Dive):
            return None
        dive = api.as_adjusted(api.RollSpec(Purpose.dive, command.dice), view.state.diver.seat)
        return api.Forecast(f"{dive.count}d6", charts=(api.chart(_("Pearls"), api.outcomes(dive, haul)),))

    def upgrade(self, state: dict[str, Any], version: int) -> dict[str, Any]:
        """Version 1 had a list of divers, each in a seat of their own."""
        kept = {name: state[name] for name in ("title", "options", "faces", "over", "winner")}
        seats = [{"id": diver["id"], "name": diver["name"]} for diver in state["divers"]]
        return kept | {"seats": seats, "pieces": [diver | {"seat": diver["id"]} for diver in state["divers"]]}
