"""What the window needs to know of a page."""

from PySide6.QtWidgets import QWidget

from scorekeeper.store.history import ARCHIVE


class Page(QWidget):
    # The undo stack that Ctrl+Z works on while the page is shown.
    scope = ARCHIVE

    def title(self) -> str:
        raise NotImplementedError

    def refresh(self) -> None:
        """Read the store again. Called before the page is first shown and after every change."""
