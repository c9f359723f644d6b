"""What every page and dialog is handed: the store, and a way to ask the window for things."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from scorekeeper.app.archive import Archive
from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from scorekeeper.store.database import Damaged
from ui.desktop.kit.dialogs import tell


class Context(QObject):
    # The archive's events.
    changed = Signal(object)
    night_wanted = Signal(int)
    home_wanted = Signal()
    season_wanted = Signal(object)
    demo_wanted = Signal()
    said = Signal(str)

    def __init__(self, archive: Archive, window: QWidget) -> None:
        super().__init__(window)
        self.archive = archive
        self.window = window
        hear = self.changed.emit
        archive.listeners.append(hear)
        self.destroyed.connect(lambda: archive.listeners.remove(hear))

    def open_night(self, night_id: int) -> None:
        self.night_wanted.emit(night_id)

    def say(self, text: str) -> None:
        """A short message that fades by itself."""
        self.said.emit(text)

    def attempt(self, action: Callable[[], object]) -> bool:
        """Run something that may be refused, and show the refusal."""
        try:
            action()
        except Damaged:
            from ui.desktop.safety.actions import restore_backup

            restore_backup(self, damaged=True)
            return False
        except Refused as refusal:
            tell(self.window, _("That did not work"), str(refusal))
            return False
        return True
