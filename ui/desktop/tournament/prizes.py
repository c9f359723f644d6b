"""The prize-giving as the desk sees it: the podium, what the room has been shown, and the whole ranking."""

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QWidget

from scorekeeper.app.desk import Desk
from scorekeeper.i18n import _
from scorekeeper.report.tournament import ranking_table
from scorekeeper.text import DOT, euros, listed
from scorekeeper.tournament.report import points_format
from ui.desktop.kit.basics import card, column
from ui.desktop.kit.figures import FiguresView
from ui.desktop.kit.painting import CENTRE, Canvas, Painter
from ui.desktop.kit.theme import Colours

_AT_ONCE = 5


class _Podium(Canvas):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float) -> None:
        room, points = self._desk.room, points_format(self._desk.tournament)
        awards, seen = room.awards(), room.revealed or 0
        # Of many prizes, those around the one that is called next.
        first = max(0, min(seen - 1, len(awards) - _AT_ONCE))
        shown = list(enumerate(awards))[first : first + _AT_ONCE]
        width, unit = (rect.width() + 8) / max(1, len(shown)), rect.height() / 10
        for place, (at, award) in enumerate(reversed(shown)):
            box, called = QRectF(place * width, 0, width - 8, rect.height()), at < seen
            painter.box(box, c.felt if called else c.card, None if called else c.line, 14)
            medal = QRectF(box.center().x() - unit * 1.3, unit * 0.8, unit * 2.6, unit * 2.6)
            painter.box(medal, c.gold if award.rank == 1 else c.well, radius=unit * 1.3)
            ink = c.on_gold if award.rank == 1 else c.ink
            painter.text(medal, str(award.rank), unit * 1.4, ink, bold=True, align=CENTRE)
            ink, faint = (c.on_felt, c.felt_muted) if called else (c.ink, c.muted)
            names = listed(one.name for one in award.winners)
            words = box.adjusted(10, unit * 3.6, -10, -unit * 3.4)
            painter.text(words, names, unit * 1.5, ink, bold=True, align=CENTRE, wrap=True)
            facts = DOT.join([points(award.winners[0].total), *[euros(award.prize)] * bool(award.prize)])
            painter.text(box.adjusted(10, unit * 6.6, -10, -unit * 1.8), facts, unit, ink, align=CENTRE)
            state = "✓ " + _("shown to the room") if called else _("not shown yet")
            painter.text(box.adjusted(10, unit * 8.3, -10, -unit * 0.4), state, 12 * grown, faint, align=CENTRE)


class PrizesView(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._podium, self.ranking = _Podium(desk), FiguresView(pixels=15)
        self.setLayout(column((self._podium, 3), (card(column(self.ranking, margin=10)), 7)))

    def show_prizes(self) -> None:
        standings = self._desk.standings
        table = ranking_table(standings)
        self.ranking.show_table(table, bold=(1, *table.ranked_by[:1]))
        self._podium.setVisible(standings.finished)
        places = (f"{award.rank}. {listed(one.name for one in award.winners)}" for award in self._desk.room.awards())
        self._podium.setAccessibleName(DOT.join(places))
        self._podium.update()
