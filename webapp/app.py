"""Puts the application together."""

from collections.abc import Mapping
from pathlib import Path

from flask import Flask

from engine.core.contract import AnyRuleset
from engine.registry import installed_games
from webapp.live import sockets
from webapp.live.drawing import Artist
from webapp.settings import Settings
from webapp.storage.database import Database
from webapp.storage.store import Store
from webapp.tables.hall import Hall
from webapp.web import api, belongings, errors, guards, home, identity, joining, table_pages
from webapp.web.services import Services


def create_app(settings: Settings, database: Database, games: Mapping[str, AnyRuleset] | None = None) -> Flask:
    # A wheel holds the templates and static files inside this package. A checkout has them beside it.
    package = Path(__file__).parent
    root = package if (package / "templates").is_dir() else package.parent
    app = Flask(__name__, template_folder=root / "templates", static_folder=root / "static")

    store = Store(database)
    services = Services(settings, store, Hall(store, games or installed_games()), Artist(app.jinja_env))
    services.attach(app)
    app.url_map.converters["view"] = identity.ViewConverter
    for routes in (home, joining, table_pages, belongings, api):
        app.register_blueprint(routes.blueprint)
    errors.install(app)
    guards.install(app, services)
    sockets.install(app, services)
    return app
