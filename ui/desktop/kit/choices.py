"""A row of chips to choose from."""

from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ui.desktop.kit.basics import clear, row
from ui.desktop.kit.chip import Chip


def digit(event: QKeyEvent) -> int | None:
    number = event.key() - Qt.Key.Key_0
    return number if 0 <= number <= 9 else None


class Choices(QWidget):
    """One or none of the options, or `several`. With `keys` they are numbered from 1."""

    changed = Signal()

    def __init__(self, several: bool = False, keys: bool = False) -> None:
        super().__init__()
        self._several, self._keys = several, keys
        self.chips: dict[str, Chip] = {}
        self.values: list[str] = []
        self._row = row(spacing=6)
        self.setLayout(self._row)
        self.setMaximumHeight(50)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)

    @property
    def value(self) -> str | None:
        return self.values[0] if self.values else None

    def offer(self, options: Sequence[str] | dict[str, str], chosen: Iterable[str | None] = ()) -> None:
        clear(self._row)
        captions = options if isinstance(options, dict) else {option: option for option in options}
        self.chips = {
            value: Chip(caption, partial(self.toggle, value), str(number) if self._keys and number < 10 else "")
            for number, (value, caption) in enumerate(captions.items(), 1)
        }
        previous: QWidget = self
        for chip in self.chips.values():
            chip.setMinimumWidth(min(110, 560 // len(self.chips)))
            self._row.addWidget(chip)
            QWidget.setTabOrder(previous, chip)
            previous = chip
        self._row.addStretch(1)
        self.choose(chosen)

    def choose(self, values: Iterable[str | None]) -> None:
        self.values = [value for value in values if value is not None and value in self.chips]
        for value, chip in self.chips.items():
            chip.set(chosen=value in self.values)

    def toggle(self, value: str) -> None:
        others = [other for other in self.values if other != value] if self._several else []
        self.choose(others if value in self.values else [*others, value])
        self.changed.emit()

    def take_key(self, event: QKeyEvent) -> bool:
        number = digit(event)
        if not number or number > len(self.chips):
            return False
        self.toggle(list(self.chips)[number - 1])
        return True
