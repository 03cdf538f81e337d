"""The GM's tools, as the server calls them."""

from engine.anima.gm import overrides, screen
from engine.anima.gm.house import AnimaHouse
from engine.anima.model.changes import CHANGES, End
from engine.anima.model.state import Conflict
from engine.anima.rules.contract import RULES
from engine.anima.rules.play import Play
from engine.anima.rules.view import View
from engine.api import HOUSE_CHANGES, Change, GmScreen, HouseGm


class AnimaGm(HouseGm[Conflict, View, Play]):
    changes = (*CHANGES, *HOUSE_CHANGES)
    ending = End()
    house = AnimaHouse(RULES)

    def apply(self, play: Play, change: Change) -> None:
        overrides.apply(play, change)

    def screen(self, view: View) -> GmScreen:
        return screen.gm_screen(view.conflict)
