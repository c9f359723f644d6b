"""What the window needs to know of a page."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from scorekeeper.i18n import _
from scorekeeper.records import ARCHIVE
from ui.desktop.kit.context import Context

# A key, and what it does.
Keys = list[tuple[str, str]]


class Page(QWidget):
    # The undo stack that Ctrl+Z works on while the page is shown.
    scope = ARCHIVE
    # Asks the window to print, or to export, the latest season.
    print_wanted, export_wanted = Signal(), Signal()
    # The title or the phases have changed, although nothing stored has.
    turned = Signal()

    _context: Context

    def title(self) -> str:
        raise NotImplementedError

    def phases(self) -> list[tuple[str, bool]]:
        return []

    def choose_phase(self, at: int) -> None:
        """One of `phases` was clicked."""

    def menus(self) -> dict[str, Callable[[QMenu], None]]:
        """Which of the header's menus the page has, and what fills each."""
        return {}

    def occasion(self) -> str:
        """What the tournament is called that the page shows."""
        return _("Tournament")

    def part_of(self) -> int | None:
        """The tournament to which the way back leads."""
        return None

    def again(self) -> "Callable[[], Page] | None":
        """What makes the page anew as it stands, if the way back from what it opens should lead to it."""
        return None

    def keys(self) -> list[tuple[str, Keys]]:
        """The page's own keys, under their headings."""
        return []

    def save_file(self) -> None:
        """Only asked of a page whose `scope` is a night."""

    def print_shown(self) -> None:
        """Ctrl+P. A page with nothing of its own to print prints the latest season."""
        self.print_wanted.emit()

    def export_shown(self) -> None:
        self.export_wanted.emit()

    def take_focus(self) -> None:
        self.setFocus()

    def discard_input(self) -> bool:
        """Undo takes back what is half entered before anything that is stored. True if there was some."""
        return False

    def step(self, back: bool) -> None:
        archive = self._context.archive
        archive.undo(self.scope) if back else archive.redo(self.scope)

    def news(self) -> str:
        """What has arrived from elsewhere, if the page can tell."""
        return ""

    def refresh(self) -> None:
        """Read the store again. Called before the page is first shown and after every change."""
