"""Being reached through a proxy or a tunnel: whose word to take for the address, and a path prefix."""

from collections.abc import Iterable
from ipaddress import ip_address, ip_network
from typing import Any
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.middleware.proxy_fix import ProxyFix

from webapp.settings import Settings

_TRACES = (
    "FORWARDED",
    "VIA",
    "X_REAL_IP",
    "CF_CONNECTING_IP",
    *(f"X_FORWARDED_{part}" for part in ("FOR", "HOST", "PROTO", "PREFIX")),
)


def came_through_proxy(environ: WSGIEnvironment) -> bool:
    """Whether or not that proxy is trusted."""
    return any(f"HTTP_{name}" in environ for name in _TRACES)


class BehindProxy:
    def __init__(self, app: WSGIApplication, settings: Settings) -> None:
        self._app = app
        self._trusting = ProxyFix(self._under_prefix, x_for=1, x_proto=1, x_host=1, x_prefix=1)
        self._trusted = [ip_network(each, strict=False) for each in settings.trusted_proxies]
        self._public = urlsplit(settings.public_url)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        trusted = came_through_proxy(environ) and self._trusts(environ.get("REMOTE_ADDR", ""))
        return (self._trusting if trusted else self._under_prefix)(environ, start_response)

    def _trusts(self, peer: str) -> bool:
        try:
            address: Any = ip_address(peer.removeprefix("::ffff:"))
        except ValueError:
            return False
        return bool(address.is_loopback) or any(address in network for network in self._trusted)

    def _under_prefix(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """Some proxies take the prefix off and some leave it on, and few say what it was."""
        prefix, path = environ.get("SCRIPT_NAME", "").rstrip("/") or self._public.path, environ.get("PATH_INFO", "")
        by_public_name = environ.get("HTTP_HOST") == self._public.netloc
        if prefix and f"{path}/".startswith(f"{prefix}/") and prefix not in ("/t", "/api", "/join", "/library"):
            environ.update(SCRIPT_NAME=prefix, PATH_INFO=path.removeprefix(prefix) or "/")
        elif came_through_proxy(environ) or by_public_name:
            environ["SCRIPT_NAME"] = prefix
        if by_public_name and self._public.scheme == "https":
            environ["wsgi.url_scheme"] = "https"
        return self._app(environ, start_response)
