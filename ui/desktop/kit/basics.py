"""Labels, buttons, cards and layouts, in the theme's roles. Text given to them is never read as markup."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, TypeVar

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from scorekeeper.text import left_to_right
from ui.desktop.kit.painting import LEFT, Canvas, Painter
from ui.desktop.kit.theme import Colours, colours

# A widget or layout, the same with a stretch factor, or None for empty room that stretches.
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
Box = TypeVar("Box", bound=QBoxLayout)


class _Label(QLabel):
    def setText(self, text: str) -> None:
        super().setText(left_to_right(text))


def label(
    text: str = "",
    role: Literal["", "title", "heading", "strong", "muted", "error", "warning"] = "",
    wrap: bool = True,
) -> QLabel:
    made = _Label()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setProperty("role", role)
    return made


def literal(text: str) -> str:
    """For buttons, menus and tabs, which take `&` for a shortcut."""
    return left_to_right(text).replace("&", "&&")


def tooltip(text: str) -> str:
    escaped = left_to_right(text).replace("&", "&amp;").replace("<", "&lt;")
    return f"<p style='white-space:pre-wrap'>{escaped}</p>" if text else ""


def button(text: str, action: Callable[[], object], role: Literal["", "primary", "quiet"] = "") -> QPushButton:
    made = QPushButton(literal(text))
    made.setProperty("role", role)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: action())
    return made


def add_item(
    menu: QMenu, text: str, action: Callable[[], object], keys: QKeySequence.StandardKey | str | None = None
) -> QAction:
    made = menu.addAction(left_to_right(text))
    made.triggered.connect(lambda: action())
    if keys is not None:
        made.setShortcut(QKeySequence(keys))
    return made


def fill(box: QBoxLayout, *items: Item) -> None:
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part, stretch)
        else:
            box.addWidget(part, stretch)


def _box(box: Box, items: tuple[Item, ...], spacing: int, margin: int | tuple[int, int, int, int]) -> Box:
    box.setSpacing(spacing)
    box.setContentsMargins(*(margin if isinstance(margin, tuple) else [margin] * 4))
    fill(box, *items)
    return box


def row(*items: Item, spacing: int = 8, margin: int | tuple[int, int, int, int] = 0) -> QHBoxLayout:
    return _box(QHBoxLayout(), items, spacing, margin)


def column(*items: Item, spacing: int = 8, margin: int = 0) -> QVBoxLayout:
    return _box(QVBoxLayout(), items, spacing, margin)


Surface = Literal["card", "well", "notice"]


class Card(QWidget):
    """A rounded surface. The style sheet could draw it, but would redraw its curves whenever a child changes."""

    def __init__(self, surface: Surface = "card") -> None:
        super().__init__()
        self._surface = surface

    def paintEvent(self, event: QPaintEvent) -> None:
        c = colours()
        shade, edge = {"card": (c.card, c.line), "well": (c.well, None), "notice": (c.gold_soft, c.gold)}[self._surface]
        with Painter(self) as painter:
            if self.rect().adjusted(6, 6, -6, -6).contains(event.rect()):
                painter.cover(event.rect(), shade)
            else:
                painter.box(self.rect().toRectF(), shade, edge, 12 if self._surface == "card" else 10)


def card(layout: QLayout, surface: Surface = "card") -> Card:
    made = Card(surface)
    made.setLayout(layout)
    return made


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    content.setProperty("role", content.property("role") or "clear")
    area.setWidget(content)
    return area


@contextmanager
def laid_out_once(layouts: Sequence[QLayout]) -> Iterator[None]:
    """For showing many widgets: Qt would lay all of them out again for each."""
    for layout in layouts:
        layout.setEnabled(False)
    try:
        yield
    finally:
        for layout in layouts:
            layout.setEnabled(True)
            layout.activate()


def clear(layout: QLayout) -> None:
    while (item := layout.takeAt(0)) is not None:
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)


class Text(Canvas):
    """A label that takes the room it is given: its text grows with the window and shrinks to fit.

    `colour` names an attribute of the theme's Colours. Changing the text never moves the layout.
    """

    def __init__(
        self,
        text: str = "",
        pixels: int = 14,
        colour: str = "ink",
        *,
        bold: bool = False,
        align: int = LEFT,
        wrap: bool = False,
    ) -> None:
        super().__init__()
        self._text, self._colour = text, colour
        self._pixels, self._bold, self._align, self._wrap = pixels, bold, align, wrap
        self.setAccessibleName(text)

    def text(self) -> str:
        return self._text

    def set_text(self, text: str, colour: str = "") -> None:
        if (text, colour or self._colour) != (self._text, self._colour):
            self._text, self._colour = text, colour or self._colour
            self.setAccessibleName(text)
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(60, round(self._pixels * 1.3))

    def minimumSizeHint(self) -> QSize:
        return QSize(10, self._pixels)

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float) -> None:
        # Nothing is drawn outside a widget, so the tails of the letters need their room too.
        colour, pixels = getattr(c, self._colour), min(self._pixels * grown, rect.height() / 1.2)
        painter.text(rect, self._text, pixels, colour, bold=self._bold, align=self._align, wrap=self._wrap)
