"""The list beside the tables: the ranking, or whom the search has found. It paints only the lines in view."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from ui.desktop.kit.painting import RIGHT, Painter, text_width
from ui.desktop.kit.spoken import transcribe
from ui.desktop.kit.theme import colours, scale


class ListLine(NamedTuple):
    place: str
    name: str
    aside: str
    figure: str
    faded: bool = False


class Lines(QAbstractScrollArea):
    picked = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.lines: Sequence[ListLine] = ()
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    @property
    def _step(self) -> int:
        return round(28 * scale(self))

    def show_lines(self, lines: Sequence[ListLine]) -> None:
        self.lines = lines
        self._measure()
        self.viewport().update()
        transcribe(self, lambda: (" ".join(filter(None, line[:4])) for line in self.lines))

    def _measure(self) -> None:
        bar, height = self.verticalScrollBar(), self.viewport().height()
        bar.setRange(0, max(0, len(self.lines) * self._step - height))
        bar.setSingleStep(self._step)
        bar.setPageStep(height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._measure()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, step, top, view = colours(), self._step, self.verticalScrollBar().value(), self.viewport()
        pixels, first = round(step / 2), top // step
        shown = self.lines[first : first + view.height() // step + 2]
        figures = max((text_width(line.figure, pixels, True) for line in shown), default=0) + 10
        places = max((text_width(line.place, pixels) for line in shown), default=0)
        with Painter(view) as painter:
            painter.cover(view.rect(), c.card)
            for at, line in enumerate(shown, first):
                room, ink = QRectF(0, at * step - top, view.width() - 4, step), c.muted if line.faded else c.ink
                painter.flat(QRectF(0, room.top(), room.width(), 1), c.well)
                painter.text(QRectF(0, room.top(), places + 2, step), line.place, pixels, c.muted, align=RIGHT)
                painter.text(room, line.figure, pixels, ink, bold=True, align=RIGHT)
                room.adjust(places + 10 if places else 0, 0, -figures, 0)
                painter.text(room, line.aside, pixels - 1, c.muted, align=RIGHT)
                painter.text(room.adjusted(0, 0, -text_width(line.aside, pixels) - 4, 0), line.name, pixels, ink)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = int(event.position().y() + self.verticalScrollBar().value()) // self._step
        if 0 <= at < len(self.lines):
            self.picked.emit(self.lines[at].name)
