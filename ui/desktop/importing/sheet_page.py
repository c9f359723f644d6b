"""A spreadsheet with its tabs, and the clicks and keys that change how it is read."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QCheckBox, QMenu, QTabBar, QWidget

from scorekeeper.errors import Refused
from scorekeeper.files.found import Finding, TabSpot
from scorekeeper.files.import_session import ImportSession
from scorekeeper.files.importing import Source
from scorekeeper.files.sheets import corrections, editing
from scorekeeper.files.sheets.layout import SheetLayout, TableLayout
from scorekeeper.files.sheets.roles import RowOrColumn, line_role, role_words, roles_for
from scorekeeper.i18n import _
from ui.desktop.importing.correcting import ask_cell
from ui.desktop.importing.grid import TabGrid
from ui.desktop.importing.legend import Legend, look
from ui.desktop.importing.names import NamesDialog
from ui.desktop.importing.settings import Edit, ReadingSettings
from ui.desktop.kit.background import run_long
from ui.desktop.kit.basics import Text, add_item, button, card, column, holder, literal, row, scrolling
from ui.desktop.kit.theme import colours, font


class SheetPage(QWidget):
    """It changes nothing itself: `changed` carries the new ImportSession, and `refused` why there is none."""

    changed = Signal(object)
    refused = Signal(object)
    session: ImportSession
    _source: Source

    def __init__(self, known: Sequence[str]) -> None:
        super().__init__()
        self._known = known
        self._names: list[str] = []
        self._findings: Sequence[Finding] = ()
        self.tabs = QTabBar()
        self.tabs.setExpanding(False)
        self.tabs.setDrawBase(False)
        self.tabs.currentChanged.connect(lambda: self._show_tab())
        self.counts = QCheckBox(_("The tab counts"))
        self.counts.clicked.connect(self._count_tab)
        self._tab_row = holder(row((self.tabs, 1), self.counts))
        self.grid = TabGrid()
        self.grid.wanted.connect(self._show_menu)
        self.grid.toggled.connect(self._toggle)
        self.grid.corrected.connect(lambda: self.correct(self._spot()))
        self.grid.moved.connect(self._show_cell)
        self.reason = Text(pixels=13)
        self.reason.setFixedHeight(20)
        self.settings = ReadingSettings()
        self.settings.edited.connect(self._edit)
        self.settings.encoded.connect(self._encode)
        self.settings.afresh.clicked.connect(lambda: self._work(partial(self.session.afresh, known)))
        self.side = card(column(scrolling(self.settings), margin=2))
        self.side.setFixedWidth(280)
        self.side.hide()
        self.adjust = button(_("Read differently"), lambda: self.open_settings(self.side.isHidden()))
        self.adjust.setCheckable(True)
        hint = Text(_("Click a column's letter or a row's number to change what it is."), 12, "muted")
        hint.setToolTip(
            _("Keys: Space for the column, Shift+Space for the row. Delete leaves it out, F2 corrects a cell.")
        )
        foot = row((column(Legend(), hint, spacing=2), 1), self.adjust)
        sheet = card(column(self._tab_row, (self.grid, 1), self.reason, foot, spacing=6, margin=10))
        self.setLayout(row((sheet, 1), self.side, spacing=12))

    def open_settings(self, wanted: bool = True) -> None:
        self.side.setVisible(wanted)
        self.adjust.setChecked(wanted)

    def show_sheet(self, source: Source, session: ImportSession) -> None:
        another = not self._names or source is not self._source
        self._source, self.session = source, session
        skipped = session.layout.skipped_tabs
        self.tabs.blockSignals(True)
        if another:
            tabs = session.sheet.tabs
            self._names, self._findings = [name for name, tab in tabs.items() if tab.rows] or list(tabs)[:1], ()
            while self.tabs.count():
                self.tabs.removeTab(self.tabs.count() - 1)
            for _name in self._names:
                self.tabs.addTab("")
            self.tabs.setCurrentIndex(next((at for at, name in enumerate(self._names) if name not in skipped), 0))
        for at, name in enumerate(self._names):
            if self.tabs.tabText(at) != (text := literal(("✕ " if name in skipped else "") + name[:40])):
                self.tabs.setTabText(at, text)
        self.tabs.blockSignals(False)
        self._tab_row.setVisible(any(self._names))
        self._show_tab(another)

    def mark(self, findings: Sequence[Finding]) -> None:
        self._findings = findings
        self.grid.mark(findings)

    def point_at(self, spot: TabSpot) -> None:
        if spot.tab in self._names:
            self.tabs.setCurrentIndex(self._names.index(spot.tab))
            self.grid.point_at(spot)

    def ask_names(self, names: dict[str, str]) -> None:
        if changed := NamesDialog(self, names, self._known).changed():
            self._take(editing.with_names(self.session.layout, changed))

    def correct(self, spot: TabSpot) -> None:
        self.point_at(spot)
        written = corrections.text_at(self.session.sheet, spot)
        if (text := ask_cell(self, corrections.address(spot), written)) != written:
            self._take(corrections.with_cell(self.session.layout, spot, text))

    def _spot(self) -> TabSpot:
        return TabSpot(self._tab, *self.grid.cell())

    @property
    def _tab(self) -> str:
        return self._names[self.tabs.currentIndex()]

    def _show_tab(self, another_file: bool = False) -> None:
        if self._names:
            self.grid.show_tab(self.session.sheet.tabs[self._tab], self.session.layout, another_file)
            self.grid.mark(self._findings)
            self.counts.setChecked(bool(self.grid.roles.tables))

    def _show_cell(self) -> None:
        self.reason.set_text(self.grid.reason())
        self.settings.show_layout(self.session.sheet, self.session.layout, self._table())

    def _table(self) -> TableLayout | None:
        return self.grid.table() or next(iter(self.grid.roles.tables), None)

    def _take(self, layout: SheetLayout) -> None:
        self.changed.emit(self.session.edited(layout))

    def _edit(self, edit: Edit) -> None:
        layout, table = self.session.layout, self._table()
        tables = editing.alike(layout, table) if table else []
        try:
            self._take(edit(self.session.sheet, layout, tables if self.settings.together.isChecked() else tables[:1]))
        except Refused as refusal:
            self._refuse(refusal)

    def _work(self, work: Callable[[], ImportSession]) -> None:
        try:
            if session := run_long(self, _("Reading …"), lambda _progress: work()):
                self.changed.emit(session)
        except Refused as refusal:
            self._refuse(refusal)

    def _refuse(self, refusal: Refused) -> None:
        self._show_tab()
        self.refused.emit(refusal)

    def _count_tab(self, counts: bool) -> None:
        self._work(partial(self.session.with_tab, self._tab, counts, self._known))

    def _encode(self, encoding: str) -> None:
        self._work(partial(self.session.with_encoding, encoding, self._known))

    def _line(self, is_row: bool) -> RowOrColumn:
        return RowOrColumn(self.grid.cell()[not is_row], is_row)

    def _set_role(self, line: RowOrColumn, role: str) -> None:
        self._edit(lambda sheet, layout, tables: editing.with_role(sheet, layout, tables, line, role))

    def _toggle(self, is_row: bool) -> None:
        if table := self.grid.table():
            line = self._line(is_row)
            self._set_role(line, roles_for(table, is_row)[0] if line_role(table, line) == "ignore" else "ignore")

    def _show_menu(self, is_row: bool | None, point: QPoint) -> None:
        menu = QMenu(self)
        menu.setStyleSheet("QMenu::icon { left: 8px; }")
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if not self.grid.roles.tables:
            add_item(menu, _("The tab counts"), partial(self._count_tab, True))
        elif is_row is None:
            for line in map(self._line, (False, True)):
                self._fill(menu.addMenu(line.name), line)
            add_item(menu, _("Correct the cell …"), partial(self.correct, self._spot()))
        else:
            self._fill(menu, self._line(is_row))
        menu.popup(point)

    def _fill(self, menu: QMenu, line: RowOrColumn) -> None:
        table, sheet, layout = self.grid.table(), self.session.sheet, self.session.layout
        now, words = line_role(table, line), role_words()
        for role in roles_for(table, line.is_row) if table else ():
            item = add_item(menu, words[role][1], partial(self._set_role, line, role))
            swatch = QPixmap(14, 14)
            swatch.fill(look(role, colours())[0])
            item.setIcon(QIcon(swatch))
            if role == now:
                item.setFont(font(14, True))
                menu.setActiveAction(item)
        menu.addSeparator()
        if table and now == "player":
            key = editing.name_key(sheet, table, line.number)
            add_item(menu, _("Who is this? …"), lambda: self.ask_names({key: layout.names.get(key, "")}))
        if table and line.is_row != table.turned and line.number > table.first:
            begin = partial(editing.with_new_table, sheet, layout, table, line.number)
            add_item(menu, _("A new table begins here"), lambda: self._take(begin()))
        elif table and line.is_row == table.turned and line.number > table.left:
            part = partial(self.session.split, table, line.number, self._known)
            add_item(menu, _("A new table begins here"), lambda: self._work(part))
        if table and (before := editing.table_before(layout, table, beside=line.is_row == table.turned)):
            join = partial(editing.joined, sheet, layout, before, table)
            add_item(menu, _("Join to the table before"), lambda: self._take(join()))
        if table and len(self.grid.roles.tables) > 1:
            without = editing.with_tables(layout, [table], columns={})
            add_item(menu, _("Leave out this table"), lambda: self._take(without))
