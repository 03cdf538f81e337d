"""Which addresses an alert may be sent to. Nothing here looks up a name or makes a connection.

No refusal quotes the address, which is a secret.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from engine.core.errors import Malformed, Refusal
from engine.core.messages import _

MAX_URL_LENGTH = 2000
NOT_PUBLIC = _("Alerts go only to public addresses. Whoever runs this server can allow others.")
_NOT_HTTPS = _("Alerts go only to addresses that start with https://. Whoever runs this server can allow others.")
_NOT_AN_ADDRESS = _("That is not a web address. Paste the whole of it, starting with https://.")

_GLOBAL_UNICAST = ip_network("2000::/3")
# An IPv6-only server reaches IPv4 through this.
_NAT64 = ip_network("64:ff9b::/96")
# Some versions of Python take these for global. They are for protocols, tunnels, documentation and Azure's own agent.
_SPECIAL = tuple(
    map(ip_network, ("192.0.0.0/24", "192.88.99.0/24", "168.63.129.16/32", "2001::/23", "2002::/16", "3fff::/20"))
)
_PRIVATE_ENDINGS = (".localhost", ".local", ".lan", ".internal", ".home.arpa")


@dataclass(frozen=True)
class Target:
    secure: bool
    host: str
    port: int
    path: str = field(repr=False)
    # The server's settings name it, so it need not be public.
    is_listed: bool


def target_of(url: str, allowed_hosts: Collection[str]) -> Target:
    """Refuses what is wrong on its face. A name is judged again by `usable`, once it has been looked up."""
    if len(url) > MAX_URL_LENGTH:
        raise Malformed(_("That address is too long. The limit is {limit} characters.", limit=MAX_URL_LENGTH))
    try:
        parts = urlsplit(url)
        host, port = (parts.hostname or "").removesuffix("."), parts.port
    except ValueError:
        raise Malformed(_NOT_AN_ADDRESS) from None
    if not (re.fullmatch(r"[!-~]+", url) and parts.scheme in ("http", "https") and _is_a_host(host) and port != 0):
        raise Malformed(_NOT_AN_ADDRESS)
    if "@" in parts.netloc:
        raise Malformed(_("An address for alerts cannot have a name and password before its host."))

    secure = parts.scheme == "https"
    port = port or (443 if secure else 80)
    is_listed = any(listed_host(entry) in ((host, None), (host, port)) for entry in allowed_hosts)
    if not (secure or is_listed):
        raise Refusal(_NOT_HTTPS)
    if not (is_listed or _may_be_public(host)):
        raise Refusal(NOT_PUBLIC)
    path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    return Target(secure, host, port, path, is_listed)


def usable(target: Target, addresses: Iterable[str]) -> list[str]:
    """Those that may be connected to, of the addresses that its name was found to have."""
    return [address for address in addresses if target.is_listed or is_public(address)]


def is_public(text: str) -> bool:
    address = _as_address(text)
    if isinstance(address, IPv6Address):
        if address in _NAT64:
            address = IPv4Address(address.packed[-4:])
        elif address.scope_id or address not in _GLOBAL_UNICAST:
            return False
    if address is None or any(address in network for network in _SPECIAL):
        return False
    return address.is_global and not address.is_multicast


def listed_host(entry: str) -> tuple[str, int | None]:
    """The host and any port of one entry in FRAYTABLE_ALERT_HOSTS. Raises `ValueError` if it is neither."""
    parts = urlsplit(f"//[{entry}]" if isinstance(_as_address(entry), IPv6Address) else f"//{entry}")
    host = (parts.hostname or "").removesuffix(".")
    if parts.path or not _is_a_host(host):
        raise ValueError(f"“{entry}” is not a host. Give a name or an address, such as ntfy.lan or 10.0.0.5:8080.")
    return host, parts.port


def _is_a_host(host: str) -> bool:
    return bool(_as_address(host) or re.fullmatch(r"[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})*", host))


def _may_be_public(host: str) -> bool:
    if _as_address(host):
        return is_public(host)
    # No real domain ends in a number, and a resolver would read 0x7f.1 as an address.
    return "." in host and host.rpartition(".")[2][0].isalpha() and not host.endswith(_PRIVATE_ENDINGS)


def _as_address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(text)
    except ValueError:
        return None
