"""Serving one night or tournament, in a thread with its own loop and its own connection to the database.

To the window it is like a second window: SQLite's lock makes them take turns, a revision keeps either from writing
over the other, and each learns of the other's commits through `Archive.look_outside`.
"""

import asyncio
import errno
import socket
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing, suppress
from pathlib import Path
from typing import Self

from aiohttp import web
from msgspec import Struct

from scorekeeper.app.archive import Endangered, Event
from scorekeeper.app.open_with_recovery import open_guarded
from scorekeeper.app.phones import codes
from scorekeeper.app.phones.served import PhoneChange, Served
from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from ui.phone import guard
from ui.phone.addresses import EVERYWHERE, Links, addresses, links
from ui.phone.routes import Routes
from ui.phone.streams import Phone, Streams

_LOOK_SECONDS = 0.04
_LISTEN_SECONDS = 0.25
_BACKLOG = 1024
_ALL = (EVERYWHERE, "::", "")


class PhonesChanged(Struct, frozen=True):
    """`Server.phones` or `Server.links()` are other than they were."""


Happening = PhoneChange | PhonesChanged | Endangered


class Server:
    """Any thread may use it. `listener` is called in the server's, after the commit, and must only hand on.

    `night_id` is a night's, a tournament's or one of its tables'. Without a `port` it takes the stored one or, if
    that is in use, a free one, and has then `moved`.
    """

    def __init__(
        self,
        database: Path,
        night_id: int,
        host: str = EVERYWHERE,
        port: int | None = None,
        listener: Callable[[Happening], object] = lambda _happening: None,
    ) -> None:
        self.database, self.night_id, self.host, self.port = database, night_id, host, port or 0
        self.moved = False
        self.phones: tuple[Phone, ...] = ()
        self._wanted_port, self._listener = port, listener
        self._codes: dict[int, str] = {}
        self._printed: tuple[str, int] | None = None
        self._started: Future[asyncio.AbstractEventLoop] = Future()
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="phones", daemon=True)

    def start(self) -> Self:
        """Returns when it listens, or raises Refused. A server is started once."""
        self._thread.start()
        self._started.result()
        return self

    def stop(self) -> None:
        if self.running:
            with suppress(RuntimeError):
                self._started.result().call_soon_threadsafe(self._stopping.set)
            self._thread.join()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_error: object) -> None:
        self.stop()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def links(self, address: str | None = None) -> Links:
        """Under one of `addresses()`; by default the best, or the host if it listens on that alone."""
        if address is None:
            address = addresses()[0].ip if self.host in _ALL else self.host
        return links(address, self.port, self._codes)

    def note_printed(self, address: str) -> None:
        """Codes are being put on paper, which does not follow when the address changes."""

        async def note() -> None:
            codes.note_printed(self._served.archive, self._served.uid, address, self.port)

        if self._printed != (address, self.port):
            asyncio.run_coroutine_threadsafe(note(), self._started.result()).result()
        self._printed, self.moved = (address, self.port), False

    def misprint(self) -> str:
        """Why codes that were printed before lead nowhere; empty if nothing speaks against them."""
        address, port = self._printed or ("", self.port)
        if address and address not in ([one.ip for one in addresses()] if self.host in _ALL else [self.host]):
            text = _("The codes were printed for the address {address}, which this computer no longer has.")
            return text.format(address=address) + " " + _("Print them again.")
        if self.moved or port != self.port:
            return _("The usual port is in use, so codes that were printed before do not work.")
        return ""

    def renew(self, number: int | None = None) -> None:
        """A table's code, the watch code (0), or all. Whoever has an old one is cut off."""

        async def renew() -> None:
            codes.renew(self._served.archive, self._served.id, number)

        asyncio.run_coroutine_threadsafe(renew(), self._started.result()).result()

    # In the server's thread

    def _run(self) -> None:
        try:
            with open_guarded(self.database) as archive, closing(Served(archive, self.night_id)) as self._served:
                asyncio.run(self._serve(self._served))
        except Exception as error:
            if self._started.done():
                raise
            self._started.set_exception(error)

    async def _serve(self, served: Served) -> None:
        self.night_id, self._codes = served.id, served.codes
        self._printed = codes.printed_for(served.archive, served.uid)
        self._streams = streams = Streams(served, self._came_or_went)
        served.changed, served.arrived = self._changed, self._listener
        served.archive.listeners.append(self._heard)
        checks = guard.guard(served, lambda: len(runner.server.connections) if runner.server else 0, self._look)
        app = web.Application(middlewares=[checks], client_max_size=guard.BODY_BYTES)
        app.add_routes(Routes(served, streams).all())
        app.on_response_prepare.append(guard.add_headers)
        runner: web.AppRunner = web.AppRunner(
            app,
            access_log=None,
            handler_cancellation=True,
            auto_decompress=False,
            keepalive_timeout=75,
            shutdown_timeout=0.5,
        )
        _allow_open_files(2 * guard.CONNECTIONS)
        listening = self._listen()
        await runner.setup()
        await web.SockSite(runner, listening, backlog=_BACKLOG).start()
        self._started.set_result(asyncio.get_running_loop())
        chores = [streams.beat(), self._keep_looking(), self._keep_listening(runner, listening)]
        tasks = [asyncio.create_task(chore) for chore in chores]
        await self._stopping.wait()
        for task in tasks:
            task.cancel()
        streams.close()
        await runner.cleanup()

    async def _keep_listening(self, runner: web.AppRunner, listening: socket.socket) -> None:
        """On Windows, asyncio closes the listening socket when one phone's connection fails while it is accepted."""
        while True:
            await asyncio.sleep(_LISTEN_SECONDS)
            if listening.fileno() < 0:
                with suppress(OSError):
                    listening = socket.create_server((self.host, self.port), family=listening.family)
                    await web.SockSite(runner, listening, backlog=_BACKLOG).start()

    def _listen(self) -> socket.socket:
        archive, wanted = self._served.archive, self._wanted_port
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        port = codes.stored_port(archive) if wanted is None else wanted
        try:
            listening = socket.create_server((self.host, port), family=family)
        except OSError as error:
            taken = error.errno in (errno.EADDRINUSE, errno.EACCES)
            if not taken:
                raise Refused(_("“{address}” is not an address of this computer.").format(address=self.host)) from None
            if wanted is not None:
                raise Refused(_("Port {port} is in use, or not allowed. Choose another.").format(port=port)) from None
            listening, self.moved = socket.create_server((self.host, 0), family=family), True
        self.port = listening.getsockname()[1]
        codes.store_port(archive, self.port)
        return listening

    async def _keep_looking(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            self._look()

    def _look(self) -> None:
        # What cannot be read just now is read the next time. A write says why.
        with suppress(Refused):
            self._served.archive.look_outside()

    def _changed(self) -> None:
        self._streams.changed()
        self.night_id = self._served.id
        if self._codes != self._served.codes:
            self._codes = self._served.codes
            self._listener(PhonesChanged())

    def _came_or_went(self, phones: tuple[Phone, ...]) -> None:
        self.phones = phones
        self._listener(PhonesChanged())

    def _heard(self, event: Event) -> None:
        if isinstance(event, Endangered):
            self._listener(event)


def _allow_open_files(count: int) -> None:
    """Each phone takes two connections, and macOS lets a program begin with 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:
            resource.setrlimit(resource.RLIMIT_NOFILE, (count if hard < 0 else min(count, hard), hard))
