"""The one field for money."""

from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QMouseEvent
from PySide6.QtWidgets import QLineEdit

from scorekeeper.amounts import read_amount
from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from scorekeeper.text import euros

_LETTERS = 24


class MoneyField(QLineEdit):
    """Takes every key, since dropping one would change the amount unseen. Once left, it shows what it has read."""

    def __init__(self, cents: int, most: int, least: int = 0, in_cents: bool = False) -> None:
        super().__init__(maxLength=_LETTERS)
        self._least, self._most, self._in_cents = least, most, in_cents
        self._clicked_into = False
        self.setPlaceholderText(self._worded(0))
        self.set_cents(cents)
        self.editingFinished.connect(self._show_reading)

    def cents(self) -> int:
        """Refused, under the field's name, unless it holds an amount within its limits."""
        try:
            cents = read_amount(self.text(), self._in_cents) if self.text().strip() else 0
            if not self._least <= cents <= self._most:
                cause = _("Type an amount from {least} to {most}.")
                raise Refused(cause.format(least=self._worded(self._least), most=self._worded(self._most)))
        except Refused as refusal:
            raise Refused(": ".join(filter(None, [self.accessibleName(), refusal.cause]))) from None
        return cents

    def set_cents(self, cents: int) -> None:
        self.setText(self._worded(cents) if cents else "")

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._clicked_into = event.reason() == Qt.FocusReason.MouseFocusReason
        super().focusInEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """The first click selects the amount, so that typing replaces it."""
        super().mouseReleaseEvent(event)
        if self._clicked_into and not self.hasSelectedText():
            self.selectAll()
        self._clicked_into = False

    def _worded(self, cents: int) -> str:
        return f"{cents} ct" if self._in_cents else euros(cents)

    def _show_reading(self) -> None:
        with suppress(Refused):
            self.set_cents(self.cents())
