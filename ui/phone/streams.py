"""The live view: one stream of server-sent events for each phone."""

import asyncio
from collections.abc import Callable
from typing import Any

import msgspec
from aiohttp import hdrs, web
from msgspec import Struct

from scorekeeper.app.phones.served import Served
from scorekeeper.errors import Refused
from ui.phone.guard import number_of

# A page that hears nothing for much longer takes its connection for lost.
BEAT_SECONDS = 10
_DEVICES = ("iPhone", "iPad", "Android", "Windows", "Macintosh", "Linux")

# What a phone has not been told yet; nothing if that is so and no beat is due.
News = Callable[[bool], dict[str, Any] | None]


class Phone(Struct, frozen=True):
    """`table` is WATCH for one that only watches. `name` is whom a watcher has picked; `device` may be empty."""

    table: int
    address: str
    device: str
    name: str = ""


class _Follower(Struct, eq=False):
    """`seen` is its `outlook` when it was last told."""

    phone: Phone
    outlook: Callable[[], object]
    woken: asyncio.Event
    seen: object = None


class Streams:
    def __init__(self, served: Served, came_or_went: Callable[[tuple[Phone, ...]], object]) -> None:
        self._served, self._came_or_went = served, came_or_went
        self._open: list[_Follower] = []
        self._beats = 0
        self._closing = self._changed = False

    def changed(self) -> None:
        """Whoever made the change is answered first, and changes that come together are told together."""
        if not self._changed:
            self._changed = True
            asyncio.get_running_loop().call_soon(self._wake_the_concerned)

    def _wake_the_concerned(self) -> None:
        self._changed = False
        for follower in self._open:
            if follower.outlook() != follower.seen:
                follower.woken.set()

    def _wake_all(self) -> None:
        for follower in self._open:
            follower.woken.set()

    async def beat(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            self._beats += 1
            self._wake_all()

    def close(self) -> None:
        self._closing = True
        self._wake_all()

    async def follow(
        self, request: web.Request, name: str, outlook: Callable[[], object], news: News
    ) -> web.StreamResponse:
        """A slow phone holds up nobody, and is then sent only the latest."""
        response = web.StreamResponse(headers={hdrs.CONTENT_TYPE: "text/event-stream"})
        agent, woken, beats = request.headers.get(hdrs.USER_AGENT, ""), asyncio.Event(), self._beats
        device = next((one for one in _DEVICES if one in agent), "")
        follower = _Follower(Phone(number_of(request), request.remote or "", device, name), outlook, woken)
        self._open.append(follower)
        try:
            self._count()
            await response.prepare(request)
            await response.write(b"retry: 1000\n\n")
            while not self._closing and self._is_valid(request):
                woken.clear()
                follower.seen = outlook()
                if told := news(beats != self._beats):
                    beats = self._beats
                    await response.write(b"data: %s\n\n" % msgspec.json.encode(told))
                await woken.wait()
        except (ConnectionError, Refused):
            # The page connects again by itself.
            pass
        finally:
            self._open.remove(follower)
            self._count()
        return response

    def _count(self) -> None:
        self._came_or_went(tuple([follower.phone for follower in self._open]))

    def _is_valid(self, request: web.Request) -> bool:
        return not self._served.gone and self._served.codes.get(number_of(request)) == request.match_info["code"]
