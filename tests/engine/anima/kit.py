"""Sets up a small conflict and plays it with scripted dice, so that a test reads like an example of play."""

from msgspec.structs import replace

from engine.anima.data.powers import POWERS
from engine.anima.game import GAME
from engine.anima.model import commands as c
from engine.anima.model.content import Scenario, Sheet, Skill
from engine.anima.model.options import Options
from engine.anima.rules.contract import RULES
from engine.core.dice.sources import ScriptedDice
from engine.core.game.orders import Order
from engine.core.game.viewer import GM
from engine.core.messages import worded
from tests.engine.scripted import Scripted
from tests.playthroughs.recording import RENDERER

# A skill's place on the sheet, by its rating.
FOUR, THREE, TWO = 0, 1, 2
SKILLS = (Skill("Best", 4), Skill("Middle", 3), Skill("Least", 2))


def sheet(name, powers=(), skills=SKILLS, **fields):
    known = tuple(POWERS[p] if isinstance(p, str) else p for p in powers)
    return Sheet(name.lower(), name, skills, powers=known, **fields)


def ada(**fields):
    return sheet("Ada", **fields)


def bo(**fields):
    return sheet("Bo", **fields)


def ogre(**fields):
    return sheet("Ogre", **fields)


def imp(**fields):
    return sheet("Imp", **fields)


def scenario(party, foes, **fields):
    return Scenario("test", "A test", "", tuple(party), tuple(foes), **fields)


class Game(Scripted):
    game = GAME

    def __init__(self, party=None, foes=None, *, opener="party", options=None, **fields):
        super().__init__()
        laid_out = scenario(party or [ada()], foes or [ogre()], **fields)
        self.state = RULES.start(laid_out, options or Options(), ScriptedDice()).state
        if opener:
            self.do(c.Begin(opener))

    def __getitem__(self, who):
        return self.state.fighter(who)

    def forecast(self, command, by=GM):
        """In English, as a player reads it."""
        return worded(super().forecast(command, by))

    def logged(self, kind):
        return worded(super().logged(kind))

    def log(self, viewer=GM):
        seen = filter(None, (each.seen_by(viewer) for each in self.events))
        return " ".join(RENDERER.sentence("anima", each).striptags() for each in seen)

    def pools(self, who):
        return self[who].action, self[who].strike, self[who].charge

    def put(self, who, **fields):
        """Arranges a position directly."""
        fighters = tuple(replace(f, **fields) if f.id == who else f for f in self.state.fighters)
        self.state = replace(self.state, fighters=fighters)
        return self

    def maneuver(self, who, skill, dice, *faces):
        """Declares a maneuver, and rolls it without gifts."""
        for fighter in self.state.fighters:
            if fighter.id == who:
                self.do(Order(fighter.seat, "gifts", "roll"))
        return self.do(c.Maneuver(who=who, skill=skill, dice=dice), *faces)

    def strike(self, who, target, dice, *faces, **more):
        return self.do(c.Strike(who=who, target=target, dice=dice, **more), *faces)

    def achieve(self, who, goal, skill, dice, *faces, **more):
        return self.do(c.Achieve(who=who, goal=goal, skill=skill, dice=dice, **more), *faces)

    def power(self, who, power, target="", **more):
        return self.do(c.UsePower(who=who, power=power, target=target, **more))

    def breathe(self, *who):
        for name in who:
            self.do(c.Breathe(who=name))
        return self
