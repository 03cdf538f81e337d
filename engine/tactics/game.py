"""The game, put together from its parts."""

from engine.api import Game, _
from engine.tactics.bot.contract import TacticsBot
from engine.tactics.editor.schema import TacticsSchema
from engine.tactics.gm.contract import TacticsGm
from engine.tactics.rules.campaign import TacticsCampaign
from engine.tactics.rules.contract import RULES
from engine.tactics.ui.contract import TacticsUi

GAME = Game(
    id="tactics",
    name="Grid Tactics",
    blurb=_("Clans skirmish on a map with height. Get behind them, get above them, and take risks to earn Swagger."),
    emblem="hill-conquest",
    rules=RULES,
    ui=TacticsUi(RULES),
    bot=TacticsBot(RULES),
    gm=TacticsGm(RULES),
    content=TacticsSchema(),
    campaign=TacticsCampaign(RULES),
)
