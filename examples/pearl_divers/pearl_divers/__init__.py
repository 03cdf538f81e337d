"""Pearl Divers: roll up to three dice and keep their sum, unless one is a 1. A breath buys the roll again."""

from engine.api import Game, _
from pearl_divers.rules import PearlsRules

BLURB = _("Roll as many dice as you dare. A 1 loses the lot.")
GAME = Game("pearls", "Pearl Divers", PearlsRules(), blurb=BLURB, version=2, package=__name__)
