"""The table from above, with the players around it."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from scorekeeper.i18n import _
from scorekeeper.text import short_names
from ui.desktop.kit.painting import CENTRE, draw_box, draw_text, painter_for
from ui.desktop.kit.theme import colours


class SeatPlan(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._players: list[str] = []
        self._first = 0
        self._seats = 0
        self.setMinimumHeight(150)
        self.setAccessibleName(_("Seats, clockwise"))

    def show_seats(self, players: list[str], first: int, fewest: int) -> None:
        self._players, self._first, self._seats = players, first, max(fewest, len(players))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, centre = colours(), QRectF(self.rect()).center()
        wide = self.width() / 2 - 50
        radius = min(wide, self.height() / 2 - 20)
        short = short_names(self._players, 12)
        with painter_for(self) as painter:
            top = QRectF(centre.x() - wide, centre.y() - radius, 2 * wide, 2 * radius)
            draw_box(painter, top, c.felt, c.gold.darker(170), radius, 6)
            draw_text(painter, top, "↻", radius * 0.6, c.felt_muted, align=CENTRE)
            for at in range(self._seats):
                angle = 2 * math.pi * at / self._seats
                seat = QRectF(0, 0, 96, 34)
                seat.moveCenter(centre + QPointF(-math.sin(angle) * wide, math.cos(angle) * radius))
                if at < len(self._players):
                    colour = c.player(self._players[at], self._players[self._first :] + self._players[: self._first])
                    draw_box(painter, seat, colour, c.gold if at == self._first else c.card, 17, 3)
                    name = short[self._players[at]]
                    draw_text(painter, seat.adjusted(7, 0, -7, 0), name, 14, c.card, bold=True, align=CENTRE)
                else:
                    draw_box(painter, seat, c.well, c.line, 17)
                    draw_text(painter, seat, "?", 14, c.muted, align=CENTRE)
