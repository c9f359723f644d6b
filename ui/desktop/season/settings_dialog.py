"""A season's name, and how it is ranked and paid."""

from typing import get_args

from PySide6.QtWidgets import QButtonGroup, QCheckBox, QLineEdit, QRadioButton, QSpinBox, QWidget

from scorekeeper import limits
from scorekeeper.app.archive import Archive
from scorekeeper.app.kasse import Trial
from scorekeeper.app.reports import load_settings, save_settings
from scorekeeper.i18n import _
from scorekeeper.season import settings as season
from scorekeeper.season.settings import Method, Settings
from ui.desktop.kit.basics import card, column, holder, label, row, scrolling
from ui.desktop.kit.dialogs import Dialog
from ui.desktop.kit.fields import form
from ui.desktop.season.money_card import MoneyCard

_METHODS: tuple[Method, ...] = get_args(Method)


class SettingsDialog(Dialog):
    def __init__(self, parent: QWidget, archive: Archive, season_id: int | None) -> None:
        title = _("Ranking of all time") if season_id is None else _("Season settings")
        super().__init__(parent, title, 500 if season_id is None else 900, 450 if season_id is None else 690)
        self._old = load_settings(archive, season_id)
        name = "" if season_id is None else archive.season(season_id).name
        self.name = QLineEdit(name, maxLength=limits.NAME_LETTERS)
        cards = row((self._ranking_card(self._old), 1), spacing=12)
        self.money = MoneyCard(self._old.money, Trial(archive, season_id))
        if season_id is not None:
            self.body.addLayout(form((_("Name of the season"), self.name)))
            cards.addWidget(self.money, 1)
        self.body.addWidget(scrolling(holder(cards)), 1)
        self.body.addWidget(self.money.question)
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
            money=self.money.settings(),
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

    def _follow(self) -> None:
        method = _METHODS[self.method.checkedId()]
        self.min_nights.setEnabled(method == "mean")
        self.place_points.setEnabled(method == "places")
