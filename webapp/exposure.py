"""Whether other people can reach this server.

A plain TCP tunnel lets an outsider pass for someone at this computer. So the answer is for the server as a whole,
not for one request, and once it is yes it stays so until the server restarts.
"""

import logging
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from webapp.common import addresses
from webapp.proxies import came_through_proxy
from webapp.settings import Settings

_logger = logging.getLogger(__name__)


class Exposure:
    def __init__(self, settings: Settings) -> None:
        bound = f"[{settings.host}]" if ":" in settings.host else settings.host
        listens_widely = settings.host in ("", "0.0.0.0", "::") or addresses.reach(f"//{bound}") != "computer"
        self.exposed = listens_widely or bool(settings.public_url)

    def watching(self, app: WSGIApplication) -> WSGIApplication:
        """Sees every request, those for sockets and static files too."""

        def watched(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
            if not self.exposed and not looks_local(environ):
                self._expose("A request came through a proxy or a tunnel.")
            return app(environ, start_response)

        return watched

    def note_address(self, address: str) -> None:
        """For the public address in a table's Invite tab."""
        if not self.exposed and address and addresses.reach(address) != "computer":
            self._expose("A table has a public address.")

    def _expose(self, reason: str) -> None:
        self.exposed = True
        _logger.warning(
            "%s Until a restart, starting a table takes the host key, on this computer too. "
            "If you have lost it, `fraytable host-key` prints a new one.",
            reason,
        )


def looks_local(environ: WSGIEnvironment) -> bool:
    """A tunnel that adds no header still asks for its own name, and so does a site that points its name here."""
    try:
        by_local_name = addresses.reach(f"//{environ.get('HTTP_HOST', 'localhost')}") == "computer"
    except ValueError:
        return False
    return by_local_name and not came_through_proxy(environ)
