"""The money's half of a season's settings."""

from contextlib import suppress
from typing import get_args

from msgspec import structs
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QGridLayout, QRadioButton, QWidget

from scorekeeper.app.rate_trial import Trial
from scorekeeper.errors import Refused
from scorekeeper.games import GAMES
from scorekeeper.i18n import _
from scorekeeper.season.membership import Schedule, describe_membership
from scorekeeper.season.money import describe
from scorekeeper.season.money_settings import MOST_CAP, MOST_CENTS, MoneyMode, MoneySettings
from scorekeeper.text import DOT
from ui.desktop.kit.basics import card, column, holder, label, row
from ui.desktop.kit.fields import DateField, form
from ui.desktop.kit.money_field import MoneyField
from ui.desktop.season.membership_fields import MembershipFields

_MODES: tuple[MoneyMode, ...] = get_args(MoneyMode)
_INTO_THE_KASSE = ("minus", "gap")


class MoneyCard(QWidget):
    """`footer` tries the rate out, and `question` asks from when it holds. Neither may scroll out of sight."""

    def __init__(self, old: MoneySettings, trial: Trial, membership: Schedule = (), game: str = "") -> None:
        """Money that is turned on holds for the `game` on show."""
        super().__init__()
        self._stored, self._trial = old, trial
        self._old = old = old.set_for(trial.games)
        self._set_for = [game or [*trial.games, *GAMES][0]] if old.games is None else list(old.games)
        captions = [
            _("Points cost nothing"),
            _("Settle with each other"),
            _("Minus points go into the Kasse"),
            _("The gap to the winner goes into the Kasse"),
        ]
        self.mode = QButtonGroup(self)
        for at, caption in enumerate(captions):
            self.mode.addButton(QRadioButton(caption), at)
        self.mode.button(_MODES.index(old.mode)).setChecked(True)
        self.cents = _cents_field(old.for_game([*self._set_for, ""][0]).cents)
        self.capped, self.with_dues = QCheckBox(_("At most, a night")), QCheckBox(_("Dues a night"))
        self.cap, self.dues = MoneyField(old.cap or 500, MOST_CAP, 1), MoneyField(old.dues or 200, MOST_CAP, 1)
        self.guests_free = QCheckBox(_("Guests pay no dues"))
        self.absent_pay = QCheckBox(_("Absent members pay the mean"))
        self.guests_free.setChecked(old.guests_free)
        self.absent_pay.setChecked(old.absent_pay)
        self.membership = MembershipFields(membership)
        keys = old.games_to_set(trial.games)
        self.games = {key: QCheckBox(GAMES[key].title) for key in keys}
        self.game_cents = {
            key: _cents_field(0 if key in old.free_games else old.for_game(key).cents, 0) for key in keys
        }
        self._rates: list[QWidget] = []
        self._by_game = self._games_grid()
        self._fields = fields = form((_("Cents a point"), self.cents))
        fields.addRow(self._by_game)
        for box, field, used, below in (
            (self.capped, self.cap, old.cap, self.absent_pay),
            (self.with_dues, self.dues, old.dues, self.guests_free),
        ):
            box.setChecked(bool(used))
            field.setAccessibleName(box.text())
            box.setMinimumHeight(36)
            fields.addRow(box, field)
            fields.addRow(below)
        fields.addRow(self.membership)
        self._summary, self.example = label(role="muted"), label()
        self._example = card(column(self.example, margin=10))
        modes = QGridLayout()
        for at, one in enumerate(self.mode.buttons()):
            modes.addWidget(one, at % 2, at // 2)
        parts = column(label(_("Money"), "heading"), modes, fields, None, self._summary, margin=14)
        self.setLayout(column(card(parts)))

        self.since, self.throughout = QRadioButton(_("From")), QRadioButton(_("For the whole season"))
        self.day = DateField(trial.next_day)
        self.day.dateChanged.connect(lambda: self.since.setChecked(True))
        asked = label(_("From when does this rate hold?"))
        self.question = card(row((asked, 1), self.since, self.day, self.throughout, spacing=12, margin=8), "notice")
        self.footer = holder(column(self._example))
        (self.since if old.charges or old.earlier else self.throughout).setChecked(True)
        self._as_shown = self._rate()
        for box in (self.capped, self.with_dues, self.guests_free, self.absent_pay, *self.games.values()):
            box.toggled.connect(self._follow)
        self.membership.changed.connect(self._follow)
        self.mode.idToggled.connect(self._follow)
        for field in (self.cents, self.cap, self.dues, *self.game_cents.values()):
            field.textChanged.connect(self._follow)
        self._follow()

    def settings(self) -> MoneySettings:
        if self._rate() == self._as_shown:
            # Who is a member follows from the games too.
            unset = self._old.games is None and self.membership.schedule()
            return structs.replace(self._old, games=self._as_shown.games) if unset else self._stored
        dated = self._trial.has_nights and self.since.isChecked()
        return self._old.changed(self._rate(), self.day.day() if dated else None)

    def _games_grid(self) -> QWidget:
        grid = QGridLayout()
        grid.setContentsMargins(0, 4, 0, 0)
        grid.setHorizontalSpacing(16)
        for at, (key, box) in enumerate(self.games.items()):
            box.setChecked(key in self._set_for)
            field = self.game_cents[key]
            field.setAccessibleName(box.text() + DOT + _("Cents a point"))
            grid.addWidget(box, 0, at)
            self._rates.append(holder(row((field, 1), label(_("a point"), "muted", wrap=False), spacing=6)))
            grid.addWidget(self._rates[-1], 1, at)
        return holder(grid)

    def _rate(self) -> MoneySettings:
        mode, old = _MODES[self.mode.checkedId()], self._old
        costs = mode != "off"
        cents = {
            key: _read(self.game_cents[key], costs, old.cents) for key, box in self.games.items() if box.isChecked()
        }
        common = _read(self.cents, costs and not self.games, old.cents)
        return MoneySettings(
            mode=mode,
            cents=common,
            cap=(_read(self.cap, costs, 0) or None) if self.capped.isChecked() else None,
            dues=self.dues.cents() if self.with_dues.isChecked() else 0,
            guests_free=self.with_dues.isChecked() and self.guests_free.isChecked(),
            absent_pay=mode in _INTO_THE_KASSE and self.absent_pay.isChecked(),
        ).with_games(cents if self.games else dict.fromkeys(self._set_for, common))

    def _follow(self) -> None:
        costs = _MODES[self.mode.checkedId()] != "off"
        self._fields.setRowVisible(self.cents, costs and not self.games)
        any_dues = self.with_dues.isChecked() or self.membership.used.isChecked()
        self._fields.setRowVisible(self._by_game, (costs or any_dues) and bool(self.games))
        for rate in self._rates:
            rate.setVisible(costs)
        self._fields.setRowVisible(self.absent_pay, _MODES[self.mode.checkedId()] in _INTO_THE_KASSE)
        self._fields.setRowVisible(self.guests_free, self.with_dues.isChecked())
        self._fields.setRowVisible(self.cap, costs)
        for key, field in self.game_cents.items():
            field.setEnabled(self.games[key].isChecked())
        self.cap.setEnabled(self.capped.isChecked())
        self.dues.setEnabled(self.with_dues.isChecked())
        # An amount that is half typed leaves the example as it was. Saving refuses it.
        with suppress(Refused):
            self._try_out(self._rate())

    def _try_out(self, money: MoneySettings) -> None:
        uneven = _("Where a night's points do not sum to 0, the distance from their mean counts.")
        members = describe_membership(self.membership.schedule())
        rate = [describe(money, self._trial.games)] if money.charges or not members else []
        self._summary.setText(" ".join([*rate, *([uneven] if money.mode == "settle" else []), *members]))
        lines = self._trial.lines(money)
        intro = self._summary.text() + " " + _("At this rate, the last night would come to:")
        self.example.setText("\n".join([intro, *lines]))
        self._example.setVisible(bool(lines))
        self._summary.setVisible(not lines)
        self.question.setVisible(self._trial.has_nights and money != self._as_shown)


def _cents_field(cents: int, least: int = 1) -> MoneyField:
    return MoneyField(cents, MOST_CENTS, least, in_cents=True)


def _read(field: MoneyField, in_use: bool, otherwise: int) -> int:
    """What stands in a field that is hidden or greyed out bars nothing."""
    try:
        return field.cents()
    except Refused:
        if in_use:
            raise
        return otherwise
