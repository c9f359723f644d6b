"""What every page and dialog is handed: the store, and a way to ask the window for things."""

import time
from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from scorekeeper.app.archive import Archive
from scorekeeper.app.groups import Groups
from scorekeeper.errors import Damaged, Displaced, Refused
from scorekeeper.i18n import _
from scorekeeper.records import ARCHIVE
from ui.desktop.kit.dialogs import tell

# The preference that holds the id of the night that phones are being served.
SERVED = "phones.night"
_KEYS_APART_SECONDS = 0.8


class Context(QObject):
    # The archive's events.
    changed = Signal(object)
    night_wanted = Signal(int)
    home_wanted = Signal()
    season_wanted = Signal(object)
    # What makes a page from which the way back leads to the present one.
    page_wanted = Signal(object)
    demo_wanted = Signal()
    group_wanted = Signal(object)
    groups_changed = Signal()
    said = Signal(str)
    # A night's page has made a step of the archive's undo, as a payment is.
    booked = Signal()
    # A refusal that says the database itself is in trouble.
    endangered = Signal(object)
    # Whoever else holds the file lets go of it: Windows replaces no open file.
    rescue_begins = Signal()
    phones_changed = Signal()
    sharing_changed = Signal()
    closing = Signal()

    def __init__(self, archive: Archive, window: QWidget, groups: Groups | None = None) -> None:
        super().__init__(window)
        self.archive = archive
        self.window = window
        self.groups = groups or Groups(archive.path)
        self.rescuing = False
        # How many phones are connected; None while none is served.
        self.phones: int | None = None
        # The night or tournament that they follow.
        self.served = 0
        # The undo stack of the page on show, and what is wrong with the shared folder.
        self.scope = ARCHIVE
        self.sharing_trouble = ""
        self._typing_until = 0.0
        hear = self.changed.emit
        archive.listeners.append(hear)
        self.destroyed.connect(lambda: archive.listeners.remove(hear))

    def open_night(self, night_id: int) -> None:
        self.night_wanted.emit(night_id)

    def say(self, text: str) -> None:
        """A short message that fades by itself."""
        self.said.emit(text)

    def note_key(self) -> None:
        self._typing_until = time.monotonic() + _KEYS_APART_SECONDS

    def is_typing(self) -> bool:
        """Whether the next key of an entry is about to come. Any thread may ask."""
        return time.monotonic() < self._typing_until

    def show_phones(self, count: int | None, served: int) -> None:
        if (count, served) != (self.phones, self.served):
            self.phones, self.served = count, served
            self.phones_changed.emit()

    def show_sharing(self, trouble: str) -> None:
        if trouble != self.sharing_trouble:
            self.sharing_trouble = trouble
            self.sharing_changed.emit()

    def attempt(self, action: Callable[[], object], title: str = "") -> bool:
        """Run something that may be refused, and show the refusal."""
        try:
            action()
        except Refused as refusal:
            self.show_refusal(refusal, title)
            return False
        return True

    def show_refusal(self, refusal: Refused, title: str = "") -> None:
        if not self.refused(refusal):
            tell(self.window, title or _("That did not work"), str(refusal))

    def refused(self, refusal: Refused) -> bool:
        """True if the refusal concerns the database itself, and has been dealt with in a dialog."""
        ours = isinstance(refusal, Damaged | Displaced) and refusal.file == self.archive.path
        if ours:
            self.endangered.emit(refusal)
        return ours
