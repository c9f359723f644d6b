"""What the window needs to know of a page."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from scorekeeper.store.history import ARCHIVE


class Page(QWidget):
    # The undo stack that Ctrl+Z works on while the page is shown.
    scope = ARCHIVE
    # Title, phases or the undo names have changed.
    header_changed = Signal()

    def title(self) -> str:
        raise NotImplementedError

    def phases(self) -> list[tuple[str, bool]]:
        return []

    def refresh(self) -> None:
        """Read the store again. Called before the page is first shown and after every change."""
