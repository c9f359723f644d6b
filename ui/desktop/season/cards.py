"""The cards that the season's tabs are made of."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from scorekeeper.games.wording import Figures
from ui.desktop.kit.basics import Text, card, column, label, row
from ui.desktop.kit.figures import FiguresView


def table_card(table: Figures, *, money: bool = False, fit: bool = True) -> QWidget:
    figures = FiguresView(fit=fit, sortable=True)
    figures.show_table(table, money=money)
    layout = column(label(table.title, "heading"), figures, spacing=4, margin=14)
    if table.note:
        layout.addWidget(label(table.note, "muted"))
    if fit:
        layout.addStretch(1)
    return card(layout)


def highlight(caption: str, headline: str, detail: str, *, leading: bool = False) -> QWidget:
    texts = Text(caption, 13, "warning" if leading else "accent", bold=True), Text(headline, 24, bold=True)
    frame = card(column(*texts, Text(detail, 14, "muted"), spacing=2, margin=12), "notice" if leading else "card")
    frame.setFixedHeight(102)
    return frame


def empty_card(heading: str, text: str, *buttons: QWidget) -> QWidget:
    labels = label(heading, "title"), label(text, "muted")
    for one in labels:
        one.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return card(column(None, *labels, row(None, *buttons, None), None, spacing=14, margin=30))
