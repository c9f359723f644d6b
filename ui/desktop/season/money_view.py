"""The season's money tab: the cash, what is open, and the books."""

import datetime
from dataclasses import dataclass
from functools import partial

from msgspec import structs
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from scorekeeper.app import kasse
from scorekeeper.i18n import _, pgettext
from scorekeeper.season import statement
from scorekeeper.season.bookings import Booking
from scorekeeper.season.ledger import Ledger
from scorekeeper.season.report import SeasonReport
from scorekeeper.text import DOT, euros
from ui.desktop import on_demand
from ui.desktop.kit.basics import add_item, button, card, column, fill, holder, label, row, scrolling
from ui.desktop.kit.chip import ActionChip, Chip
from ui.desktop.kit.context import Context
from ui.desktop.kit.figures import FiguresView
from ui.desktop.kit.key_hints import key_hint
from ui.desktop.season.booking_dialog import ask_booking, explanations
from ui.desktop.season.cards import TALL, CardText, highlight, table_card

BALANCES, CASH_BOOK, BY_NIGHT = range(3)
# Up to so many players, the balances leave room for the latest lines of the cash book.
_FEW, _LATEST = 6, 30


@dataclass
class MoneyTabState:
    """What outlives the view, which is made anew after each change: its table, and how far the debts are scrolled."""

    context: Context
    shown: int = BALANCES
    scrolled: int = 0


