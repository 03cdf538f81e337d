"""The GM's tools, as the server calls them."""

from engine.api import FOG_CHANGES, HOUSE_CHANGES, Change, GmScreen, HouseGm
from engine.tactics.gm import overrides, screen
from engine.tactics.gm.house import TacticsHouse
from engine.tactics.model.changes import CHANGES, End
from engine.tactics.model.state import Battle
from engine.tactics.rules.contract import RULES
from engine.tactics.rules.play import Play
from engine.tactics.rules.view import View


class TacticsGm(HouseGm[Battle, View, Play]):
    changes = (*CHANGES, *HOUSE_CHANGES, *FOG_CHANGES)
    ending = End()
    house = TacticsHouse(RULES)

    def apply(self, play: Play, change: Change) -> None:
        overrides.apply(play, change)

    def screen(self, view: View) -> GmScreen:
        return screen.screen(view.battle)
