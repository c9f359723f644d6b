"""The field for pips and tiles, and a number pad that types into it."""

from collections.abc import Callable, Collection

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QSizePolicy, QWidget

from scorekeeper.errors import Refused
from scorekeeper.games.domino import typed
from scorekeeper.games.domino.typed import Term
from scorekeeper.i18n import _
from ui.desktop.games.contract import Incomplete
from ui.desktop.kit.chip import Chip
from ui.desktop.kit.painting import draw_box, painter_for
from ui.desktop.kit.theme import colours, font, scale

ERASE, NEXT = "←", "→"
_MOST_LETTERS = 2_000


class PipsField(QLineEdit):
    """Keys in `commands` go to the editor. `move_on` may take Enter, to go to a field that is still empty."""

    entered = Signal()

    def __init__(self, commands: Collection[Qt.Key], move_on: Callable[[], bool] = lambda: False) -> None:
        super().__init__()
        self.commands, self._move_on = commands, move_on
        self._edge = ""
        self.setStyleSheet("padding: 2px")
        self.setMaxLength(_MOST_LETTERS)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFont(font(16, True))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_look(self, *, current: bool, wrong: bool) -> None:
        edge = "red" if wrong else "accent" if current else ""
        if edge != self._edge:
            self._edge = edge
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._edge:
            with painter_for(self) as painter:
                draw_box(painter, QRectF(self.rect()), None, getattr(colours(), self._edge), 8, 2.5)

    @property
    def half_typed(self) -> bool:
        return self.text().rstrip().endswith(("+", "-"))

    def objection(self, cause: str) -> Exception:
        """Every sum passes through "3+" while it is typed, so that must not flash up as an error."""
        return Incomplete(cause) if self.half_typed else Refused(cause)

    def add_term(self, term: Term) -> None:
        self.setText(typed.with_term(self.text(), term))

    def sizeHint(self) -> QSize:
        return QSize(80, round(34 * scale(self)))

    def minimumSizeHint(self) -> QSize:
        return QSize(40, 26)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setFont(font(round(16 * scale(self)), True))
        super().resizeEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.entered.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in self.commands and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            event.ignore()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._move_on():
            event.accept()
        else:
            super().keyPressEvent(event)


class NumberPad(QWidget):
    def __init__(self, action: Callable[[str], object]) -> None:
        super().__init__()
        self.chips: dict[str, Chip] = {}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        for line, signs in enumerate((f"789{ERASE}", "456+", "1230")):
            for at, sign in enumerate(signs):
                grid.addWidget(self._chip(sign, action), line, at)
        grid.addWidget(self._chip(NEXT, action), 3, 0, 1, 4)
        self.chips[ERASE].setAccessibleName(_("Take back"))
        self.chips[NEXT].set(text=_("Next player") + " " + NEXT)

    def _chip(self, sign: str, action: Callable[[str], object]) -> Chip:
        chip = Chip(sign, lambda: action(sign), tone="plain" if sign.isdigit() else "green", pixels=15)
        chip.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        chip.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.chips[sign] = chip
        return chip


def seat_of(event: QKeyEvent, seats: int) -> int | None:
    """The seat, from 0, whose number the key is."""
    seat = event.key() - Qt.Key.Key_1
    return seat if 0 <= seat < min(seats, 9) else None
