"""The GM's tools, as the server calls them."""

from engine.confrontation.gm import overrides, screen
from engine.confrontation.model.changes import CHANGES, End
from engine.confrontation.model.state import Battle
from engine.confrontation.rules.contract import RULES
from engine.confrontation.rules.view import View
from engine.core.data import Change
from engine.core.dice.sources import Dice
from engine.core.game.gm import Gm
from engine.core.game.gm_screen import GmScreen
from engine.core.game.steps import Step


class ConfrontationGm(Gm[Battle, View]):
    changes = CHANGES
    ending = End()

    def override(self, state: Battle, change: Change, dice: Dice) -> Step[Battle]:
        return RULES.edited(state, dice, lambda play: overrides.apply(play, change))

    def screen(self, view: View) -> GmScreen:
        return screen.gm_screen(view.battle)
