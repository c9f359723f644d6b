"""What a club's evening ends on: its result, the year's table, and who owes what."""

from msgspec import structs
from PySide6.QtWidgets import QWidget

from scorekeeper.app.desk import Desk
from scorekeeper.app.desk.evening import outcome
from scorekeeper.i18n import _
from scorekeeper.report.tournament import ranking_table
from scorekeeper.text import DOT, listed
from scorekeeper.tournament.prize_giving import calls
from ui.desktop import on_demand
from ui.desktop.kit.basics import button, card, column, label, row
from ui.desktop.kit.context import Context
from ui.desktop.kit.figures import FiguresView
from ui.desktop.kit.payers import Payers


class EveningResult(QWidget):
    def __init__(self, context: Context, desk: Desk) -> None:
        super().__init__()
        self._context, self._desk = context, desk
        self.ranking, self.year = FiguresView(pixels=14, roomy=True), FiguresView(pixels=14, roomy=True)
        self._season = label(role="heading", wrap=False)
        self.payers = Payers(context)
        self.payers.booked.connect(self.show_result)
        more = button(_("Season"), lambda: context.season_wanted.emit(desk.stored.season_id), "quiet")
        copy = button(_("Copy for the chat"), lambda: on_demand.paper.copy_night(context, desk.stored, True), "quiet")
        self.winner = label(role="heading")
        self._winner = card(column(self.winner, margin=10), "notice")
        head = row((label(_("This evening"), "heading"), 1), copy)
        evening = card(column(head, self._winner, (self.ranking, 1), margin=12))
        self._year = card(column(row((self._season, 1), more), (self.year, 1), margin=12))
        self._money = card(column(self.payers), "notice")
        self.setLayout(row((evening, 6), (self._year, 5), (self._money, 4), spacing=10))

    def show_result(self) -> None:
        found = outcome(self._desk)
        table = ranking_table(self._desk.standings)
        self.ranking.show_table(table, bold=(1, *table.ranked_by[:1]))
        best = [call for call in calls(self._desk.standings) if call.kind == "place" and call.rank == 1]
        self.winner.setText("".join(f"★ {listed(call.winners)}{DOT}{call.result}" for call in best))
        self._winner.setVisible(bool(best) and self._desk.standings.finished)
        self._season.setText(_("Season {name}").format(name=found.season))
        self._year.setVisible(found.table is not None)
        if found.table:
            here = self._desk.standings.made
            absent = [at for at, one in enumerate(found.table.standings) if one.name not in here]
            year = found.table.short_table
            year = structs.replace(year, header=(*table.header[:2], *year.header[2:]))
            if found.table.rule.method == "total" and table.signed:
                year = structs.replace(year, signed=(2,))
            self.year.show_table(year, bold=(1, 2), muted=absent)
        self.payers.show_account(self._desk.stored, found.account)
        self._money.setVisible(bool(found.account.payers or found.account.remark))
