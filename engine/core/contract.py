"""A game, as the server sees it."""

import re
from dataclasses import dataclass
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from engine.core.content.schema import ContentSchema, NoContent
from engine.core.game.bot import Bot
from engine.core.game.campaign import Campaign
from engine.core.game.gm import Gm
from engine.core.game.rules import AnyRules
from engine.core.game.ui import Ui
from engine.core.house.contract import House
from engine.core.house.gm import HouseGm
from engine.core.messages import Words
from engine.core.pieces.gm import PieceGm
from engine.core.pieces.rules import PieceRules
from engine.core.pieces.ui import PieceUi

_ID = re.compile("[a-z][a-z0-9_-]{0,39}")


@dataclass(init=False, eq=False)
class Game:
    """What a `fraytable.games` entry point names. Only `id`, `name` and `rules` are required.

    The other parts default to a plain board, a random bot, no editors, and a next game that starts afresh.
    A game of `PieceRules` also gets the GM's common changes.
    """

    # Stored with each of its tables, and called the ruleset in the API.
    id: str
    name: Words
    rules: AnyRules
    blurb: Words
    # The name of an icon in static/vendor/game-icons, without ".svg".
    emblem: str
    ui: Ui[Any]
    bot: Bot[Any]
    gm: Gm[Any, Any]
    content: ContentSchema
    campaign: Campaign[Any, Any]
    # Of the stored state. Raise it, and write the rules' `upgrade`, for any change but a new field with a default.
    version: int
    # The Python package that holds its `templates`, `static` and `translations` folders. Each is optional.
    package: str

    def __init__(
        self,
        id: str,
        name: Words,
        rules: AnyRules,
        *,
        blurb: Words = "",
        emblem: str = "rolling-dices",
        ui: Ui[Any] | None = None,
        bot: Bot[Any] | None = None,
        gm: Gm[Any, Any] | None = None,
        content: ContentSchema | None = None,
        campaign: Campaign[Any, Any] | None = None,
        version: int = 1,
        package: str = "",
    ) -> None:
        self.id, self.name, self.blurb, self.emblem = id, name, blurb, emblem
        self.rules = rules
        self.ui = ui or (PieceUi(rules) if isinstance(rules, PieceRules) else Ui(rules))
        self.gm = gm or (PieceGm(rules) if isinstance(rules, PieceRules) else Gm(rules))
        self.bot = bot or Bot(rules)
        self.content = content or NoContent()
        self.campaign = campaign or Campaign(rules)
        self.version = version
        self.package = package
        self._check()

    @property
    def has_content(self) -> bool:
        """People can make their own scenarios and pieces for it, and so it has editors and a library."""
        return not isinstance(self.content, NoContent)

    @property
    def house(self) -> House[Any] | None:
        """Without one, its tables have no house rules, and keep their options."""
        return self.gm.house if isinstance(self.gm, HouseGm) else None

    @property
    def templates(self) -> Traversable | None:
        return self._folder("templates")

    @property
    def static(self) -> Traversable | None:
        return self._folder("static")

    @property
    def translations(self) -> Traversable | None:
        """Holds LANGUAGE/LC_MESSAGES/messages.po for each language."""
        return self._folder("translations")

    def _folder(self, name: str) -> Traversable | None:
        if not self.package:
            return None
        folder = files(self.package) / name
        return folder if folder.is_dir() else None

    def _check(self) -> None:
        """These mistakes would break pages that list every game, so they stop a plug-in from loading instead."""
        if not _ID.fullmatch(self.id):
            raise ValueError(f"The id {self.id!r} must be a letter and up to 39 more, all small, or digits or dashes.")
        if self.package:
            files(self.package)
        if not self.rules.samples:
            raise ValueError(f"The rules of {self.id} need at least one sample scenario.")
        options_type = type(self.rules.options_type())
        for key, sample in self.rules.samples.items():
            if key != sample.id:
                raise ValueError(f"The sample {sample.id} is listed under the key {key}, and not under its id.")
            if not isinstance(sample.options, options_type):
                raise TypeError(f"The sample {sample.id} needs a field `options`, of the rules' `options_type`.")
