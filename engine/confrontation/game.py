"""The game, put together from its parts."""

from engine.api import Game, _
from engine.confrontation.bot.contract import ConfrontationBot
from engine.confrontation.editor.schema import ConfrontationSchema
from engine.confrontation.gm.contract import ConfrontationGm
from engine.confrontation.rules.campaign import ConfrontationCampaign
from engine.confrontation.rules.contract import RULES
from engine.confrontation.ui.contract import ConfrontationUi

GAME = Game(
    id="confrontation",
    name=_("Confrontation 3"),
    blurb=_("Two armies of miniatures on an open table. Order your cards in secret, charge, and fight out the frays."),
    emblem="crossed-swords",
    rules=RULES,
    ui=ConfrontationUi(RULES),
    bot=ConfrontationBot(RULES),
    gm=ConfrontationGm(RULES),
    content=ConfrontationSchema(),
    campaign=ConfrontationCampaign(RULES),
    version=2,
)
