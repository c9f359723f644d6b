"""What a game adds to the table screen. Its widgets draw drafts and boards, and hand back choices."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from scorekeeper.games.board import Board
from scorekeeper.games.draft import ChoiceGroup, Draft, DraftContext


class Editor(QWidget):
    """Draws one class of draft. Made when that is first shown."""

    # A group's id, and the value chosen or the field's whole text.
    chose = Signal(str, str)
    # Gives the keyboard back from a field to the screen.
    focus_wanted = Signal()

    def show_draft(self, now: DraftContext, draft: Draft, groups: Mapping[str, ChoiceGroup]) -> None:
        """Called after every change."""
        raise NotImplementedError

    def take_key(self, event: QKeyEvent) -> bool:
        """For moving the focus. It comes before the draft's own keys, and before Enter books."""
        return False

    def first_field(self) -> QWidget | None:
        """What gets the focus when the draft is opened, if not the screen."""
        return None


class GameView(QWidget):
    """The board. `editors` makes those that are the game's own; any other draft is drawn as a form."""

    chose = Signal(str, str)
    # A draft to open; a player, and the seat that his card was dragged to.
    opened = Signal(object)
    moved = Signal(str, int)
    # Gives the table habits to keep. The screen sets it; unlike a signal, it passes a refusal back.
    adopt: Callable[[dict[str, Any]], None]
    # How board and entry panel share the height.
    stretch = (7, 12)

    def __init__(self) -> None:
        super().__init__()
        self.editors: dict[type[Draft], Callable[[], Editor]] = {}

    def show_board(self, board: Board, groups: Mapping[str, ChoiceGroup]) -> None:
        """Called after every change, before the editor's `show_draft`."""
        raise NotImplementedError

    def take_key(self, event: QKeyEvent) -> bool:
        """A key that neither editor nor draft has used."""
        return False
