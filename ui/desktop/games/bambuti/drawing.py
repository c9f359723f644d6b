"""Masks, shapes and markers, drawn. Each colour has a shape and a headdress of its own."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainterPath, QPen, QPixmap, QPixmapCache, QPolygonF

from scorekeeper.games.bambuti.masks import colour_of, value_of
from ui.desktop.kit.painting import CENTRE, Painter
from ui.desktop.kit.theme import colours

PAPER = QColor("#fdf8ea")
INK = QColor("#241c14")
_WOOD = QColor("#b98445")

_Points = list[tuple[float, float]]


def _star(tips: int, inner: float, turn: float = 0) -> _Points:
    corners = [(math.pi * at / tips + turn, inner if at % 2 else 1) for at in range(2 * tips)]
    return [(math.sin(angle) * reach, -math.cos(angle) * reach) for angle, reach in corners]


_SHAPES: dict[str, _Points] = {
    "a": [(0.9 * x, 0.9 * y) for x, y in _star(18, 1)],
    "b": [(0, -0.9), (1, 0.82), (-1, 0.82)],
    "c": [(-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)],
    "d": [(0, -1.05), (0.9, 0), (0, 1.05), (-0.9, 0)],
    "e": [(1.12 * x, 1.12 * y + 0.1) for x, y in _star(5, 0.45)],
}
# The right half of each headdress, on a mask 60 wide and 100 high whose axis is x = 0.
_HEADDRESSES: dict[str, _Points] = {
    "a": [(0, 3), (10, 4), (19, 9), (26, 17), (29, 28), (28, 42)],
    "b": [(0, 22), (13, 18), (25, 0), (28, 20), (23, 42)],
    "c": [(0, 3), (6, 3), (6, 11), (14, 11), (14, 5), (25, 5), (25, 42)],
    "d": [(0, 0), (11, 14), (22, 9), (21, 22), (30, 31), (23, 44)],
    "e": [(0, 0), (6, 14), (16, 3), (16, 19), (29, 13), (23, 28), (30, 34), (22, 44)],
}


def _polygon(points: _Points) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in points])


def ink_on(tint: QColor) -> QColor:
    return INK if 0.3 * tint.red() + 0.59 * tint.green() + 0.11 * tint.blue() > 145 else PAPER


def draw_shape(painter: Painter, rect: QRectF, colour: str, fill: QColor, edge: QColor | None = None) -> None:
    reach, centre = min(rect.width(), rect.height()) / 2, rect.center()
    painter.use(fill, QPen(edge, 1) if edge else None)
    painter.drawPolygon(_polygon([(centre.x() + x * reach, centre.y() + y * reach) for x, y in _SHAPES[colour]]))


def draw_mask(painter: Painter, rect: QRectF, colour: str, tint: QColor) -> None:
    unit = min(rect.width() / 60, rect.height() / 100)
    painter.save()
    painter.translate(rect.center().x(), rect.center().y() - 50 * unit)
    painter.scale(unit, unit)
    outline, trim = QPen(INK, 1.4), ink_on(tint)
    outline.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    half = _HEADDRESSES[colour]
    painter.use(_WOOD, outline)
    painter.drawPolygon(_polygon([*half, *((-x, y) for x, y in reversed(half))]))
    face = QPainterPath(QPointF(0, 17))
    face.cubicTo(34, 17, 31, 78, 0, 99)
    face.cubicTo(-31, 78, -34, 17, 0, 17)
    painter.setBrush(tint)
    painter.drawPath(face)
    draw_shape(painter, QRectF(-7.5, 23, 15, 15), colour, trim)
    for side in (-1, 1):
        eye = QPainterPath(QPointF(4 * side, 51))
        eye.quadTo(11 * side, 39, 20 * side, 46)
        eye.quadTo(14 * side, 56, 4 * side, 51)
        painter.use(INK, QPen(PAPER, 1.8))
        painter.drawPath(eye)
        painter.setPen(QPen(trim, 1.6, c=Qt.PenCapStyle.RoundCap))
        for y in (60, 65):
            painter.drawLine(QPointF(10 * side, y + 2), QPointF((79 - y) * side, y - 1))
    painter.use(trim)
    painter.drawPolygon(_polygon([(0, 46), (5, 70), (-5, 70)]))
    painter.use(INK, QPen(PAPER, 1.8))
    painter.drawEllipse(QPointF(0, 81), 7, 3.6)
    painter.restore()


def draw_card(painter: Painter, rect: QRectF, card: str, tint: QColor) -> None:
    """From a kept picture: choosing a mask repaints all ten places, and a dimmed card must fade as one piece."""
    box, ratio = rect.toRect(), painter.device().devicePixelRatioF()
    key, picture = f"mask {card} {tint.name()} {box.width()} {box.height()} {ratio}", QPixmap()
    if box.isEmpty():
        return
    if not QPixmapCache.find(key, picture):
        picture = QPixmap(box.size() * ratio)
        picture.setDevicePixelRatio(ratio)
        picture.fill(Qt.GlobalColor.transparent)
        with Painter(picture) as artist:
            _paint_card(artist, QRectF(0, 0, box.width(), box.height()), card, tint)
        QPixmapCache.insert(key, picture)
    painter.drawPixmap(box.topLeft(), picture)


def _paint_card(painter: Painter, rect: QRectF, card: str, tint: QColor) -> None:
    """The mask on the left, its value and shape on the right."""
    width, height = rect.width(), rect.height()
    painter.box(rect, PAPER, radius=min(width, height) * 0.1)
    draw_mask(painter, rect.adjusted(width * 0.05, height * 0.06, -width * 0.45, -height * 0.06), colour_of(card), tint)
    side = QRectF(rect.left() + width * 0.56, rect.top() + height * 0.13, width * 0.39, height * 0.45)
    painter.text(side, str(value_of(card)), min(height * 0.42, width * 0.42), INK, bold=True, align=CENTRE)
    below = QRectF(side.left(), side.bottom() + height * 0.02, side.width(), height * 0.19)
    draw_shape(painter, below, colour_of(card), tint, INK)


def draw_marker(painter: Painter, rect: QRectF, points: int, side: int, name: str, edge: QColor) -> None:
    """A Punkteanzeiger, pointing at the upper side (0) or the lower one (1), in that player's colour."""
    reach, centre, up = min(rect.height(), rect.width()) / 2, rect.center(), -1 if side else 1
    corners = [(0, -1), (1.15, -0.1), (0.8, -0.1), (0.8, 0.9), (-0.8, 0.9), (-0.8, -0.1), (-1.15, -0.1)]
    painter.use(colours().player(name), QPen(edge, 2, j=Qt.PenJoinStyle.RoundJoin))
    painter.drawPolygon(_polygon([(centre.x() + x * reach, centre.y() + y * reach * up) for x, y in corners]))
    room = rect.translated(0, reach * 0.17 * up)
    painter.text(room, str(points), reach * (1.15 if points < 10 else 1), colours().card, bold=True, align=CENTRE)
