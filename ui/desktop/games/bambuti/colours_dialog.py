"""Naming and tinting the five colours, to match the cards on the table."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLineEdit, QWidget

from scorekeeper.games.bambuti.masks import SHAPES
from scorekeeper.games.bambuti.palette import TINTS, Look, Looks
from scorekeeper.i18n import _
from ui.desktop.games.bambuti.drawing import PAPER, draw_mask, draw_shape, ink_on
from ui.desktop.kit.basics import label, row
from ui.desktop.kit.dialogs import Dialog
from ui.desktop.kit.painting import Canvas, CanvasButton, Painter
from ui.desktop.kit.theme import Colours

_NAME_LETTERS = 20


class Swatch(CanvasButton):
    """Swatches of one parent are a group: Tab reaches the chosen one, the arrow keys move on."""

    def __init__(self, colour: str, tint: str, chosen: Callable[[], object]) -> None:
        super().__init__(_(TINTS[tint]), Qt.FocusPolicy.StrongFocus)
        self._colour, self._tint = colour, QColor(tint)
        self.setCheckable(True)
        self.setAutoExclusive(True)
        self.setFixedSize(34, 34)
        self.setToolTip(_(TINTS[tint]))
        self.clicked.connect(lambda: chosen())

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float) -> None:
        painter.box(rect.adjusted(3, 3, -3, -3), self._tint, c.line, 7)
        if self.isChecked():
            draw_shape(painter, rect.adjusted(9, 9, -9, -9), self._colour, ink_on(self._tint))
        if self.isChecked() or self.hasFocus():
            painter.box(rect, None, c.gold if self.hasFocus() else c.ink, 9, 2)


class ColourRow(Canvas):
    def __init__(self, colour: str, look: Look) -> None:
        super().__init__()
        self._colour, self._tint = colour, look.tint
        self.field = QLineEdit(look.name, maxLength=_NAME_LETTERS)
        self.field.setAccessibleName(_("Name of the colour {shape}").format(shape=SHAPES[colour]))
        self.setAccessibleName(SHAPES[colour])
        self.swatches = {tint: Swatch(colour, tint, partial(self._choose, tint)) for tint in TINTS}
        self.setLayout(row((self.field, 1), row(*self.swatches.values(), spacing=1), spacing=12, margin=(62, 0, 0, 0)))
        self.setMinimumHeight(64)
        self.swatches[look.tint].setChecked(True)
        self._choose(look.tint)

    def look(self) -> Look:
        return Look(self._tint, self.field.text().strip())

    def _choose(self, tint: str) -> None:
        self._tint = tint
        self.field.setPlaceholderText(Look(tint).called)
        self.update()

    def paint(self, painter: Painter, whole: QRectF, c: Colours, grown: float) -> None:
        rect = QRectF(0, 0, 50, self.height())
        painter.box(rect, PAPER, c.line)
        draw_mask(painter, rect.adjusted(3, 3, -3, -3), self._colour, QColor(self._tint))


class ColoursDialog(Dialog):
    def __init__(self, parent: QWidget, looks: Looks, save: Callable[[Looks], None]) -> None:
        super().__init__(parent, _("Colours of the masks"), 740)
        self.rows = {colour: ColourRow(colour, look) for colour, look in looks.items()}
        hint = label(_("Match them to your cards. The shapes stay, and the sheet uses those."), "muted")
        self.add(hint, *self.rows.values())
        self.add_cancel()
        self.add_confirm(_("Save"), lambda: save({colour: line.look() for colour, line in self.rows.items()}))
