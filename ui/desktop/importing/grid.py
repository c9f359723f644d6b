"""One tab of a spreadsheet, coloured by role. Only what is in view is ever looked at."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from scorekeeper.files.found import Finding, TabSpot
from scorekeeper.files.sheets import roles
from scorekeeper.files.sheets.cells import NUMERIC, Tab, TabCell, letters
from scorekeeper.files.sheets.layout import SheetLayout, TableLayout
from scorekeeper.files.sheets.roles import RowOrColumn, TabRoles, line_role, role_words
from scorekeeper.i18n import _
from scorekeeper.text import DOT, left_to_right
from ui.desktop.importing.legend import look, shown
from ui.desktop.kit.basics import tooltip
from ui.desktop.kit.figures import Index, Role
from ui.desktop.kit.painting import CENTRE, LEFT, RIGHT, Painter, text_width
from ui.desktop.kit.theme import colours, font

_ROOT = QModelIndex()
_PIXELS = 13
_SAMPLE = 40


class _TabModel(QAbstractTableModel):
    def __init__(self, grid: "TabGrid") -> None:
        super().__init__(grid)
        self.tab, self.width = Tab("", []), 0
        self.roles = TabRoles(SheetLayout(), "")
        self.marks: dict[int | None, dict[int | None, Finding]] = {}

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.tab.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.width

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        text = shown(self.tab.rows[index.row()].at(index.column() + 1))
        if role == Role.DisplayRole:
            return text
        if role == Role.AccessibleDescriptionRole:
            return self.reason(index)
        return tooltip(f"{text[:300]}\n{self.reason(index)}".strip()) if role == Role.ToolTipRole else None

    def reason(self, index: Index) -> str:
        row, column = self.tab.rows[index.row()], index.column() + 1
        mark = self.marks.get(row.number, {}).get(column)
        place = f"{letters(column)}{row.number}"
        return mark.text if mark else place + DOT + self.roles.reason(row.number, column, row.at(column))

    def look_at(self, row: int, column: int) -> str:
        mark = self.marks.get(row, {}).get(column)
        return "fault" if mark and mark.blocking else self.roles.role(row, column)


class _Margin(QHeaderView):
    """Each line's number or letter, and its role."""

    def __init__(self, grid: "TabGrid", is_row: bool) -> None:
        super().__init__(Qt.Orientation.Vertical if is_row else Qt.Orientation.Horizontal, grid)
        self._grid, self._is_row = grid, is_row
        self.setSectionsClickable(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.sectionClicked.connect(lambda at: grid.choose_line(at, is_row))

    def sizeHint(self) -> QSize:
        return QSize(120, 38)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (at := self.logicalIndexAt(event.pos())) >= 0:
            self._grid.choose_line(at, self._is_row)

    def paintSection(self, painter: QPainter, rect: QRect, at: int) -> None:
        c, (line, role) = colours(), self._grid.line_at(at, self._is_row)
        painter.fillRect(rect, c.card)
        word = self._grid.word_for(line, role)
        inner = rect.adjusted(5, 2, -5, -2)
        painter.setFont(font(12, True))
        painter.setPen(c.ink)
        if self._is_row:
            painter.drawText(inner, RIGHT, str(line.number))
        else:
            painter.drawText(inner.adjusted(0, 0, 0, -16), CENTRE, letters(line.number) + " ▾")
        painter.setFont(font(11))
        painter.setPen(c.muted)
        painter.drawText(
            inner if self._is_row else inner.adjusted(-4, 17, 4, 0), LEFT if self._is_row else CENTRE, word
        )


class TabGrid(QTableView):
    """`wanted` asks for the menu of the current cell's row (True), column (False) or both (None), at a point."""

    wanted = Signal(object, QPoint)
    toggled = Signal(bool)
    corrected = Signal()
    moved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._model = _TabModel(self)
        self._place = (0, 0)
        self.setHorizontalHeader(_Margin(self, is_row=False))
        self.setVerticalHeader(_Margin(self, is_row=True))
        self.setModel(self._model)
        self.setAccessibleName(_("The spreadsheet"))
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setStyleSheet(f"QTableCornerButton::section {{ background: {colours().card.name()}; border: none; }}")
        # In any other mode a click in the margin moves to the first cell, which may be in another table.
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(25)
        self.doubleClicked.connect(lambda: self.wanted.emit(None, self._below_cell()))

    @property
    def roles(self) -> TabRoles:
        return self._model.roles

    def show_tab(self, tab: Tab, layout: SheetLayout, another_file: bool) -> None:
        model = self._model
        model.roles = TabRoles(layout, tab.name)
        if not another_file and tab.name == model.tab.name and len(tab.rows) == len(model.tab.rows) > 0:
            model.tab = tab
        else:
            model.beginResetModel()
            model.tab, model.width, model.marks = tab, max((len(row.cells) for row in tab.rows), default=0), {}
            model.endResetModel()
            for column in range(1, model.width + 1):
                cells = [row.at(column) for row in tab.rows[:_SAMPLE] if len(row.where("word", "number", "date")) > 1]
                longest = max((shown(one)[:30] for one in cells), key=len, default="")
                self.setColumnWidth(column - 1, min(170, max(70, text_width(longest, _PIXELS, True) + 16)))
            first = model.roles.tables[0] if model.roles.tables else TableLayout()
            self._go_to(0 if first.turned else self._row_index(first.header or 0), 0)
            self.scrollToTop()
        self._repaint()

    def mark(self, findings: Iterable[Finding]) -> None:
        self._model.marks = {}
        for one in sorted(findings, key=lambda one: one.blocking):
            if one.spot and one.spot.tab == self._model.tab.name:
                self._model.marks.setdefault(one.spot.row, {})[one.spot.column] = one
        self._repaint()

    def point_at(self, spot: TabSpot) -> None:
        row = self._row_index(spot.row) if spot.row else self._place[0]
        self._go_to(row, min(spot.column - 1, self._model.width - 1) if spot.column else self._place[1])
        self.scrollTo(self.currentIndex(), QTableView.ScrollHint.PositionAtCenter)

    def cell(self) -> tuple[int, int]:
        """The current one's row and column, as the spreadsheet counts them."""
        rows = self._model.tab.rows
        return rows[self._place[0]].number if rows else 1, self._place[1] + 1

    def table(self) -> TableLayout | None:
        return self.roles.table_at(*self.cell())

    def reason(self) -> str:
        index = self._model.index(*self._place)
        return self._model.reason(index) if index.isValid() else ""

    def line_at(self, at: int, is_row: bool) -> tuple[RowOrColumn, str]:
        """A column may run through several tables; its role is the one in the current cell's."""
        row, column = self.cell()
        row, column = (self._model.tab.rows[at].number, column) if is_row else (row, at + 1)
        line = RowOrColumn(row if is_row else column, is_row)
        return line, line_role(self.roles.table_at(row, column), line)

    def word_for(self, line: RowOrColumn, role: str) -> str:
        """A player's column goes by his name, which may have scrolled away. The ordinary row needs no word."""
        table = self.table()
        if table and table.header and role == "player" and not table.turned:
            header = self._model.tab.rows[self._row_index(table.header)]
            name = header.at(line.number - table.shift).text
            return (name if len(name) < 11 else name[:9] + "…") or role_words()[role][0]
        return "" if role == "points" and line.is_row != bool(table and table.turned) else role_words()[role][0]

    def choose_line(self, at: int, is_row: bool) -> None:
        """Without scrolling: a line is meant in the current cell's table, or else in the one in view."""
        row, column = self._place
        if not is_row and not 0 <= self.rowViewportPosition(row) < self.viewport().height():
            row = self.rowAt(0)
        if is_row and not -self.columnWidth(column) < self.columnViewportPosition(column) < self.viewport().width():
            column = self.columnAt(0)
        self.setAutoScroll(False)
        self._go_to(*((at, column) if is_row else (row, at)))
        self.setAutoScroll(True)
        cell = self.visualRect(self.currentIndex())
        corner = QPoint(0, cell.bottom()) if is_row else QPoint(cell.right(), 0)
        self.wanted.emit(is_row, self.viewport().mapToGlobal(corner))

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid():
            self._place = current.row(), current.column()
            self._repaint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_row = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if event.key() == Qt.Key.Key_Space:
            self.wanted.emit(is_row, self._below_cell())
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.toggled.emit(is_row)
        elif event.key() == Qt.Key.Key_F2:
            self.corrected.emit()
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Qt would go through every row for each letter."""

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.wanted.emit(None, self._below_cell())

    def paintEvent(self, event: QPaintEvent) -> None:
        model, c, area = self._model, colours(), self.viewport().rect()
        top, left = self.rowAt(area.top()), self.columnAt(area.left())
        if top < 0 or left < 0:
            return
        # Qt gives -1 for a point past the last line.
        bottom, right = self.rowAt(area.bottom()) % len(model.tab.rows), self.columnAt(area.right()) % model.width
        looks = {role: look(role, c) for role in [*role_words(), "fault"]}
        with Painter(self.viewport()) as painter:
            for at in range(top, bottom + 1):
                # From the right, so that a title can run on over the empty cells beside it.
                y, free = self.rowViewportPosition(at), 0.0
                for across in range(right, left - 1, -1):
                    x, row = self.columnViewportPosition(across), model.tab.rows[at]
                    rect = QRectF(x, y, self.columnWidth(across) - 1, self.rowHeight(at) - 1)
                    cell, role = row.at(across + 1), model.look_at(row.number, across + 1)
                    painter.flat(rect, looks[role][0])
                    if cell.text:
                        _paint_text(painter, rect, free, cell, role, looks[role][1])
                    free = 0 if cell.text else free + rect.width() + 1
                    if model.roles.begins_beside(row.number, across + 1):
                        painter.flat(QRectF(x - 1, y, 3, rect.height() + 1), c.accent)
                        free = 0
            self._paint_marks(painter, top, bottom)
            edge, width = (c.accent, 2) if self.hasFocus() else (c.muted, 1)
            painter.box(self.visualRect(self.currentIndex()).adjusted(0, 0, -1, -1).toRectF(), None, edge, 3, width)

    def _paint_marks(self, painter: Painter, top: int, bottom: int) -> None:
        """A frame around each row, column or cell of which something is said."""
        model, c = self._model, colours()
        ends = [model.index(max(0, top - 1), 0), model.index(min(bottom + 1, model.rowCount() - 1), model.width - 1)]
        whole = self.visualRect(ends[0]).united(self.visualRect(ends[1]))
        shown: dict[int | None, int] = {model.tab.rows[at].number: at for at in range(top, bottom + 1)}
        for row in [None, *shown]:
            for column, mark in model.marks.get(row, {}).items():
                if row or column:
                    rect = QRect(whole)
                    if row:
                        rect.moveTop(self.rowViewportPosition(shown[row]))
                        rect.setHeight(self.rowHeight(shown[row]))
                    if column:
                        rect.moveLeft(self.columnViewportPosition(column - 1))
                        rect.setWidth(self.columnWidth(column - 1))
                    painter.box(rect.toRectF(), None, c.red if mark.blocking else c.gold, 3, 2)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self.viewport().update()

    def _row_index(self, number: int) -> int:
        rows = self._model.tab.rows
        return max(0, min(bisect_left(rows, number, key=lambda row: row.number), len(rows) - 1))

    def _go_to(self, row: int, column: int) -> None:
        self._place = row, column
        self.setCurrentIndex(self._model.index(row, column))

    def _below_cell(self) -> QPoint:
        return self.viewport().mapToGlobal(self.visualRect(self.currentIndex()).bottomRight())

    def _repaint(self) -> None:
        for part in (self, self.horizontalHeader(), self.verticalHeader()):
            part.viewport().update()
        self.moved.emit()


def _paint_text(painter: Painter, rect: QRectF, free: float, cell: TabCell, role: str, ink: QColor) -> None:
    painter.setFont(font(_PIXELS, role in roles.NAMES or role == "fault"))
    painter.setPen(ink)
    align = CENTRE if role in ("header", "names") else RIGHT if cell.kind in (*NUMERIC, "out") else LEFT
    room = rect.adjusted(6, 0, -6 + free * (align == LEFT and role != "fault"), 0)
    text = painter.fontMetrics().elidedText(shown(cell)[:200], Qt.TextElideMode.ElideRight, int(room.width()))
    painter.drawText(room, align, left_to_right(text))
