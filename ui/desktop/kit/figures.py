"""A report's table on screen."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from scorekeeper.names import alphabetical
from scorekeeper.tables import Cell, ReportTable, for_spreadsheet, is_text_column, text_at
from scorekeeper.text import left_to_right, signed
from ui.desktop.kit.basics import tooltip
from ui.desktop.kit.painting import LEFT, RIGHT, text_width
from ui.desktop.kit.theme import colours, font, scale

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_PADDING = 22
_WIDEST = 420
_NARROWEST_TEXT = 130
_HEADER = 34
_INDENT = "\N{EM SPACE}" * 2


class _Model(QAbstractTableModel):
    def __init__(self, view: "FiguresView") -> None:
        super().__init__(view)
        self.table = ReportTable("", (), ())
        self.is_text: list[bool] = []
        self.order: list[int] = []
        self.pixels = 14
        self.summed = False
        self.bold: Sequence[int] = ()
        self.muted: Sequence[int] = ()
        self.marks: dict[tuple[int, int], QColor] = {}

    def text(self, row: int, column: int) -> str:
        """Worded when it is asked for, since most of a long table is never looked at."""
        cell = self.table.rows[row][column]
        if self.summed and isinstance(cell, int):
            return signed(cell)
        return text_at(self.table, row, column)

    def indent(self, column: int) -> str:
        """Keeps a name off the figure to its left, with which it would be read as one."""
        return _INDENT if column > 1 and self.is_text[column] and not self.is_text[column - 1] else ""

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.order)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.is_text)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Horizontal and section < len(self.is_text):
            if role == Role.DisplayRole:
                return self.indent(section) + self.table.header[section]
            if role == Role.TextAlignmentRole:
                return LEFT if self.is_text[section] else RIGHT
        return None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row, column = self.order[index.row()], index.column()
        if role == Role.DisplayRole:
            return self.indent(column) + left_to_right(self.text(row, column))
        if role == Role.TextAlignmentRole:
            return LEFT if self.is_text[column] else RIGHT
        if role == Role.FontRole:
            return font(self.pixels + 3, True) if self.summed and not row else font(self.pixels, column in self.bold)
        if role == Role.BackgroundRole:
            return colours().accent_soft if self.summed and not row else None
        if role == Role.ForegroundRole:
            if row in self.muted or (row, column) in self.table.struck:
                return colours().muted
            return colours().red if not self.is_text[column] and self.text(row, column).startswith("−") else None
        if role == Role.DecorationRole:
            return self.marks.get((row, column))
        return tooltip(text) if role == Role.ToolTipRole and len(text := self.text(row, column)) > 16 else None

    def sort_by(self, column: int, descending: bool) -> None:
        cells = [row[column] for row in self.table.rows]
        keys: list[Any] = cells
        if self.is_text[column]:
            keys = [alphabetical(self.text(row, column)) for row in range(len(cells))]
        filled = [row for row, cell in enumerate(cells) if cell is not None]
        self.beginResetModel()
        self.order = sorted(filled, key=keys.__getitem__, reverse=descending)
        self.order += [row for row, cell in enumerate(cells) if cell is None]
        self.endResetModel()


def _length(entry: tuple[Cell, bool]) -> int:
    """About that of a cell's text, struck or not, without wording it."""
    cell, struck = entry
    return len(f"{cell:.2f}" if isinstance(cell, float) else str(cell or "")) + 2 * struck


