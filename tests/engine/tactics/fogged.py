"""The kit under fog. The players' clan is "home", and the GM plays "away"."""

from engine.core.game.viewer import Viewer
from engine.core.vision.state import FogSetting
from engine.tactics.model import commands as c
from engine.tactics.model.grid import Door, Edge
from engine.tactics.rules.contract import RULES
from tests.engine.tactics.kit import Game

HOME, AWAY = Viewer(("home",)), Viewer(("away",))


def wall(x, y=0):
    return Edge(x, y, "west")


def door(x, y=0, **more):
    return Door(x, y, "west", **more)


class Fogged(Game):
    def __init__(self, drawing, mode="sight", *, dark=False, lights=(), explores=False, gm=("away",), **more):
        super().__init__(drawing, fog=FogSetting(mode, dark, lights, explores), gm=gm, **more)

    @property
    def known(self):
        return self.view(HOME).battle

    def ground(self):
        """What the players know of each row."""
        return " / ".join(self.known.grid.kinds)

    def in_sight(self):
        return "".join(unit.id for unit in self.known.units)

    def go(self, unit, x, y=0, *faces):
        return self.do(c.Move(unit=unit, to=f"{x},{y}"), *faces, by=Viewer((self[unit].clan,)))

    def use_door(self, unit, x, *faces):
        return self.do(c.UseDoor(unit=unit, door=f"{x},0.5"), *faces, by=Viewer((self[unit].clan,)))

    def read(self, viewer=HOME):
        """The viewer's log since the last reading, as the kind and the facts of each event."""
        seen = [event.seen_by(viewer) for event in self.events]
        self.events = []
        return [(event.kind, event.facts) for event in seen if event]

    def kinds_read(self):
        return [kind for kind, _facts in self.read()]

    def offered(self, viewer=HOME):
        return [offer.key for offer in RULES.offers(self.view(viewer))]
