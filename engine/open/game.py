"""The game, put together from its parts."""

from engine.api import Game, _
from engine.open.gm.contract import OpenGm
from engine.open.rules.campaign import BoardCampaign
from engine.open.rules.contract import RULES
from engine.open.ui.contract import OpenUi

GAME = Game(
    id="open",
    name=_("Open table"),
    blurb=_("Any game, with no rules enforced. Bring a map, and get tokens, fog, a turn order, cards and dice."),
    emblem="rolling-dices",
    rules=RULES,
    ui=OpenUi(RULES),
    gm=OpenGm(RULES),
    campaign=BoardCampaign(RULES),
)
