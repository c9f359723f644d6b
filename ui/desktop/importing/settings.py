"""What can be set about a spreadsheet, other than the roles of its rows and columns."""

import codecs
from collections.abc import Callable, Mapping
from typing import Any

from msgspec import structs
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from scorekeeper.files.sheets import editing
from scorekeeper.files.sheets.cells import Spreadsheet
from scorekeeper.files.sheets.layout import SheetLayout, TableLayout
from scorekeeper.files.sheets.roles import kind_of, kind_words
from scorekeeper.games import GAMES
from scorekeeper.i18n import _, plural
from ui.desktop.kit.basics import button, column, label

_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "cp1254": "Windows-1254",
    "cp1251": "Windows-1251",
    "iso8859-15": "ISO 8859-15",
    "mac-roman": "Mac Roman",
    "cp850": "DOS (850)",
}
Edit = Callable[[Spreadsheet, SheetLayout, list[TableLayout]], SheetLayout]


class Combo(QComboBox):
    """Scrolling past it must not change how a sheet is read."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(9)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class SettingBox(QWidget):
    def __init__(self, caption: str, texts: Mapping[Any, str], choose: Callable[[Any], object]) -> None:
        super().__init__()
        self.caption, self.box = label(caption, "muted"), Combo(caption)
        self._values: list[Any] = []
        self.offer(texts)
        self.box.activated.connect(lambda at: choose(self._values[at]))
        self.setLayout(column(self.caption, self.box, spacing=2))

    def offer(self, texts: Mapping[Any, str]) -> None:
        if list(texts) != self._values:
            self._values = list(texts)
            self.box.clear()
            self.box.addItems(list(texts.values()))
            self.box.view().setMinimumWidth(self.box.view().sizeHintForColumn(0) + 12)

    def show_value(self, value: object) -> None:
        if value not in self._values:
            self._values.append(value)
            self.box.addItem(str(value).upper())
        self.box.setCurrentIndex(self._values.index(value))


class ReadingSettings(QWidget):
    """`edited` carries an Edit."""

    edited = Signal(object)
    encoded = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        ways = {
            (False, False): _("Downwards"),
            (False, True): _("Upwards, from the last row"),
            (True, False): _("To the right"),
            (True, True): _("To the left"),
        }
        games = {key: game.title for key, game in GAMES.items()}
        signs = {False: _("As written"), True: _("Penalty points, as minus")}
        orders = {False: _("1 February"), True: _("2 January")}
        self.kind = SettingBox(_("A row holds"), kind_words(), lambda pair: self._edit(editing.with_kind, *pair))
        self.way = SettingBox(_("The table runs"), ways, lambda pair: self._edit(editing.with_direction, *pair))
        self.game = SettingBox(_("The game played"), games, lambda game: self._set_tables(game=game, preset=None))
        self.rules = SettingBox(_("Rules"), {}, lambda preset: self._set_tables(preset=preset))
        self.together = QCheckBox()
        self.together.setChecked(True)
        self.sign = SettingBox(_("Points"), signs, lambda penalty: self._set(penalty=penalty))
        self.order = SettingBox(_("01/02 means"), orders, lambda first: self._set(month_first=first))
        self.encoding = SettingBox(_("Encoding"), _ENCODINGS, self.encoded.emit)
        parts = (self.kind, self.way, self.game, self.rules, self.together, self.sign, self.order, self.encoding)
        self.afresh = button(_("Start afresh"), lambda: None, "quiet")
        self.afresh.setToolTip(_("Drops your changes, and what was remembered from earlier files."))
        self.setLayout(column(*parts, None, self.afresh, spacing=8, margin=12))

    def show_layout(self, sheet: Spreadsheet, layout: SheetLayout, table: TableLayout | None) -> None:
        for setting in (self.kind, self.way, self.game, self.rules):
            setting.setEnabled(bool(table))
        count = len(editing.alike(layout, table)) if table else 0
        self.together.setText(plural("For {count} table", "For all {count} such tables", count))
        self.together.setVisible(count > 1)
        if table:
            self.kind.caption.setText(_("A column holds") if table.turned else _("A row holds"))
            self.kind.show_value(kind_of(table))
            self.way.show_value((table.turned, table.upwards))
            game = GAMES[table.game]
            self.game.show_value(game.key)
            self.rules.offer({preset: game.words.preset_name(preset) for preset in game.presets})
            self.rules.show_value(table.preset or next(iter(game.presets)))
        self.sign.show_value(layout.penalty)
        self.order.show_value(layout.month_first)
        self.encoding.setVisible(bool(sheet.encoding))
        if sheet.encoding:
            self.encoding.show_value(codecs.lookup(sheet.encoding).name)

    def _edit(self, change: Callable[..., SheetLayout], *values: object) -> None:
        self.edited.emit(lambda sheet, layout, tables: change(sheet, layout, tables, *values))

    def _set_tables(self, **changes: Any) -> None:
        self.edited.emit(lambda _sheet, layout, tables: editing.with_tables(layout, tables, **changes))

    def _set(self, **changes: Any) -> None:
        self.edited.emit(lambda _sheet, layout, _tables: structs.replace(layout, **changes))
