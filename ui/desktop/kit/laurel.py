"""A laurel wreath, for the prize-giving and the certificates."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

_PAIRS = 9
# In degrees from the bottom.
_FIRST, _STEP = 14, 15


def paint_laurel(painter: QPainter, centre: QPointF, radius: float, colour: QColor) -> None:
    """The leaves reach a quarter beyond `radius`, and leave three quarters of it free."""
    leaf = QPainterPath()
    leaf.cubicTo(8, -10, 22, -8, 33, 0)
    leaf.cubicTo(22, 8, 8, 10, 0, 0)
    for side in (1, -1):
        painter.save()
        painter.translate(centre)
        painter.scale(side * radius / 100, radius / 100)
        painter.setPen(QPen(colour, 2.2, c=Qt.PenCapStyle.RoundCap))
        painter.drawArc(QRectF(-100, -100, 200, 200), -90 * 16, (_FIRST + _STEP * _PAIRS) * 16)
        painter.drawLine(QPointF(0, 100), QPointF(-17, 112))
        for at in range(_PAIRS + 1):
            for tilt in (-40, 32) if at < _PAIRS else (-6,):
                painter.save()
                painter.rotate(-_FIRST - _STEP * at + (4 if at == _PAIRS else 0))
                painter.translate(0, 100)
                painter.rotate(tilt)
                painter.scale(1 - at * 0.02, 1 - at * 0.02)
                painter.fillPath(leaf, colour)
                painter.restore()
        painter.restore()
