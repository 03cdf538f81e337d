import base64
import json
import os
import socket
from contextlib import closing

import pytest
import websocket

from tests.hosting.services import eventually


def connected(table, who, **more):
    raw = websocket.create_connection(
        f"{table.url.replace('http', 'ws')}/socket.io/?EIO=4&transport=websocket", timeout=30, **more
    )
    raw.recv()
    raw.send("40" + json.dumps({"table": table.id, "key": table.keys[who]}))
    raw.recv()
    raw.send('42["sync"]')
    return raw


def test_a_reader_that_has_stalled_is_dropped_and_holds_nobody_up(serve):
    table = serve().table()
    stalled = connected(table, "wren", sockopt=[(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)])
    with closing(stalled.sock), table.listen("pike") as other:
        eventually(lambda: "Wren" in other.region("presence"))

        def dropped():
            # It still answers pings, so only its unread messages can give it away.
            try:
                stalled.send("3")
            except OSError:
                return eventually(lambda: "Wren" not in other.region("presence"))
            table.do("gm", type="save_page", title="Long", text=base64.b64encode(os.urandom(14_000)).decode(), page=2)
            return "Wren" not in other.region("presence")

        table.do("gm", type="save_page", title="Long", text="Soon")
        table.do("gm", type="show_now", handout=2)
        eventually(dropped, 120)
        assert other.client.connected


def test_an_oversized_message_is_refused_before_all_of_it_has_come(serve):
    raw = connected(serve().table(), "wren")
    with closing(raw.sock):
        # A frame that promises 1 GB, and its first 50 kB.
        raw.sock.sendall(b"\x81\xff" + (10**9).to_bytes(8) + bytes(4) + b"x" * 50_000)
        with pytest.raises((websocket.WebSocketConnectionClosedException, ConnectionError)):  # noqa: PT012
            while raw.recv():
                pass
            raise ConnectionError


def test_a_socket_from_another_sites_page_is_refused(serve):
    with pytest.raises(websocket.WebSocketBadStatusException):
        connected(serve().table(), "wren", origin="https://elsewhere.example")


def test_a_malformed_request_leaves_no_key_in_the_log(serve):
    server = serve()
    key = server.table().keys["gm"]
    with socket.create_connection(("127.0.0.1", int(server.url.rsplit(":")[-1]))) as raw:
        raw.sendall(f"GET /join/{key} and more HTTP/1.1\r\n\r\n".encode())
        assert b" 400 " in raw.recv(100)
    assert key not in server.errors()
