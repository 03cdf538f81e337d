"""Plays a campaign with scripted dice. The ready-made clan is Aldous the Bulwark, Bryn the Lancer, Cass the Fletcher,
Dory the Kindler and Edda the Mender."""

from msgspec.structs import replace

from engine.core.dice.sources import ScriptedDice
from engine.core.game.party import PartyCommand
from engine.core.game.viewer import GM, Viewer
from engine.core.messages import worded
from engine.tactics.game import GAME
from engine.tactics.model import changes
from engine.tactics.model import party_commands as p
from engine.tactics.model.commands import Deployed
from engine.tactics.model.content import Roster, Scenario, Sheet
from engine.tactics.model.grid import Grid
from engine.tactics.model.options import Options
from tests.engine.scripted import Scripted
from tests.engine.tactics.kit import SWORD

CAMPAIGN = GAME.campaign
FIRST, SECOND = "party-1", "party-2"
ALDOUS, BRYN, CASS, DORY, EDDA = (f"{FIRST}-{n}" for n in range(1, 6))
ANA = Viewer((FIRST,), person="ana")
BANDIT = Sheet("bandit", "Bandit", "Robber", hp=30, move=3, jump=1, accuracy=80, weapon=SWORD)


def ambush(title="Ambush", places=5, prize=None, **bandits):
    """The party has the two western columns of a flat 6 by 6 map."""
    zone = Roster("zone", "The party", 1, zone=tuple((x, y) for x in (1, 0) for y in range(6)), facing="east")
    enemy = Roster("bandits", "Bandits", 2, zone=((5, 0), (5, 1)), units=(BANDIT,), gm=True)
    clans = (replace(zone, places=places), replace(enemy, **bandits))
    return Scenario("ambush", title, "", Grid(("000000",) * 6, ("......",) * 6), clans, prize=prize)


class Campaign(Scripted):
    game = GAME

    def __init__(self, clans=1, state=None, **numbers):
        super().__init__()
        self.state = state or CAMPAIGN.found(Options(), ScriptedDice()).state
        if numbers:
            self.do(p.SetNumbers(p.Numbers(**numbers)))
        for _ in range(clans):
            self.do(p.FoundClan())

    def do(self, command, *faces, by=GM):
        if isinstance(command, PartyCommand):
            return self.take(CAMPAIGN.play(self.state, by, command, ScriptedDice()))
        return super().do(command, *faces, by=by)

    def take(self, step):
        assert GAME.rules.faults(step.state) == []
        self.state = step.state
        self.events += step.events
        return self

    def field(self, scenario=None, played=()):
        return self.take(CAMPAIGN.field(self.state, scenario or ambush(), ScriptedDice(), played))

    def resume(self, left):
        return self.take(CAMPAIGN.resume(left, self.state, ScriptedDice()))

    def begin(self):
        """The clans go in the order in which they are listed."""
        clans = [clan.id for clan in self.state.clans if not clan.benched]
        for clan in clans[:-1]:
            self.do(Deployed(clan))
        return self.do(Deployed(clans[-1]), *range(10, 10 - len(clans), -1))

    def end(self, team, *faces, fallen=()):
        for unit in fallen:
            self.do(changes.AdjustHp(unit, -999))
        return self.do(changes.End(team), *faces)

    def fight(self, team, scenario=None, fallen=()):
        return self.field(scenario).begin().end(team, fallen=fallen)

    def grant(self, **numbers):
        return self.do(p.SetClan(FIRST, **numbers))

    def train(self, unit, training):
        return self.do(p.SetMember(FIRST, unit, training=training))

    @property
    def clan(self):
        return self.state.party.record(FIRST)

    @property
    def funds(self):
        """Renown, coin, and each unit's training."""
        return self.clan.renown, self.clan.coin, [member.training for member in self.clan.members]

    def fielded(self, seat=FIRST):
        return [unit.name for unit in self.state.fielded() if unit.clan == seat]

    def said(self, kind):
        return worded(self.logged(kind))
