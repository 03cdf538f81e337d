"""Plays any game with scripted dice. Each game's kit builds on this."""

import pytest

from engine.core.data import Change
from engine.core.dice.sources import ScriptedDice
from engine.core.errors import Refusal
from engine.core.game.viewer import GM, Viewer
from engine.core.rules.decisions import Answer


class Scripted:
    game = state = None

    def __init__(self):
        self.events = []

    def do(self, command, *faces, by=GM):
        """Plays a command, which must roll exactly these dice."""
        dice = ScriptedDice(faces)
        if isinstance(command, Change):
            step = self.game.gm.override(self.state, command, dice)
        else:
            step = self.game.rules.play(self.state, by, command, dice)
        assert not dice.left, "fewer dice were rolled than the test expected"
        assert self.game.rules.faults(step.state) == []
        self.state = step.state
        self.events += step.events
        return self

    def answer(self, choice, *faces, piece=None):
        [decision] = [d for d in self.state.decisions if piece in (None, d.piece or d.seat)]
        return self.do(Answer(decision.id, str(choice)), *faces)

    @property
    def asked(self):
        return [(decision.kind, decision.piece or decision.seat) for decision in self.state.decisions]

    def logged(self, kind):
        return [event.facts for event in self.events if event.kind == kind]

    def view(self, viewer=GM):
        return self.game.rules.view(self.state, viewer)

    def forecast(self, command, by=GM):
        return self.game.rules.forecast(self.view(by), command)


def seat(name):
    return Viewer((name,))


def refused(words, kind=Refusal):
    return pytest.raises(kind, match=words)
