"""The money's half of a season's settings."""

from typing import get_args

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QDoubleSpinBox, QRadioButton, QSpinBox, QWidget

from scorekeeper.games import GAMES
from scorekeeper.i18n import _, locale_name
from scorekeeper.season.money import describe
from scorekeeper.season.money_settings import MOST_CAP, MOST_CENTS, MoneyMode, MoneySettings
from ui.desktop.kit.basics import card, column, label, row
from ui.desktop.kit.fields import form

_MODES: tuple[MoneyMode, ...] = get_args(MoneyMode)


class MoneyCard(QWidget):
    def __init__(self, old: MoneySettings) -> None:
        super().__init__()
        captions = [
            _("No money"),
            _("Settle with each other"),
            _("Minus points go into the Kasse"),
            _("The gap to the winner goes into the Kasse"),
        ]
        self.mode = QButtonGroup(self)
        for at, caption in enumerate(captions):
            self.mode.addButton(QRadioButton(caption), at)
        self.mode.button(_MODES.index(old.mode)).setChecked(True)
        self.cents = QSpinBox(minimum=1, maximum=MOST_CENTS, value=old.cents)
        self.capped = QCheckBox(_("At most, a night"))
        self.capped.setChecked(old.cap is not None)
        self.cap = QDoubleSpinBox(minimum=0.01, maximum=MOST_CAP / 100, suffix=" €")
        self.cap.setValue((old.cap or 500) / 100)
        self.cap.setLocale(QLocale(locale_name()))
        self.cap.setAccessibleName(self.capped.text())
        self.games = {key: QCheckBox(game.title) for key, game in GAMES.items()}
        for key, box in self.games.items():
            box.setChecked(key not in old.free_games)
        for changed in (self.mode.idToggled, self.cents.valueChanged, self.cap.valueChanged, self.capped.toggled):
            changed.connect(self._follow)
        fields = form((_("Cents a point"), self.cents))
        fields.addRow(self.capped, self.cap)
        self._summary = label(role="muted")
        heading, games = label(_("Money"), "heading"), row(*self.games.values(), None)
        parts = column(heading, *self.mode.buttons(), fields, games, None, self._summary, margin=14)
        self.setLayout(column(card(parts)))
        self._follow()

    def settings(self) -> MoneySettings:
        return MoneySettings(
            mode=_MODES[self.mode.checkedId()],
            cents=self.cents.value(),
            cap=round(self.cap.value() * 100) if self.capped.isChecked() else None,
            free_games=tuple(key for key, box in self.games.items() if not box.isChecked()),
        )

    def _follow(self) -> None:
        money = self.settings()
        for field in (self.cents, self.capped, *self.games.values()):
            field.setEnabled(money.mode != "off")
        self.cap.setEnabled(money.mode != "off" and money.cap is not None)
        uneven = _("Where a night's points do not sum to 0, the distance from their mean counts.")
        self._summary.setText(f"{describe(money)} {uneven}" if money.mode == "settle" else describe(money))
