"""A campaign whose characters are made by their players' commands."""

from engine.anima.game import GAME
from engine.anima.model import changes
from engine.anima.model import party_commands as p
from engine.anima.model.commands import Begin
from engine.anima.model.options import Options
from engine.core.dice.sources import ScriptedDice
from engine.core.game.party import PartyCommand
from engine.core.game.viewer import GM, Viewer
from tests.engine.anima.kit import Game, ogre, scenario

# Seats, in the order that the characters are made.
ADA, BO, CY = "pc-1", "pc-2", "pc-3"
NEWCOMER = Viewer(person="newcomer")
WORDS = {"passion": "anger", "traits": ("Bold", "Quick", "Kind"), "skills": ("Blades", "Leaps", "Lore")}
AMBUSH = scenario([], [ogre()])


class Campaign(Game):
    def __init__(self, *packages, **options):
        """With a character for each package: Ada, Bo and Cy."""
        self.events = []
        self.state = GAME.campaign.found(Options(**options), ScriptedDice()).state
        for name, package in zip(("Ada", "Bo", "Cy", "Di"), packages, strict=False):
            self.make(name, package)

    def do(self, command, *faces, by=GM):
        if not isinstance(command, PartyCommand):
            return super().do(command, *faces, by=by)
        return self.take(GAME.campaign.play(self.state, by, command, ScriptedDice()))

    def take(self, step):
        assert GAME.rules.faults(step.state) == []
        self.state = step.state
        self.events += step.events
        return self

    def draft(self, name):
        """Begins a sheet that lacks only its powers, and gives its seat."""
        self.do(p.NewCharacter(name), by=NEWCOMER)
        seat = self.state.party.members[-1].seat
        self.do(p.DraftWords(seat=seat, **WORDS))
        return seat

    def make(self, name, package="duellist"):
        seat = self.draft(name)
        return self.do(p.DraftPackage(seat=seat, package=package)).do(p.FinishCharacter(seat=seat))

    def record(self, seat):
        return self.state.party.member(seat)

    def powers(self, seat):
        draft = self.record(seat).draft
        return [power.id for power in (draft.sheet if draft else self[seat].sheet).powers]

    def gain(self, seat, power):
        return self.do(p.GrantPick(seat)).do(p.SpendPick(seat=seat, power=power))

    def field(self, fight=AMBUSH, played=()):
        return self.take(GAME.campaign.field(self.state, fight, ScriptedDice(), played))

    def fight(self):
        return self.field().do(Begin())

    def end(self):
        return self.do(changes.End("party"))

    def scene(self):
        self.do(p.OpenScene())
        return self.do(p.CloseScene(self.state.party.open_scene.id))

    def task(self, viewer):
        return str(GAME.campaign.task(self.view(viewer)))

    @property
    def present(self):
        return [fighter.name for fighter in self.state.on_field("party")]
