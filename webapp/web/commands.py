"""Sends a request's command into the pipeline."""

from functools import partial

from flask import Response, after_this_request

from engine.core.data import Command
from webapp.alerts.own_alerts import SetWebhook
from webapp.services import services
from webapp.tables import pipeline
from webapp.tables.access import Caller
from webapp.tables.live_table import LiveTable
from webapp.web import alerts


def submit(live: LiveTable, caller: Caller, command_id: str, command: Command) -> int:
    """The step is broadcast once the response has been sent, so its sender does not wait for the drawing."""
    if isinstance(command, SetWebhook):
        alerts.own_alerts(live, caller).set_webhook(command.url)
        return live.seq
    backlog = services().backlog
    with backlog.admitting(live.id):
        seq = pipeline.commit(live, caller, command_id, command)

    @after_this_request
    def push_once_sent(response: Response) -> Response:
        response.call_on_close(partial(backlog.push, live.broadcast))
        return response

    return seq
