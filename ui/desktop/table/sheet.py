"""The sheet: running totals, as on paper. Only the lines in view are painted."""

from collections.abc import Collection

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip, QWidget

from scorekeeper.games.base import AnyRow
from scorekeeper.games.night import Score
from scorekeeper.games.wording import Line
from scorekeeper.i18n import _
from scorekeeper.text import number, short_names
from ui.desktop.kit.basics import tooltip
from ui.desktop.kit.painting import CENTRE, RIGHT, Painter, text_width
from ui.desktop.kit.theme import colours, scale

_NARROWEST_COLUMN = 36


class Sheet(QAbstractScrollArea):
    picked = Signal(int)
    opened = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        # For a viewport that Qt made, PySide would load every widget class to find its type: 30 ms of the start.
        self.setViewport(QWidget())
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName(_("Sheet"))
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.selected: int | None = None
        self._rows: tuple[AnyRow, ...] = ()
        self._names: list[str] = []
        self._corrected: Collection[int] = ()
        # A row with its index, or the title of a section.
        self._lines: list[tuple[int, Line] | str] = []
        self._section = ""
        self._has_values = False
        # The lines painted last, so that a new hand paints two lines and not the whole sheet.
        self._strips: dict[object, QPixmap] = {}

    def show_score(self, score: Score, corrected: Collection[int]) -> None:
        known = len(self._rows)
        if not known or known > len(score.rows) or score.rows[known - 1] is not self._rows[-1]:
            known, self._lines, self._section, self._has_values = 0, [], "", False
        for index, row in enumerate(score.rows[known:], known):
            line = score.game.line(row)
            if line.section and self._section not in ("", line.section):
                self._lines.append(line.section)
            self._section = line.section or self._section
            self._has_values |= line.value is not None
            self._lines.append((index, line))
        if not known or self._names != list(score.totals):
            self._strips = {}
        self._rows, self._names, self._corrected = score.rows, list(score.totals), corrected
        self._fit_scrolling()
        self.select(None)

    def select(self, index: int | None) -> None:
        """With nothing selected, the newest row is in view."""
        self.selected = index
        bar = self.verticalScrollBar()
        if index is None:
            bar.setValue(bar.maximum())
        else:
            at = self._position(index)
            bar.setValue(max(min(bar.value(), at), at - self._in_view() + 1))
        self.viewport().update()

    def row_rect(self, index: int) -> QRectF:
        top = self._head() + (self._position(index) - self.verticalScrollBar().value()) * self._step()
        return QRectF(0, top, self.viewport().width(), self._step())

    def _position(self, index: int) -> int:
        return next(at for at, line in enumerate(self._lines) if not isinstance(line, str) and line[0] == index)

    def _step(self) -> float:
        return round(27 * scale(self))

    def _head(self) -> float:
        return round(30 * scale(self))

    def _in_view(self) -> int:
        return max(1, int((self.viewport().height() - self._head()) / self._step()))

    def _fit_scrolling(self) -> None:
        self.verticalScrollBar().setRange(0, max(0, len(self._lines) - self._in_view()))
        self.verticalScrollBar().setPageStep(self._in_view())
        self.horizontalScrollBar().setRange(0, max(0, round(self._width()) - self.viewport().width()))
        self.horizontalScrollBar().setPageStep(self.viewport().width())

    def _width(self) -> float:
        return max(self.viewport().width(), (130 + _NARROWEST_COLUMN * len(self._names)) * scale(self))

    def _index_at(self, y: float) -> int | None:
        at = int((y - self._head()) // self._step()) + self.verticalScrollBar().value()
        line = self._lines[at] if y >= self._head() and at < len(self._lines) else ""
        return None if isinstance(line, str) else line[0]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_scrolling()
        self.select(self.selected)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (index := self._index_at(event.position().y())) is not None:
            self.picked.emit(index)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.selected is not None:
            self.opened.emit(self.selected)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.pos().y() < self._head():
            QToolTip.showText(event.globalPos(), tooltip(" · ".join(self._names)))
            return True
        return super().viewportEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, grown, width, step = colours(), scale(self), self._width(), self._step()
        count = max(1, len(self._names))
        column = max(_NARROWEST_COLUMN * grown, min(62 * grown, (width - 235 * grown) / count))
        left = width - 8 - column * count
        values = 36 * grown if self._has_values and left > 185 * grown else 0
        with Painter(self.viewport()) as painter:
            painter.cover(self.viewport().rect(), c.card)
            painter.translate(-self.horizontalScrollBar().value(), 0)
            if not self._lines:
                room = QRectF(20, self._head(), width - 40, self.viewport().height() - self._head())
                painter.text(room, _("The sheet is still empty."), 14, c.muted, align=CENTRE, wrap=True)
            first, look = self.verticalScrollBar().value(), (width, step, values, c, self.devicePixelRatio())
            strips: dict[object, QPixmap] = {look: self._strips.get(look) or self._strip(None, left, column, values)}
            painter.drawPixmap(0, 0, strips[look])
            for at, line in enumerate(self._lines[first : first + self._in_view()]):
                lit = not isinstance(line, str) and (line[0] == self.selected, line[0] == len(self._rows) - 1)
                key = (line, lit, look)
                strips[key] = self._strips.get(key) or self._strip(line, left, column, values)
                painter.drawPixmap(0, int(self._head() + at * step), strips[key])
            self._strips = strips

    def _strip(self, line: tuple[int, Line] | str | None, left: float, column: float, values: float) -> QPixmap:
        """None is the head."""
        rect, ratio = (
            QRectF(0, 0, self._width(), self._head() if line is None else self._step()),
            self.devicePixelRatio(),
        )
        strip = QPixmap((rect.size() * ratio).toSize())
        strip.setDevicePixelRatio(ratio)
        strip.fill(colours().card)
        with Painter(strip) as painter:
            if line is None:
                self._paint_head(painter, left, column, values)
            elif isinstance(line, str):
                self._paint_section(painter, rect, line)
            else:
                self._paint_row(painter, rect, *line, left, column, values)
        return strip

    def _paint_head(self, painter: Painter, left: float, column: float, values: float) -> None:
        c, grown, height = colours(), scale(self), self._head() - 7
        short = short_names(self._names, int(column / grown / 7))
        painter.text(QRectF(0, 0, 26 * grown, height), "#", 12 * grown, c.muted, bold=True, align=RIGHT)
        if values:
            painter.text(QRectF(left - values, 0, values, height), _("Value"), 12 * grown, c.muted, align=RIGHT)
        painter.flat(QRectF(0, height + 2, self._width(), 1), c.line)
        for at, name in enumerate(self._names):
            cell = QRectF(left + at * column + 3, 0, column - 3, height)
            painter.text(cell, short[name], 12 * grown, c.ink, bold=True, align=RIGHT)
            painter.flat(QRectF(cell.left() + 3, height, cell.width() - 3, 3), c.player(name))

    def _paint_section(self, painter: Painter, rect: QRectF, title: str) -> None:
        c, grown = colours(), scale(self)
        start = 34 * grown
        painter.text(rect.adjusted(start, 0, 0, 0), title, 12 * grown, c.accent, bold=True)
        end = start + text_width(title, round(12 * grown), True) + 8
        painter.flat(QRectF(end, round(rect.center().y()), rect.width() - end - 4, 1), c.accent)

    def _paint_row(
        self, painter: Painter, rect: QRectF, index: int, line: Line, left: float, column: float, values: float
    ) -> None:
        c, grown, row = colours(), scale(self), self._rows[index]
        top, height, size = rect.top(), rect.height(), 14 * grown
        if index == self.selected:
            painter.box(rect, c.gold_soft, c.gold, 6)
        elif index == len(self._rows) - 1:
            painter.box(rect, c.well, radius=6)
        painter.text(QRectF(0, top, 26 * grown, height), str(row.number or ""), size - 1, c.muted, align=RIGHT)
        end = left - values if row.points else rect.right() - 4
        marks = [(line.badge, c.gold, c.on_gold)] if line.badge else []
        marks += [("!", c.red, c.on_accent)] if row.warnings else []
        marks += [("✎", c.line, c.ink)] if index in self._corrected else []
        marks += [("i", c.line, c.ink)] if row.entry.note not in ("", line.caption) else []
        for text, fill, ink in marks:
            wide = max(16 * grown, text_width(text, round(10 * grown), True) + 7)
            end -= wide + 2
            pill = QRectF(end + 2, top + height * 0.2, wide, height * 0.6)
            painter.box(pill, fill, radius=4)
            painter.text(pill, text, 10 * grown, ink, bold=True, align=CENTRE)
        room = QRectF(34 * grown, top, end - 36 * grown, height)
        painter.text(room, line.caption, size - 1, c.ink if row.points or row.number else c.muted, wrap=True)
        if values and line.value is not None:
            painter.text(QRectF(left - values, top, values, height), number(line.value), size - 1, c.muted, align=RIGHT)
        for at, name in enumerate(self._names if row.points else ()):
            cell, won = QRectF(left + at * column + 4, top, column - 4, height), name in row.winners
            if name in row.points:
                total = number(row.after.totals[name])
                painter.text(cell, total, size, c.accent if won else c.ink, bold=won, align=RIGHT)
            else:
                painter.text(cell, "·", size, c.muted, align=RIGHT)
