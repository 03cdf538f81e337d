"""Puts the application together."""

from collections.abc import Mapping

from flask import Flask

from engine.core.contract import AnyRuleset
from engine.registry import installed_games
from webapp.folders import STATIC, TEMPLATES
from webapp.live import sockets
from webapp.live.drawing import Artist
from webapp.settings import Settings
from webapp.storage.database import Database
from webapp.storage.libraries import Libraries
from webapp.storage.store import Store
from webapp.tables.hall import Hall
from webapp.web import (
    api,
    at_table,
    balance,
    belongings,
    editor,
    errors,
    guards,
    home,
    identity,
    imports,
    joining,
    odds,
    replays,
    sharing,
    shelves,
    table_pages,
)
from webapp.web.services import Services

_ROUTES = (
    home,
    joining,
    table_pages,
    belongings,
    at_table,
    replays,
    shelves,
    editor,
    imports,
    sharing,
    balance,
    odds,
    api,
)


def create_app(settings: Settings, database: Database, games: Mapping[str, AnyRuleset] | None = None) -> Flask:
    app = Flask(__name__, template_folder=TEMPLATES, static_folder=STATIC)

    store = Store(database)
    hall = Hall(store, games or installed_games())
    services = Services(settings, store, Libraries(database), hall, Artist(app.jinja_env))
    services.attach(app)
    app.url_map.converters["view"] = identity.ViewConverter
    for routes in _ROUTES:
        app.register_blueprint(routes.blueprint)
    errors.install(app)
    guards.install(app, services)
    sockets.install(app, services)
    return app
