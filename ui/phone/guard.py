"""What every request goes through: the limits, its code, its language, and refusals as statuses."""

import asyncio
import codecs
import json
import time
from collections.abc import Callable
from typing import TypeVar

import msgspec
from aiohttp import hdrs, web
from aiohttp.typedefs import Handler, Middleware

from scorekeeper.app.phones.served import Barred, Served
from scorekeeper.errors import Refused, Stale
from scorekeeper.files.night_file import refuse_repeated_keys
from scorekeeper.games.decoding import convert
from scorekeeper.i18n import LANGUAGES, _, language, speaking
from ui.phone.templates import refusal_page

BODY_BYTES = 64 * 1024
BODY_SECONDS = 10
CONNECTIONS = 2_000
# From one address. As many as `BURST` may come at once.
REQUESTS_A_SECOND = 500
BURST = 2_000

NUMBER = "number"
_POLICY = "Content-Security-Policy"
_HEADERS = {
    _POLICY: "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
    "Server": "Scorekeeper",
}

T = TypeVar("T")


class Turned(Exception):
    """A request is turned away with this status."""

    def __init__(self, status: int, cause: str) -> None:
        super().__init__(cause)
        self.status = status


class Allowance:
    """When each address will have earned back the requests it has made."""

    def __init__(self) -> None:
        self._even: dict[str | None, float] = {}

    def take(self, address: str | None, now: float) -> bool:
        if len(self._even) > CONNECTIONS:
            self._even = {other: then for other, then in self._even.items() if then > now}
        even = max(self._even.get(address, now), now) + 1 / REQUESTS_A_SECOND
        if even - now > BURST / REQUESTS_A_SECOND:
            return False
        self._even[address] = even
        return True


def json_response(data: object, status: int = 200) -> web.Response:
    body = data if isinstance(data, bytes) else msgspec.json.encode(data)
    return web.Response(body=body, status=status, content_type="application/json", charset="utf-8")


def number_of(request: web.Request) -> int:
    """That of the request's code: a table's, or WATCH."""
    return int(request.match_info[NUMBER])


def language_of(header: str) -> str:
    """Browsers list the dearest first. A phone that knows neither language gets English; a program gets ours."""
    wanted = [one.strip()[:2].lower() for one in header.split(",") if one.strip() not in ("", "*")]
    return next((code for code in wanted if code in LANGUAGES), "en" if wanted else language())


async def read(request: web.Request, kind: type[T]) -> T:
    too_large = Turned(413, _("A request can have at most {limit} KB.").format(limit=BODY_BYTES // 1024))
    if (request.content_length or 0) > BODY_BYTES:
        raise too_large
    try:
        async with asyncio.timeout(BODY_SECONDS):
            body = (await request.read()).removeprefix(codecs.BOM_UTF8)
        plain = msgspec.json.decode(body)
        json.loads(body, object_pairs_hook=refuse_repeated_keys, parse_int=len)
    except web.HTTPRequestEntityTooLarge:
        raise too_large from None
    except TimeoutError:
        raise Turned(408, _("The request did not arrive whole.")) from None
    except (ValueError, msgspec.DecodeError, RecursionError, web.RequestPayloadError):
        raise Refused(_("The request is not JSON in UTF-8.")) from None
    return convert(plain, kind)


async def add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        if name != _POLICY or name not in response.headers:
            response.headers[name] = value


def guard(served: Served, connections: Callable[[], int], look: Callable[[], object]) -> Middleware:
    allowance = Allowance()

    def admit(request: web.Request) -> None:
        if not allowance.take(request.remote, time.monotonic()):
            raise Turned(429, _("Too many requests. Try again in a moment."))
        if connections() > CONNECTIONS:
            raise Turned(503, _("Too many phones are connected."))
        look()
        if (number := served.number_of(request.path.removeprefix("/").partition("/")[0])) is None:
            raise Turned(404, _("This code is not valid, or no longer. Scan the one that the laptop shows now."))
        if request.match_info.http_exception:
            raise Turned(404, _("There is no such request. Use GET …/state or POST …/entries."))
        request.match_info[NUMBER] = str(number)

    async def answer(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            return await handler(request)
        except Stale as stale:
            return json_response(served.state(number_of(request)) | {"error": stale.cause}, 409)

    @web.middleware
    async def middleware(request: web.Request, handler: Handler) -> web.StreamResponse:
        with speaking(language_of(request.headers.get(hdrs.ACCEPT_LANGUAGE, ""))):
            try:
                admit(request)
                return await answer(request, handler)
            except Turned as turned:
                response = _refusal(request, turned.status, str(turned))
                response.force_close()
                return response
            except Refused as refusal:
                status = 403 if isinstance(refusal, Barred) else 503 if refusal.file else 400
                return _refusal(request, status, refusal.cause)

    return middleware


def _refusal(request: web.Request, status: int, cause: str) -> web.Response:
    # Some programs' libraries ask for HTML by default.
    if "text/html" in request.headers.get(hdrs.ACCEPT, "") and request.url.name not in ("state", "entries"):
        page, style = refusal_page(cause)
        policy = {_POLICY: f"{_HEADERS[_POLICY]}; {style}"}
        return web.Response(text=page, status=status, content_type="text/html", headers=policy)
    return json_response({"error": cause}, status)
