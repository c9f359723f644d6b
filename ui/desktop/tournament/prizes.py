"""The prize-giving as the desk sees it: the podium, what the room has been shown, and the whole ranking."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from scorekeeper.app.desk import Desk
from scorekeeper.i18n import _, plural
from scorekeeper.report.prizes import team_table, with_gifts
from scorekeeper.report.tournament import ranking_table
from scorekeeper.text import DOT, listed
from scorekeeper.tournament.prize_giving import left_over, tie_in_words
from ui.desktop.kit.basics import Text, button, card, column, label, row
from ui.desktop.kit.figures import FiguresView
from ui.desktop.kit.painting import CENTRE, Canvas, Painter
from ui.desktop.kit.theme import Colours
from ui.desktop.tournament.lot import settle_ties

_AT_ONCE = 4
_NAMED_TIES = 2
# Margins and a scroll bar.
_AROUND_TABLE = 40


class _Podium(Canvas):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float) -> None:
        room = self._desk.room
        awards, seen = room.awards(), room.revealed or 0
        # Of many prizes, those around the one that is called next.
        first = max(0, min(seen - 1, len(awards) - _AT_ONCE))
        shown = list(enumerate(awards))[first : first + _AT_ONCE]
        width, unit = (rect.width() + 8) / max(1, len(shown)), rect.height() / 10
        for place, (at, award) in enumerate(reversed(shown)):
            box, called = QRectF(place * width, 0, width - 8, rect.height()), at < seen
            painter.box(box, c.felt if called else c.card, None if called else c.line, 14)
            medal = QRectF(box.left() + 10, unit * 0.6, unit * 1.9, unit * 1.9)
            painter.box(medal, c.gold if award.rank == 1 else c.well, radius=unit * 0.95)
            ink = c.on_gold if award.rank == 1 else c.ink
            painter.text(medal, str(award.rank or "★"), unit * 1.1, ink, bold=True, align=CENTRE)
            ink, faint = (c.on_felt, c.felt_muted) if called else (c.ink, c.muted)
            above = QRectF(medal.right() + 8, medal.top(), box.right() - medal.right() - 16, medal.height())
            painter.text(above, f"{award.heading}\n{award.result}", 13 * grown, faint)
            words = box.adjusted(10, unit * 2.8, -10, -unit * 4.4)
            painter.text(
                words, award.team or listed(award.winners), unit * 1.25, ink, bold=True, align=CENTRE, wrap=True
            )
            prize = listed(award.winners) if award.team else award.prize
            painter.text(
                box.adjusted(10, unit * 5.6, -10, -unit * 1.7), prize, 15 * grown, ink, align=CENTRE, wrap=True
            )
            state = "✓ " + _("shown to the room") if called else _("not shown yet")
            painter.text(box.adjusted(10, unit * 8.3, -10, -unit * 0.4), state, 12 * grown, faint, align=CENTRE)


class PrizesView(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._podium, self.ranking = _Podium(desk), FiguresView(pixels=15)
        self.teams, self.ties = FiguresView(pixels=15), label()
        self._teams = card(column(self.teams, margin=10))
        self.lot = button(_("Draw the lot …"), lambda: settle_ties(self, desk))
        self._tied = card(row((self.ties, 1), self.lot, margin=(12, 6, 8, 6)), "notice")
        self.left_over = Text(pixels=13, colour="muted")
        tables = row((card(column((self.ranking, 1), self.left_over, margin=10)), 5), (self._teams, 2))
        self.setLayout(column(self._tied, (self._podium, 3), (tables, 7)))

    def show_prizes(self) -> None:
        desk, standings = self._desk, self._desk.standings
        teams = team_table(standings).brief()
        self.teams.show_table(teams, bold=(1, 2))
        kept = _("The Kasse has the prizes as they were before the upgrade.") * desk.register.old_prizes
        self.left_over.set_text(f"{left_over(standings)} {kept}".strip())
        self.left_over.setVisible(bool(self.left_over.text()))
        self._teams.setVisible(bool(teams.rows))
        ties = [tie_in_words(desk.settings, tie) for tie in desk.prizes.ties()]
        many = plural("{count} tie waits for the lot.", "{count} ties wait for the lot.", len(ties))
        if desk.room.revealed is not None:
            many = plural("In {count} tie the prize is shared.", "In {count} ties the prizes are shared.", len(ties))
        self.ties.setText("\n".join(ties) if len(ties) <= _NAMED_TIES else many)
        self._tied.setVisible(bool(ties))
        self._podium.setVisible(standings.finished)
        self._podium.setAccessibleName(DOT.join(f"{one.heading}: {listed(one.winners)}" for one in desk.room.awards()))
        self._podium.update()
        self._show_ranking()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._show_ranking()

    def _show_ranking(self) -> None:
        """Where room is short, teams and clubs give way, and then the rounds. Names, totals and prizes stay whole."""
        standings = self._desk.standings
        whole = with_gifts(ranking_table(standings), standings)
        room = self.width() * (5 / 7 if standings.teams else 1) - _AROUND_TABLE
        total = min(whole.ranked_by)
        for first in (2, min(whole.parts, default=total), total):
            table = whole.only([0, 1, *range(first, len(whole.header))])
            self.ranking.show_table(table, bold=(1, *table.ranked_by[:1]))
            if self.ranking.natural_width <= room:
                break
