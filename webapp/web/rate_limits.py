"""Limits on the rate of requests. docs/hosting.md lists them."""

import time
from collections.abc import Callable, Collection

from flask import Flask, Response, g, request, session
from flask_limiter import ApplicationLimit, Limiter, RequestLimit

from webapp import time_slices
from webapp.settings import Settings
from webapp.tables.access import digest
from webapp.web.body_limits import IMPORT, PASTES, TABLE_IMPORTS, UPLOADS

_MAKING = (
    "api.create_table", "home.create_table", IMPORT, "library.create", "library.play", "sharing.link", "replays.share",
    "balance.run", "hosts.enter", "joining.follow", "joining.choose_seat", "joining.links", "duel.start",
    "scenes.rate", "alerts.change",
)  # fmt: skip
_COMMANDS = (
    "api.command", "table.command", "writing.notes", *UPLOADS, "editor.edit", "editor.keep", "at_table.use",
    "at_table.edit_own", *PASTES, "scenes.edit", "scenes.from_library", *TABLE_IMPORTS, "dice_tray.roll",
)  # fmt: skip
# Anyone may ask for odds, and some questions are slow. So these are counted in milliseconds.
_ODDS = ("api.odds", "api.dice_odds", "odds.page", "dice_tray.odds", "dice_tray.forecast")
_ODDS_MILLISECONDS = "15000/minute"
_FREE_MILLISECONDS = 20


def install(app: Flask, settings: Settings) -> None:
    slow_odds = ApplicationLimit(
        _ODDS_MILLISECONDS, scope="odds", exempt_when=_unless(_ODDS), deduct_when=_was_slow, cost=_milliseconds_spent
    )
    Limiter(
        _address,
        app=app,
        application_limits=[
            ApplicationLimit(settings.request_rate, scope="requests"),
            ApplicationLimit(settings.table_rate, scope="tables", exempt_when=_unless(_MAKING)),
            ApplicationLimit(settings.command_rate, _sender, scope="commands", exempt_when=_unless(_COMMANDS)),
            slow_odds,
        ],
        storage_uri="memory://",
        on_breach=_note_wait,
        # Otherwise static files and unknown addresses are not counted.
        request_identifier=lambda: "any",
    )
    app.before_request(_start_timing)


def _unless(endpoints: Collection[str]) -> Callable[[], bool]:
    return lambda: request.endpoint not in endpoints


def _address() -> str:
    return f"{request.remote_addr} {_clock_setting()}"


def _sender() -> str:
    secret = request.headers.get("Authorization", "") if request.blueprint == "api" else session.get("token", "")
    return f"{digest(secret)} {_clock_setting()}"


def _clock_setting() -> int:
    """Changes when the clock is set, which starts every count afresh.

    Counts expire by the clock, so setting it back a year would otherwise make this minute last a year.
    """
    return int(time.time() - time.monotonic()) // 5


def _note_wait(breached: RequestLimit) -> None:
    g.retry_after = max(1, int(breached.reset_at - time.time()))


def _start_timing() -> None:
    if request.endpoint in _ODDS:
        g.odds_began = time_slices.seconds_running()


def _milliseconds_spent() -> int:
    return round(1000 * (time_slices.seconds_running() - g.odds_began)) if "odds_began" in g else 1


def _was_slow(_response: Response) -> bool:
    """A quick answer is free, so that no script which asks for many of those is slowed."""
    return _milliseconds_spent() > _FREE_MILLISECONDS
