"""The money's half of a season's settings."""

from typing import get_args

from PySide6.QtWidgets import QButtonGroup, QCheckBox, QRadioButton, QSpinBox, QWidget

from scorekeeper.app.kasse import Trial
from scorekeeper.games import GAMES
from scorekeeper.i18n import _
from scorekeeper.season.money import describe
from scorekeeper.season.money_settings import MOST_CAP, MOST_CENTS, MoneyMode, MoneySettings
from ui.desktop.kit.basics import card, column, holder, label, row
from ui.desktop.kit.fields import DateField, form, typed_over
from ui.desktop.season.euro_field import EuroField

_MODES: tuple[MoneyMode, ...] = get_args(MoneyMode)


class MoneyCard(QWidget):
    """`footer` tries the rate out and asks from when it holds. It belongs where it cannot be scrolled out of sight."""

    def __init__(self, old: MoneySettings, trial: Trial) -> None:
        super().__init__()
        self._old, self._trial = old, trial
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
        self.cents = QSpinBox(minimum=1, maximum=MOST_CENTS, value=old.cents)
        typed_over(self.cents)
        self.capped, self.with_dues = QCheckBox(_("At most, a night")), QCheckBox(_("Dues a night"))
        self.cap, self.dues = EuroField(old.cap or 500, MOST_CAP, 1), EuroField(old.dues or 200, MOST_CAP, 1)
        fields = form((_("Cents a point"), self.cents))
        for box, field, used in ((self.capped, self.cap, old.cap), (self.with_dues, self.dues, old.dues)):
            box.setChecked(bool(used))
            field.setAccessibleName(box.text())
            box.setMinimumHeight(36)
            fields.addRow(box, field)
            field.valueChanged.connect(self._follow)
        self.games = {key: QCheckBox(game.title) for key, game in GAMES.items()}
        for key, box in self.games.items():
            box.setChecked(key not in old.free_games)
        self._summary, self.example = label(role="muted"), label()
        self._example = card(column(self.example, margin=10))
        heading, games = label(_("Money"), "heading"), row(*self.games.values(), None)
        parts = column(heading, *self.mode.buttons(), fields, games, None, self._summary, margin=14)
        self.setLayout(column(card(parts)))

        self.since, self.throughout = QRadioButton(_("From")), QRadioButton(_("For the whole season"))
        self.day = DateField(trial.next_day)
        self.day.dateChanged.connect(lambda: self.since.setChecked(True))
        asked = label(_("From when does this rate hold?"))
        self.question = card(row((asked, 1), self.since, self.day, self.throughout, spacing=12, margin=8), "notice")
        self.footer = holder(column(self._example, self.question))
        (self.since if old.charges or old.earlier else self.throughout).setChecked(True)
        self._as_shown = self._rate()
        for box in (self.capped, self.with_dues, *self.games.values()):
            box.toggled.connect(self._follow)
        self.mode.idToggled.connect(self._follow)
        self.cents.valueChanged.connect(self._follow)
        self._follow()

    def settings(self) -> MoneySettings:
        if self._rate() == self._as_shown:
            return self._old
        dated = self._trial.has_nights and self.since.isChecked()
        return self._old.changed(self._rate(), self.day.day() if dated else None)

    def _rate(self) -> MoneySettings:
        return MoneySettings(
            mode=_MODES[self.mode.checkedId()],
            cents=self.cents.value(),
            cap=self.cap.cents() if self.capped.isChecked() else None,
            free_games=tuple(key for key, box in self.games.items() if not box.isChecked()),
            dues=self.dues.cents() if self.with_dues.isChecked() else 0,
        )

    def _follow(self) -> None:
        money = self._rate()
        for field in (self.cents, self.capped, *self.games.values()):
            field.setEnabled(money.mode != "off")
        self.cap.setEnabled(money.mode != "off" and money.cap is not None)
        self.dues.setEnabled(bool(money.dues))
        uneven = _("Where a night's points do not sum to 0, the distance from their mean counts.")
        self._summary.setText(f"{describe(money)} {uneven}" if money.mode == "settle" else describe(money))
        lines = self._trial.lines(money)
        self.example.setText(
            "\n".join([self._summary.text(), _("At this rate, the last night would come to:"), *lines])
        )
        self._example.setVisible(bool(lines))
        self._summary.setVisible(not lines)
        self.question.setVisible(self._trial.has_nights and money != self._as_shown)
