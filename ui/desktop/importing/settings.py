"""What can be changed about how one spreadsheet is read."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from msgspec import Struct, structs
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLineEdit, QSizePolicy, QWidget

from scorekeeper import limits
from scorekeeper.files.found import Reading
from scorekeeper.files.importing import SheetReading
from scorekeeper.files.sheets.cells import letters
from scorekeeper.files.sheets.dates import NO_YEAR, find_date
from scorekeeper.files.sheets.layout import Choices
from scorekeeper.files.sheets.naming import likely_player
from scorekeeper.files.sheets.reader import rows_of
from scorekeeper.files.sheets.words import name_in
from scorekeeper.games import GAMES
from scorekeeper.i18n import _
from scorekeeper.names import alphabetical
from ui.desktop.kit.basics import Text, button, clear, column, holder, label, literal, row
from ui.desktop.kit.chip import Chip


class Column(Struct, frozen=True):
    label: str
    role: str
    sample: tuple[str, ...]


def _columns(reading: SheetReading) -> dict[str, Column]:
    columns = {}
    for table in reading.layout.tables[:20]:
        rows = rows_of(reading.sheet, table)
        body = [one for one in rows if table.row_role(one.number) == "points"][:50]
        for at in sorted({at for one in body for at in one.where("number", "date")}):
            header = "".join(name_in(one.at(at - table.shift).text) for one in rows if one.number == table.header)
            text, role = header or _("Column {letter}").format(letter=letters(at)), table.columns.get(at, "")
            columns[text] = Column(
                text, role if role in ("player", "date") else "ignore", tuple(one.at(at).text for one in body[:4])
            )
    return columns


class Combo(QComboBox):
    """Scrolling past it must not change how a column is read."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(9)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def allow_typing(self) -> QLineEdit:
        field = QLineEdit(self)
        field.setMaxLength(limits.NAME_LETTERS)
        field.setStyleSheet("QLineEdit { border: none; border-radius: 0; padding: 0; background: transparent; }")
        self.setLineEdit(field)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        # "Jan" must not be completed to "Jana".
        self.setCompleter(None)  # type: ignore[arg-type]
        return field


class Options(QWidget):
    """A caption over chips of which one at most is chosen."""

    def __init__(self, caption: str, texts: Mapping[Any, str], choose: Callable[[Any], None]) -> None:
        super().__init__()
        self.chips = {value: Chip(text, partial(choose, value)) for value, text in texts.items()}
        self.setLayout(column(label(caption, "muted"), row(*self.chips.values(), spacing=6), spacing=4))

    def show_choice(self, chosen: object, asked: bool = False) -> None:
        for value, chip in self.chips.items():
            chip.set(chosen=value == chosen and not asked, tone="gold" if asked else "plain")


class ColumnRow:
    """A column's header and first cells, what it is, and who it is."""

    def __init__(self, grid: QGridLayout, one: Column, known: Sequence[str], settings: "Settings") -> None:
        self._label, self._known, self._settings = one.label, known, settings
        self.role = Combo(_("What {column} holds").format(column=one.label))
        for role, text in {"player": _("Player"), "date": _("Date"), "ignore": _("Leave out")}.items():
            self.role.addItem(text, role)
        self.role.activated.connect(lambda: settings.set_role(one.label, self.role.currentData()))
        self.name = Combo(_("Who {column} is").format(column=one.label))
        field = self.name.allow_typing()
        field.setPlaceholderText(_("Name"))
        self.name.addItems(sorted(known, key=alphabetical))
        self._shown = ""
        self.name.activated.connect(self._take_name)
        field.editingFinished.connect(self._take_name)
        self._likely = ""
        self.offer = button("", lambda: settings.set_name(one.label, self._likely), "quiet")
        self.offer.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        sample = ", ".join(text[:10] for text in one.sample)[:22]
        heading = column(Text(one.label[:30], 14, bold=True), Text(sample, 11, "muted"), spacing=0)
        at = grid.rowCount()
        grid.addLayout(heading, at, 0)
        grid.addWidget(self.role, at, 1)
        grid.addWidget(self.name, at, 2)
        grid.addWidget(self.offer, at + 1, 1, 1, 2)

    def _take_name(self) -> None:
        if (name := self.name.currentText().strip()) != self._shown:
            self._settings.set_name(self._label, name)

    def show(self, one: Column, names: Mapping[str, str]) -> None:
        self.role.setCurrentIndex(self.role.findData(one.role))
        name = names.get(one.label, "") if one.role == "player" else ""
        self._shown = name
        self.name.setVisible(one.role == "player")
        self.name.setEditText(name)
        free = [other for other in self._known if other not in names.values()]
        self._likely = (name and name not in self._known and likely_player(name, free)) or ""
        self.offer.setText(literal(_("Is this {name}?").format(name=self._likely)))
        self.offer.setVisible(bool(self._likely))


