"""The sheet: running totals as on paper, above the grid of duties. Only the lines in view are painted."""

from collections.abc import Callable, Collection
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip, QWidget

from scorekeeper.games.base import AnyRow
from scorekeeper.games.night import Score
from scorekeeper.games.sheet import duties_of, form_of
from scorekeeper.games.wording import DutyRow, SheetForm, SheetLine
from scorekeeper.i18n import _
from scorekeeper.text import DOT
from ui.desktop.kit.basics import tooltip
from ui.desktop.kit.painting import CENTRE, Painter
from ui.desktop.kit.spoken import announce, transcribe
from ui.desktop.kit.theme import colours, scale
from ui.desktop.table.sheet_columns import Columns, share_out
from ui.desktop.table.sheet_painter import paint_duties, paint_head, paint_line, paint_section
from ui.desktop.table.sheet_words import duty_words, entry_words, row_words, totals_words

# The shares of the height that the grid of duties may take.
_FOLDED, _UNFOLDED = 0.25, 0.75
_ABOVE_DUTIES = 5


class SheetView(QAbstractScrollArea):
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
        self._names: tuple[str, ...] = ()
        self._corrected: Collection[int] = ()
        self._by_phone: Collection[int] = ()
        # A row with its index, or the title of a section.
        self._lines: list[tuple[int, SheetLine] | str] = []
        self._section = ""
        self._form = SheetForm()
        self._duties: list[DutyRow] = []
        self._unfolded = self._has_values = False
        self._digits = 0
        # The strips painted last, so that a new hand paints two lines and not the whole sheet.
        self._strips: dict[object, QPixmap] = {}
        self.columns = self._share_out()
        self.duties_shown: list[DutyRow] = []
        self._fold_text = ""

    def show_score(self, score: Score, corrected: Collection[int], by_phone: Collection[int] = ()) -> None:
        self._by_phone = by_phone
        known = len(self._rows)
        if not known or known > len(score.rows) or score.rows[known - 1] is not self._rows[-1]:
            known, self._lines, self._section, self._strips = 0, [], "", {}
            self._has_values, self._digits = False, 0
        for index, row in enumerate(score.rows[known:], known):
            line = score.game.words.sheet_line(row)
            if line.section and self._section not in ("", line.section):
                self._lines.append(line.section)
            self._section = line.section or self._section
            self._has_values |= line.value is not None
            self._digits = max([self._digits, *(len(str(total)) for total in row.after.totals.values())])
            self._lines.append((index, line))
        self._rows, self._names, self._corrected = score.rows, tuple(score.totals), corrected
        self._form, self._duties = form_of(score), duties_of(score)
        self._lay_out()
        self.select(None)
        self.setAccessibleDescription(totals_words(score.totals))
        transcribe(self, lambda: [*map(self._spoken, self._lines), *map(duty_words, self._duties)])

    def select(self, index: int | None) -> None:
        """With nothing selected, the newest row is in view."""
        moved, self.selected = index != self.selected, index
        bar = self.verticalScrollBar()
        if index is None:
            bar.setValue(bar.maximum())
        else:
            at = self._position(index)
            bar.setValue(max(min(bar.value(), at), at - self._in_view() + 1))
            announce(self, self._spoken(self._lines[at]) if moved else "")
        self.viewport().update()

    def toggle_duties(self) -> None:
        if self._fold_text:
            self._unfolded = not self._unfolded
            self._lay_out()
            self.select(self.selected)

    def row_rect(self, index: int) -> QRectF:
        top = self.columns.head + (self._position(index) - self.verticalScrollBar().value()) * self.columns.step
        return QRectF(0, top, self.viewport().width(), self.columns.step)

    # Layout

    def _share_out(self) -> Columns:
        # The type grows half as fast as the window, so that a larger one also shows more.
        return share_out(
            self.viewport().width(),
            (1 + scale(self)) / 2,
            self._names,
            digits=self._digits,
            values=self._has_values or bool(self._form.party),
            counter=bool(self._form.counter),
            parties=bool(self._form.party),
        )

    def _lay_out(self) -> None:
        self.columns = self._share_out()
        self._choose_duties()
        self.verticalScrollBar().setRange(0, max(0, len(self._lines) - self._in_view()))
        self.verticalScrollBar().setPageStep(self._in_view())
        self.horizontalScrollBar().setRange(0, max(0, round(self.columns.width) - self.viewport().width()))
        self.horizontalScrollBar().setPageStep(self.viewport().width())

    def _choose_duties(self) -> None:
        """Where not all rows fit, those with something open stay, and a last line unfolds the others."""
        duties, steps = self._duties, self.viewport().height() / self.columns.duty_step
        if len(duties) <= max(3, int(steps * _FOLDED)):
            self.duties_shown, self._fold_text = duties, ""
            return
        room = max(2, int(steps * (_UNFOLDED if self._unfolded else _FOLDED)) - 1)
        settled = [all(duty.state != "open" for duty in each.cells.values()) for each in duties]
        kept = sorted(range(len(duties)), key=settled.__getitem__)[:room]
        self.duties_shown = [duties[at] for at in sorted(kept)]
        more = _("… and {count} more").format(count=len(duties) - len(kept)) if len(kept) < len(duties) else ""
        action = _("Show less") if self._unfolded else _("Show more")
        self._fold_text = DOT.join(filter(None, [more, f"{action} (F12)"]))

    def _duties_top(self) -> int:
        count = len(self.duties_shown) + bool(self._fold_text)
        return self.viewport().height() - count * self.columns.duty_step - _ABOVE_DUTIES * bool(count)

    def _position(self, index: int) -> int:
        return next(at for at, line in enumerate(self._lines) if not isinstance(line, str) and line[0] == index)

    def _in_view(self) -> int:
        return max(1, (self._duties_top() - self.columns.head) // self.columns.step)

    def _line_at(self, y: float) -> tuple[int, SheetLine] | None:
        seen = int((y - self.columns.head) // self.columns.step)
        at = seen + self.verticalScrollBar().value()
        line = self._lines[at] if 0 <= seen < self._in_view() and at < len(self._lines) else ""
        return None if isinstance(line, str) else line

    # Events

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()
        self.select(self.selected)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if line := self._line_at(event.position().y()):
            self.picked.emit(line[0])
        elif event.position().y() >= self._duties_top():
            self.toggle_duties()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.selected is not None and self._line_at(event.position().y()):
            self.opened.emit(self.selected)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), tooltip(self.spelled_out(event.pos())))
            return True
        return super().viewportEvent(event)

    def spelled_out(self, point: QPoint) -> str:
        """All that may have been shortened at this place."""
        if point.y() < self.columns.head:
            return DOT.join(self._names)
        if found := self._line_at(point.y()):
            return entry_words(self._form, found[1])
        at = (point.y() - self._duties_top() - _ABOVE_DUTIES) // self.columns.duty_step
        return duty_words(self.duties_shown[at]) if 0 <= at < len(self.duties_shown) else ""

    def _spoken(self, line: tuple[int, SheetLine] | str) -> str:
        return line if isinstance(line, str) else row_words(self._form, self._rows[line[0]], line[1])

    # Painting

    def paintEvent(self, event: QPaintEvent) -> None:
        c, columns, floor = colours(), self.columns, self._duties_top()
        look = hash((columns, c, self.devicePixelRatio()))
        old, self._strips = self._strips, {}

        def put(top: int, height: int, key: object, paint: Callable[[Painter], None]) -> None:
            strip = self._strips[key, look] = old.get((key, look)) or self._strip(height, paint)
            painter.drawPixmap(0, top, strip)

        with Painter(self.viewport()) as painter:
            painter.cover(self.viewport().rect(), c.card)
            painter.translate(-self.horizontalScrollBar().value(), 0)
            if not self._lines:
                room = QRectF(20, columns.head, columns.width - 40, floor - columns.head)
                painter.text(room, _("The sheet is still empty."), 14, c.muted, align=CENTRE, wrap=True)
            head = (self._form, *(c.player(name, self._names).rgb() for name in self._names))
            put(0, columns.head, head, partial(paint_head, columns=columns, form=self._form))
            first = self.verticalScrollBar().value()
            for at, line in enumerate(self._lines[first : first + self._in_view()]):
                put(columns.head + at * columns.step, columns.step, *self._line_painter(line))
            top, step = floor + _ABOVE_DUTIES, columns.duty_step
            if self.duties_shown:
                painter.flat(QRectF(0, floor + 1, columns.width, 1), c.line)
            for duties in self.duties_shown:
                key = (duties.label, *duties.cells.items())
                put(top, step, key, partial(paint_duties, columns=columns, duties=duties))
                top += step
            painter.text(QRectF(6, top, columns.width - 12, step), self._fold_text, 12 * columns.grown, c.accent)

    def _line_painter(self, line: tuple[int, SheetLine] | str) -> tuple[object, Callable[[Painter], None]]:
        if isinstance(line, str):
            return line, partial(paint_section, columns=self.columns, title=line)
        index = line[0]
        selected, newest, corrected = index == self.selected, index == len(self._rows) - 1, index in self._corrected
        paint = partial(paint_line, columns=self.columns, row=self._rows[index], line=line[1])
        by_phone = index in self._by_phone
        return (line, selected, newest, corrected, by_phone), partial(
            paint, selected=selected, newest=newest, corrected=corrected, by_phone=by_phone
        )

    def _strip(self, height: int, paint: Callable[[Painter], None]) -> QPixmap:
        ratio = self.devicePixelRatio()
        strip = QPixmap(round(self.columns.width * ratio), round(height * ratio))
        strip.setDevicePixelRatio(ratio)
        strip.fill(colours().card)
        with Painter(strip) as painter:
            paint(painter)
        return strip
