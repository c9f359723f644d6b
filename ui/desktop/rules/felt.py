"""A sample hand as it lies on the table: a playing card for each side, with its calls and Sonderpunkte as chips."""

from PySide6.QtCore import QRectF

from scorekeeper.games.finding import HandQuestion, Party
from scorekeeper.i18n import _
from ui.desktop.kit.painting import CENTRE, Canvas, Painter
from ui.desktop.kit.theme import Colours

_CARD_WIDTH, _CARD_HEIGHT = 150, 190
_CHIP_WIDTH, _CHIP_HEIGHT = 170, 38


class SampleHandView(Canvas):
    def __init__(self, question: HandQuestion) -> None:
        super().__init__()
        self._parties = question.parties
        self.setMinimumHeight(_CARD_HEIGHT + 36)
        self.setAccessibleName(question.title)
        sides = ([one.name, one.players, f"{one.figure} {one.unit}", *one.calls, *one.extras] for one in self._parties)
        self.setAccessibleDescription("; ".join(", ".join(filter(None, side)) for side in sides))

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float) -> None:
        painter.box(rect, c.felt, None, 16)
        for party, way in zip(self._parties, (-1, 1), strict=True):
            painter.save()
            painter.translate(rect.center().x() + way * 92, rect.center().y())
            chips = [(word, c.gold, c.on_gold) for word in party.calls]
            chips += [(word, c.accent_soft, c.ink) for word in party.extras]
            for at, (word, fill, ink) in enumerate(chips):
                top = (at - len(chips) / 2) * (_CHIP_HEIGHT + 8) + 4
                chip = QRectF(way * 185 - _CHIP_WIDTH / 2, top, _CHIP_WIDTH, _CHIP_HEIGHT)
                painter.box(chip, fill, None, _CHIP_HEIGHT / 2)
                text = _("“{call}!”").format(call=word) if at < len(party.calls) else word
                painter.text(chip.adjusted(10, 0, -10, 0), text, 17, ink, bold=True, align=CENTRE)
            painter.rotate(way * 3)
            _card(painter, party, c, way < 0)
            painter.restore()


def _card(painter: Painter, party: Party, c: Colours, first: bool) -> None:
    card = QRectF(-_CARD_WIDTH / 2, -_CARD_HEIGHT / 2, _CARD_WIDTH, _CARD_HEIGHT)
    painter.box(card, c.card, c.gold if party.won else None, 12, 4)
    colour = c.accent if first else c.red
    for top, text, pixels, ink, bold in (
        (14, party.name, 22, colour, True),
        (44, party.players, 13, c.muted, False),
        (72, party.figure, 48, c.ink, True),
        (134, party.unit, 14, c.muted, False),
        (160, _("wins") if party.won else "", 14, colour, True),
    ):
        line = QRectF(card.x() + 8, card.y() + top, _CARD_WIDTH - 16, pixels * 1.3)
        painter.text(line, text, pixels, ink, bold=bold, align=CENTRE)
