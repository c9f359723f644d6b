"""The paths. `state` and `entries` are public; the others are the pages' own."""

from typing import Any

from aiohttp import web
from msgspec import Struct

from scorekeeper.app.phones.served import Served, check_may_write
from ui.phone.guard import json_response, number_of, read
from ui.phone.streams import Streams


class _Booking(Struct, forbid_unknown_fields=True):
    revision: int
    key: str
    entry: dict[str, Any]


class Routes:
    def __init__(self, served: Served, streams: Streams) -> None:
        self._served, self._streams = served, streams

    def all(self) -> list[web.RouteDef]:
        return [
            web.get("/{code}/state", self._state),
            web.post("/{code}/entries", self._entries),
            web.get("/{code}/events", self._events, allow_head=False),
        ]

    async def _state(self, request: web.Request) -> web.Response:
        return json_response(self._served.state(number_of(request)))

    async def _entries(self, request: web.Request) -> web.Response:
        check_may_write(table := number_of(request))
        sent = await read(request, _Booking)
        return json_response(self._served.book(table, sent.revision, sent.key, sent.entry))

    async def _events(self, request: web.Request) -> web.StreamResponse:
        return await self._streams.follow(
            request, "", lambda _beat: {"revision": self._served.state(number_of(request))["revision"]}
        )
