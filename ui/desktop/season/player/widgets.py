"""The tiles, bars and tables of a player's page. Each opens the nights behind it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from scorekeeper.season.player.facts import Behind, Fact, Linked
from scorekeeper.tables import ReportTable
from ui.desktop.kit.basics import card, column, tooltip
from ui.desktop.kit.figures import FiguresView
from ui.desktop.kit.painting import CENTRE, RIGHT, Painter
from ui.desktop.kit.theme import Colours, scale
from ui.desktop.season.cards import CardText, LinkButton

Open = Callable[[Behind], object]


class Tile(LinkButton):
    def __init__(self, fact: Fact, action: Callable[[], object], leading: bool = False) -> None:
        super().__init__(f"{fact.label}: {fact.value}, {fact.detail}", action)
        self.fact, self._leading = fact, leading
        self.setFixedHeight(92)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setFixedHeight(round(92 * scale(self)))

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float) -> None:
        edge = c.accent if self.underMouse() else c.gold if self._leading or self.hasFocus() else c.line
        painter.box(rect, c.gold_soft if self._leading else c.card, edge, 12, 2.5 if self.hasFocus() else 1)

        def line(top: int, height: int) -> QRectF:
            return QRectF(14 * grown, top * grown, rect.width() - 28 * grown, height * grown)

        fact, accent = self.fact, c.warning if self._leading else c.accent
        painter.text(line(9, 18).adjusted(0, 0, -10 * grown, 0), fact.label, 13 * grown, accent, bold=True)
        painter.text(line(6, 22), "›", 18 * grown, c.muted, align=RIGHT)
        painter.text(line(28, 34), fact.value, 27 * grown, c.red if fact.value[:1] == "−" else c.ink, bold=True)
        painter.text(line(64, 18), fact.detail, 13 * grown, c.muted)


def tiles(facts: Sequence[Fact], open_nights: Open, columns: int) -> QGridLayout:
    grid = QGridLayout()
    grid.setSpacing(12)
    for at, fact in enumerate(facts):
        grid.addWidget(Tile(fact, partial(open_nights, fact.behind)), *divmod(at, columns))
    for at in range(columns):
        grid.setColumnStretch(at, 1)
    return grid


class Bar(LinkButton):
    """An upright bar for `value`, on a scale of `span`. Below it stands `caption`, in gold if it is `crowned`."""

    def __init__(
        self,
        name: str,
        action: Callable[[], object],
        value: int,
        span: tuple[int, int],
        texts: tuple[str, str],
        colour: QColor,
        crowned: bool = False,
    ) -> None:
        super().__init__(name, action)
        self.value, self._span, self._texts, self._colour, self._crowned = value, span, texts, colour, crowned
        self.setToolTip(tooltip(name))
        self.setMinimumHeight(90)

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float) -> None:
        self.paint_hover(painter, rect, c)
        (low, high), line, middle = self._span, 19 * grown, rect.center().x()
        plot = rect.adjusted(0, line if high or not low else 4, 0, -line * (2.3 if low else 1.3))
        step = plot.height() / (high - low or 1)
        zero, length = plot.bottom() + low * step, abs(self.value) * step
        width = min(rect.width() * 0.62, 44 * grown)
        painter.flat(QRectF(0, zero, rect.width(), 1), c.line)
        top = zero - length if self.value > 0 else zero
        painter.box(QRectF(middle - width / 2, top, width, length), self._colour, radius=3)
        figure = QRectF(0, top + length if self.value < 0 else top - line, rect.width(), line)
        painter.text(figure, self._texts[0], 12 * grown, c.ink, bold=True, align=CENTRE)
        below = QRectF(0, rect.bottom() - line - 2, rect.width(), line)
        if self._crowned:
            painter.box(QRectF(middle - line * 0.75, below.top(), line * 1.5, line), c.gold, radius=line / 2)
        ink = c.on_gold if self._crowned else c.muted
        painter.text(below, self._texts[1], 12 * grown, ink, bold=self._crowned, align=CENTRE)


class RowsView(FiguresView):
    """A click on a row, or Enter, calls `choose` with its index in the table."""

    def __init__(self, table: ReportTable, choose: Callable[[int], object], fit: bool = False) -> None:
        super().__init__(fit=fit, sortable=True, grows=True, roomy=not fit and len(table.rows) < 10)
        self._choose = choose
        self.show_table(table, bold=(0,))
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self.follow)

    def sizeHint(self) -> QSize:
        """The page shares out the room; a table that asked for more would make it scroll."""
        return self.minimumSizeHint()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """See `LinkButton`."""

    def follow(self) -> None:
        for at in self.chosen_rows():
            self._choose(at)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.follow()
        else:
            super().keyPressEvent(event)


def rows_card(view: RowsView, fit: bool = False) -> QWidget:
    layout = column(CardText(view.table.title, "heading"), (view, 1), spacing=4, margin=14)
    if view.table.note:
        layout.addWidget(CardText(view.table.note, "muted"))
    if fit:
        layout.addStretch(1)
    return card(layout)


def linked_card(linked: Linked, open_nights: Open, fit: bool = False) -> QWidget:
    return rows_card(RowsView(linked.table, lambda at: open_nights(linked.behind[at]), fit), fit)
