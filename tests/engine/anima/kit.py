"""Sets up a small conflict and plays it with scripted dice, so that a test reads like an example of play."""

import pytest
from msgspec.structs import replace

from engine.anima import RULESET, samples
from engine.anima import commands as c
from engine.anima.content import Scenario, Sheet, Skill
from engine.anima.options import Options
from engine.core.data import Change
from engine.core.decisions import Answer, Order
from engine.core.dice import ScriptedDice
from engine.core.errors import Refusal
from engine.core.viewer import GM, Viewer

# A skill's place on the sheet, by its rating.
FOUR, THREE, TWO = 0, 1, 2
SKILLS = (Skill("Best", 4), Skill("Middle", 3), Skill("Least", 2))


def sheet(name, powers=(), skills=SKILLS, **fields):
    known = tuple(samples.POWERS[p] if isinstance(p, str) else p for p in powers)
    return Sheet(name.lower(), name, skills, powers=known, **fields)


def ada(**fields):
    return sheet("Ada", **fields)


def bo(**fields):
    return sheet("Bo", **fields)


def ogre(**fields):
    return sheet("Ogre", **fields)


def imp(**fields):
    return sheet("Imp", **fields)


def seat(name):
    return Viewer((name,))


def scenario(party, foes, **fields):
    return Scenario("test", "A test", "", tuple(party), tuple(foes), **fields)


class Game:
    def __init__(self, party=None, foes=None, *, opener="party", options=None, **fields):
        laid_out = scenario(party or [ada()], foes or [ogre()], **fields)
        self.state = RULESET.start(laid_out, options or Options(), ScriptedDice()).state
        self.notes = []
        if opener:
            self.do(c.Begin(opener))

    def __getitem__(self, who):
        return self.state.fighter(who)

    def pools(self, who):
        return self[who].action, self[who].strike, self[who].charge

    def put(self, who, **fields):
        """Arranges a position directly."""
        fighters = tuple(replace(f, **fields) if f.id == who else f for f in self.state.fighters)
        self.state = replace(self.state, fighters=fighters)
        return self

    def do(self, command, *faces, by=GM):
        """Plays a command, which must roll exactly these dice."""
        dice = ScriptedDice(faces)
        if isinstance(command, Change):
            step = RULESET.override(self.state, command, dice)
        else:
            step = RULESET.play(self.state, by, command, dice)
        assert not dice.left, "fewer dice were rolled than the test expected"
        assert RULESET.faults(step.state) == []
        self.state = step.state
        self.notes += step.notes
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

    def answer(self, choice, *faces, piece=None):
        [decision] = [d for d in self.state.decisions if piece in (None, d.piece)]
        return self.do(Answer(decision.id, choice), *faces)

    @property
    def asked(self):
        return [(decision.kind, decision.piece) for decision in self.state.decisions]

    def logged(self, kind):
        return [note.facts for note in self.notes if note.kind == kind]

    def view(self, viewer=GM):
        return RULESET.view(self.state, viewer)

    def forecast(self, command, by=GM):
        return RULESET.forecast(self.view(by), command)


def refused(words, kind=Refusal):
    return pytest.raises(kind, match=words)
