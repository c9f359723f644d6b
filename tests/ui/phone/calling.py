"""Calling a server of our own, on the loopback address."""

import http.client
import json
import time
from contextlib import closing, contextmanager
from typing import NamedTuple
from urllib.parse import urlsplit

from ui.phone.server import Server

LOOPBACK = "127.0.0.1"
# A name for the loopback address. Under it the page is no secure context, as on a real phone.
LAPTOP = "laptop.test"


class Reply(NamedTuple):
    status: int
    body: bytes
    headers: dict

    @property
    def data(self):
        return json.loads(self.body)


def server_for(archive, night_id, port=0, **more):
    return Server(archive.path, night_id, LOOPBACK, port, **more)


@contextmanager
def opened(url, body=None, method=None, **headers):
    parts = urlsplit(url)
    assert parts.hostname == LOOPBACK
    with closing(http.client.HTTPConnection(LOOPBACK, parts.port, timeout=20)) as connection:
        sent = json.dumps(body).encode() if isinstance(body, dict | list) else body
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        path = parts.path + (f"?{parts.query}" if parts.query else "")
        connection.request(method or ("GET" if body is None else "POST"), path, sent, named)
        yield connection.getresponse()


def call(url, body=None, method=None, **headers):
    with opened(url, body, method, **headers) as response:
        return Reply(response.status, response.read(), dict(response.headers))


def state(url):
    return call(url + "/state").data


def post(url, entry, key, revision=None):
    revision = state(url)["revision"] if revision is None else revision
    return call(url + "/entries", {"revision": revision, "key": key, "entry": entry})


def next_event(stream):
    """None when the stream has ended."""
    return next((json.loads(line[5:]) for line in stream if line.startswith(b"data:")), None)


def until(condition):
    for _try in range(1000):
        if condition():
            return
        time.sleep(0.01)
    raise AssertionError("It did not happen.")
