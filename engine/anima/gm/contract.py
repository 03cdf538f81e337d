"""The GM's tools, as the server calls them."""

from engine.anima.gm import overrides, screen
from engine.anima.model.changes import CHANGES, End
from engine.anima.model.state import Conflict
from engine.anima.rules.contract import RULES
from engine.anima.rules.view import View
from engine.core.data import Change
from engine.core.dice.sources import Dice
from engine.core.game.gm import Gm
from engine.core.game.gm_screen import GmScreen
from engine.core.game.steps import Step


class AnimaGm(Gm[Conflict, View]):
    changes = CHANGES
    ending = End()

    def override(self, state: Conflict, change: Change, dice: Dice) -> Step[Conflict]:
        return RULES.edited(state, dice, lambda play: overrides.apply(play, change))

    def screen(self, view: View) -> GmScreen:
        return screen.gm_screen(view.conflict)
