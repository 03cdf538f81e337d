"""Tells the database which of the people who have alerts are looking at their table on this server."""

import secrets
from collections.abc import Iterable
from dataclasses import replace

from webapp.storage.alerts import AlertStore, Recipient
from webapp.storage.store import now

_RENEW_MS = 5000
# A server that is killed says no goodbye.
LASTS_MS = 15_000
# Long enough to reload the page.
AFTER_LEAVING_MS = 5000


class PresenceRecorder:
    def __init__(self, store: AlertStore) -> None:
        self._store = store
        self._server = secrets.token_hex(8)
        # By table and person: each as they were last seen, and when that was last stored.
        self._present: dict[tuple[str, str], tuple[Recipient, int]] = {}

    def record(self, present: Iterable[Recipient]) -> None:
        moment, earlier, self._present = now(), self._present, {}
        news = []
        for recipient in present:
            key, seen = (recipient.table_id, recipient.person), replace(recipient, seen_at=moment)
            _before, stored_at = earlier.pop(key, (None, 0))
            if abs(moment - stored_at) >= _RENEW_MS:
                news.append((seen, moment + LASTS_MS))
                stored_at = moment
            self._present[key] = (seen, stored_at)
        news += [(left, moment + AFTER_LEAVING_MS) for left, _stored_at in earlier.values()]
        self._store.record_presence(self._server, news)
