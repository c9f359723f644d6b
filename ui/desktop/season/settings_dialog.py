"""A season's name, and how it is ranked and paid."""

from typing import get_args

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QDoubleSpinBox, QLineEdit, QRadioButton, QSpinBox, QWidget

from scorekeeper import limits
from scorekeeper.app.archive import Archive
from scorekeeper.app.reports import load_settings, save_settings
from scorekeeper.games import GAMES
from scorekeeper.i18n import _, locale_name
from scorekeeper.season import settings as season
from scorekeeper.season.money import describe
from scorekeeper.season.settings import Method, MoneyMode, MoneySettings, Settings
from ui.desktop.kit.basics import card, column, holder, label, row, scrolling
from ui.desktop.kit.dialogs import Dialog
from ui.desktop.kit.fields import form

_METHODS: tuple[Method, ...] = get_args(Method)
_MODES: tuple[MoneyMode, ...] = get_args(MoneyMode)


class SettingsDialog(Dialog):
    def __init__(self, parent: QWidget, archive: Archive, season_id: int | None) -> None:
        title = _("Ranking of all time") if season_id is None else _("Season settings")
        super().__init__(parent, title, 500 if season_id is None else 900, 450 if season_id is None else 580)
        self._old = load_settings(archive, season_id)
        name = "" if season_id is None else archive.season(season_id).name
        self.name = QLineEdit(name, maxLength=limits.NAME_LETTERS)
        cards = row((self._ranking_card(self._old), 1), spacing=12)
        self._money = self._money_card(self._old.money)
        if season_id is not None:
            self.body.addLayout(form((_("Name of the season"), self.name)))
            cards.addWidget(self._money, 1)
        self.body.addWidget(scrolling(holder(cards)), 1)
        self.add_cancel()
        self.add_confirm(
            _("Save"), lambda: save_settings(archive, season_id, self.settings(), self.name.text().strip())
        )
        self._follow()

    def settings(self) -> Settings:
        method = _METHODS[self.method.checkedId()]
        typed = method == "places"
        return Settings(
            method=method,
            min_nights=self.min_nights.value(),
            place_points=season.read_place_points(self.place_points.text()) if typed else self._old.place_points,
            rank_guests=not self.without_guests.isChecked(),
            money=self._money_settings(),
        )

    def _money_settings(self) -> MoneySettings:
        return MoneySettings(
            mode=_MODES[self.mode.checkedId()],
            cents=self.cents.value(),
            cap=round(self.cap.value() * 100) if self.capped.isChecked() else None,
            free_games=tuple(key for key, box in self.games.items() if not box.isChecked()),
        )

    def _choice(self, captions: list[str], chosen: int) -> QButtonGroup:
        group = QButtonGroup(self)
        for at, caption in enumerate(captions):
            group.addButton(QRadioButton(caption), at)
        group.button(chosen).setChecked(True)
        group.idToggled.connect(self._follow)
        return group

    def _ranking_card(self, old: Settings) -> QWidget:
        captions = [_("By total points"), _("By mean per night"), _("By place points")]
        self.method = self._choice(captions, _METHODS.index(old.method))
        self.min_nights = QSpinBox(minimum=1, maximum=season.MOST_NIGHTS, value=old.min_nights)
        self.place_points = QLineEdit(", ".join(map(str, old.place_points)))
        self.without_guests = QCheckBox(_("Guests get no place"))
        self.without_guests.setChecked(not old.rank_guests)
        fields = form(
            (_("Fewest nights for a place"), self.min_nights), (_("Points for 1st, 2nd, …"), self.place_points)
        )
        note = label(_("Each game is ranked on its own. Equal results share a place."), "muted")
        heading = label(_("Ranking"), "heading")
        return card(column(heading, *self.method.buttons(), fields, self.without_guests, None, note, margin=14))

    def _money_card(self, old: MoneySettings) -> QWidget:
        captions = [
            _("No money"),
            _("Settle with each other"),
            _("Minus points go into the Kasse"),
            _("The gap to the winner goes into the Kasse"),
        ]
        self.mode = self._choice(captions, _MODES.index(old.mode))
        self.cents = QSpinBox(minimum=1, maximum=season.MOST_CENTS, value=old.cents)
        self.capped = QCheckBox(_("At most, a night"))
        self.capped.setChecked(old.cap is not None)
        self.cap = QDoubleSpinBox(minimum=0.01, maximum=season.MOST_CAP / 100, suffix=" €")
        self.cap.setValue((old.cap or 500) / 100)
        self.cap.setLocale(QLocale(locale_name()))
        self.cap.setAccessibleName(self.capped.text())
        self.games = {key: QCheckBox(game.title) for key, game in GAMES.items()}
        for key, box in self.games.items():
            box.setChecked(key not in old.free_games)
        for changed in (self.cents.valueChanged, self.cap.valueChanged, self.capped.toggled):
            changed.connect(self._follow)
        fields = form((_("Cents a point"), self.cents))
        fields.addRow(self.capped, self.cap)
        self._summary = label(role="muted")
        heading, games = label(_("Money"), "heading"), row(*self.games.values(), None)
        return card(column(heading, *self.mode.buttons(), fields, games, None, self._summary, margin=14))

    def _follow(self) -> None:
        if -1 in (self.method.checkedId(), self.mode.checkedId()):
            return
        method, money = _METHODS[self.method.checkedId()], self._money_settings()
        self.min_nights.setEnabled(method == "mean")
        self.place_points.setEnabled(method == "places")
        for field in (self.cents, self.capped, *self.games.values()):
            field.setEnabled(money.mode != "off")
        self.cap.setEnabled(money.mode != "off" and money.cap is not None)
        uneven = _("Where a night's points do not sum to 0, the distance from their mean counts.")
        self._summary.setText(f"{describe(money)} {uneven}" if money.mode == "settle" else describe(money))
