"""Limits on the size and the rate of requests. docs/hosting.md lists them."""

import time
from collections.abc import Callable
from typing import Any

from flask import Flask, Response, g, request, session
from limits import RateLimitItem, parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import TooManyRequests

from webapp.files import limits as files
from webapp.library.shelf import MOST_ITEM_BYTES
from webapp.pictures import limits as pictures
from webapp.settings import Settings
from webapp.tables.access import digest

MOST_REQUEST_BYTES = 64 * 1024
UPLOADS = ("belongings.upload", "editor.upload")
IMPORT = "imports.upload"
# A form takes up to twelve bytes for a character.
_LONG_TEXT_BYTES = 256 * 1024
_ROOMIER = {
    **dict.fromkeys(UPLOADS, pictures.MOST_BYTES),
    **dict.fromkeys(("table.command", "belongings.preview", "belongings.notes"), _LONG_TEXT_BYTES),
    IMPORT: files.MOST_BYTES,
    "editor.edit": MOST_ITEM_BYTES,
}
_MAKING = (
    "api.create_table", "home.create_table", IMPORT, "shelves.create", "shelves.play", "sharing.link", "replays.share",
    "balance.run", "hosts.enter", "joining.follow", "joining.choose_seat", "joining.links",
)  # fmt: skip
_COMMANDS = (
    "api.command", "table.command", "belongings.notes", *UPLOADS, "editor.edit", "editor.keep", "at_table.use",
    "at_table.edit_own",
)  # fmt: skip
# Anyone may ask for odds, and one question can take half a second. So these are counted in milliseconds.
_ODDS = ("api.odds", "api.dice_odds", "odds.page")
_ODDS_TIME = parse("15000/minute")


def install(app: Flask, settings: Settings) -> None:
    limiter = FixedWindowRateLimiter(MemoryStorage())
    rates: dict[str, tuple[RateLimitItem, str, Callable[[], str]]] = {
        **dict.fromkeys(_MAKING, (parse(settings.table_rate), "tables", _address)),
        **dict.fromkeys(_COMMANDS, (parse(settings.command_rate), "commands", _sender)),
    }
    overall = (parse(settings.request_rate), "requests", _address)

    def refuse(rate: RateLimitItem, *whose: str) -> TooManyRequests:
        return TooManyRequests(
            retry_after=max(1, round(limiter.get_window_stats(rate, *whose).reset_time - time.time()))
        )

    @app.before_request
    def admit() -> None:
        endpoint = request.endpoint or ""
        # No page sends a form in parts, and one would be read whole before anyone's rights were checked.
        roomier = {} if request.mimetype.startswith("multipart/") else _ROOMIER
        request.max_content_length = roomier.get(endpoint, MOST_REQUEST_BYTES)
        for rate, kind, who in filter(None, (overall, rates.get(endpoint))):
            if not limiter.hit(rate, kind, who()):
                raise refuse(rate, kind, who())
        if endpoint in _ODDS:
            if not limiter.test(_ODDS_TIME, "odds", _address()):
                raise refuse(_ODDS_TIME, "odds", _address())
            g.odds_began = time.process_time()

    @app.after_request
    def charge(response: Response) -> Any:
        # A quick answer is free, so that no script which asks for many of those is slowed.
        if "odds_began" in g and (spent := round(1000 * (time.process_time() - g.odds_began))) > 20:
            limiter.hit(_ODDS_TIME, "odds", _address(), cost=spent)
        return response


def _address() -> str:
    return request.remote_addr or ""


def _sender() -> str:
    return digest(request.headers.get("Authorization", "") if request.blueprint == "api" else session.get("token", ""))
