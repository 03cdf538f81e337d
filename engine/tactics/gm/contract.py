"""The GM's tools, as the server calls them."""

from engine.core.data import Change
from engine.core.dice.sources import Dice
from engine.core.game.gm import Gm
from engine.core.game.gm_screen import GmScreen
from engine.core.game.steps import Step
from engine.tactics.gm import overrides, screen
from engine.tactics.model.changes import CHANGES, End
from engine.tactics.model.state import Battle
from engine.tactics.rules.contract import RULES
from engine.tactics.rules.view import View


class TacticsGm(Gm[Battle, View]):
    changes = CHANGES
    ending = End()

    def override(self, state: Battle, change: Change, dice: Dice) -> Step[Battle]:
        return RULES.edited(state, dice, lambda play: overrides.apply(play, change))

    def screen(self, view: View) -> GmScreen:
        return screen.screen(view.battle)
