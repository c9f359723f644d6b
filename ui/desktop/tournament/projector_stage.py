"""The projector's picture around whatever it shows: felt, bunting, head, foot, clock and the phones' code."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPen, QPolygonF, QRadialGradient

from scorekeeper.app.desk import Clock
from scorekeeper.i18n import _
from ui.desktop.kit.painting import CENTRE, RIGHT, Painter
from ui.desktop.kit.qr import paint_qr
from ui.desktop.tournament.projector_slides import Slide

# The same in a light and a dark theme: a wall is dark.
WHITE, MUTED, GOLD, ON_GOLD = QColor("#ffffff"), QColor("#c4dcd1"), QColor("#f2b632"), QColor("#2b2000")
RED, PLATE = QColor("#c9382c"), QColor(255, 255, 255, 20)
MEDALS = {1: GOLD, 2: QColor("#d5dbe0"), 3: QColor("#e09a5f")}
PARTY = (GOLD, QColor("#f3f1ea"), QColor("#e2574a"), QColor("#63cda1"))

_FELT = QColor("#17513f")
_LAST_MINUTES = 5 * 60
# In units, with its white margin. On a picture 1.5 m high that is 75 cm.
_CODE = 50


@dataclass(frozen=True)
class SlideGeometry:
    """Everything is measured in `unit`, a hundredth of a wide screen's height. `coded` keeps room for the code."""

    width: float
    height: float
    coded: bool = False

    @property
    def unit(self) -> float:
        return min(self.height / 100, self.width / 145)

    @property
    def body(self) -> QRectF:
        u = self.unit
        return QRectF(4 * u, 21.5 * u, self.width - 8 * u, self.height - 30 * u)

    @property
    def middle(self) -> QRectF:
        return self.body.adjusted(0, 0, -(_CODE + 3) * self.unit * self.coded, 0)

    def clock(self, slide: Slide) -> QRectF:
        u = self.unit
        return self.middle if slide.only_clock else QRectF(self.width - 46 * u, 5.2 * u, 42 * u, 15 * u)


def paint_frame(painter: Painter, stage: SlideGeometry, slide: Slide, page: str) -> None:
    u, left, width = stage.unit, stage.body.left(), stage.body.width()
    light = QRadialGradient(QPointF(stage.width / 2, stage.height * 0.45), stage.width * 0.7)
    light.setColorAt(0, _FELT)
    light.setColorAt(1, QColor("#09231b"))
    painter.fillRect(QRectF(0, 0, stage.width + 1, stage.height + 1), light)
    _bunting(painter, stage)
    room = width - (44 * u if slide.timed and not slide.only_clock else 0)
    painter.text(QRectF(left, 5.5 * u, room, 10 * u), slide.title, 8 * u, WHITE, bold=True)
    painter.text(QRectF(left, 15.2 * u, room, 5 * u), slide.subtitle, 3.8 * u, GOLD)
    foot = QRectF(left, stage.height - 7.5 * u, width, 6 * u)
    painter.text(foot.adjusted(0, 0, -54 * u if page else 0, 0), slide.foot, 3.9 * u, MUTED)
    painter.text(foot.adjusted(width - 52 * u, 0, 0, 0), page, 3.9 * u, MUTED, align=RIGHT)


def paint_code(painter: Painter, stage: SlideGeometry, url: str) -> None:
    u, side = stage.unit, _CODE * stage.unit
    card = QRectF(stage.body.right() - side, stage.body.center().y() - 34.5 * u, side, 69 * u)
    painter.box(card, WHITE, radius=2 * u)
    paint_qr(painter, QRectF(card.left(), card.top() + 2 * u, side, side), url)
    words = QRectF(card.left() + 2 * u, card.top() + side + 1.5 * u, side - 4 * u, 7 * u)
    painter.text(words, _("Follow on your phone"), 4.6 * u, _FELT, bold=True, align=CENTRE)
    how = _("Join the Wi-Fi, then scan")
    painter.text(words.translated(0, 6.5 * u), how, 3.7 * u, _FELT, align=CENTRE)


def _bunting(painter: Painter, stage: SlideGeometry) -> None:
    u, flags = stage.unit, 11
    swags = max(1, round(stage.width / (46 * u)))
    step = stage.width / (swags * flags)

    def cord(at: float) -> QPointF:
        return QPointF(at * step, abs(math.sin(at / flags * math.pi)) * 1.8 * u)

    for at in range(swags * flags):
        start, end = cord(at + 0.1), cord(at + 0.9)
        painter.use(PARTY[at % len(PARTY)])
        painter.drawPolygon(QPolygonF([start, end, (start + end) / 2 + QPointF(0, 3 * u)]))
    painter.use(None, QPen(MUTED, u / 7))
    painter.drawPolyline(QPolygonF([cord(at) for at in range(swags * flags + 1)]))


def clock_words(clock: Clock) -> str:
    if clock.paused:
        return _("Clock stopped")
    return _("Time is up!") if clock.over else _("Time left")


def paint_clock(painter: Painter, box: QRectF, clock: Clock) -> None:
    fill, ink = (RED, WHITE) if clock.over else (GOLD, ON_GOLD) if clock.paused else (PLATE, WHITE)
    if fill is PLATE and (clock.left or 0) <= _LAST_MINUTES:
        ink = GOLD
    high = box.height()
    painter.box(box, fill, radius=high / 10)
    words = QRectF(box.left(), box.top() + high * 0.04, box.width(), high * 0.27)
    painter.text(words, clock_words(clock), min(high * 0.24, box.width() / 11), ink, bold=True, align=CENTRE)
    # A cell for each digit, or the figures would jitter with every second.
    cells = [0.3 if sign == ":" else 0.68 for sign in clock.text]
    size = min(high * 0.68, box.width() * 0.92 / sum(cells))
    left = box.center().x() - size * sum(cells) / 2
    for sign, cell in zip(clock.text, cells, strict=True):
        place = QRectF(left + size * (cell / 2 - 0.5), box.top() + high * 0.62 - size * 0.7, size, size * 1.4)
        painter.text(place, sign, size, ink, bold=True, align=CENTRE)
        left += size * cell
