"""One player's running total, for screen and paper. Every measure follows the font."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPolygonF

from scorekeeper.text import decimal, left_to_right, short_date
from ui.desktop.kit.chart_painter import axis_ticks, thinned
from ui.desktop.kit.theme import Colours

_DOTS_UP_TO = 60


@dataclass(frozen=True)
class ChartBand:
    """The stretch between two indexes of the totals, with its name below."""

    name: str
    first: int
    last: int
    shaded: bool = False


def dates(days: Sequence[datetime.date | None]) -> list[ChartBand]:
    """Marks for some of the nights, in a course that starts before the first."""
    return [ChartBand(short_date(day), at, at) for at, day in list(enumerate(days, 1))[:: 1 + len(days) // 12] if day]


class Course:
    """At least two `totals`, laid out in `rect`."""

    def __init__(self, rect: QRectF, totals: Sequence[int], font: QFont) -> None:
        self._rect, self._totals, self._font = rect, totals, font
        self._metrics = QFontMetricsF(font)
        self._em = em = self._metrics.height()
        self.plot = plot = rect.adjusted(0, em / 2, -em / 2, -em * 1.6)
        ticks = axis_ticks(min(totals), max(totals), int(plot.height() / (em * 1.3)))
        self._ticks = {tick: decimal(tick, 0) for tick in ticks}
        plot.setLeft(rect.left() + max(map(self._metrics.horizontalAdvance, self._ticks.values())) + em / 2)
        self._across, self._up = max(plot.width(), 1) / (len(totals) - 1), plot.height() / (ticks[-1] - ticks[0])
        self._zero = plot.bottom() + ticks[0] * self._up

    def point(self, at: int) -> QPointF:
        return QPointF(self.plot.left() + at * self._across, self._zero - self._totals[at] * self._up)

    def index_at(self, x: float) -> int:
        return min(max(round((x - self.plot.left()) / self._across), 0), len(self._totals) - 1)

    def paint(self, painter: QPainter, bands: Sequence[ChartBand], colour: QColor, c: Colours) -> None:
        em, plot = self._em, self.plot
        painter.setFont(self._font)
        self._paint_bands(painter, bands, c)
        for tick, text in self._ticks.items():
            y = self._zero - tick * self._up
            painter.setPen(QPen(c.line if tick else c.muted, em / 20))
            painter.drawLine(QLineF(plot.left(), y, plot.right(), y))
            painter.setPen(c.muted)
            left = plot.left() - em / 2 - self._metrics.horizontalAdvance(text)
            painter.drawText(QPointF(left, y + self._metrics.capHeight() / 2), text)
        points = [self.point(at) for at, _total in thinned(self._totals, int(plot.width() / em * 4))]
        wash = QColor(colour)
        wash.setAlpha(40)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(wash)
        painter.drawPolygon(QPolygonF([QPointF(plot.left(), self._zero), *points, QPointF(plot.right(), self._zero)]))
        painter.setPen(QPen(colour, em / 7, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
        painter.drawPolyline(points)
        painter.setBrush(colour)
        for point in points[1:] if len(points) <= _DOTS_UP_TO else points[-1:]:
            painter.drawEllipse(point, em / 8, em / 8)

    def _paint_bands(self, painter: QPainter, bands: Sequence[ChartBand], c: Colours) -> None:
        free, plot, metrics = self._rect.left(), self.plot, self._metrics
        for band in bands:
            left, right = self.point(band.first).x(), self.point(band.last).x()
            if band.shaded:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(c.gold_soft)
                painter.drawRect(QRectF(left, plot.top(), right - left, plot.height()))
            name = metrics.elidedText(band.name, Qt.TextElideMode.ElideRight, max(right - left, self._em * 7))
            width = metrics.horizontalAdvance(name)
            x = min(max((left + right - width) / 2, self._rect.left()), self._rect.right() - width)
            if x >= free:
                painter.setPen(QPen(c.line, self._em / 20))
                painter.drawLine(QLineF(left, plot.top(), left, plot.bottom() + self._em / 3))
                painter.setPen(c.muted)
                painter.drawText(QPointF(x, self._rect.bottom() - metrics.descent()), left_to_right(name))
                free = x + width + self._em / 2
