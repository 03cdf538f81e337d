"""Web addresses: which ones other people can reach, and cleaning one that a person typed."""

import re
from ipaddress import ip_address
from typing import Literal
from urllib.parse import urlsplit

import ifaddr

from engine.core.errors import Malformed
from engine.core.messages import _

Reach = Literal["computer", "network", "internet"]


def reach(url: str) -> Reach:
    host = urlsplit(url).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        if host == "localhost" or host.endswith(".localhost"):
            return "computer"
        return "network" if "." not in host or host.endswith((".local", ".lan", ".home.arpa")) else "internet"
    if address.is_loopback or address.is_unspecified:
        return "computer"
    return "internet" if address.is_global else "network"


def clean(typed: str) -> str:
    """An address with its scheme and no trailing slash, however it was typed."""
    text = typed.strip()
    if not text:
        return ""
    try:
        if "://" not in text:
            text = ("https://" if reach(f"//{text}") == "internet" and ":" not in text else "http://") + text
        parts = urlsplit(text)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or not re.fullmatch(r"\w+://[\w.:\[\]-]+(/[\w./~%-]*)?", text):
        raise Malformed(_("That is not a web address. Type one like https://game.example.org or 192.168.1.20:8000."))
    return f"{parts.scheme}://{parts.netloc.lower()}{parts.path.rstrip('/')}"


def home_network_url(bound_to: str, port: int) -> str:
    """This server's address for others on the same network, if it listens there."""
    if bound_to not in ("0.0.0.0", "::"):
        return ""
    mine = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [ip for ip in mine if reach(f"//{ip}") == "network" and not ip_address(ip).is_link_local]
    # Home routers nearly always use 192.168, while 172 is usually a container bridge.
    usable.sort(key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))
    return f"http://{usable[0]}:{port}" if usable else ""


def same_site(origin: str, *known: str) -> bool:
    """Whether an Origin header names one of these hosts or addresses."""
    hosts = {each.rpartition("://")[2].partition("/")[0].lower() for each in known if each}
    return origin.partition("://")[2].lower() in hosts