class MoneyView(QWidget):
    """A `season_id` of None is all time, where nothing is booked."""

    def __init__(self, tab: MoneyTabState, report: SeasonReport, season_id: int | None) -> None:
        super().__init__()
        self._tab, self._context, self._report = tab, tab.context, report
        self._ledger = ledger = report.ledger or Ledger(())
        # Where bookings go; None where there can be none.
        self._season_id = None if ledger.carried_to else season_id
        left = column(spacing=12)
        if ledger.has_box:
            later = _("{amount} once everyone has paid").format(amount=euros(ledger.worth))
            remarks = [_("More went out than came in")] * (ledger.cash < 0) + [later] * bool(ledger.open.kasse)
            left.addWidget(highlight(_("In the box"), euros(ledger.cash), DOT.join(remarks), leading=True))
        left.addWidget(self._open_card(), 1)
        note = statement.remarks(ledger, report)
        note = _("To book something, choose a season above.") if season_id is None else note
        right = column((self._books_card(note), 1), spacing=12)
        self._latest: QWidget | None = None
        if ledger.lines and len(ledger.names) <= _FEW:
            journal = statement.journal(ledger, newest_first=True)
            latest = structs.replace(journal, title=_("Latest in the cash book"), rows=journal.rows[:_LATEST])
            self._latest = table_card(latest, fit=False)
            right.addWidget(self._latest, 1)
        self.setLayout(row((left, 1), (right, 2), spacing=12))
        self.show_table(tab.shown if tab.shown < len(self.chips) else BALANCES)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._offer_latest()

    def _offer_latest(self) -> None:
        if self._latest:
            self._latest.setVisible(self._tab.shown == BALANCES and self.height() >= TALL)

    def _open_card(self) -> QWidget:
        owed = self._ledger.open.settling(datetime.date.today())
        self.paid: list[Chip] = []
        lines = column(spacing=8)
        for one in owed:
            line = row((CardText(statement.owing_text(one), "plain", 14), 1))
            if self._season_id is not None:
                # A chip, so that a double click does not also pay for the one who moves up.
                self.paid.append(ActionChip(pgettext("Kasse", "Paid"), partial(self._pay, one)))
                self.paid[-1].setAccessibleDescription(statement.owing_text(one))
                line.addWidget(self.paid[-1])
            lines.addLayout(line)
        fill(lines, *(() if owed else [label(statement.nothing_open(self._ledger), "muted")]), None)
        self.everyone = button(_("Everyone has paid"), partial(self._pay, None), "primary")
        self.copy = button(_("Copy as text"), self._copy, "quiet")
        title = _("Carried over") if self._ledger.carried_to else _("Open balances")
        heading = row((CardText(title, "heading"), 1), self.copy)
        self.owed = scrolling(holder(lines))
        lines.setContentsMargins(0, 0, 6, 0)
        bar, tab = self.owed.verticalScrollBar(), self._tab
        bar.rangeChanged.connect(lambda: bar.setValue(tab.scrolled))
        bar.actionTriggered.connect(lambda: setattr(tab, "scrolled", bar.sliderPosition()))
        warning = [label(text, "warning")] if (text := statement.paid_elsewhere(self._ledger)) else []
        made = card(column(heading, *warning, (self.owed, 1), self.everyone, margin=14))
        self.everyone.setVisible(bool(self.paid))
        return made

    def _books_card(self, note: str) -> QWidget:
        captions = [_("Balances"), _("Cash book"), *([_("By night")] if self._report.money else ())]
        self.chips = [Chip(caption, partial(self.show_table, at)) for at, caption in enumerate(captions)]
        self.book = button(_("Book …"), lambda: self.menu.popup(self.book.mapToGlobal(self.book.rect().bottomLeft())))
        self.menu = QMenu(self.book)
        if self._season_id is not None:
            for kind in explanations():
                text = f"{statement.kind_name(kind)} …"
                add_item(self.menu, text, partial(ask_booking, self._context, self._season_id, self._ledger, kind))
        self.print = button(_("Statement …"), lambda: on_demand.paper.print_statement(self._context, self._report))
        self.figures = FiguresView(sortable=True, grows=True)
        self.figures.selectionModel().selectionChanged.connect(self._follow)
        self.figures.model().modelReset.connect(self._follow)
        self.cancel = button(_("Cancel booking"), self._cancel)
        self._hint, self._note = label(role="muted"), note
        top = row(*self.chips, None, self.book, self.print, spacing=6)
        made = card(column(top, (self.figures, 1), row((self._hint, 1), self.cancel), margin=14))
        self.book.setVisible(self._season_id is not None)
        self.print.setEnabled(bool(self._ledger.lines))
        return made

    def show_table(self, shown: int) -> None:
        self._tab.shown, money = shown, self._report.money
        for at, chip in enumerate(self.chips):
            chip.set(chosen=at == shown)
        if shown == BY_NIGHT and money:
            table = money.nights_table
            if len({night.game.key for night, _money in money.nights}) == 1:
                table = table.only([0, *range(2, len(table.header))])
        elif shown == CASH_BOOK:
            table = statement.journal(self._ledger, newest_first=True)
        else:
            table = statement.balances(self._ledger)
        self.figures.show_table(table, bold=[len(table.header) - 1] if shown == BALANCES else [])
        self._hint.setText("\n".join(filter(None, [table.note, self._note])))
        self.cancel.setVisible(shown == CASH_BOOK and self._season_id is not None)
        self._offer_latest()

    def _chosen(self) -> list[Booking]:
        rows = self.figures.chosen_rows() if self._tab.shown == CASH_BOOK else []
        return [booking for at in rows if (booking := self._ledger.lines[-1 - at].booking)]

    def _follow(self) -> None:
        self.cancel.setEnabled(bool(self._chosen()))

    def _pay(self, one: Booking | None) -> None:
        archive, season_id = self._context.archive, self._season_id
        if season_id is not None and self._context.attempt(
            lambda: kasse.pay_open(archive, season_id, one) if one else kasse.everyone_has_paid(archive, season_id)
        ):
            self._context.say(key_hint(_("Booked. Ctrl+Z takes it back.")))

    def _cancel(self) -> None:
        if (season_id := self._season_id) is not None:
            self._context.attempt(partial(kasse.cancel, self._context.archive, season_id, self._chosen()))

    def _copy(self) -> None:
        on_demand.paper.copy_debts(self._context, self._report)
