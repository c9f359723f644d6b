"""A season's membership dues, and one player's days of membership."""

import datetime
from typing import get_args

from msgspec import structs
from PySide6.QtCore import QDate, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QWidget

from scorekeeper.app.archive import Archive
from scorekeeper.app.editing import Editing
from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from scorekeeper.records import Player
from scorekeeper.season.members import EVER, FOR_GOOD, Span
from scorekeeper.season.membership import Every, MembershipDues, Schedule, rescheduled
from scorekeeper.season.money_settings import MOST_CAP
from ui.desktop.kit.basics import column, holder, label, row
from ui.desktop.kit.dialogs import Dialog
from ui.desktop.kit.fields import DateField
from ui.desktop.kit.money_field import MoneyField

_EVERY: tuple[Every, ...] = get_args(Every)


class MembershipFields(QWidget):
    """Other dues than before begin with the next period, until a day is chosen. So what is owed already stays."""

    changed = Signal()

    def __init__(self, old: Schedule) -> None:
        super().__init__()
        today = datetime.date.today()
        self._old, self._today, self._day_chosen = old, today, False
        self._latest = latest = old[-1] if old else MembershipDues(today.replace(day=1), 0, "month")
        self.used = QCheckBox(_("Membership dues"))
        self.used.setChecked(bool(latest.cents))
        self.used.setMinimumHeight(36)
        self.cents = MoneyField(latest.cents or 500, MOST_CAP, 1)
        self.cents.setAccessibleName(self.used.text())
        self.every = QComboBox()
        self.every.addItems([_("a month"), _("a quarter"), _("a year")])
        self.every.setAccessibleName(_("How often"))
        self.every.setCurrentIndex(_EVERY.index(latest.every))
        self.since = DateField(latest.since)
        self._from = label(role="muted", wrap=False)
        self._details = holder(row((self.cents, 2), (self.every, 2), self._from, (self.since, 2)))
        self.setLayout(column(self.used, self._details, spacing=2))
        self.since.dateChanged.connect(self._choose_day)
        for signal in (self.used.toggled, self.cents.textChanged, self.every.currentIndexChanged):
            signal.connect(self._follow)
        self._follow()

    def schedule(self) -> Schedule:
        cents = self.cents.cents() if self.used.isChecked() else 0
        every = _EVERY[self.every.currentIndex()] if cents else self._latest.every
        return rescheduled(self._old, MembershipDues(self.since.day(), cents, every))

    def _choose_day(self) -> None:
        self._day_chosen = True
        self.changed.emit()

    def _follow(self) -> None:
        used = self.used.isChecked()
        self._details.setVisible(used or bool(self._old))
        self.cents.setVisible(used)
        self.every.setVisible(used)
        self._from.setText(_("from") if used else _("none from"))
        if not self._day_chosen:
            day = self._proposed_day()
            self.since.blockSignals(True)
            self.since.setDate(QDate(day.year, day.month, day.day))
            self.since.blockSignals(False)
        self.changed.emit()

    def _proposed_day(self) -> datetime.date:
        latest, today, every = self._latest, self._today, _EVERY[self.every.currentIndex()]
        try:
            cents = self.cents.cents() if self.used.isChecked() else 0
        except Refused:
            return self.since.day()
        if cents and not latest.cents:
            month = {"month": today.month, "quarter": today.month - (today.month - 1) % 3, "year": 1}[every]
            return max(today.replace(month=month, day=1), latest.since if self._old else EVER)
        same = cents == latest.cents and (every == latest.every or not cents)
        return latest.since if same else latest.next_period(today)


class MembershipDialog(Dialog):
    """`span` has the days that hold now. A guest joins today, so that his visits are not charged after all."""

    def __init__(self, parent: QWidget, archive: Archive, player: Player, span: Span | None) -> None:
        super().__init__(parent, _("Membership of {name}").format(name=player.name), 520)
        first, last = (None if day in (EVER, FOR_GOOD) else day for day in span or (EVER, FOR_GOOD))
        since = player.member_since or (datetime.date.today() if player.guest else None)
        self.has_since, self.since = QCheckBox(_("Member from")), DateField(since or first)
        self.has_until, self.until = QCheckBox(_("Member until")), DateField(player.member_until or last)
        grid = QGridLayout()
        days = (self.has_since, self.since, since), (self.has_until, self.until, player.member_until)
        for at, (box, field, day) in enumerate(days):
            box.setChecked(day is not None)
            field.setAccessibleName(box.text())
            field.dateChanged.connect(lambda _day, box=box: box.setChecked(True))
            grid.addWidget(box, at, 0)
            grid.addWidget(field, at, 1)
        usual = _("Without a tick, a player is a member from the first night until marked as no longer playing.")
        self.add(grid, label(usual + " " + _("Dues are owed for every period that these days touch."), "muted"))
        self.add_cancel()
        self._archive, self._player = archive, player
        self._editing = Editing(self._stored)
        self.add_confirm(_("Save"), self._save)

    def _stored(self) -> Player:
        return next((one for one in self._archive.players() if one.id == self._player.id), self._player)

    def _save(self) -> None:
        fields = (self.has_since, self.since), (self.has_until, self.until)
        since, until = (field.day() if box.isChecked() else None for box, field in fields)
        player = self._editing.result(structs.replace(self._editing.shown, member_since=since, member_until=until))
        self._archive.set_membership(player.name, player.member_since, player.member_until)
