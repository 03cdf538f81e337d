"""Sends a request's command into the pipeline."""

from collections.abc import Callable

from flask import Response, after_this_request

from engine.core.data import Command
from webapp.tables import pipeline
from webapp.tables.access import Caller
from webapp.tables.live_table import LiveTable


def submit(live: LiveTable, caller: Caller, command_id: str, command: Command) -> int:
    """The step is broadcast once the response has been sent, so its sender does not wait for the drawing."""
    return pipeline.submit(live, caller, command_id, command, after_reply=_once_sent)


def _once_sent(work: Callable[[], None]) -> None:
    @after_this_request
    def attach(response: Response) -> Response:
        response.call_on_close(work)
        return response
