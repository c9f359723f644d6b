"""What the window needs to know of a page."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from scorekeeper.records import ARCHIVE
from ui.desktop.kit.context import Context
from ui.desktop.shell import actions


class Page(QWidget):
    # The undo stack that Ctrl+Z works on while the page is shown.
    scope = ARCHIVE
    # Title, phases or the undo names have changed.
    header_changed = Signal()

    _context: Context

    def title(self) -> str:
        raise NotImplementedError

    def phases(self) -> list[tuple[str, bool]]:
        return []

    def print_shown(self) -> None:
        """Ctrl+P. A page with nothing of its own to print prints the latest season."""
        actions.print_season(self._context)

    def export_shown(self) -> None:
        actions.export_season(self._context)

    def take_focus(self) -> None:
        self.setFocus()

    def discard_input(self) -> bool:
        """Undo takes back what is half entered before anything that is stored. True if there was some."""
        return False

    def refresh(self) -> None:
        """Read the store again. Called before the page is first shown and after every change."""
