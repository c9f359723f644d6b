"""The cards that the season's tabs are made of. They grow with the window."""

from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from scorekeeper.games.wording import Figures
from ui.desktop.kit.basics import Card, Text, card, column, label, row
from ui.desktop.kit.figures import FiguresView
from ui.desktop.kit.theme import scale


class Words(QWidget):
    """A heading, or a text or muted note that wraps."""

    def __init__(self, text: str, role: Literal["heading", "plain", "muted"]) -> None:
        super().__init__()
        self._label, self._pixels = label(text, "" if role == "plain" else role), 14 if role == "muted" else 17
        self.setLayout(column(self._label))

    def resizeEvent(self, event: QResizeEvent) -> None:
        sheet = f"font-size: {round(self._pixels * scale(self))}px;"
        if sheet != self._label.styleSheet():
            self._label.setStyleSheet(sheet)


def table_card(table: Figures, *, money: bool = False, fit: bool = True) -> QWidget:
    figures = FiguresView(fit=fit, sortable=True, grows=True)
    figures.show_table(table, money=money)
    layout = column(Words(table.title, "heading"), (figures, 0 if fit else 1), spacing=4, margin=14)
    if table.note:
        layout.addWidget(Words(table.note, "muted"))
    if fit:
        layout.addStretch(1)
    return card(layout)


class _Highlight(Card):
    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setFixedHeight(28 + round(76 * scale(self)))
        # Qt has laid the texts out for the height that it had before.
        if layout := self.layout():
            layout.invalidate()


def highlight(caption: str, headline: str, detail: str, *, leading: bool = False) -> QWidget:
    texts = Text(caption, 13, "warning" if leading else "accent", bold=True), Text(headline, 24, bold=True)
    frame = _Highlight("notice" if leading else "card")
    frame.setLayout(column((texts[0], 13), (texts[1], 24), (Text(detail, 14, "muted"), 14), spacing=2, margin=12))
    frame.setFixedHeight(104)
    return frame


def empty_card(heading: str, text: str, *buttons: QWidget) -> QWidget:
    labels = label(heading, "title"), label(text, "muted")
    for one in labels:
        one.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return card(column(None, *labels, row(None, *buttons, None), None, spacing=14, margin=30))
