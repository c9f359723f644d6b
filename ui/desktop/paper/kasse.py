"""The annual statement on one page, with lines to sign. Every booking can follow it."""

import datetime

from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter

from scorekeeper.i18n import _
from scorekeeper.report.kasse import bookings_section, statement_report
from scorekeeper.season.report import SeasonReport
from ui.desktop.paper.ink import SMALL, stroke
from ui.desktop.paper.layout import HEIGHT, WIDTH, Strip, unbroken
from ui.desktop.paper.parts import column_width
from ui.desktop.paper.report import ReportPrintout


class Statement(ReportPrintout):
    def __init__(self, season: SeasonReport, *, every_booking: bool = False) -> None:
        super().__init__(statement_report(season, datetime.date.today()), money=True)
        self.money = None
        self._appendix = [bookings_section(season)] if every_booking else []
        self._signed = bool(season.ledger and season.ledger.has_box)

    def body(self) -> list[Strip]:
        strips = [*super().body(), *([_signatures()] if self._signed else [])]
        return [unbroken(strips, HEIGHT - self._masthead().height), *self._strips(self._appendix)]


def _signatures() -> Strip:
    width = column_width(2, 160)

    def paint(painter: QPainter, height: float) -> None:
        for left, who in ((0.0, _("Treasurer")), (WIDTH - width, _("Audited by"))):
            stroke(painter, QLineF(left, height - 50, left + width, height - 50))
            SMALL.draw(painter, left, height - 20, who)

    return Strip(220, paint)
