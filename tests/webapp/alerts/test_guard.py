"""The guard is pure: nothing here looks up a name or makes a connection."""

import pytest

from engine.core.errors import Refusal
from webapp.alerts.guard import is_public, listed_host, target_of, usable


def test_only_public_addresses_are_public():
    public = ["162.159.128.233", "8.8.8.8", "2606:4700::6810:1", "64:ff9b::808:808"]
    private = """
        127.0.0.1 127.9.9.9 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.169.254 100.64.0.1 100.100.100.200
        192.0.0.192 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 168.63.129.16
        :: ::1 fe80::1 fe80::1%eth0 fc00::1 fd00:ec2::254 fec0::1 ff02::1 2001:db8::1 2606:4700::1%eth0
        ::ffff:127.0.0.1 ::ffff:a00:1 ::127.0.0.1 ::ffff:0:7f00:1 64:ff9b::7f00:1 64:ff9b::a9fe:a9fe 64:ff9b:1::1
        2002:7f00:1:: 2001:0:4136:e378:8000:63bf:80ff:fffe nonsense
    """
    assert [address for address in (*public, *private.split()) if is_public(address)] == public


@pytest.mark.parametrize(
    ("cause", "urls"),
    [
        ("https://", ["http://hooks.example.org/SECRET"]),
        (
            "only to public",
            [
                f"https://{host}/SECRET"
                for host in (
                    *("localhost", "LOCALHOST.", "a.localhost", "nas", "nas.local", "metadata.google.internal"),
                    *("127.0.0.1", "127.1", "2130706433", "0x7f.0x1", "0177.0.0.1", "[::1]", "[::ffff:10.0.0.1]"),
                )
            ],
        ),
        (
            "not a web address",
            [
                *("", "SECRET", "ftp://example.org/SECRET", "file:///SECRET", "https:///SECRET", "https://[SECRET"),
                *("https://example.org:0/", "https://example.org:SECRET/", "https://example.org/SECRET\r\nHost: x"),
                *("https://example.org/a SECRET", "https://exämple.org/SECRET", "https://a..org/", "https://a%2eorg/"),
            ],
        ),
        ("name and password", ["https://me:SECRET@example.org/", "https://example.org\\@10.0.0.1/"]),
        ("too long", ["https://example.org/" + "SECRET" * 400]),
    ],
)
def test_a_refusal_names_its_cause_and_never_quotes_the_address(cause, urls):
    for url in urls:
        with pytest.raises(Refusal) as refused:
            target_of(url, ())
        assert cause in str(refused.value.reason), url
        assert "SECRET" not in str(refused.value.reason)


def test_a_public_name_is_judged_by_the_addresses_that_it_turns_out_to_have():
    target = target_of("https://Hooks.Example.org/a/b?wait=true#here", ())
    assert (target.host, target.port, target.path) == ("hooks.example.org", 443, "/a/b?wait=true")
    assert usable(target, ["10.0.0.1", "8.8.8.8", "::ffff:127.0.0.1"]) == ["8.8.8.8"]
    assert usable(target, ["127.0.0.1"]) == []


def test_a_listed_host_may_be_private_and_plain_but_lets_no_other_through():
    listed = ("NTFY.lan", "10.0.0.5:8080", "::1")
    for url in ("http://ntfy.lan/x", "https://ntfy.lan:444/x", "http://10.0.0.5:8080/", "http://[::1]:9/"):
        assert usable(target_of(url, listed), ["10.0.0.5"]) == ["10.0.0.5"]
    for url in ("http://10.0.0.5/", "http://10.0.0.50:8080/", "http://a.ntfy.lan/", "http://ntfy.lan.example.org/"):
        with pytest.raises(Refusal):
            target_of(url, listed)
    assert usable(target_of("https://example.org/", listed), ["10.0.0.5"]) == []


@pytest.mark.parametrize("entry", ["http://ntfy.lan", "10.0.0.0/8", "*", "ntfy.lan:port"])
def test_the_list_takes_only_hosts(entry):
    with pytest.raises(ValueError, match=r"host|Port"):
        listed_host(entry)
