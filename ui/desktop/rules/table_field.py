"""The control for a setting that is rows of values."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLineEdit, QWidget

from scorekeeper import limits
from scorekeeper.errors import Refused
from scorekeeper.games.wording import Setting
from scorekeeper.i18n import _
from ui.desktop.kit.basics import button, clear, column, label, row
from ui.desktop.rules.fields import Report, SettingField, SpinBox


class _ComboBox(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class TableField(SettingField):
    """Rows that the game refuses stay as typed, while the value stays what it was."""

    def __init__(self, setting: Setting, report: Report) -> None:
        super().__init__(setting, report)
        self.refused: Refused | None = None
        self.cells: list[list[QWidget]] = []
        self._rows: list[list[Any]] = []
        self._options: list[dict[Any, str]] = []
        self._grid = QGridLayout()
        self._grid.setSpacing(6)
        self.add = button("+ " + setting.add, self._add)
        self._lay_out(column(self._grid, row(self.add, None), spacing=6), beside=False)

    def show_values(self, values: Mapping[str, Any]) -> None:
        value = values[self.setting.key]
        options = [
            dict(part.options) | {word: word for word in values.get(part.options_from, ())}
            for part in self.setting.parts
        ]
        if value != self.value:
            self._rows, self.refused = [list(one) for one in self.setting.to_rows(value)], None
        elif options == self._options:
            return
        self.value, self._options = value, options
        self._build()

    def drop_refused_rows(self) -> None:
        self.value = None

    def _build(self) -> None:
        clear(self._grid)
        parts, self.cells = self.setting.parts, []
        for at, part in enumerate(parts):
            self._grid.setColumnStretch(at, int(part.kind in ("text", "choice")))
            if self._rows and len(parts) > 1:
                self._grid.addWidget(label(part.label, "muted", wrap=False), 0, at)
        for line in range(len(self._rows)):
            self.cells.append([self._cell(line, at) for at in range(len(parts))])
            for at, cell in enumerate(self.cells[-1]):
                cell.setAccessibleName(f"{self.setting.label} {line + 1}: {parts[at].label}")
                self._grid.addWidget(cell, line + 1, at)
            if len(self._rows) > self.setting.low:
                remove = button("×", partial(self._remove, line), "quiet")
                remove.setAccessibleName(_("Remove line {number}").format(number=line + 1))
                self._grid.addWidget(remove, line + 1, len(parts))
        self.add.setHidden(len(self._rows) >= self.setting.high)

    def _cell(self, line: int, at: int) -> QWidget:
        part, value, put = self.setting.parts[at], self._rows[line][at], partial(self._put, line, at)
        if part.kind == "text":
            text = QLineEdit(value)
            text.setMaxLength(limits.NAME_LETTERS)
            text.textEdited.connect(put)
            return text
        if part.kind == "number":
            spin = SpinBox(part, value)
            spin.setFixedWidth(88)
            spin.valueChanged.connect(put)
            return spin
        if part.kind == "switch":
            tick = QCheckBox()
            tick.setChecked(value)
            tick.clicked.connect(lambda: put(tick.isChecked()))
            return tick
        options = self._options[at] if value in self._options[at] else self._options[at] | {value: str(value)}
        box, keys = _ComboBox(), list(options)
        box.addItems(list(options.values()))
        box.setCurrentIndex(keys.index(value))
        box.currentIndexChanged.connect(lambda index: put(keys[index]))
        return box

    def _put(self, line: int, at: int, value: Any) -> None:
        self._rows[line][at] = value
        self._offer()

    def _add(self) -> None:
        fresh: list[Any] = []
        for at, part in enumerate(self.setting.parts):
            options = list(self._options[at])
            if at == 0:
                # The first column names the row.
                options.sort(key=lambda option: any(option == other[0] for other in self._rows))
            fresh.append(options[0] if options else {"text": "", "switch": False}.get(part.kind, part.low))
        self._rows.append(fresh)
        self._build()
        self._offer()
        self.cells[-1][0].setFocus()

    def _remove(self, line: int) -> None:
        del self._rows[line]
        self.add.setFocus()
        self._build()
        self._offer()

    def _offer(self) -> None:
        try:
            self.value, self.refused = self.setting.from_rows([tuple(one) for one in self._rows]), None
        except Refused as refusal:
            self.refused = refusal
        self._report(self.value)
