import ssl
import time
from datetime import UTC, datetime, timedelta
from email.utils import formatdate

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.alert_receiver import HOST, SECRET, Receiver
from webapp.alerts import transport
from webapp.alerts.transport import Outcome, Post

POST = Post({"Content-Type": "application/json"}, b'{"content": "Hello"}')


def test_a_redirect_is_not_followed_and_no_proxy_is_used(receiver, monkeypatch):
    hook, elsewhere = receiver.inbox("hook"), receiver.inbox("elsewhere")
    hook.answers = [(307, {"Location": elsewhere.url})]
    # As a proxy, the receiver would be asked for a whole address, which it does not know.
    monkeypatch.setenv("http_proxy", receiver.url)
    monkeypatch.setenv("no_proxy", "")
    assert transport.send(hook.url, POST, [HOST]) == Outcome("redirect", 307)
    assert (hook.texts, elsewhere.texts) == (["Hello"], [])


def test_each_way_of_asking_for_a_wait_is_understood_and_bounded(receiver):
    hook = receiver.inbox("hook")
    hook.answers = [
        (429, {"Retry-After": "7"}),
        (503, {"Retry-After": formatdate(time.time() + 600, usegmt=True)}),
        (429, {}, b'{"retry_after": 2.5}'),
        (204, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "1.5"}),
        (429, {"Retry-After": "1e99"}),
        (429, {"Retry-After": "nan"}),
        (429, {}, b"[" * 5000),
    ]
    waits = [transport.send(hook.url, POST, [HOST]).wait_seconds for _ in range(7)]
    assert waits == [7, pytest.approx(590, abs=10), 2.5, 1.5, 86400, 0, 0]


def test_a_receiver_that_does_not_answer_is_given_up_on(receiver, monkeypatch):
    monkeypatch.setattr(transport, "TIMEOUT_SECONDS", 0.1)
    hook = receiver.inbox("hook")
    hook.answering.clear()
    assert transport.send(hook.url, POST, [HOST]) == Outcome("unreachable")


def test_a_name_is_looked_up_once_and_its_certificate_is_checked(tmp_path, monkeypatch):
    looked_up, host = [], "hooks.example.test"
    monkeypatch.setattr(transport, "look_up", lambda name, _port: looked_up.append(name) or [HOST])
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate := self_signed(tmp_path, host))
    with Receiver(tls) as receiver:
        hook = receiver.inbox("hook")
        url = f"https://{host}:{receiver.port}/hook/{SECRET}"
        assert transport.send(url, POST, [host]) == Outcome("certificate")

        monkeypatch.setattr(transport, "_tls", lambda: ssl.create_default_context(cafile=certificate))
        assert transport.send(url, POST, [host]) == Outcome("", 201)
        assert transport.send(url, POST, []) == Outcome("not public")
    assert looked_up == [host] * 3
    assert [delivery.headers["Host"] for delivery in hook.got] == [f"{host}:{receiver.port}"]


def self_signed(folder, host):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, host)])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName(host)]), critical=False)
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (folder / "host.pem").write_bytes(private + builder.sign(key, hashes.SHA256()).public_bytes(pem))
    return folder / "host.pem"
