"""The GM's tools, as the server calls them."""

from engine.api import FOG_CHANGES, HOUSE_CHANGES, Change, GmScreen, HouseGm
from engine.confrontation.gm import overrides, screen
from engine.confrontation.gm.house import ConfrontationHouse
from engine.confrontation.model.changes import CHANGES, End
from engine.confrontation.model.state import Battle
from engine.confrontation.rules.contract import RULES
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.view import View


class ConfrontationGm(HouseGm[Battle, View, Play]):
    changes = (*CHANGES, *HOUSE_CHANGES, *FOG_CHANGES)
    ending = End()
    house = ConfrontationHouse(RULES)

    def apply(self, play: Play, change: Change) -> None:
        overrides.apply(play, change)

    def screen(self, view: View) -> GmScreen:
        return screen.gm_screen(view.battle)
