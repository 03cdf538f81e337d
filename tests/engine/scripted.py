"""Plays any game with scripted dice. Each game's kit builds on this."""

import pytest

from engine.core.data import Change
from engine.core.decisions import Answer
from engine.core.dice import ScriptedDice
from engine.core.errors import Refusal
from engine.core.viewer import GM, Viewer


class Scripted:
    rules = state = None

    def __init__(self):
        self.notes = []

    def do(self, command, *faces, by=GM):
        """Plays a command, which must roll exactly these dice."""
        dice = ScriptedDice(faces)
        if isinstance(command, Change):
            step = self.rules.override(self.state, command, dice)
        else:
            step = self.rules.play(self.state, by, command, dice)
        assert not dice.left, "fewer dice were rolled than the test expected"
        assert self.rules.faults(step.state) == []
        self.state = step.state
        self.notes += step.notes
        return self

    def answer(self, choice, *faces, piece=None):
        [decision] = [d for d in self.state.decisions if piece in (None, d.piece or d.seat)]
        return self.do(Answer(decision.id, str(choice)), *faces)

    @property
    def asked(self):
        return [(decision.kind, decision.piece or decision.seat) for decision in self.state.decisions]

    def logged(self, kind):
        return [note.facts for note in self.notes if note.kind == kind]

    def view(self, viewer=GM):
        return self.rules.view(self.state, viewer)

    def forecast(self, command, by=GM):
        return self.rules.forecast(self.view(by), command)


def seat(name):
    return Viewer((name,))


def refused(words, kind=Refusal):
    return pytest.raises(kind, match=words)
