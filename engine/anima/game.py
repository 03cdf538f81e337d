"""The game, put together from its parts."""

from engine.anima.bot.contract import AnimaBot
from engine.anima.editor.schema import AnimaSchema
from engine.anima.gm.contract import AnimaGm
from engine.anima.rules.campaign import AnimaCampaign
from engine.anima.rules.contract import RULES
from engine.anima.ui.contract import AnimaUi
from engine.api import Game, _

GAME = Game(
    id="anima",
    name="Anima Prime",
    blurb=_(
        "Fast, showy fights with no map. Describe a stunt, build up your dice, then spend them on one great strike."
    ),
    emblem="rolling-dices",
    rules=RULES,
    ui=AnimaUi(RULES),
    bot=AnimaBot(RULES),
    gm=AnimaGm(RULES),
    content=AnimaSchema(),
    campaign=AnimaCampaign(RULES),
)
