"""A draft's groups as widgets: a row of chips, or a field."""

import sys
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QWidget

from scorekeeper import limits
from scorekeeper.games.draft import SHIFT, ChoiceGroup
from ui.desktop.kit.basics import column, laid_out_once, row
from ui.desktop.kit.chip import Chip

Keys = QKeySequence.StandardKey
Choose = Callable[[str, str], object]


def _top_row_digit(event: QKeyEvent) -> str:
    """By the key's place, since a French keyboard has its digits behind Shift."""
    if sys.platform == "darwin":
        place, row = event.nativeVirtualKey(), [18, 19, 20, 21, 23, 22, 26, 28, 25, 29]
    else:
        first = 2 if sys.platform == "win32" else 10
        place, row = event.nativeScanCode(), list(range(first, first + 10))
    return "1234567890"[row.index(place)] if place in row else ""


def key_name(event: QKeyEvent) -> str:
    """As a choice names its key; empty for one that no choice can have."""
    code = event.key()
    if Qt.Key.Key_F1 <= code <= Qt.Key.Key_F12:
        return f"F{code - Qt.Key.Key_F1 + 1}"
    name = _top_row_digit(event) or (chr(code) if 32 < code < 127 else "⌫" if code == Qt.Key.Key_Backspace else "")
    return SHIFT + name if name and event.modifiers() & Qt.KeyboardModifier.ShiftModifier else name


class ChoiceRow(QWidget):
    """The chips are as wide as their words, or `spread` over the row, or `even` at up to so many pixels each."""

    def __init__(
        self,
        choose: Choose,
        spread: bool = False,
        even: int = 0,
        narrowest: int = 0,
        a_line: int = 12,
        pixels: int = 14,
    ) -> None:
        super().__init__()
        self._choose, self._even, self._narrowest = choose, even, narrowest
        self._group = ChoiceGroup("", "")
        self._chips: list[Chip] = []
        self._spread, self._a_line, self._pixels = spread, a_line, pixels
        self._rows: list[QHBoxLayout] = []
        self._lines = column(spacing=4)
        self.setLayout(self._lines)

    @property
    def chips(self) -> dict[str, Chip]:
        return {choice.value: chip for choice, chip in zip(self._group.choices, self._chips, strict=False)}

    def show_group(self, group: ChoiceGroup) -> None:
        if group == self._group:
            return
        self._group = group
        self.setAccessibleName(group.label)
        with laid_out_once([self._lines, *self._rows]):
            while len(self._chips) < len(group.choices):
                self._add_chip()
            for chip, one in zip(self._chips, group.choices, strict=False):
                chip.set(text=one.label, key=one.key, chosen=one.picked, tone=one.tone, visible=True)
                chip.setEnabled(not one.closed)
                chip.setAccessibleName(one.spoken or one.label)
                chip.setMinimumWidth(min(self._narrowest, 560 // len(group.choices)))
            for chip in self._chips[len(group.choices) :]:
                chip.set(visible=False)

    def _add_chip(self) -> None:
        chip = Chip("", partial(self._clicked, len(self._chips)), pixels=self._pixels)
        if self._even:
            chip.setMaximumWidth(self._even)
        if not len(self._chips) % self._a_line:
            self._rows.append(row(spacing=5))
            self._lines.addLayout(self._rows[-1])
            if not self._spread:
                self._rows[-1].addStretch(0 if self._even else 1)
        self._rows[-1].insertWidget(len(self._chips) % self._a_line, chip, 1 if self._even else 0)
        QWidget.setTabOrder(self._chips[-1] if self._chips else self, chip)
        self._chips.append(chip)

    def _clicked(self, at: int) -> None:
        self._choose(self._group.id, self._group.choices[at].value)


class PageField(QLineEdit):
    """Undo is the page's, also while this has the keyboard. So is Copy, while nothing is selected here."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            copying = event.matches(Keys.Copy) and not self.hasSelectedText()
            if copying or event.matches(Keys.Undo) or event.matches(Keys.Redo):
                return False
        return super().event(event)


class DraftField(PageField):
    """While a number is typed, letters and Space stay the table's keys."""

    def __init__(self, choose: Choose) -> None:
        super().__init__()
        self._group, self._choose = ChoiceGroup("", ""), choose
        self.textEdited.connect(self._typed)

    def show_group(self, group: ChoiceGroup) -> None:
        if group.label != self._group.label:
            self.setAccessibleName(group.label)
            self.setMaxLength(9 if group.numeric else limits.NAME_LETTERS)
        self._group = group
        if self.text() != group.text:
            self.setText(group.text or "")

    def _typed(self, text: str) -> None:
        self._choose(self._group.id, text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        text = event.text()
        if self._group.numeric and text and text.isprintable() and text not in "0123456789-":
            event.ignore()
        else:
            super().keyPressEvent(event)
