"""Puts the application together."""

from collections.abc import Mapping
from typing import Any

from flask import Flask, request, templating

from engine.core.contract import Game
from engine.registry import installed_games
from webapp import identity, proxies
from webapp.exposure import Exposure
from webapp.live import sockets
from webapp.render.environment import TemplateEnvironment
from webapp.render.loader import template_loader
from webapp.render.renderer import Renderer
from webapp.services import Services
from webapp.settings import Settings
from webapp.storage.database import Database
from webapp.storage.libraries import Libraries
from webapp.storage.store import Store
from webapp.storage.upkeep import Upkeep
from webapp.tables.backlog import Backlog
from webapp.tables.registry import TableRegistry
from webapp.web import (
    alerts,
    api,
    assets,
    at_table,
    balance,
    dice,
    dice_tray,
    duel,
    errors,
    guards,
    home,
    house_rules,
    installing,
    joining,
    journal,
    language,
    map_pieces,
    odds,
    pictures,
    replays,
    rolls_by_hand,
    scenes,
    table_files,
    table_pages,
    writing,
)
from webapp.web.library import editor, imports, items, pasting, sharing

_ROUTES = (
    home,
    language,
    joining,
    table_files,
    table_pages,
    rolls_by_hand,
    pictures,
    map_pieces,
    writing,
    journal,
    at_table,
    scenes,
    house_rules,
    replays,
    dice,
    dice_tray,
    items,
    editor,
    imports,
    pasting,
    duel,
    sharing,
    balance,
    odds,
    alerts,
    installing,
    api,
)


class _Templates(TemplateEnvironment, templating.Environment):
    pass


class _App(Flask):
    jinja_environment = _Templates
    jinja_env: _Templates

    def log_exception(self, *details: Any) -> None:
        """By its route, since its address may hold a key."""
        self.logger.error("Exception on %s [%s]", request.url_rule, request.method, exc_info=details[-1])


def create_app(
    settings: Settings, database: Database, games: Mapping[str, Game] | None = None, backlog: Backlog | None = None
) -> Flask:
    games = games or installed_games()
    app = _App(__name__, static_folder=None)
    app.jinja_env.loader = template_loader(games.values())

    store = Store(database)
    registry = TableRegistry(store, games)
    renderer, exposure = Renderer(app.jinja_env), Exposure(settings)
    services = Services(
        settings, store, Libraries(database), Upkeep(database), registry, renderer, exposure, backlog or Backlog()
    )
    services.attach(app)
    app.url_map.converters["view"] = identity.ViewConverter
    for routes in _ROUTES:
        app.register_blueprint(routes.blueprint)
    language.install(app)
    errors.install(app)
    guards.install(app, services)
    app.before_request(language.spare_own_names)
    assets.install(app)
    sockets.install(app, services)
    # Outermost, so that sockets are under the prefix too.
    app.wsgi_app = exposure.watching(proxies.BehindProxy(app.wsgi_app, settings))  # type: ignore[method-assign, assignment]
    return app
