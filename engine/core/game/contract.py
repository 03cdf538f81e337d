"""A game, as the server sees it."""

from dataclasses import dataclass
from typing import Any

from engine.core.content.schema import ContentSchema
from engine.core.game.bot import Bot
from engine.core.game.campaign import Campaign
from engine.core.game.gm import Gm
from engine.core.game.rules import AnyRules
from engine.core.game.ui import Ui
from engine.core.messages import Words


@dataclass(frozen=True, eq=False)
class Game:
    id: str
    name: Words
    blurb: Words
    emblem: str
    rules: AnyRules
    ui: Ui[Any]
    bot: Bot[Any]
    gm: Gm[Any, Any]
    content: ContentSchema
    campaign: Campaign[Any, Any]
    # Of the stored state. Raise it, and write the rules' `upgrade`, for any change but a new field with a default.
    version: int = 1
