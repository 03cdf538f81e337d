"""Draws a game's pages for `engine.testing`, which finds this through an entry point."""

from collections.abc import Mapping

from engine.core.game.contract import Game
from engine.core.game.events import Event
from engine.core.game.ui import Region
from webapp.render.environment import TemplateEnvironment
from webapp.render.loader import template_loader
from webapp.render.renderer import Canvas, Renderer
from webapp.storage.store import Entry


class Pages:
    def __init__(self, game: Game) -> None:
        self._game = game
        templates = TemplateEnvironment(loader=template_loader([game]), autoescape=True)
        self._renderer = Renderer(templates)
        plain, own = (templates.get_template(f"{folder}/events.html") for folder in ("plain", game.id))
        # A game with no events.html is content with the plain wording. One that has the file must word every event.
        self._words_its_events = own.filename != plain.filename

    def word(self, event: Event) -> str:
        if self._words_its_events and not self._renderer.has_macro(self._game.id, event.kind):
            raise AssertionError(f"The game's events.html has no macro {event.kind}.")
        self._renderer.entries(self._game.id, [Entry(0, 0, "", (event,))])
        return self._renderer.sentence(self._game.id, event).striptags()

    def draw(self, regions: Mapping[str, Region]) -> None:
        for region_id, html in Canvas(self._renderer, regions).changes({}).items():
            if region_id == "board" and 'id="board"' not in html:
                raise AssertionError('The board must be one element with id="board".')
