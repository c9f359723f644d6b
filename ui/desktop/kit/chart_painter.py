"""One line chart for screen and paper. Every measure follows the font, so it suits any resolution."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPolygonF

from scorekeeper.text import decimal, short_names

Values = Sequence[int | float | None]

_DASHES = ((), (4, 2), (1, 1.5), (6, 1.5, 1, 1.5), (2, 2))
# Corners and turn of each marker. The odd lines' markers are hollow.
_MARKERS = ((16, 0.0), (4, 0.125), (3, 0.0), (4, 0.0), (3, 0.5))
_FEW_POINTS = 10

_short_names = lru_cache(maxsize=64)(short_names)


def paint_chart(
    painter: QPainter,
    rect: QRectF,
    series: Mapping[str, Values],
    *,
    colours: Sequence[QColor],
    ink: QColor,
    grid: QColor,
    font: QFont,
    labels: Sequence[str] = (),
    monochrome: bool = False,
    on_screen: bool = False,
) -> None:
    """Draw a line for each name. None is "not there"; `labels` names the points along the bottom."""
    bold = QFont(font)
    bold.setWeight(QFont.Weight.DemiBold)
    metrics, bold_metrics = QFontMetricsF(font, painter.device()), QFontMetricsF(bold, painter.device())
    em = metrics.height()
    known = {
        name: thin
        for name, line in series.items()
        if (thin := thinned(line, int(rect.width() / em * (2.5 if monochrome else 1.6))))
    }
    values = [value for points in known.values() for _at, value in points] or [0]
    plot = rect.adjusted(0, em / 2, 0, -em * (1.7 if labels else 0.5))
    ticks = axis_ticks(min(values), max(values), int(plot.height() / (em * 1.6)))
    places = max(0, -math.floor(math.log10(ticks[1] - ticks[0]) + 1e-9))
    tick_texts = [decimal(tick, places) for tick in ticks]
    # The last label along the bottom reaches under the names.
    room = rect.height() - (em if labels else 0)
    if len(known) * em > room > 0:
        bold = _shrunk(bold, room / (len(known) * em))
        bold_metrics = QFontMetricsF(bold, painter.device())
    names = fitted_names(list(known), bold_metrics, rect.width() * 0.3)
    lead = em * (2.2 if monochrome else 0.6)
    plot.setLeft(rect.left() + max(map(metrics.horizontalAdvance, tick_texts)) + em / 2)
    plot.setRight(rect.right() - max(map(bold_metrics.horizontalAdvance, names.values()), default=0) - lead - 2)
    if plot.width() <= 0 or plot.height() <= 0:
        return
    count = max(map(len, series.values()), default=0)
    left, x_step = plot.left(), plot.width() / max(count - 1, 1)
    y_step = plot.height() / (ticks[-1] - ticks[0])
    zero = plot.bottom() + ticks[0] * y_step

    painter.save()
    painter.setFont(font)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for tick, text in zip(ticks, tick_texts, strict=True):
        y = zero - tick * y_step
        painter.setPen(QPen(_between(grid, ink) if tick == 0 else grid, em / 20))
        painter.drawLine(QLineF(left, y, plot.right(), y))
        painter.setPen(ink)
        painter.drawText(QPointF(left - em / 2 - metrics.horizontalAdvance(text), y + metrics.capHeight() / 2), text)
    _paint_labels(painter, labels[:count], metrics, rect, left, x_step)

    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(bold)
    ends = {name: zero - points[-1][1] * y_step for name, points in known.items()}
    heights = spread(ends, min(bold_metrics.height(), room / max(len(ends), 1)), rect.top(), rect.top() + room)
    for index, name in enumerate(series):
        if name not in known:
            continue
        colour = ink if monochrome or not colours else colours[index % len(colours)]
        points = [QPointF(left + at * x_step, zero - value * y_step) for at, value in known[name]]
        pen = QPen(colour, em / (11 if monochrome else 7), c=Qt.PenCapStyle.FlatCap, j=Qt.PenJoinStyle.RoundJoin)
        if monochrome and (dashes := _DASHES[index % len(_DASHES)]):
            pen.setDashPattern(list(dashes))
        _paint_line(painter, points, pen, on_screen)
        at_name = QPointF(plot.right() + lead, heights[name])
        if monochrome:
            painter.drawLine(at_name - QPointF(em * 1.7, 0), at_name - QPointF(em * 0.2, 0))
            every = math.ceil(len(points) / 10)
            for point in [*points[index % every :: every], points[-1], at_name - QPointF(em * 0.95, 0)]:
                _paint_marker(painter, point, em / 4.5, index, colour)
        else:
            _paint_marker(painter, points[-1], em / 8, 0, colour)
        painter.setPen(colour)
        painter.drawText(at_name + QPointF(0, bold_metrics.capHeight() / 2), names[name])
    painter.restore()


def axis_ticks(low: float, high: float, most: int) -> list[float]:
    """Round steps that take in zero and both ends, in about `most` intervals or fewer."""
    low, high = min(low, 0), max(high, 0)
    if low == high:
        high = 10
    rough = (high - low) / min(max(most, 2), 10)
    if high - low >= 1:
        rough = max(rough, 1)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough)
    return [at * step for at in range(math.floor(low / step), math.ceil(high / step) + 1)]


def thinned(values: Values, most: int) -> list[tuple[int, float]]:
    """About `most` points with their positions. Both ends, the lowest and the highest are always among them."""
    there = [value for value in values if value is not None]
    if not there:
        return []
    last = next(at for at in reversed(range(len(values))) if values[at] is not None)
    first, lowest, highest = (values.index(value) for value in (there[0], min(there), max(there)))
    kept = {*range(first, last, math.ceil(len(there) / max(most, 1))), last, lowest, highest}
    return [(at, value) for at in sorted(kept) if (value := values[at]) is not None]


def spread(wanted: Mapping[str, float], gap: float, top: float, bottom: float) -> dict[str, float]:
    """The middles of labels `gap` high, near where they are wanted, apart and between top and bottom."""
    placed, edge = {}, top - gap / 2
    for name in sorted(wanted, key=wanted.__getitem__):
        placed[name] = edge = max(wanted[name], edge + gap)
    edge = bottom + gap / 2
    for name in reversed(placed):
        placed[name] = edge = min(placed[name], edge - gap)
    return placed


def fitted_names(names: Sequence[str], metrics: QFontMetricsF, width: float) -> dict[str, str]:
    """The longest short names that fit `width`."""
    letters = max(map(len, names), default=0)
    while True:
        short = _short_names(tuple(names), letters)
        widest = max(map(metrics.horizontalAdvance, short.values()), default=0)
        if widest <= width or letters <= 3:
            return dict(short)
        letters = min(letters - 1, int(letters * width / widest) + 1)


def _paint_line(painter: QPainter, points: list[QPointF], pen: QPen, on_screen: bool) -> None:
    if len(points) > _FEW_POINTS and on_screen:
        # Stroking a wide antialiased path is slow. Hairlines side by side look the same.
        painter.setPen(QPen(pen.color(), 0))
        line, reach = QPolygonF(points), pen.widthF() / 5
        for dx, dy in ((-reach, -reach), (reach, -reach), (0, reach)):
            painter.drawPolyline(line.translated(dx, dy))
    else:
        painter.setPen(pen)
        painter.drawPolyline(points)


def _paint_marker(painter: QPainter, middle: QPointF, radius: float, index: int, colour: QColor) -> None:
    corners, turn = _MARKERS[index % len(_MARKERS)]
    painter.setPen(QPen(colour, radius / 3) if index % 2 else Qt.PenStyle.NoPen)
    painter.setBrush(QColor("white") if index % 2 else colour)
    if corners > 4:
        painter.drawEllipse(middle, radius * 1.1, radius * 1.1)
        return
    angles = [math.tau * (turn + corner / corners) for corner in range(corners)]
    painter.drawPolygon([middle + QPointF(math.sin(a), -math.cos(a)) * radius * 1.3 for a in angles])


def _paint_labels(
    painter: QPainter, labels: Sequence[str], metrics: QFontMetricsF, rect: QRectF, left: float, step: float
) -> None:
    if not labels:
        return
    room = metrics.horizontalAdvance(max(labels, key=len)) + metrics.height()
    free = rect.left()
    for at in range(0, len(labels), math.ceil(room / step)):
        width = metrics.horizontalAdvance(labels[at])
        x = min(max(left + at * step - width / 2, rect.left()), rect.right() - width)
        if x >= free:
            painter.drawText(QPointF(x, rect.bottom() - metrics.descent()), labels[at])
            free = x + width + metrics.height() / 3


def _shrunk(font: QFont, factor: float) -> QFont:
    small = QFont(font)
    if font.pixelSize() > 0:
        small.setPixelSize(max(1, int(font.pixelSize() * factor)))
    else:
        small.setPointSizeF(font.pointSizeF() * factor)
    return small


def _between(one: QColor, other: QColor) -> QColor:
    return QColor((one.red() + other.red()) // 2, (one.green() + other.green()) // 2, (one.blue() + other.blue()) // 2)
