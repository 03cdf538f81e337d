"""An open table to play on. With `walls`, it is two rooms with a door between them, under fog by sight:

+-----------+-----------+
| . . . . . | . . . . . |
| . . . . . D . . . . . |
| . . . . . | . . . . . |
+-----------+-----------+
"""

import msgspec

from engine.api import GM, Change, FogSetting, MapWall, SeededDice, Viewer
from engine.core.dice.sources import ScriptedDice
from engine.core.reading import read_command
from engine.open.game import GAME
from engine.open.model.ground import Ground
from engine.open.model.state import Scenario

RULES = GAME.rules
RED, BLUE = Viewer(("red",)), Viewer(("blue",))
DOOR = MapWall((5.0, 1.0), (5.0, 2.0), "door")
WALLS = (DOOR, MapWall((5.0, 0.0), (5.0, 1.0)), MapWall((5.0, 2.0), (5.0, 3.0)))


class Table:
    def __init__(self, walls=(), **fields):
        if walls:
            fields = {"ground": Ground(10.0, 3.0, None, walls), "fog": FogSetting("sight"), **fields}
        self.dice = SeededDice(b"open")
        self.state = RULES.start(Scenario("test", "Test", "", **fields), RULES.options_type(), self.dice).state
        self.events = ()

    def do(self, viewer, type, faces=None, **fields):
        """Sends a command as JSON would bring it."""
        raw = msgspec.json.decode(msgspec.json.encode({"type": type, **fields}))
        command = read_command(raw, (*RULES.commands, *GAME.gm.changes))
        self.last_dice = dice = self.dice if faces is None else ScriptedDice(faces)
        if isinstance(command, Change) and viewer.gm:
            step = GAME.gm.override(self.state, command, dice)
        else:
            step = RULES.play(self.state, viewer, command, dice)
        self.state, self.events = step.state, step.events
        assert not RULES.faults(self.state)
        return self

    def add(self, name, x=None, y=None, by=GM, **fields):
        """Gives its id."""
        self.do(by, "add_token", name=name, at=None if x is None else (x + 0.5, y + 0.5), **fields)
        return self.state.tokens[-1].id

    def board(self, viewer=GM):
        return RULES.view(self.state, viewer).board

    def token(self, name, viewer=GM):
        return next(token for token in self.board(viewer).tokens if token.name == name)

    def names(self, viewer=GM):
        return [token.name for token in self.board(viewer).tokens]

    def numbers(self, name, viewer=GM):
        return {number.name: number.value for number in self.token(name, viewer).numbers}

    def log(self, viewer=GM):
        """The kind and the facts of each event of the last step that this viewer reads."""
        return [(each.kind, each.facts) for event in self.events if (each := event.seen_by(viewer))]
