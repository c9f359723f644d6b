"""Dialogs in the program's own look."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QAbstractScrollArea, QDialog, QLineEdit, QPushButton, QWidget

from scorekeeper import limits
from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from scorekeeper.text import left_to_right
from ui.desktop.kit.basics import Item, button, card, column, fill, holder, label, row, scrolling

_LINES_IN_SIGHT = 10


class Doubting:
    """A field that may have a question before its dialog acts."""

    def is_meant(self) -> bool:
        raise NotImplementedError


class Dialog(QDialog):
    """A heading, a `body` to fill, a line for refusals, and buttons on the right."""

    def __init__(self, parent: QWidget | None, title: str, width: int = 480, height: int = 0) -> None:
        super().__init__(parent)
        self.setWindowTitle(left_to_right(title))
        self.body = column(spacing=10)
        self.buttons = row(None)
        self.error = label(role="error")
        self.error.hide()
        self.setLayout(column(label(title, "heading"), (self.body, 1), self.error, self.buttons, spacing=14, margin=20))
        room = self.screen().availableSize()
        self.setMinimumWidth(min(width, 480))
        self.resize(min(width, room.width() - 20), min(height, room.height() - 60))

    def add(self, *items: Item) -> None:
        fill(self.body, *items)

    def add_button(self, text: str, action: Callable[[], object], primary: bool = False) -> QPushButton:
        made = button(text, action, "primary" if primary else "")
        made.setAutoDefault(True)
        self.buttons.addWidget(made)
        made.setDefault(primary)
        return made

    def add_cancel(self) -> QPushButton:
        return self.add_button(_("Cancel"), self.reject)

    def add_confirm(self, text: str, action: Callable[[], object]) -> QPushButton:
        return self.add_button(text, lambda: self.accept_after(action), primary=True)

    def accept_after(self, action: Callable[[], object]) -> None:
        """The dialog closes if `action` succeeds; a refusal is shown and all that was typed stays."""
        if not all(one.is_meant() for one in self.findChildren(QWidget) if isinstance(one, Doubting)):
            return
        try:
            action()
        except Refused as refusal:
            self.show_refusal(refusal)
        else:
            self.accept()

    def show_refusal(self, refusal: Refused) -> None:
        self.error.setText(str(refusal))
        self.error.show()
        self._grow_to_fit()

    def _grow_to_fit(self) -> None:
        # Qt leaves wrapped text out of a window's minimum height.
        layout = self.layout()
        # A combo box's list scrolls too, but in a window of its own.
        if layout and not any(area.window() is self for area in self.findChildren(QAbstractScrollArea)):
            self.resize(self.width(), max(self.height(), layout.totalHeightForWidth(self.width())))

    def showEvent(self, event: QShowEvent) -> None:
        self._grow_to_fit()
        super().showEvent(event)

    def run(self) -> bool:
        accepted = self.exec() == QDialog.DialogCode.Accepted
        self.deleteLater()
        return accepted

    def tell(self, *items: Item, close: str) -> None:
        self.add(*items)
        self.add_button(close, self.accept, primary=True)
        self.run()

    def ask(
        self, *items: Item, yes: str, action: Callable[[], object] = lambda: None, focus: QWidget | None = None
    ) -> bool:
        self.add(*items)
        self.add_cancel()
        self.add_confirm(yes, action)
        if focus:
            focus.setFocus()
        return self.run()


def lines_card(lines: Sequence[str]) -> QWidget:
    """All of them; many scroll."""
    if len(lines) <= _LINES_IN_SIGHT:
        return card(column(*map(label, lines), spacing=4, margin=12))
    area = scrolling(holder(column(label("\n".join(lines)), None)))
    area.setMinimumHeight(area.fontMetrics().height() * _LINES_IN_SIGHT)
    return card(column(area, margin=12))


def tell(parent: QWidget | None, title: str, text: str) -> None:
    Dialog(parent, title).tell(label(text), close=_("OK"))


def ask(parent: QWidget | None, title: str, text: str, yes: str) -> bool:
    """For what cannot be undone, and for offers. Whatever can be undone is done without asking."""
    return Dialog(parent, title).ask(label(text), yes=yes)


def ask_name(parent: QWidget, title: str, text: str, use: Callable[[str], object]) -> bool:
    """Ask until `use` accepts the name."""
    field = QLineEdit(text, maxLength=limits.NAME_LETTERS)
    field.setAccessibleName(title)
    field.selectAll()
    return Dialog(parent, title).ask(field, yes=_("OK"), action=lambda: use(field.text().strip()), focus=field)
