"""The table from above, with the players around it."""

import math

from PySide6.QtCore import QPointF, QRectF

from scorekeeper.i18n import _
from scorekeeper.text import short_names
from ui.desktop.kit.painting import CENTRE, Canvas, Painter
from ui.desktop.kit.theme import Colours


class SeatPlan(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self._players: list[str] = []
        self._first = 0
        self._seats = 0
        self.setMinimumHeight(150)
        self.setAccessibleName(_("Seats, clockwise"))

    def show_seats(self, players: list[str], first: int, fewest: int) -> None:
        self._players, self._first, self._seats = players, first, max(fewest, len(players))
        self.setAccessibleDescription(", ".join(players))
        self.update()

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float) -> None:
        centre = rect.center()
        wide = self.width() / 2 - 50 * grown
        radius = min(wide, self.height() / 2 - 20 * grown)
        short = short_names(self._players, 12)
        top = QRectF(centre.x() - wide, centre.y() - radius, 2 * wide, 2 * radius)
        painter.box(top, c.felt, c.gold.darker(170), radius, 6)
        painter.text(top, "↻", radius * 0.6, c.felt_muted, align=CENTRE)
        for at in range(self._seats):
            angle = 2 * math.pi * at / self._seats
            seat = QRectF(0, 0, 96 * grown, 34 * grown)
            seat.moveCenter(centre + QPointF(-math.sin(angle) * wide, math.cos(angle) * radius))
            if at < len(self._players):
                colour = c.player(self._players[at], self._players[self._first :] + self._players[: self._first])
                painter.box(seat, colour, c.gold if at == self._first else c.card, 17 * grown, 3)
                name = short[self._players[at]]
                painter.text(seat.adjusted(7, 0, -7, 0), name, 14 * grown, c.card, bold=True, align=CENTRE)
            else:
                painter.box(seat, c.well, c.line, 17 * grown)
                painter.text(seat, "?", 14 * grown, c.muted, align=CENTRE)
