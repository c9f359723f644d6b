"""The projector's large moments: a prize, and a notice."""

import random
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF

from ui.desktop.kit.laurel import paint_laurel
from ui.desktop.kit.painting import CENTRE, Painter
from ui.desktop.tournament.projector_slides import Prize
from ui.desktop.tournament.projector_stage import GOLD, MEDALS, MUTED, ON_GOLD, PARTY, PLATE, WHITE, SlideGeometry

_EARLIER = 3
# More winners than this run on in one paragraph.
_OWN_LINES = 4


def paint_notice(painter: Painter, stage: SlideGeometry, text: str) -> None:
    u, box = stage.unit, stage.middle.adjusted(10 * stage.unit, 14 * stage.unit, -10 * stage.unit, -14 * stage.unit)
    _confetti(painter, stage, 160, [box])
    painter.text(box, text, 14 * u, WHITE, bold=True, align=CENTRE, wrap=True)


def paint_prizes(painter: Painter, stage: SlideGeometry, prizes: Sequence[Prize]) -> None:
    """The last one large, and below it the few before."""
    u, prize, earlier = stage.unit, prizes[-1], prizes[-2::-1][:_EARLIER]
    area = stage.middle.adjusted(0, 0, 0, -10 * u if earlier else 0)
    colour, radius = MEDALS.get(prize.rank, MUTED), min(19 * u, area.width() * 0.12)
    centre = QPointF(area.left() + radius * 1.4, area.center().y())
    left = centre.x() + radius * 1.55
    words = QRectF(left, centre.y() - 26 * u, area.right() - left, 52 * u)
    gift = 13 * u if prize.gift else 0
    number = QRectF(centre.x() - radius * 0.7, centre.y() - radius * 0.8, radius * 1.4, radius * 1.6)
    _confetti(painter, stage, {1: 520, 2: 200, 3: 120}.get(prize.rank, 50), [words, number])
    paint_laurel(painter, centre, radius, colour)
    painter.text(number, str(prize.rank or "★"), radius * 1.15, colour, bold=True, align=CENTRE)
    painter.text(QRectF(left, words.top(), words.width(), 10 * u), prize.place, 7.5 * u, colour, bold=True)
    names = ("\n" if len(prize.names) <= _OWN_LINES else ", ").join(prize.names)
    painter.text(words.adjusted(0, 10 * u, 0, -10 * u - gift), names, 15 * u, WHITE, bold=True, wrap=True)
    painter.text(QRectF(left, words.bottom() - 10 * u - gift, words.width(), 10 * u), prize.result, 7.5 * u, GOLD)
    painter.text(QRectF(left, words.bottom() - gift, words.width(), gift + 2 * u), prize.gift, 6 * u, WHITE, wrap=True)
    for at, before in enumerate(earlier):
        width = (area.width() + 2 * u) / len(earlier)
        _paint_earlier(painter, QRectF(area.left() + at * width, area.bottom() + 3 * u, width - 2 * u, 12 * u), before)


def _paint_earlier(painter: Painter, box: QRectF, prize: Prize) -> None:
    u = box.height() / 12
    painter.box(box, PLATE, radius=1.5 * u)
    medal = QRectF(box.left() + 2 * u, box.top() + 2.5 * u, 7 * u, 7 * u)
    painter.box(medal, MEDALS.get(prize.rank, MUTED), radius=3.5 * u)
    painter.text(medal, str(prize.rank or "★"), 4.5 * u, ON_GOLD, bold=True, align=CENTRE)
    painter.text(box.adjusted(11 * u, u / 2, -u, -u / 2), ", ".join(prize.names), 5 * u, WHITE, wrap=True)


def _confetti(painter: Painter, stage: SlideGeometry, count: int, clear: Sequence[QRectF]) -> None:
    """It lies still, so it costs nothing once painted, and keeps off the words."""
    u, lot = stage.unit, random.Random(count)
    taken = [*(box.adjusted(-2 * u, -u, 2 * u, 2 * u) for box in clear), QRectF(0, 0, stage.width * 0.6, 22 * u)]
    for at in range(count):
        spot = QPointF(lot.uniform(0, stage.width), lot.uniform(6 * u, stage.middle.bottom() - 9 * u))
        if not any(box.contains(spot) for box in taken):
            painter.save()
            painter.translate(spot)
            painter.rotate(lot.uniform(0, 180))
            painter.setOpacity(lot.uniform(0.45, 1))
            painter.use(PARTY[at % len(PARTY)])
            painter.drawRect(QRectF(0, 0, lot.uniform(0.7, 1.9) * u, 0.7 * u))
            painter.restore()
