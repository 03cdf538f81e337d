"""One person's alerts at one table, as they set them up."""

from collections.abc import Collection
from dataclasses import replace
from urllib.parse import urlsplit

from engine.core.data import Command
from engine.core.errors import Late, Malformed, NotYours, require
from engine.core.messages import _
from webapp.alerts import guard, people, web_push
from webapp.i18n import languages
from webapp.settings import Settings
from webapp.storage.alerts import Channel, Kind, Recipient
from webapp.storage.store import now
from webapp.tables.access import Caller, digest
from webapp.tables.awaited import person_of
from webapp.tables.live_table import LiveTable

CHOICES: tuple[Kind, ...] = ("move", "deadline", "whisper", "chat", "end")
_AT_FIRST: tuple[Kind, ...] = ("move", "deadline", "whisper", "end")
MAX_BROWSERS = 10


class SetWebhook(Command, frozen=True, tag="alerts"):
    """It is never a step, and no table knows it, so it cannot be proposed, stored or played again."""

    url: str | None


def read_command(raw: object) -> SetWebhook | None:
    """None for any other command. The usual reader's refusals would quote the address."""
    if not isinstance(raw, dict) or raw.get("type") != "alerts":
        return None
    if raw.keys() != {"type", "url"} or not isinstance(raw["url"], str | None):
        raise Malformed(_("That command has one field, “url”: a webhook’s address, or null for none."))
    return SetWebhook(raw["url"])


def host_of(channel: Channel) -> str:
    """All that is ever shown of its address."""
    return urlsplit(channel.url).hostname or ""


class OwnAlerts:
    def __init__(self, live: LiveTable, caller: Caller, settings: Settings, address: str = "") -> None:
        """`address` is where this person reaches the server, if that is known."""
        who = live.participant(caller)
        if who.watches:
            raise NotYours(_("Alerts are for the players and the GM, each from their own page."))
        self._live, self._store, self._holder = live, live.store.alerts, caller.id
        self._allowed_hosts, self._address = settings.alert_hosts, settings.public_url or address
        self._person = person_of(who.viewer)
        self.webhook_id = digest(live.id, self._person, "webhook")
        self.browser_id = digest(live.id, self._person, caller.id)

    def channels(self) -> list[Channel]:
        return people.own_channels(self._live, self._person)

    def kinds(self) -> tuple[Kind, ...]:
        recipient = self._store.recipient(self._live.id, self._person)
        return recipient.kinds if recipient else _AT_FIRST

    def is_testing(self, channel: Channel) -> bool:
        return any(each.kind == "test" for each in self._store.queued(channel.id))

    def choose(self, wanted: Collection[str]) -> None:
        self._enrol()
        kinds = tuple(kind for kind in CHOICES if kind in wanted)
        self._store.change_recipient(self._live.id, self._person, kinds=kinds)

    def set_webhook(self, url: str | None) -> None:
        if url is None:
            self.remove(self.webhook_id)
        else:
            self._add(self.webhook_id, url.strip())

    def add_browser(self, endpoint: str, p256dh: str, auth: str) -> None:
        keys = web_push.checked(p256dh, auth)
        others = [channel for channel in self.channels() if channel.push_keys and channel.id != self.browser_id]
        # A browser that has lost its cookie and come back still has its subscription.
        same = [channel.id for channel in others if channel.url == endpoint]
        too_many = _("You have alerts on {limit} devices. Remove one first.", limit=MAX_BROWSERS)
        require(len(others) - len(same) < MAX_BROWSERS, too_many)
        self._add(self.browser_id, endpoint, keys)
        self._store.remove_channels(*same)
        self._store.renew_browser(self._holder, endpoint, keys)

    def remove(self, channel_id: str) -> None:
        self._store.remove_channels(*(channel.id for channel in self.channels() if channel.id == channel_id))

    def test(self, channel_id: str) -> None:
        """It also resumes a channel that is paused."""
        channel = next((each for each in self.channels() if each.id == channel_id and each.url), None)
        if channel is None:
            raise Late(_("Alerts no longer go there."))
        self._enrol()
        self._store.add_channel(_resumed(channel))
        self._store.queue_test(channel.id, now())

    def _add(self, channel_id: str, url: str, push_keys: str = "") -> None:
        guard.target_of(url, self._allowed_hosts)
        self._enrol()
        channel = Channel(channel_id, self._live.id, self._person, self._holder, url, push_keys)
        old = self._store.channel(channel_id)
        if old and old.url == url:
            channel = replace(_resumed(old), holder=self._holder, push_keys=push_keys)
        self._store.add_channel(channel)

    def _enrol(self) -> None:
        """Alerts begin from now. A wait that has begun is news only if they leave the table's page without moving."""
        live, person, language = self._live, self._person, languages.current_code()
        if self.channels():
            known = {"address": self._address} if self._address else {}
            self._store.change_recipient(live.id, person, language=language, **known)
            return
        with live.lock:
            told: dict[Kind, int] = {"end": now()} if people.has_ended(live) else {}
            examined = live.seq
            if people.wait_for(live, live.table, person):
                if live.listener and person in live.listener.looking():
                    examined -= 1
                else:
                    told["move"] = now()
        kinds = self.kinds()
        self._store.add_recipient(Recipient(live.id, person, kinds, language, self._address, examined, told, now()))


def _resumed(channel: Channel) -> Channel:
    """A receiver that asked for a wait still gets it."""
    not_before = channel.not_before if channel.problem in ("", "busy") else 0
    return replace(channel, failures=0, problem="", status=0, paused=False, passed_test=False, not_before=not_before)
