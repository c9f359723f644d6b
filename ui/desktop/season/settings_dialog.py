"""A season's name, and how it is ranked and paid."""

from collections.abc import Sequence

from msgspec import structs
from PySide6.QtWidgets import QComboBox, QLineEdit, QStackedWidget, QWidget

from scorekeeper import limits
from scorekeeper.app.archive import Archive
from scorekeeper.app.rate_trial import Trial
from scorekeeper.app.reports import SettingsEditing, tables_without_hands
from scorekeeper.i18n import _
from scorekeeper.season.nights import LOWEST, ranking_title
from scorekeeper.season.paper_night import kinds
from scorekeeper.season.settings import Settings
from ui.desktop.kit.basics import card, column, holder, label, row, scrolling
from ui.desktop.kit.dialogs import Dialog
from ui.desktop.kit.fields import form
from ui.desktop.season.money_card import MoneyCard
from ui.desktop.season.rule_card import RuleCard


class SettingsDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        archive: Archive,
        season_id: int | None,
        keys: Sequence[str] = (),
        shown: str | None = None,
    ) -> None:
        """`keys` are the tables that the season has; while it has none, all can be set."""
        title = _("Ranking of all time") if season_id is None else _("Season settings")
        super().__init__(parent, title, 560 if season_id is None else 1180, 520 if season_id is None else 690)
        keys = keys or [kind.key for kind in kinds()]
        editing = SettingsEditing(archive, season_id, keys)
        self._old = editing.settings
        self.name = QLineEdit(editing.name, maxLength=limits.NAME_LETTERS)
        closed = season_id is not None and archive.season(season_id).closed is not None
        trial = Trial(archive, season_id)
        self._without_hands = tables_without_hands(archive, season_id)
        left = column((self._ranking_card(keys, shown, closed), 1))
        cards = row((left, 5), spacing=12)
        self.money = MoneyCard(self._old.money, trial, self._old.membership, (shown or "").removesuffix(LOWEST))
        if season_id is not None:
            left.insertLayout(0, form((_("Name of the season"), self.name)))
            cards.addWidget(self.money, 6)
        self.body.addWidget(scrolling(holder(cards)), 1)
        self.body.addWidget(self.money.footer)
        self.buttons.insertWidget(0, self.money.question, 8)
        self.add_cancel()
        self.add_confirm(_("Save"), lambda: editing.save(self.name.text().strip(), self.settings()))

    def settings(self) -> Settings:
        changed = {key: rule for key, one in self.rules.items() if (rule := one.rule()) != self._old.rule(key)}
        return structs.replace(
            self._old,
            tables=self._old.tables | changed,
            money=self.money.settings(),
            membership=self.money.membership.schedule(),
        )

    def _ranking_card(self, keys: Sequence[str], shown: str | None, closed: bool) -> QWidget:
        self.rules = {key: RuleCard(key, self._old.rule(key), key not in self._without_hands) for key in keys}
        self.game, stack = QComboBox(), QStackedWidget()
        self.game.setAccessibleName(_("Game"))
        for key, one in self.rules.items():
            self.game.addItem(ranking_title(key))
            stack.addWidget(one)
        self.game.currentIndexChanged.connect(stack.setCurrentIndex)
        self.game.setCurrentIndex(keys.index(shown) if shown in keys else 0)
        parts = column(row(label(_("Ranking"), "heading"), None, *([self.game] if len(keys) > 1 else [])), margin=14)
        if closed:
            stack.setEnabled(False)
            parts.addWidget(label(_("The season is closed. Reopen it to rank it differently."), "warning"))
        parts.addWidget(stack, 1)
        return card(parts)