class Settings(QWidget):
    changed = Signal()

    def __init__(self, tabs: Sequence[str], known: Sequence[str]) -> None:
        super().__init__()
        self.choices = Choices()
        self._known = known
        self.columns: dict[str, ColumnRow] = {}
        kinds = {"hands": _("One hand"), "running": _("Running totals"), "nights": _("A whole night")}
        self.rows = Options(_("A row holds"), kinds, lambda kind: self._set(rows=kind))
        lasts = {"points": _("Points to count"), "sum": _("The sum")}
        self.last_row = Options(_("The last row holds"), lasts, lambda what: self._set(last_row=what))
        orders = {False: _("1 February"), True: _("2 January")}
        self.order = Options(_("01/02 means"), orders, lambda first: self._set(month_first=first))
        games = {key: game.title for key, game in GAMES.items()}
        self.game = Options(_("The game played"), games, lambda key: self._set(game=key))
        self.penalty = QCheckBox(_("Turn penalty points into minus points"))
        self.penalty.toggled.connect(lambda on: self._set(penalty=on))
        self.date = QLineEdit()
        self.date.setPlaceholderText(_("such as 9.1.2026"))
        self.date.setAccessibleName(_("Date"))
        self.date.textEdited.connect(self._take_date)
        self._dating = holder(row(label(_("Date"), "muted", wrap=False), (self.date, 1)))
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(4)
        for at in range(3):
            self._grid.setColumnStretch(at, 1)
        self.tabs = {name: QCheckBox(literal(name[:40])) for name in tabs} if len(tabs) > 1 else {}
        for box in self.tabs.values():
            box.setChecked(True)
            box.toggled.connect(self._take_tabs)
        top = (self.rows, self.last_row, self.order, self.penalty, self._dating, label(_("Columns and names"), "muted"))
        layout = column(*top, self._grid, self.game, spacing=10, margin=14)
        for widget in (label(_("Tabs"), "muted"), *self.tabs.values()) if self.tabs else ():
            layout.addWidget(widget)
        layout.addStretch(1)
        self.setLayout(layout)
        for widget in (self.last_row, self.order, self._dating):
            widget.hide()

    def _set(self, **changes: Any) -> None:
        choices = structs.replace(self.choices, **changes)
        if choices != self.choices:
            self.choices = choices
            self.changed.emit()

    def set_role(self, label: str, role: str) -> None:
        roles = {key: old for key, old in self.choices.roles.items() if not old == role == "date"}
        self._set(roles={**roles, label: role})

    def set_name(self, label: str, name: str) -> None:
        self._set(names=self.choices.names | {label: name})

    def _take_date(self, text: str) -> None:
        written = find_date(text, bool(self.choices.month_first))
        self._set(date=written if written and written.year > NO_YEAR else None)

    def _take_tabs(self) -> None:
        self._set(skipped_tabs=tuple(name for name, box in self.tabs.items() if not box.isChecked()))

    def show_reading(self, reading: Reading) -> None:
        """A choice appears once the file gives cause for it, and then stays."""
        assert isinstance(reading, SheetReading)
        choices, columns, kinds = self.choices, _columns(reading), {table.kind for table in reading.layout.tables}
        asked = {question.topic for question in reading.questions}
        topics = {finding.topic for finding in reading.findings}
        found_kind = next(iter(kinds)) if len(kinds) == 1 else None
        self.rows.show_choice(choices.rows or found_kind, "rows" in asked)
        self.last_row.show_choice(choices.last_row or "sum", "last_row" in asked)
        self.order.show_choice(bool(choices.month_first))
        self.game.show_choice(reading.nights[0].score.night.game if reading.nights else choices.game)
        undated = any(found.dated_by_name or not found.score.night.date for found in reading.nights)
        for widget, wanted in (self.last_row, "last_row" in topics), (self.order, "date_order" in topics):
            if wanted:
                widget.show()
        if undated:
            self._dating.show()
        values = [value for found in reading.nights for row in found.score.rows for value in row.points.values()]
        self.penalty.setVisible(choices.penalty or any(value > 0 for value in values))
        if columns.keys() != self.columns.keys():
            self._build_columns(columns)
        for one in columns.values():
            self.columns[one.label].show(one, reading.names)

    def _build_columns(self, columns: dict[str, Column]) -> None:
        clear(self._grid)
        players_first = sorted(columns.values(), key=lambda one: one.role != "player")
        self.columns = {one.label: ColumnRow(self._grid, one, self._known, self) for one in players_first}
        order: list[QWidget] = [*self.rows.chips.values(), *self.last_row.chips.values(), *self.order.chips.values()]
        order += [self.penalty, self.date]
        order += [widget for line in self.columns.values() for widget in (line.role, line.name, line.offer)]
        for first, second in pairwise([*order, *self.game.chips.values(), *self.tabs.values()]):
            self.setTabOrder(first, second)
