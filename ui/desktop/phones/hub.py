"""The server as the window keeps it: it outlives the pages, comes back after a restart, and follows the database."""

import time
from collections import deque
from contextlib import suppress
from urllib.parse import urlsplit

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from scorekeeper.app.archive import Endangered
from scorekeeper.app.phones.served import PhoneChange
from scorekeeper.errors import Refused
from scorekeeper.i18n import _, language
from scorekeeper.records import Stored, StoredTournament
from scorekeeper.text import DOT
from ui.awake import Awake
from ui.desktop.kit.context import SERVED, Context
from ui.phone.addresses import EVERYWHERE, Address, Links, addresses, kind_of
from ui.phone.server import Happening, Server

_ADDRESS = "phones.address"
_LATEST = 30
# A hall's phones come in bursts, and the keys must not wait for each.
_GATHER_MS = 150
_CHECK_MS = 1000


class Hub(QObject):
    """A window has one. `arrivals` are the latest entries from phones, newest first, each with its time."""

    changed = Signal()
    _happened = Signal(object)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context, self._archive = context, context.archive
        self.server: Server | None = None
        self.night: Stored | None = None
        self.arrivals: deque[tuple[str, str]] = deque(maxlen=_LATEST)
        self.reached = self._displaced = False
        self._news = self._misprint = ""
        self._awake = Awake()
        self._happened.connect(self._hear, Qt.ConnectionType.QueuedConnection)
        self._gathered = QTimer(self, singleShot=True, interval=_GATHER_MS)
        self._gathered.timeout.connect(self._tell)
        self._checker = QTimer(self, interval=_CHECK_MS)
        self._checker.timeout.connect(self._follow_database)
        self._checker.timeout.connect(self._follow_equal_night)
        self._checker.timeout.connect(self._check_paper)
        context.closing.connect(self._halt)
        context.rescue_begins.connect(self._close_server)

    @classmethod
    def of(cls, context: Context) -> "Hub":
        return context.findChild(cls) or cls(context)

    @property
    def at_tables(self) -> bool:
        return isinstance(self.night, StoredTournament)

    def serves(self, night_id: int) -> bool:
        return self.night is not None and self.night.id == night_id

    def serve(self, night: Stored) -> None:
        self.stop()
        self._listen(night)
        self._archive.remember(SERVED, night.id)
        self._checker.start()
        self._awake.set(True)
        self._tell()

    def stop(self) -> None:
        self._halt()
        self.night, self.reached = None, False
        self.arrivals.clear()
        self._archive.remember(SERVED, 0)
        self._tell()

    def _listen(self, night: Stored) -> None:
        chosen = self._archive.preference(_ADDRESS)
        host = chosen if chosen and kind_of(chosen, "") == "loopback" else EVERYWHERE
        self.server = Server(self._archive.path, night.id, host, listener=self._happened.emit).start()
        self.night, self._displaced = night, False

    def _halt(self) -> None:
        self._checker.stop()
        self._awake.set(False)
        self._close_server()

    def _close_server(self) -> None:
        if self.server:
            self.server.stop()
        self.server = None

    # Addresses

    def address(self) -> Address:
        """The one that was chosen, as long as this computer has it, or else the likeliest."""
        known, chosen = addresses(), self._archive.preference(_ADDRESS)
        return next((one for one in known if one.ip == chosen), known[0])

    def choose_address(self, ip: str) -> None:
        self._archive.remember(_ADDRESS, ip)
        if self.night and self.server and (self.server.host != EVERYWHERE or kind_of(ip, "") == "loopback"):
            self._close_server()
            self._listen(self.night)
        self._tell()

    def links(self) -> Links | None:
        return self.server.links(self.address().ip) if self.server else None

    def note_printed(self, links: Links) -> None:
        if self.server:
            self.server.note_printed(urlsplit(links.watch).hostname or "")

    def renew(self, number: int | None) -> None:
        if self.server:
            self.server.renew(number)

    # Following

    def _hear(self, happening: Happening) -> None:
        if isinstance(happening, Endangered):
            self._displaced = True
        elif isinstance(happening, PhoneChange) and self.night:
            table = _("Table {number}").format(number=happening.table) + ": " if self.at_tables else ""
            self._news = table + happening.words[language()]
            self.arrivals.appendleft((time.strftime("%H:%M"), self._news))
            if happening.no_backup:
                self._news += DOT + _("The night is stored, but no backup was made") + f": {happening.no_backup}"
        if not self._gathered.isActive():
            self._gathered.start()

    def _tell(self) -> None:
        count = len(self.server.phones) if self.server else 0
        self.reached |= bool(count or self.arrivals)
        news, self._news = self._news, ""
        if news and self.server:
            self._archive.look_outside()
            self._context.say(_("From a phone: {entry}").format(entry=news))
        self._context.show_phones(count if self.night else None, self.night.id if self.night else 0)
        self.changed.emit()

    def _check_paper(self) -> None:
        """Said once, also when the laptop joins another network in the middle of the evening."""
        said, self._misprint = self._misprint, self.server.misprint() if self.server else ""
        if self._misprint not in ("", said):
            self._context.say(self._misprint)

    def _follow_equal_night(self) -> None:
        """The server goes on with another laptop's night that this one has come to count once with."""
        if self.server and self.night and self.server.night_id != self.night.id:
            with suppress(Refused):
                self.night = self._archive.same_night(self.night) or self.night
                self._archive.remember(SERVED, self.night.id)
                self._tell()

    def _follow_database(self) -> None:
        """After a restore, a rescue or a move. While the window still asks what to do, no phone may write."""
        archive = self._archive
        if self.server and (self._displaced or archive.endangered or archive.path != self.server.database):
            self._close_server()
        if self.night is None or self.server or self._context.rescuing:
            return
        with suppress(Refused):
            archive.look_outside()
            if archive.endangered:
                return
            night = archive.same_night(self.night)
            if night is None or night.deleted:
                self.stop()
                return
            self._listen(night)
            archive.remember(SERVED, night.id)
        self._tell()
