"""Pearl Divers, the worked example in docs/adding-a-game.md. Its imports are relative, so it can be copied anywhere."""

from .ruleset import Pearls

RULESET = Pearls()
