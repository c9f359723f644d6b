"""The paths. The page, `state` and `entries` are public; the others are the page's own."""

from functools import partial
from typing import Any

from aiohttp import web
from msgspec import Struct

from scorekeeper import limits
from scorekeeper.app.phones.draft import Brought, Taps
from scorekeeper.app.phones.served import Served, check_may_write
from ui.phone.guard import json_response, number_of, read
from ui.phone.streams import Streams
from ui.phone.templates import FILES
from ui.phone.views import Viewer, Views

_ASSETS = {
    "page.css": ("text/css", ["css/base.css", "css/play.css", "css/games.css", "css/follow.css"]),
    "page.js": ("text/javascript", ["js/morph.js", "js/fit.js", "js/link.js", "js/page.js"]),
    "icon.svg": ("image/svg+xml", ["../icon.svg"]),
}


class _Booking(Struct, forbid_unknown_fields=True):
    revision: int
    key: str
    entry: dict[str, Any]


class _Taps(Struct):
    sealed: str
    taps: Taps
    brought: Brought | None = None


class Routes:
    def __init__(self, served: Served, streams: Streams) -> None:
        self._served, self._streams, self._views = served, streams, Views(served)

    def all(self) -> list[web.RouteDef]:
        return [
            web.get("/{code}", self._page),
            web.get("/{code}/state", self._state),
            web.post("/{code}/entries", self._entries),
            web.get("/{code}/events", self._events, allow_head=False),
            web.post("/{code}/taps", self._taps),
            *(web.get(f"/{{code}}/{name}", self._asset) for name in _ASSETS),
        ]

    async def _page(self, request: web.Request) -> web.Response:
        page = self._views.page(number_of(request), request.match_info["code"])
        return web.Response(text=page, content_type="text/html")

    async def _asset(self, request: web.Request) -> web.Response:
        kind, files = _ASSETS[request.url.name]
        return web.Response(text="\n".join((FILES / file).read_text("utf-8") for file in files), content_type=kind)

    async def _state(self, request: web.Request) -> web.Response:
        return json_response(self._served.state(number_of(request)))

    async def _entries(self, request: web.Request) -> web.Response:
        check_may_write(table := number_of(request))
        sent = await read(request, _Booking)
        return json_response(self._served.book(table, sent.revision, sent.key, sent.entry))

    async def _events(self, request: web.Request) -> web.StreamResponse:
        name = request.query.get("name", "")[: limits.NAME_LETTERS]
        known = self._served.desk and name in self._served.desk.tournament.players
        viewer = Viewer(number_of(request), name if known else "", "everyone" in request.query)
        outlook, news = partial(self._views.outlook, viewer), self._views.news(viewer)
        return await self._streams.follow(request, viewer.name, outlook, news)

    async def _taps(self, request: web.Request) -> web.Response:
        check_may_write(table := number_of(request))
        sent = await read(request, _Taps)
        return json_response(self._views.entering(table, sent.sealed, sent.taps, sent.brought))
