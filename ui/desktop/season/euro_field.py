"""An amount of money."""

import re

from PySide6.QtCore import QLocale
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDoubleSpinBox

from scorekeeper.i18n import locale_name
from scorekeeper.text import euros
from ui.desktop.kit.fields import typed_over


class EuroField(QDoubleSpinBox):
    def __init__(self, cents: int, most: int, least: int = 0) -> None:
        super().__init__(minimum=least / 100, maximum=most / 100, singleStep=0.5)
        before, after = re.split("[0-9.,]+", euros(0))
        self.setPrefix(before)
        self.setSuffix(after)
        self.setLocale(QLocale(locale_name()))
        self.set_cents(cents)
        typed_over(self)

    def cents(self) -> int:
        return round(self.value() * 100)

    def set_cents(self, cents: int) -> None:
        self.setValue(cents / 100)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Qt would skip the other mark as one between thousands, and make 250 of "2.50".
        if event.text() in (".", ","):
            event = QKeyEvent(event.type(), event.key(), event.modifiers(), self.locale().decimalPoint())
        super().keyPressEvent(event)
