"""The nights that were found, and the rows of one of them."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QTabWidget

from scorekeeper.app.import_outcomes import Arrival
from scorekeeper.files.sheets.layout import SheetLayout
from scorekeeper.i18n import _
from scorekeeper.tables import Cell, ReportTable
from scorekeeper.text import DOT, listed, short_date, signed
from ui.desktop.kit.figures import FiguresView


def played(found: Sequence[Arrival], layouts: Sequence[SheetLayout]) -> str:
    """What, when and how read: a wrong game or year does not show in the totals."""
    games = listed(dict.fromkeys(one.score.game.title for one in found))
    days = sorted(day for one in found if (day := one.score.head.date))
    tables = (table for layout in layouts for table in layout.tables if table.tab not in layout.skipped_tabs)
    running = found and any(table.kind == "running" or table.carried for table in tables)
    span = " – ".join(dict.fromkeys(map(short_date, days[:1] + days[-1:])))
    return DOT.join(filter(None, [games, span, _("read as running totals") if running else ""]))


def _remark(night: Arrival) -> str:
    """Short enough for the first column."""
    brief = {
        "known": _("already here"),
        "outdated": _("older version"),
        "corrected": _("corrected here"),
        "restored": _("comes back"),
        "changed": _("is changed"),
        "continued": _("is continued"),
        "differs": _("differs"),
    }
    return brief.get(night.fate, night.remark)


class ImportPreview(QTabWidget):
    """Beside a spreadsheet it is `narrow`, and begins with the totals, one player below the other."""

    def __init__(self, narrow: bool) -> None:
        super().__init__()
        self.totals = FiguresView(pixels=15)
        self.totals.horizontalHeader().hide()
        self.totals.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumHeight(110)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        if narrow:
            self.addTab(self.totals, _("Totals"))
        self.nights, self.hands = FiguresView(summed=True), FiguresView(summed=True)
        self._between = "\n" if narrow else DOT
        self._found: Sequence[Arrival] = ()
        self.addTab(self.nights, _("Nights"))
        self.addTab(self.hands, _("Rows of the night"))
        self.nights.selectionModel().currentRowChanged.connect(lambda index: self._show_rows(index.row() - 1))
        self.nights.doubleClicked.connect(lambda: self.setCurrentWidget(self.hands))

    def show_nights(self, found: Sequence[Arrival]) -> None:
        self._found = found
        # Points of different games do not add up, so the total is that of the game played most.
        games = [title for title, _count in Counter(one.score.game.title for one in found).most_common()]
        mixed = len(games) > 1
        totals: Counter[str] = Counter()
        for one in found:
            if one.score.game.title == games[0]:
                totals.update(one.score.made)
        names = dict.fromkeys(name for one in found for name in one.score.made)
        total = _("Total") + DOT + games[0] if mixed else _("Total")
        rows: list[tuple[Cell, ...]] = [(total, *map(totals.get, names))] if found else []
        for one in found:
            night = one.score.head
            words = [short_date(night.date), one.score.game.title if mixed else "", _remark(one) or night.title]
            rows.append((self._between.join(filter(None, words)), *map(one.score.made.get, names)))
        lines = max((str(row[0]).count("\n") + 1 for row in rows), default=1)
        self.nights.verticalHeader().setMinimumSectionSize(12 + 17 * lines)
        skipped = [at for at, one in enumerate(found, 1) if one.skipped]
        self.nights.show_table(ReportTable(_("Nights"), ("", *names), tuple(rows)), muted=skipped)
        self._show_rows(0)
        summed: list[tuple[Cell, ...]] = []
        for game in games:
            own: Counter[str] = Counter()
            for one in found:
                own.update(one.score.made if one.score.game.title == game else {})
            summed += [(name + DOT + game if mixed else name, signed(points)) for name, points in own.items()]
        self.totals.show_table(ReportTable(_("Totals"), ("", ""), tuple(summed)), bold=[1], texts=[0])

    def _show_rows(self, at: int) -> None:
        if not self._found:
            self.hands.show_table(ReportTable(_("Rows of the night"), (), ()))
            return
        score = self._found[max(at, 0)].score
        rows: list[tuple[Cell, ...]] = [(short_date(score.head.date), *score.made.values())]
        for number, row in enumerate((row for row in score.lines if row.points), 1):
            rows.append((DOT.join(filter(None, [str(number), row.note])), *map(row.points.get, score.made)))
        self.hands.show_table(ReportTable(_("Rows of the night"), ("", *score.made), tuple(rows)))
