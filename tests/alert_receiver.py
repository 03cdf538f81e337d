"""A webhook and a push service in one, on loopback. A server reaches it with FRAYTABLE_ALERT_HOSTS=127.0.0.1."""

import base64
import json
import os
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

HOST = "127.0.0.1"
SECRET = "s3cret-t0ken"

# A test's browser has no push service, so it is given one subscription. The service worker is the real one.
_STAND_IN = """
{
  const subscription = %s;
  Object.defineProperty(Notification, "permission", { get: () => "granted" });
  Notification.requestPermission = async () => "granted";
  PushManager.prototype.getSubscription = async () => null;
  PushManager.prototype.subscribe = async () => ({ toJSON: () => subscription });
}
"""


@dataclass
class Delivery:
    headers: dict
    size: int
    # The JSON. That of a push has been decrypted.
    message: dict
    # Of a push: the claims whose signature has been checked, with the server's key as "key".
    signed: dict | None = None

    @property
    def text(self):
        return self.message["body"] if self.signed else self.message["content"]


class Inbox:
    """One address, which takes both kinds of alert. `answers` holds a status and headers for each of the next."""

    def __init__(self, url):
        self.url, self.got, self.answers = url, [], []
        # While this is clear, a delivery gets no answer.
        self.answering = threading.Event()
        self.answering.set()
        self._arrived = threading.Condition()
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        form = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        self._public = self._key.public_key().public_bytes(*form)

    @property
    def texts(self):
        return [delivery.text for delivery in self.got]

    @property
    def subscription(self):
        return {"endpoint": self.url, "p256dh": _encoded(self._public), "auth": _encoded(self._auth)}

    @property
    def browser_script(self):
        """For `add_init_script`. “Turn on alerts here” then subscribes this inbox."""
        keys = self.subscription
        return _STAND_IN % json.dumps({"endpoint": keys.pop("endpoint"), "keys": keys})

    def wait_for(self, count, seconds=40):
        """Returns the delivery with this number, counting from 1."""
        with self._arrived:
            assert self._arrived.wait_for(lambda: len(self.got) >= count, seconds), f"only got {self.texts}"
        return self.got[count - 1]

    def take(self, headers, body):
        if headers.get("Content-Encoding") == "aes128gcm":
            delivery = Delivery(headers, len(body), json.loads(self._decrypted(body)), _signed(headers))
        else:
            delivery = Delivery(headers, len(body), json.loads(body))
        with self._arrived:
            self.got.append(delivery)
            self._arrived.notify_all()
        self.answering.wait(60)
        return self.answers.pop(0) if self.answers else (201, {})

    def _decrypted(self, body):
        """By RFC 8291, and not by the library that encrypted it."""
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(ec.ECDH(), _public_key(sender))
        material = _derived(shared, self._auth, b"WebPush: info\0" + self._public + sender, 32)
        key = _derived(material, salt, b"Content-Encoding: aes128gcm\0", 16)
        nonce = _derived(material, salt, b"Content-Encoding: nonce\0", 12)
        return AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\2")


class Receiver:
    """Use it in a `with`. `receiver.inbox("ana").url` is a webhook's address, or a push endpoint."""

    def __init__(self, tls=None):
        inboxes = self._inboxes = {}

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                status, headers, *content = inboxes[self.path].take(dict(self.headers), body)
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.writelines(content)

            def log_message(self, *_details):
                pass

        self._server = ThreadingHTTPServer((HOST, 0), Handler)
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_port
        self.url = f"{'https' if tls else 'http'}://{HOST}:{self.port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_error):
        for inbox in self._inboxes.values():
            inbox.answering.set()
        self._server.shutdown()
        self._server.server_close()

    def inbox(self, name):
        path = f"/{name}/{SECRET}"
        return self._inboxes.setdefault(path, Inbox(self.url + path))


def _signed(headers):
    """By RFC 8292."""
    parts = dict(part.strip().split("=", 1) for part in headers["Authorization"].removeprefix("vapid ").split(","))
    signed, _dot, signature = parts["t"].rpartition(".")
    r, s = (int.from_bytes(half) for half in (_decoded(signature)[:32], _decoded(signature)[32:]))
    key = _public_key(_decoded(parts["k"]))
    key.verify(utils.encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256()))
    return json.loads(_decoded(signed.split(".")[1])) | {"key": parts["k"]}


def _public_key(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def _derived(material, salt, info, length):
    return HKDF(hashes.SHA256(), length, salt, info).derive(material)


def _encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def _decoded(text):
    return base64.urlsafe_b64decode(text + "==")
