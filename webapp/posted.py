"""A command as a page sends it, by POST or by socket."""

import secrets
from collections.abc import Sequence

from engine.core.data import Command
from engine.core.language import ENGLISH, current_language
from webapp.alerts import own_alerts
from webapp.common import form_fields
from webapp.files.plain import decode_json
from webapp.tables import own_names
from webapp.tables.access import Caller
from webapp.tables.live_table import LiveTable


def command_from(live: LiveTable, sender: Caller, form: Sequence[tuple[str, str]]) -> tuple[str, Command]:
    """Its id, and the command in the field `command` with the form's other fields laid over it."""
    raw = decode_json(form_fields.first(form, "command"))
    if isinstance(raw, dict):
        for name, value in form_fields.fields(form).items():
            # A field named "numbers.coin" goes into the object that the command has under "numbers".
            outer, _dot, inner = name.partition(".")
            if inner and isinstance(raw.get(outer), dict):
                raw[outer][inner] = value
            else:
                raw[name] = value
        if current_language() is not ENGLISH:
            raw = own_names.as_stored(raw, live.table, live.game, live.participant(sender).viewer)
    command = own_alerts.read_command(raw) or live.read(raw, sender, from_text=True)
    return form_fields.first(form, "id") or secrets.token_hex(), command
