"""A control for each kind of setting."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLayout, QSpinBox, QWidget

from scorekeeper.games.wording import Setting
from scorekeeper.i18n import _
from ui.desktop.kit.basics import column, label, literal, row
from ui.desktop.kit.chip import Chip
from ui.desktop.kit.theme import font

Report = Callable[[Any], None]

_CHIPS_IN_A_ROW = 5
_LETTERS_IN_A_ROW = 96


class SettingField(QWidget):
    """Shows the value it is given, and reports the one that the player wants."""

    def __init__(self, setting: Setting, report: Report) -> None:
        super().__init__()
        self.setting, self._report = setting, report
        self.value: Any = None
        self.refusal = label(role="error")

    def show_values(self, values: Mapping[str, Any]) -> None:
        self.show_value(values[self.setting.key])

    def show_refusal(self, text: str) -> None:
        self.refusal.setText(text)
        self.refusal.setVisible(bool(text))

    def show_value(self, value: Any) -> None:
        self.value = value

    def _lay_out(self, control: QLayout, beside: bool) -> None:
        name = label(self.setting.label)
        name.setFont(font(15, bold=True))
        words = column(name, label(self.setting.help, "muted"), spacing=2)
        both = row((words, 1), control, spacing=16) if beside else column(words, control, spacing=6)
        self.refusal.hide()
        self.setLayout(column(both, self.refusal, spacing=4))


class Options(SettingField):
    """One option or several, as chips. A switch is the choice between yes and no."""

    def __init__(self, setting: Setting, report: Report, large: bool = False) -> None:
        super().__init__(setting, report)
        switch = setting.kind == "switch"
        self._captions: dict[Any, str] = {True: _("Yes"), False: _("No")} if switch else dict(setting.options)
        self.chips = {}
        grid = self._grid = QGridLayout()
        grid.setSpacing(6)
        longest = max(map(len, self._captions.values())) + 4
        self._across = max(1, min(_CHIPS_IN_A_ROW, _LETTERS_IN_A_ROW // longest))
        for option, caption in self._captions.items():
            chip = self.chips[option] = Chip(caption, partial(self._pick, option), pixels=17 if large else 14)
            chip.setAccessibleName(f"{setting.label}: {caption}")
            chip.setAccessibleDescription(setting.help)
            chip.setFixedHeight(52 if large else 36)
            if switch:
                chip.setFixedWidth(64)
        self._offered: list[Any] = []
        self.offer(list(self.chips))
        self._lay_out(grid, beside=switch)

    def offer(self, options: list[Any]) -> None:
        """The others are hidden, and leave no gap."""
        if options == self._offered:
            return
        for option in self._offered:
            self._grid.removeWidget(self.chips[option])
            self.chips[option].setVisible(option in options)
        for at, option in enumerate(options):
            self._grid.addWidget(self.chips[option], *divmod(at, self._across))
            if self._offered:
                self.chips[option].show()
        for at in range(self._across):
            self._grid.setColumnStretch(at, at < len(options) and self.setting.kind != "switch")
        self._offered = options

    def _pick(self, option: Any) -> None:
        if self.setting.kind != "several":
            self._report(option)
        elif option in self.value:
            self._report(tuple(other for other in self.value if other != option))
        elif self.setting.ordered:
            self._report((*self.value, option))
        else:
            self._report(tuple(other for other in self.chips if other == option or other in self.value))

    def show_value(self, value: Any) -> None:
        self.value = value
        several = self.setting.kind == "several"
        for option, chip in self.chips.items():
            chosen = option in value if several else option == value
            mark = "" if not (chosen and several) else f"{value.index(option) + 1}. " if self.setting.ordered else "✓ "
            name = chip.accessibleName()
            chip.set(chosen=chosen, text=mark + self._captions[option])
            chip.setAccessibleName(name)


class SpinBox(QSpinBox):
    def __init__(self, setting: Setting, value: int) -> None:
        super().__init__()
        self.setRange(setting.low, setting.high)
        self.setValue(value)
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setAccessibleName(setting.label)
        self.setAccessibleDescription(setting.help)

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling past a number must not change it.
        event.ignore()


class Number(SettingField):
    def __init__(self, setting: Setting, report: Report, usual: int) -> None:
        super().__init__(setting, report)
        self.spin = SpinBox(setting, usual)
        self.spin.setFixedWidth(110)
        self.none = QCheckBox(literal(setting.none))
        self.none.setAccessibleName(f"{setting.label}: {setting.none}")
        self._lay_out(row(self.none, self.spin) if setting.none else row(self.spin), beside=True)
        self.spin.valueChanged.connect(self._changed)
        self.none.clicked.connect(self._changed)

    def _changed(self) -> None:
        wanted = None if self.none.isChecked() else self.spin.value()
        if wanted != self.value:
            self._report(wanted)

    def show_value(self, value: Any) -> None:
        self.value = value
        self.none.setChecked(value is None)
        self.spin.setEnabled(value is not None)
        if value is not None and value != self.spin.value():
            self.spin.setValue(value)


class LikelyNumber(SettingField):
    """The likely values as large chips, and a box for any other."""

    def __init__(self, setting: Setting, report: Report, usual: int, likely: Iterable[int]) -> None:
        super().__init__(setting, report)
        captions: dict[int | None, str] = {None: setting.none} if setting.none else {}
        captions |= {value: str(value) for value in sorted({usual, *likely})}
        self.chips = {value: Chip(text, partial(report, value), pixels=17) for value, text in captions.items()}
        for chip in self.chips.values():
            chip.setAccessibleName(f"{setting.label}: {chip.caption}")
            chip.setFixedHeight(52)
        self.spin = SpinBox(setting, usual)
        self.spin.valueChanged.connect(report)
        other = label(_("Other number:"), "muted", wrap=False)
        self._lay_out(row(*((chip, 1) for chip in self.chips.values()), other, self.spin), beside=False)

    def show_value(self, value: Any) -> None:
        self.value = value
        for own, chip in self.chips.items():
            chip.set(chosen=own == value)
        if value not in (None, self.spin.value()):
            with QSignalBlocker(self.spin):
                self.spin.setValue(value)
