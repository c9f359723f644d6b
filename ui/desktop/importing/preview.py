"""The nights that were found, and the rows of one of them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView, QTabWidget

from scorekeeper.app.importing import Arrival
from scorekeeper.games.night import Score
from scorekeeper.i18n import _
from scorekeeper.text import DOT, short_date, signed
from ui.desktop.kit.theme import colours, font

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
Figure = str | int | None
_ROOT = QModelIndex()


class PreviewModel(QAbstractTableModel):
    """A caption and points in each row. The first row is the total, so that it is always in view."""

    def __init__(self) -> None:
        super().__init__()
        self.names: list[str] = []
        self.rows: list[list[Figure]] = []
        self._faded: set[int] = set()

    def show(self, names: list[str], rows: list[list[Figure]], faded: Sequence[int] = ()) -> None:
        self.beginResetModel()
        self.names, self.rows, self._faded = names, rows, set(faded)
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.names) + 1

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role == Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return ["", *self.names][section] if role == Role.DisplayRole and orientation.name == "Horizontal" else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        value, c = self.rows[index.row()][index.column()], colours()
        if role == Role.DisplayRole:
            return signed(value) if isinstance(value, int) else value
        if role == Role.TextAlignmentRole and index.column():
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role == Role.ForegroundRole:
            return c.muted if index.row() in self._faded else c.red if isinstance(value, int) and value < 0 else c.ink
        if index.row() == 0:
            return font(17, True) if role == Role.FontRole else c.accent_soft if role == Role.BackgroundRole else None
        return None


class Preview(QTabWidget):
    def __init__(self) -> None:
        super().__init__()
        self.nights, self.hands = PreviewModel(), PreviewModel()
        self._found: Sequence[Arrival] = ()
        self._nights_view = self._add(self.nights, _("Nights"))
        self._hands_view = self._add(self.hands, _("Rows of the night"))
        self._nights_view.selectionModel().currentRowChanged.connect(lambda index: self._show_rows(index.row() - 1))
        self._nights_view.doubleClicked.connect(lambda: self.setCurrentIndex(1))

    def _add(self, model: PreviewModel, title: str) -> QTableView:
        view = QTableView()
        view.setModel(model)
        view.setAccessibleName(title)
        view.setShowGrid(False)
        view.setWordWrap(False)
        view.setTabKeyNavigation(False)
        view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        view.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        view.verticalHeader().hide()
        view.verticalHeader().setDefaultSectionSize(32)
        header = view.horizontalHeader()
        header.setMinimumSectionSize(64)
        header.setMaximumSectionSize(420)
        header.setHighlightSections(False)
        self.addTab(view, title)
        return view

    def show_nights(self, found: Sequence[Arrival]) -> None:
        self._found = found
        totals: Counter[str] = Counter()
        for one in found:
            totals.update(one.score.totals)
        rows: list[list[Figure]] = [[_("Total"), *totals.values()]] if found else []
        for one in found:
            night = one.score.night
            words = [short_date(night.date), one.remark or night.title]
            rows.append([DOT.join(filter(None, words)), *map(one.score.totals.get, totals)])
        self.nights.show(list(totals), rows, [at for at, one in enumerate(found, 1) if one.skipped])
        _fit(self._nights_view)
        self._show_rows(0)

    def _show_rows(self, at: int) -> None:
        if not self._found:
            self.hands.show([], [])
            return
        score: Score = self._found[max(at, 0)].score
        rows: list[list[Figure]] = [[short_date(score.night.date), *score.totals.values()]]
        for number, row in enumerate((row for row in score.rows if row.points), 1):
            rows.append([DOT.join(filter(None, [str(number), row.entry.note])), *map(row.points.get, score.totals)])
        self.hands.show(list(score.totals), rows)
        _fit(self._hands_view)


def _fit(view: QTableView) -> None:
    header = view.horizontalHeader()
    few = header.count() <= 7
    header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch if few else QHeaderView.ResizeMode.ResizeToContents)
    header.setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
