"""Draws a game's pages for `engine.testing`, which finds this through an entry point."""

from collections.abc import Mapping

from engine.core.contract import Game
from engine.core.game.events import Event
from engine.core.game.ui import Region
from webapp.render.environment import TemplateEnvironment
from webapp.render.loader import template_loader
from webapp.render.renderer import PageRenderer, Renderer
from webapp.storage.store import Entry


class Pages:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._renderer = Renderer(TemplateEnvironment(loader=template_loader([game]), autoescape=True))

    def word(self, event: Event) -> str:
        if self._renderer.lacks_macro(self._game.id, event):
            raise AssertionError(f"The game's events.html has no macro {event.kind}.")
        self._renderer.entries(self._game.id, [Entry(0, 0, "", (event,))])
        return self._renderer.sentence(self._game.id, event).striptags()

    def draw(self, regions: Mapping[str, Region]) -> None:
        for region_id, html in PageRenderer(self._renderer, regions).changes({}).items():
            if region_id == "board" and 'id="board"' not in html:
                raise AssertionError('The board must be one element with id="board".')
