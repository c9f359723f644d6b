"""The Kasse on paper: the annual statement, and the block at the end of a season's printout."""

import datetime
from collections.abc import Sequence

from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter

from scorekeeper.i18n import _
from scorekeeper.season import statement
from scorekeeper.season.ledger import Ledger
from scorekeeper.season.report import SeasonReport
from scorekeeper.text import short_date
from ui.desktop.paper.ink import SMALL, stroke
from ui.desktop.paper.layout import HEIGHT, WIDTH, Printout, Strip, gap, paint_strips
from ui.desktop.paper.parts import column_width, paragraph, table

# More rows than these would need type too small to read.
_MOST_PLAYERS = 36
_MOST_PAYMENTS = 12


class Statement(Printout):
    """Always one page."""

    def __init__(self, report: SeasonReport) -> None:
        self._report = report
        self.title = _("Statement of the Kasse: {season}").format(season=report.name)
        self.subtitle = _("As of {day}").format(day=short_date(datetime.date.today()))

    def body(self) -> list[Strip]:
        ledger = self._report.ledger or Ledger(())
        cash = statement.cash_account(ledger)
        strips = table(cash, bold_rows=statement.sum_rows(cash), money=True) if ledger.has_box else []
        strips += _accounts(self._report, ledger)
        return [_unbroken([*strips, *([_signatures()] if ledger.has_box else [])], HEIGHT - self._masthead().height)]


def money_block(report: SeasonReport) -> list[Strip]:
    """No page break cuts it. Nothing where there is no money."""
    if not (ledger := report.ledger):
        return []
    cash = paragraph(statement.cash_sentence(ledger)) if ledger.has_box else []
    return [_unbroken([*_accounts(report, ledger), gap(10), *cash], HEIGHT)]


def _accounts(report: SeasonReport, ledger: Ledger) -> list[Strip]:
    accounts = statement.with_total(statement.balances(ledger, _MOST_PLAYERS))
    strips = table(accounts, bold_rows=[len(accounts.rows) - 1], money=True) if ledger.names else []
    strips += paragraph(statement.remarks(ledger, report.settings.money), SMALL)
    if 0 < len(ledger.open.payments) <= _MOST_PAYMENTS:
        strips += table(statement.who_pays_whom(ledger), money=True)
    return strips


def _unbroken(strips: Sequence[Strip], room: float) -> Strip:
    """One strip, made smaller if it is higher than `room`."""
    whole = sum(strip.height for strip in strips)
    height = min(whole, room - 1)

    def paint(painter: QPainter, _height: float) -> None:
        painter.translate(WIDTH * (1 - height / whole) / 2, 0)
        painter.scale(height / whole, height / whole)
        paint_strips(painter, strips)

    return Strip(height, paint if whole else None)


def _signatures() -> Strip:
    width = column_width(2, 160)

    def paint(painter: QPainter, height: float) -> None:
        for left, who in ((0.0, _("Treasurer")), (WIDTH - width, _("Audited by"))):
            stroke(painter, QLineF(left, height - 50, left + width, height - 50))
            SMALL.draw(painter, left, height - 20, who)

    return Strip(220, paint)
