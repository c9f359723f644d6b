"""Domino tiles, drawn: ivory with a colour for each number, from 0 to 18 pips a half."""

from functools import cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPen

from scorekeeper.games.domino.typed import Term
from ui.desktop.kit.painting import Painter
from ui.desktop.kit.theme import colours

_INKS = ("#33393b", "#0f7f9c", "#22803c", "#c4302b", "#7a4a21", "#1d4fb3", "#b87400", "#7b3fa6", "#0b6b63", "#b02a70")
# Places on a three by three grid, read row by row.
_SMALL = ("", "4", "26", "246", "0268", "02468", "012678", "0124678", "01235678", "012345678")
# Pips in each row, from ten up.
_LARGE = ((4, 2, 4), (4, 3, 4), (4, 4, 4), (5, 3, 5), (5, 4, 5), (5, 5, 5), (4, 4, 4, 4), (4, 4, 1, 4, 4), (5, 4, 4, 5))


@cache
def pip_places(pips: int) -> tuple[tuple[float, float], ...]:
    """The pips' centres in a square from -1 to 1."""
    if pips < len(_SMALL):
        return tuple((int(place) % 3 - 1, int(place) // 3 - 1) for place in _SMALL[pips])
    rows = _LARGE[pips - len(_SMALL)]
    return tuple(
        (2 * at / (count - 1) - 1 if count > 1 else 0, 2 * line / (len(rows) - 1) - 1)
        for line, count in enumerate(rows)
        for at in range(count)
    )


def fitted(room: QRectF, term: Term, upright: bool = False) -> QRectF:
    """The largest tile, or single half, in the middle of `room`."""
    across, down = (1, 1) if isinstance(term, int) else (1, 2) if upright else (2, 1)
    half = min(room.width() / across, room.height() / down)
    rect = QRectF(0, 0, half * across, half * down)
    rect.moveCenter(room.center())
    return rect


def draw_tile(painter: Painter, rect: QRectF, term: Term, edge: QColor | None = None) -> None:
    """A tile stands upright if `rect` does. A number is drawn as a single half."""
    half, upright = min(rect.width(), rect.height()), rect.height() > rect.width()
    dark = colours().dark
    painter.box(rect.translated(0, max(1, half * 0.045)), QColor(0, 0, 0, 110 if dark else 45), None, half * 0.16)
    ivory = QColor("#e9e3d1" if dark else "#fffbee")
    painter.box(rect, ivory, edge or QColor("#b9b098"), half * 0.16, 2.5 if edge else 1)
    middle = rect.center()
    if isinstance(term, int):
        _draw_pips(painter, middle, half, term, upright)
        return
    along = QPointF(0, half / 2) if upright else QPointF(half / 2, 0)
    across = QPointF(along.y(), along.x()) * 0.72
    painter.setPen(QPen(QColor("#9c937b"), max(1, half * 0.035)))
    painter.drawLine(middle - across, middle + across)
    _draw_pips(painter, middle - along, half, term[0], upright)
    _draw_pips(painter, middle + along, half, term[1], upright)


def _draw_pips(painter: Painter, centre: QPointF, half: float, pips: int, upright: bool) -> None:
    radius, reach = (0.095, 0.25) if pips < 10 else (0.072, 0.29) if pips < 13 else (0.06, 0.31)
    painter.use(QColor(_INKS[pips % len(_INKS)]))
    for x, y in pip_places(pips):
        offset = QPointF(y, x) if upright else QPointF(x, y)
        painter.drawEllipse(centre + offset * (half * reach), half * radius, half * radius)
