"""An alert as a Web Push message: encrypted for one browser (RFC 8291), and signed with the server's key (RFC 8292)."""

import base64
import time
from typing import Annotated
from urllib.parse import urlsplit

import msgspec
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from py_vapid import Vapid

from engine.core.data import Data
from engine.core.errors import Malformed
from engine.core.messages import _
from webapp.alerts.transport import Post
from webapp.alerts.wording import Alert
from webapp.common import addresses
from webapp.storage.alerts import AlertStore

# How long a push service keeps it for a device that is off.
_KEPT_SECONDS = 7 * 24 * 3600
_SIGNATURE_SECONDS = 12 * 3600


class BrowserKeys(Data, frozen=True):
    p256dh: Annotated[str, msgspec.Meta(pattern=r"^[\w-]{87}=?$")]
    auth: Annotated[str, msgspec.Meta(pattern=r"^[\w-]{22}(==)?$")]


def checked(p256dh: str, auth: str) -> str:
    """A browser's keys, as they are stored."""
    try:
        keys = msgspec.convert({"p256dh": p256dh, "auth": auth}, BrowserKeys)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _decoded(keys.p256dh))
        _decoded(keys.auth)
    except (msgspec.ValidationError, ValueError):
        raise Malformed(_("This browser sent keys that cannot be used for alerts.")) from None
    return msgspec.json.encode(keys).decode()


def public_key(store: AlertStore) -> str:
    """As a browser wants it, to subscribe."""
    form = (serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint)
    return base64.urlsafe_b64encode(_server_key(store).public_key.public_bytes(*form)).decode().rstrip("=")


def post_for(alert: Alert, endpoint: str, browser_keys: str, store: AlertStore) -> Post:
    # It brings two HTTP clients with it, which would slow the start of every server.
    from pywebpush import WebPusher

    message = {"title": alert.title, "body": alert.body, "path": alert.path, "tag": alert.table_id}
    pusher = WebPusher({"endpoint": endpoint, "keys": msgspec.json.decode(browser_keys)})
    service = urlsplit(endpoint)
    claims = {
        "aud": f"{service.scheme}://{service.netloc}",
        "sub": _contact(alert.address),
        "exp": int(time.time()) + _SIGNATURE_SECONDS,
    }
    headers = {
        **_server_key(store).sign(claims),
        "Content-Type": "application/octet-stream",
        "Content-Encoding": "aes128gcm",
        "TTL": str(_KEPT_SECONDS),
        "Urgency": "high",
    }
    return Post(headers, pusher.encode(msgspec.json.encode(message), "aes128gcm")["body"])


def _server_key(store: AlertStore) -> Vapid:
    """It is made when it is first wanted."""
    if not store.push_key():
        made = Vapid()
        made.generate_keys()
        store.keep_push_key(made.private_pem().decode())
    return Vapid.from_pem(store.push_key().encode())


def _contact(address: str) -> str:
    """Push services want to know who is sending, and Apple's refuses a name that is not public."""
    host = urlsplit(address).hostname or ""
    is_public = "." in host and addresses.reach(address) == "internet"
    return f"https://{host}" if is_public else "mailto:fraytable@example.com"


def _decoded(text: str) -> bytes:
    return base64.urlsafe_b64decode(text + "==")
