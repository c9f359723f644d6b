"""The cards that the season's tabs are made of. They grow with the window."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QStackedWidget, QWidget

from scorekeeper.tables import ReportTable
from scorekeeper.text import listed
from ui.desktop.kit.basics import Card, Text, add_item, card, column, label, literal, row
from ui.desktop.kit.figures import FiguresView
from ui.desktop.kit.painting import RIGHT, CanvasButton, Painter
from ui.desktop.kit.theme import Colours, scale

# A tab from this height on has room for a further table.
TALL = 760


def grow_type(widget: QWidget, pixels: int) -> None:
    sheet = f"font-size: {round(pixels * scale(widget))}px;"
    if sheet != widget.styleSheet():
        widget.setStyleSheet(sheet)


class CardText(QWidget):
    """A heading, or a text or muted note that wraps."""

    def __init__(self, text: str, role: Literal["heading", "plain", "muted"], pixels: int = 0) -> None:
        super().__init__()
        self._label, self._pixels = (
            label(text, "" if role == "plain" else role),
            pixels or (14 if role == "muted" else 17),
        )
        self.setLayout(column(self._label))

    def resizeEvent(self, event: QResizeEvent) -> None:
        grow_type(self._label, self._pixels)


class Tabs(QStackedWidget):
    """Takes the room that the page has. Wrapped text would make it as tall as its lists, which scroll themselves."""

    def hasHeightForWidth(self) -> bool:
        return False


def table_card(table: ReportTable, *, fit: bool = True) -> QWidget:
    figures = FiguresView(fit=fit, sortable=True, grows=True)
    figures.show_table(table)
    layout = column(CardText(table.title, "heading"), (figures, 0 if fit else 1), spacing=4, margin=14)
    if table.note:
        layout.addWidget(CardText(table.note, "muted"))
    if fit:
        layout.addStretch(1)
    return card(layout)


class LinkButton(CanvasButton):
    command = True

    def __init__(self, name: str, action: Callable[[], object]) -> None:
        super().__init__(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.clicked.connect(lambda: action())

    def sizeHint(self) -> QSize:
        return QSize(20, 20)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Its first click has acted, perhaps on a name of the page before."""

    def paint_hover(self, painter: Painter, rect: QRectF, c: Colours, fill: QColor | None = None) -> None:
        fill = c.well if self.underMouse() and self.isEnabled() else fill
        painter.box(rect, fill, c.gold if self.hasFocus() else None, 8, 2)


class CardLink(LinkButton):
    """Lies over a card."""

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float) -> None:
        if self.underMouse() or self.hasFocus():
            painter.box(rect, None, c.gold if self.hasFocus() else c.accent, 12, 2.5 if self.hasFocus() else 1)
        painter.text(QRectF(0, 6 * grown, rect.width() - 12, 22 * grown), "›", 18 * grown, c.muted, align=RIGHT)


class Highlight(Card):
    """`players` are those it is about."""

    players: Sequence[str] = ()
    link: CardLink | None = None

    def lead_to(self, open_player: Callable[[str], object]) -> None:
        """A card of several players asks which."""
        menu = QMenu(self)
        for name in self.players:
            add_item(menu, literal(name), partial(open_player, name))

        def follow() -> None:
            if len(self.players) == 1:
                open_player(self.players[0])
            else:
                menu.popup(self.mapToGlobal(self.rect().center()))

        if self.players:
            self.link = CardLink(listed(self.players), follow)
            self.link.setParent(self)
            self.link.setGeometry(self.rect())
            self.link.show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setFixedHeight(28 + round(76 * scale(self)))
        if self.link:
            self.link.setGeometry(self.rect())
        # Qt has laid the texts out for the height that it had before.
        if layout := self.layout():
            layout.invalidate()


def highlight(
    caption: str, headline: str, detail: str, *, leading: bool = False, players: Sequence[str] = ()
) -> QWidget:
    texts = Text(caption, 13, "warning" if leading else "accent", bold=True), Text(headline, 24, bold=True)
    frame = Highlight("notice" if leading else "card")
    frame.players = players
    frame.setLayout(column((texts[0], 13), (texts[1], 24), (Text(detail, 14, "muted"), 14), spacing=2, margin=12))
    frame.setFixedHeight(104)
    return frame


def empty_card(heading: str, text: str, *buttons: QWidget) -> QWidget:
    labels = label(heading, "title"), label(text, "muted")
    for one in labels:
        one.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return card(column(None, *labels, row(None, *buttons, None), None, spacing=14, margin=30))