class FiguresView(QTableView):
    """With `fit` it is as high as its rows; with `sortable`, a click on a header sorts by that column.

    With `summed`, the cells are points with their sign, and the first row is their total, so that it is in view.
    One that `grows` has larger type in a larger window, as far as its width allows. With `roomy`, a few rows take more
    of its height.
    """

    def __init__(
        self,
        *,
        pixels: int = 14,
        fit: bool = False,
        sortable: bool = False,
        summed: bool = False,
        grows: bool = False,
        roomy: bool = False,
    ) -> None:
        super().__init__()
        self._model, self._fit = _Model(self), fit
        self._model.pixels, self._model.summed = pixels, summed
        self._pixels, self._grows, self._roomy, self._grown = pixels, grows, roomy, 1.0
        self._widths: list[int] = []
        self._sorted: tuple[int, bool] | None = None
        self.setModel(self._model)
        self.setShowGrid(False)
        self.setAlternatingRowColors(sortable)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        # Once items are styled, Qt no longer paints the background that the model gives them.
        if not summed:
            self.setStyleSheet(
                f"QTableView {{ outline: none; }} QTableView::item {{ padding: 0 4px; border: none; }}"
                f"QTableView::item:selected {{ background: {colours().accent_soft.name()}; }}"
            )
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionsClickable(sortable)
        header.sectionClicked.connect(self._sort)
        self._grow()

    def show_table(
        self,
        table: ReportTable,
        *,
        bold: Sequence[int] = (),
        muted: Sequence[int] = (),
        marks: dict[tuple[int, int], QColor] | None = None,
        texts: Sequence[int] = (),
    ) -> None:
        """`bold` lists columns and `muted` rows; `marks` puts a colour before the cell at (row, column).

        Where figures come ready worded, `texts` lists the columns that are none.
        """
        model = self._model
        model.beginResetModel()
        model.table = table
        model.is_text = [at in texts if texts else is_text_column(table, at) for at in range(len(table.header))]
        model.order = list(range(len(table.rows)))
        model.bold, model.muted, model.marks = bold, muted, marks or {}
        model.endResetModel()
        self.setAccessibleName(table.title)
        self._widths = [self._natural_width(at) for at in range(len(table.header))]
        self._grow()
        self._spread()

    @property
    def table(self) -> ReportTable:
        return self._model.table

    @property
    def natural_width(self) -> int:
        return sum(self._widths)

    def texts(self) -> list[list[str]]:
        """The rows as they stand on screen."""
        return [[self._model.text(row, at) for at in range(len(self.table.header))] for row in self._model.order]

    def chosen_rows(self) -> list[int]:
        return sorted(self._model.order[index.row()] for index in self.selectionModel().selectedRows())

    def event(self, event: QEvent) -> bool:
        # The table that has the keyboard is copied, not what its page would copy.
        overriding = event.type() == QEvent.Type.ShortcutOverride
        if overriding and isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Copy):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            QGuiApplication.clipboard().setText(for_spreadsheet(self.table, self._model.order))
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._grow()
        self._spread()

    def _grow(self) -> None:
        """It goes by the whole widget's size, which a scroll bar that comes or goes leaves alone."""
        rows = len(self.table.rows)
        if self._grows:
            self._grown = max(1, min(scale(self), (self.width() - 20) / max(self.natural_width, 1)))
            self._model.pixels = int(self._pixels * self._grown)
            sheet = f"QHeaderView, QHeaderView::section {{ font-size: {int(14 * self._grown)}px; }}"
            if sheet != self.horizontalHeader().styleSheet():
                self.horizontalHeader().setStyleSheet(sheet)
        header, height = round(_HEADER * self._grown), round(self._model.pixels * 2.3)
        if self._roomy:
            height = max(round(height * 0.8), min(round(height * 1.6), (self.height() - header - 4) // max(rows, 1)))
        self.horizontalHeader().setFixedHeight(header)
        self.verticalHeader().setDefaultSectionSize(height)
        if self._fit:
            self.setFixedHeight(header + rows * height + 12)

    def _natural_width(self, column: int) -> int:
        model = self._model
        rows = {(cells[column], (at, column) in model.table.struck): at for at, cells in enumerate(model.table.rows)}
        longest = [model.text(rows[one], column) for one in sorted(rows, key=_length)[-12:]]
        pixels, bold = self._pixels + 3 * model.summed, model.summed or column in model.bold
        width = max((text_width(text, pixels, bold) for text in longest), default=0)
        width += 26 * any(at == column for _row, at in model.marks)
        width = min(max(width, text_width(model.table.header[column], 14, True)), _WIDEST)
        return width + text_width(model.indent(column), self._pixels, False) + _PADDING

    def _spread(self) -> None:
        """Spare room goes mostly to texts that were cut. Missing room is taken from the texts, never from a number."""
        widths = [int(width * self._grown) for width in self._widths]
        spare = self.viewport().width() - sum(widths)
        pairs = zip(widths, self._model.is_text, strict=False)
        if spare >= 0:
            shares = [10 if width > _WIDEST else 1 for width in self._widths]
        else:
            shares = [max(0, width - _NARROWEST_TEXT) * is_text for width, is_text in pairs]
        spare, whole = max(spare, -sum(shares)), sum(shares) or 1
        for at, (width, share) in enumerate(zip(widths, shares, strict=False)):
            self.setColumnWidth(at, width + spare * share // whole)

    def _sort(self, column: int) -> None:
        descending = not self._model.is_text[column]
        if self._sorted == (column, descending):
            descending = not descending
        self._sorted = (column, descending)
        self._model.sort_by(column, descending)
