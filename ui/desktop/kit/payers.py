"""Collecting a night's money: a tick for each player, with his older debts beside it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QMenu, QPushButton, QWidget

from scorekeeper.app import kasse
from scorekeeper.i18n import _
from scorekeeper.names import alphabetical
from scorekeeper.records import Stored
from scorekeeper.season.bookings import Booking
from scorekeeper.season.night_account import NightAccount, Payer, amounts_text
from scorekeeper.text import DOT, short_names
from ui.desktop.kit.basics import add_item, column, holder, label, literal, row, scrolling, tooltip
from ui.desktop.kit.chip import ActionChip
from ui.desktop.kit.context import Context

_WIDEST = 520
# Longer names would take the room of the standings beside them.
_NAME_LETTERS = 14


class Payers(QWidget):
    """`ticks` and `older` go by name. A line keeps its place when it is ticked, so a second click takes it back."""

    booked = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._stored: Stored | None = None
        self._account = NightAccount()
        # The older debts that were ticked here, which no longer show as open.
        self._settled: dict[str, list[Booking]] = {}
        self._members: set[str] = set()
        self.ticks: dict[str, QCheckBox] = {}
        self.older: dict[str, QCheckBox] = {}
        self.remark = label()
        self.paid = ActionChip(_("Everyone has paid"), self._pay_all, tone="primary", pixels=16)
        self.unpaid = ActionChip(_("Not paid after all"), self._take_all_back, pixels=14)
        self._lines = scrolling(QWidget())
        heading = label(_("Who has paid?"), "heading")
        self.as_guest = QPushButton(_("Is someone new a guest?"))
        self.as_guest.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.as_guest.setMenu(QMenu(self.as_guest))
        # What comes and goes stands below the lines, so that no tick moves away under the mouse.
        below = self.remark, self.as_guest, row(self.unpaid, self.paid)
        self.setLayout(column(heading, (self._lines, 1), *below, margin=12))

    def show_account(self, stored: Stored, account: NightAccount) -> None:
        self._stored, self._account = stored, account
        standing = {one.booking.uid for one in self._context.archive.store.kasse.filed()} if self._settled else set()
        self._settled = {name: own for name, own in self._settled.items() if all(one.uid in standing for one in own)}
        self._members |= {one.name for one in account.payers if one.only_membership}
        known = {one.name: one for one in account.payers}
        payers = [
            known.get(name) or Payer(name, (), (), (), only_membership=name in self._members)
            for name in sorted({*known, *self._settled}, key=alphabetical)
        ]
        if (names := [one.name for one in payers]) != list(self.ticks):
            self._make_lines(names)
        short = short_names(names, _NAME_LETTERS)
        for payer in payers:
            self._show_payer(payer, short[payer.name])
        columns = [[box for box in boxes.values() if not box.isHidden()] for boxes in (self.ticks, self.older)]
        needed = sum(max((box.sizeHint().width() for box in boxes), default=0) for boxes in columns)
        self._lines.setMinimumWidth(min(needed + 40, _WIDEST))
        self.remark.setText(account.remark)
        self.remark.setVisible(bool(self.remark.text()))
        for old in self.as_guest.menu().actions():
            self.as_guest.menu().removeAction(old)
            old.deleteLater()
        for name in account.newcomers:
            text = literal(_("{name} is a guest, not a member").format(name=name))
            add_item(self.as_guest.menu(), text, partial(self._mark_guest, name))
        self.as_guest.setVisible(bool(account.newcomers))
        self.paid.set(visible=account.is_open)
        self.unpaid.set(visible=bool(account.payments) and not account.is_open)

    def _make_lines(self, names: list[str]) -> None:
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 6, 0)
        grid.setHorizontalSpacing(14)
        self.ticks, self.older = {}, {}
        for at, name in enumerate(names):
            for place, (boxes, action, pixels) in enumerate(
                ((self.ticks, self._tick, 16), (self.older, self._tick_older, 13))
            ):
                box = boxes[name] = QCheckBox()
                box.setStyleSheet(f"font-size: {pixels}px")
                box.setMinimumHeight(28)
                box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
                box.clicked.connect(partial(action, name, box))
                grid.addWidget(box, at, place)
        grid.setColumnStretch(0, 1)
        self._lines.takeWidget().deleteLater()
        lines = holder(column(grid, None))
        lines.setProperty("role", "clear")
        self._lines.setWidget(lines)

    def _show_payer(self, payer: Payer, name: str) -> None:
        tick, older, settled = self.ticks[payer.name], self.older[payer.name], self._settled.get(payer.name)
        amounts = amounts_text(payer.owed or payer.paid)
        tick.setText(literal(name + DOT + (amounts or _("nothing to pay"))))
        more = DOT.join(filter(None, [payer.name if name != payer.name else "", payer.parts]))
        tick.setToolTip(tooltip(more) if more else "")
        tick.setChecked(not payer.owed)
        tick.setEnabled(bool(amounts))
        text = _("membership: {amounts}") if payer.only_membership else _("from before: {amounts}")
        text = text.format(amounts=amounts_text(payer.older or settled or ()))
        older.setText(literal(text))
        older.setAccessibleName(payer.name + DOT + text)
        older.setChecked(not payer.older)
        older.setVisible(bool(payer.older or settled))

    def _tick(self, name: str, box: QCheckBox) -> None:
        if box.isChecked():
            self._do(lambda stored: kasse.has_paid(self._context.archive, stored, name))
        else:
            self._cancel([one for one in self._account.payments if one.name == name])

    def _tick_older(self, name: str, box: QCheckBox) -> None:
        def pay(stored: Stored) -> None:
            self._settled[name] = kasse.has_paid(self._context.archive, stored, name, older=True)

        if box.isChecked():
            self._do(pay)
        else:
            self._cancel(self._settled.get(name, ()))

    def _mark_guest(self, name: str) -> None:
        self._do(lambda _stored: self._context.archive.mark_player(name, guest=True, retired=False))

    def _pay_all(self) -> None:
        self._do(lambda stored: kasse.everyone_has_paid(self._context.archive, stored.season_id, stored.id))

    def _take_all_back(self) -> None:
        self._cancel(self._account.payments)

    def _cancel(self, bookings: Sequence[Booking]) -> None:
        self._do(lambda stored: kasse.cancel(self._context.archive, stored.season_id, bookings))

    def _do(self, action: Callable[[Stored], object]) -> None:
        if stored := self._stored:
            if self._context.attempt(lambda: action(stored)):
                self._context.booked.emit()
            self.booked.emit()
