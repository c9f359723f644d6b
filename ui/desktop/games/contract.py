"""What a game adds to the table screen. The screen itself brings preview, booking, sheet, chart and corrections."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from scorekeeper.games.base import AnyGame
from scorekeeper.games.entries import Entry
from ui.desktop.kit.context import Context


class Incomplete(Exception):
    """The entry cannot be made yet. The message says what is missing, as the next thing to do."""


class Editor(QWidget):
    """The controls for one kind of entry. It computes no score: the screen previews `entry()` through the rules."""

    # Emitted on every change, so that the preview follows.
    changed = Signal()
    # Asks the screen to show another editor, or to book at once as Enter would.
    editor_wanted = Signal(object)
    book_wanted = Signal()
    # Gives the keyboard back from a field to the screen.
    focus_wanted = Signal()

    def title(self) -> str:
        """Its item in the Table menu."""
        raise NotImplementedError

    def edits(self, entry: Entry) -> bool:
        raise NotImplementedError

    def build(self) -> None:
        """Called before the first `load`. Controls made here do not slow the start."""

    def offered(self, state: Any) -> bool:
        return True

    def load(self, state: Any, entry: Entry | None) -> None:
        """Start afresh in `state`, or with an entry to correct. The screen keeps the entry's note."""
        raise NotImplementedError

    def entry(self) -> Entry:
        """Raises Incomplete, or Refused for bad input. Freshly loaded, a default editor must be Incomplete."""
        raise NotImplementedError

    def take_key(self, event: QKeyEvent) -> bool:
        """A key that no field has used; Enter and Escape are the screen's."""
        return False

    def first_field(self) -> QWidget | None:
        """What gets the focus after `load`, if not the screen."""
        return None


class GameView:
    """The left side of the table screen: the `board` above, and one of the `editors` below it."""

    board: QWidget
    editors: list[Editor]
    # How board and entry panel (editor and preview) share the height.
    stretch = (2, 4)

    def __init__(self, context: Context, game: AnyGame) -> None:
        self.context = context
        self.game = game

    def show_state(self, state: Any) -> None:
        """Called before an editor's `load`. During a correction it is the state before that row."""
        raise NotImplementedError

    def default_editor(self, state: Any) -> Editor:
        return self.editors[0]

    def phases(self, state: Any) -> list[tuple[str, bool]]:
        """The night's stages for the header, each with whether it is the present one."""
        return []

    def quick_entries(self, state: Any) -> list[tuple[str, Entry]]:
        """Items of the Table menu that open an editor already filled in."""
        return []

    def keys(self) -> list[tuple[str, str]]:
        """Keys and what they do, for F1."""
        return []
