"""The network of one WebKit phone: a proxy that leads to the loopback address alone, and can fail or hold a request."""

import http.client
import socket
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import SimpleQueue
from threading import Thread
from types import SimpleNamespace
from urllib.parse import urlsplit

from tests.ui.phone.calling import LAPTOP, LOOPBACK, call

_LONGEST_HOLD = 60


class Held:
    """A request on its way, with the methods of Playwright's Route."""

    def __init__(self, body):
        self.body, self.fate = body, SimpleQueue()

    def continue_(self):
        self.fate.put("deliver")

    def abort(self):
        self.fate.put("lose")

    def fulfill(self, status):
        self.fate.put(status)

    def fetch(self, url):
        return SimpleNamespace(ok=call(url, self.body).status == 200)


class Relay(ThreadingHTTPServer):
    def __init__(self, locale):
        super().__init__((LOOPBACK, 0), _Request)
        self.locale, self.offline, self.status = locale, False, None
        self.holders, self.open, self.failures = [], set(), []
        Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def set_offline(self, offline):
        self.offline = offline
        for connection in list(self.open) if offline else []:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.set_offline(True)
        self.shutdown()
        self.server_close()


class _Request(BaseHTTPRequestHandler):
    def pass_on(self):
        relay, url = self.server, urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if url.hostname != LAPTOP or relay.offline:
            return
        fate = "deliver"
        if url.path.endswith("/taps") and relay.holders:
            relay.holders.pop(0)(held := Held(body))
            fate = held.fate.get(timeout=_LONGEST_HOLD)
        if isinstance(fate, int):
            self.send_error(fate)
        elif fate == "deliver":
            with suppress(OSError, http.client.HTTPException):
                self._deliver(url, body)

    def _deliver(self, url, body):
        headers = dict(self.headers) | {"Accept-Language": self.server.locale}
        with closing(http.client.HTTPConnection(LOOPBACK, url.port, timeout=_LONGEST_HOLD)) as laptop:
            laptop.request(self.command, self.path.partition(url.netloc)[2], body or None, headers)
            ends = {laptop.sock, self.connection}
            self.server.open |= ends
            try:
                self._answer(laptop.getresponse(), url)
            finally:
                self.server.open -= ends

    def _answer(self, reply, url):
        if reply.status == 500:
            self.server.failures.append(self.path)
        if url.path.count("/") == 1 and self.command == "GET" and "html" in self.headers.get("Accept", ""):
            self.server.status = reply.status
        self.send_response_only(reply.status)
        for name, value in reply.getheaders():
            if name.lower() not in ("transfer-encoding", "connection"):
                self.send_header(name, value)
        self.end_headers()
        if url.path.endswith("/events"):
            Thread(target=self._hang_up_with_the_phone, args=[reply.fileno()], daemon=True).start()
        while part := reply.read1():
            self.wfile.write(part)

    def _hang_up_with_the_phone(self, stream):
        """The laptop counts its streams, so it must hear at once that one was closed."""
        with suppress(OSError), socket.fromfd(stream, socket.AF_INET, socket.SOCK_STREAM) as laptop:
            with suppress(OSError):
                self.connection.recv(1)
            laptop.shutdown(socket.SHUT_RDWR)

    do_GET = do_HEAD = do_POST = pass_on

    def log_message(self, *_what):
        pass
