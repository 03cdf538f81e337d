"""The address that other people should be given."""

from urllib.parse import urlsplit

from flask import request

from webapp.common import addresses
from webapp.services import services


def address(preferred: str = "") -> str:
    settings, current = services().settings, request.url_root.rstrip("/")
    if given := preferred or settings.public_url:
        return given
    if addresses.reach(current) == "computer":
        return addresses.home_network_url(settings.host, port()) or current
    return current


def port() -> int:
    return urlsplit(request.host_url).port or 80
