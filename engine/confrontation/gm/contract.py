"""The GM's tools, as the server calls them."""

from engine.api import Change, FlowGm, GmScreen
from engine.confrontation.gm import overrides, screen
from engine.confrontation.model.changes import CHANGES, End
from engine.confrontation.model.state import Battle
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.view import View


class ConfrontationGm(FlowGm[Battle, View, Play]):
    changes = CHANGES
    ending = End()

    def apply(self, play: Play, change: Change) -> None:
        overrides.apply(play, change)

    def screen(self, view: View) -> GmScreen:
        return screen.gm_screen(view.battle)
