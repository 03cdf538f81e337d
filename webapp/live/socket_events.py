"""What a page may send by its socket. Each method is given the socket's id, and then the message."""

from contextlib import suppress
from math import ceil
from typing import Annotated

import limits
from msgspec import Meta
from sqlalchemy.exc import SQLAlchemyError

from engine.core.data import Data
from engine.core.errors import Refusal
from engine.core.language import Language, in_language
from engine.core.messages import _
from engine.core.reading import read
from webapp import posted
from webapp.alerts.own_alerts import OwnAlerts, SetWebhook
from webapp.common import form_fields
from webapp.common.statuses import TOO_FAST, status_of
from webapp.live.allowance import Allowance
from webapp.live.broadcaster import Broadcaster, broadcaster_of
from webapp.live.gestures import Gesture
from webapp.live.watcher import OpenPane
from webapp.live.wire import Wire
from webapp.render.panes import PaneName
from webapp.services import Services
from webapp.storage.database import Unusable
from webapp.tables import pipeline
from webapp.tables.access import Caller
from webapp.tables.backlog import RETRY_SECONDS, Busy
from webapp.tables.live_table import LiveTable

Reply = dict[str, object]


class _Sync(Data, frozen=True):
    gm_screen: bool = False
    # The token of a page that has just been loaded.
    page: str = ""
    hidden: bool = False


class _PaneRequest(Data, frozen=True):
    name: PaneName
    serial: Annotated[int, Meta(ge=0, le=2**53)] = 0
    # With none, the pane is closed.
    form: str | None = None


class SocketEvents:
    def __init__(self, services: Services, wire: Wire) -> None:
        self._services, self._wire = services, wire
        # By socket.
        self._watching: dict[str, Broadcaster] = {}
        rate = limits.parse(services.settings.command_rate)
        self._commands = Allowance(rate.amount, rate.get_expiry())
        # Each of these is costly enough to keep a script from looping on it.
        self._redraws, self._panes = Allowance(4, 1), Allowance(50, 1)
        self._gestures, self._ends_of_drags = Allowance(30, 1), Allowance(30, 1)

    def admit(self, sid: str, live: LiveTable, caller: Caller, language: Language) -> None:
        services = self._services
        broadcaster = broadcaster_of(live) or Broadcaster(live, services.renderer, services.store, self._wire.send)
        broadcaster.admit(sid, caller, language)
        live.listener = self._watching[sid] = broadcaster

    def disconnect(self, sid: str, _reason: object = None) -> None:
        if broadcaster := self._watching.pop(sid, None):
            broadcaster.dismiss(sid)
            if broadcaster.empty and broadcaster.live.listener is broadcaster:
                broadcaster.live.listener = None

    def sync(self, sid: str, raw: object = None, *_extra: object) -> None:
        """A page asks for all that it lacks: when it connects, when it wakes, and after a gap."""
        self._redraws.wait_for(sid)
        try:
            wanted = read(raw or {}, _Sync, _("The request"))
            self._watching[sid].sync(sid, wanted.gm_screen, self._services.drawn_pages.take(wanted.page))
            if wanted.hidden:
                self.hidden(sid)
        except (Refusal, KeyError):
            return
        except SQLAlchemyError:
            self._wire.send([sid], "again", {})

    def hidden(self, sid: str, *_extra: object) -> None:
        if broadcaster := self._watching.get(sid):
            broadcaster.hide(sid)

    def screen(self, sid: str, shown: object = False, *_extra: object) -> None:
        if shown is True:
            self._redraws.wait_for(sid)
        if broadcaster := self._watching.get(sid):
            broadcaster.show_screen(sid, shown is True)

    def pane(self, sid: str, raw: object = None, *_extra: object) -> Reply | None:
        """Opens, changes or closes a pane. While it is open, each push brings it up to date."""
        self._panes.wait_for(sid)
        with suppress(Refusal, KeyError):
            broadcaster, wanted = self._watching[sid], read(raw, _PaneRequest, _("The request"))
            if wanted.form is not None:
                return broadcaster.open_pane(
                    sid, OpenPane(wanted.name, wanted.serial, form_fields.decoded(wanted.form))
                )
            broadcaster.close_pane(sid, wanted.name)
        return None

    def command(self, sid: str, body: object = None, *_extra: object) -> Reply | None:
        """The body of the POST that it stands for. With no reply, the page makes that POST, and learns why."""
        broadcaster = self._watching.get(sid)
        if broadcaster is None or not isinstance(body, str):
            return None
        with in_language(broadcaster.language_of(sid)):
            try:
                return self._play(sid, broadcaster, form_fields.decoded(body))
            except Busy as busy:
                return {"status": busy.status, "text": str(busy.reason), "retry_after": RETRY_SECONDS}
            except Refusal as refusal:
                return {"status": status_of(refusal), "text": str(refusal.reason)}
            except (SQLAlchemyError, Unusable, OSError):
                return None

    def gesture(self, sid: str, raw: object = None, *_extra: object) -> None:
        with suppress(Refusal, KeyError):
            gesture = read(raw, Gesture, _("The gesture"))
            # Counted apart, or a drag that has used up its allowance would be left hanging.
            allowance = self._gestures if gesture.points else self._ends_of_drags
            if not allowance.spend(sid):
                self._watching[sid].gesture(sid, gesture)

    def _play(self, sid: str, broadcaster: Broadcaster, form: list[tuple[str, str]]) -> Reply | None:
        services, live = self._services, broadcaster.live
        with services.backlog.admitting(live.id):
            caller = broadcaster.current_caller(sid)
            if caller is None:
                return None
            if seconds := self._commands.spend(caller.id):
                return {"status": 429, "text": str(TOO_FAST), "retry_after": ceil(seconds)}
            # As for a request, this takes in the steps of other servers.
            services.registry.load(live.id)
            command_id, command = posted.command_from(live, caller, form)
            if isinstance(command, SetWebhook):
                OwnAlerts(live, caller, services.settings).set_webhook(command.url)
                return {"status": 200, "seq": live.seq}
            seq = pipeline.commit(live, caller, command_id, command)
        services.exposure.note_address(live.table.people.address)
        if form_fields.first(form, "offer"):
            # The page is about to close the form that it sent.
            broadcaster.close_pane(sid, "compose")
        services.backlog.push(live.broadcast)
        return {"status": 200, "seq": seq}
