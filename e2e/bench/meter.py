"""A proxy on loopback that counts every byte that a server sends through it, headers and all."""

import re
import socket
from collections import Counter
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread
from urllib.parse import urlsplit

SOCKET = "/socket.io/"


class Meter(ThreadingTCPServer):
    """Browsers accept Brotli only by HTTPS or on loopback, so `encoding` says which kind of visitor to stand for."""

    daemon_threads = True

    def __init__(self, server_url, encoding):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.behind = ("127.0.0.1", urlsplit(server_url).port)
        self.encoding = encoding.encode()
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.sizes = Counter()
        Thread(target=self.serve_forever, daemon=True).start()

    def take(self):
        """The bytes since the last call, by the path that was asked for."""
        sizes, self.sizes = self.sizes, Counter()
        return sizes

    def close(self):
        self.shutdown()
        self.server_close()


class _Connection(BaseRequestHandler):
    path = ""

    def handle(self):
        with socket.create_connection(self.server.behind) as behind, suppress(OSError):
            Thread(target=self._pass_requests, args=(behind,), daemon=True).start()
            while data := behind.recv(65536):
                self.server.sizes[self.path] += len(data)
                self.request.sendall(data)

    def _pass_requests(self, behind):
        with suppress(OSError):
            while data := self.request.recv(65536):
                if asked := re.match(rb"(?:GET|POST) ([^ ?]+)", data):
                    self.path = asked[1].decode()
                    data = re.sub(rb"(?<=Accept-Encoding: )[^\r]+", self.server.encoding, data, count=1)
                behind.sendall(data)
            behind.shutdown(socket.SHUT_WR)
