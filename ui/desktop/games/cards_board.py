"""The board of a game whose players sit around it: the sentence, gauges, and a card for each player."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtWidgets import QSizePolicy

from scorekeeper.games.board import Board, Gauge
from scorekeeper.games.draft import PLAYER, ChoiceGroup
from ui.desktop.games.contract import GameView
from ui.desktop.games.dragging import Dragging
from ui.desktop.kit.basics import Text, column, row
from ui.desktop.kit.painting import CENTRE, RIGHT, CanvasButton, Painter, text_width
from ui.desktop.kit.player_card import PlayerCards
from ui.desktop.kit.theme import Colours, scale


class GaugeTile(CanvasButton):
    opened = Signal(object)

    def __init__(self) -> None:
        super().__init__(focus=Qt.FocusPolicy.NoFocus)
        self.gauge = Gauge("")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.clicked.connect(self._open)

    def _open(self) -> None:
        if self.gauge.opens:
            self.opened.emit(self.gauge.opens)

    def show_gauge(self, gauge: Gauge) -> None:
        if gauge != self.gauge:
            self.gauge = gauge
            self.setAccessibleName(f"{gauge.title} {gauge.detail}")
            self.setToolTip(gauge.opens.title() if gauge.opens else "")
            self.setCursor(Qt.CursorShape.PointingHandCursor if gauge.opens else Qt.CursorShape.ArrowCursor)
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        wide = max(120, text_width(self.gauge.detail, 13) + 24) if self.gauge.share is None else 160
        return QSize(round(wide * scale(self)), 40)

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float) -> None:
        gauge = self.gauge
        upper = QRectF(10, rect.height() * 0.1, rect.width() - 20, rect.height() * 0.48)
        lower = QRectF(10, upper.bottom(), upper.width(), rect.height() * 0.32)
        painter.box(rect, c.gold if gauge.lit else c.card, None if gauge.lit else c.line, 10)
        if gauge.share is not None:
            painter.text(upper.adjusted(0, 0, -upper.width() * 0.62, 0), gauge.title, 14 * grown, c.muted)
            upper.setLeft(upper.left() + upper.width() * 0.38)
            painter.text(upper, gauge.detail, 21 * grown, c.ink, bold=True, align=RIGHT)
            bar = QRectF(lower.left(), lower.center().y() - 4 * grown, lower.width(), 8 * grown)
            painter.box(bar, c.line, radius=4 * grown)
            bar.setWidth(bar.width() * max(0, min(1, gauge.share)))
            painter.box(bar, c.accent, radius=4 * grown)
        elif gauge.detail:
            ink = c.on_gold if gauge.lit else c.ink
            painter.text(upper, gauge.title, 21 * grown, ink, bold=True, align=CENTRE)
            painter.text(lower, gauge.detail, 13 * grown, ink, align=CENTRE)
        else:
            painter.text(rect, gauge.title, 14 * grown, c.muted, align=CENTRE)


class CardsBoard(GameView):
    """A game's own tile goes into `top`."""

    def __init__(self) -> None:
        super().__init__()
        self.headline, self.subline = Text(pixels=26, bold=True, wrap=True), Text(pixels=13, colour="muted")
        self.headline.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.gauges: list[GaugeTile] = []
        self.cards = PlayerCards()
        self.cards.picked.connect(self._picked)
        self._dragging = Dragging(self.cards)
        self._dragging.moved.connect(self.moved)
        self.top = row((self.headline, 1))
        self.setLayout(column((self.top, 25), (self.subline, 9), (self.cards, 67), spacing=4))

    def _picked(self, name: str) -> None:
        self.chose.emit(PLAYER, name)

    def show_board(self, board: Board, groups: Mapping[str, ChoiceGroup]) -> None:
        self.headline.set_text(board.headline)
        self.subline.set_text(board.subline)
        self.cards.show_faces(board.faces)
        self._dragging.watch(board.movable)
        while len(self.gauges) < len(board.gauges):
            self.gauges.append(GaugeTile())
            self.gauges[-1].opened.connect(self.opened)
            self.top.addWidget(self.gauges[-1])
        for at, tile in enumerate(self.gauges):
            tile.setVisible(at < len(board.gauges))
            if at < len(board.gauges):
                tile.show_gauge(board.gauges[at])
