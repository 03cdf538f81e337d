"""The dialog in which a person sets up their alerts."""

from contextlib import suppress

from flask import Blueprint, render_template, request

from engine.core.errors import Malformed
from webapp import identity
from webapp.alerts import web_push
from webapp.alerts.own_alerts import OwnAlerts, host_of
from webapp.common import addresses
from webapp.services import services
from webapp.storage.store import now
from webapp.tables.access import Caller
from webapp.tables.live_table import LiveTable

blueprint = Blueprint("alerts", __name__, url_prefix="/t/<table_id>/<view:mode>/alerts")

_MAX_ADDRESS_LENGTH = 200


@blueprint.get("")
def dialog(table_id: str, mode: str) -> str:
    return _drawn(_own(table_id, mode))


@blueprint.post("/<any(kinds, webhook, browser, test, remove):action>")
def change(table_id: str, mode: str, action: str) -> str:
    own, sent = _own(table_id, mode), request.form
    match action:
        case "kinds":
            own.choose(sent.getlist("kind"))
        case "webhook":
            own.set_webhook(sent.get("url", ""))
        case "browser":
            own.add_browser(sent.get("endpoint", ""), sent.get("p256dh", ""), sent.get("auth", ""))
        case "test":
            own.test(sent.get("channel", ""))
        case "remove":
            own.remove(sent.get("channel", ""))
    return _drawn(own)


def own_alerts(live: LiveTable, caller: Caller) -> OwnAlerts:
    """An alert links to the address that its own reader uses, and never to one that somebody else typed."""
    address = ""
    # Some tunnels rewrite the host, but not the origin.
    with suppress(Malformed):
        address = addresses.clean(request.origin + request.script_root if request.origin else request.url_root)
    return OwnAlerts(live, caller, services().settings, address if len(address) <= _MAX_ADDRESS_LENGTH else "")


def _own(table_id: str, mode: str) -> OwnAlerts:
    return own_alerts(*identity.by_cookie(table_id, mode))


def _drawn(own: OwnAlerts) -> str:
    rows = {
        channel.id: {
            "id": channel.id,
            "host": host_of(channel),
            "problem": channel.problem,
            "status": channel.status,
            "paused": channel.paused,
            "retrying": bool(channel.failures),
            "passed_test": channel.passed_test,
            "testing": own.is_testing(channel),
            "held_back": channel.not_before > now(),
        }
        for channel in own.channels()
    }
    return render_template(
        "table/alerts/dialog.html",
        webhook=rows.pop(own.webhook_id, None),
        browser=rows.pop(own.browser_id, None),
        other_browsers=list(rows.values()),
        kinds=own.kinds(),
        push_key=web_push.public_key(services().store.alerts),
    )
