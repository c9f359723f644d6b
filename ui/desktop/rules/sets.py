"""The list of the sets of rules."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from scorekeeper.app.archive import Archive
from scorekeeper.app.rule_sets import RuleSet, on_offer
from scorekeeper.games.base import Rules
from scorekeeper.games.game import AnyGame
from scorekeeper.i18n import _


class RuleSetBox(QComboBox):
    """Rules that are none of the sets get a line of their own, which stays while others are tried."""

    def __init__(self, archive: Archive) -> None:
        super().__init__()
        self._archive = archive
        self._sets: list[RuleSet] = []
        self._offered = 0
        self.setAccessibleName(_("Set of rules"))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(18)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def load(self, game: AnyGame) -> None:
        self._sets = on_offer(self._archive, game)
        self._offered = len(self._sets)
        self.clear()
        self.addItems([one.name for one in self._sets])

    def chosen(self) -> RuleSet:
        return self._sets[self.currentIndex()]

    def point_at(self, game: AnyGame, rules: Rules, name: str | None = None) -> None:
        matches = [at for at, one in enumerate(self._sets) if one.rules == rules and name in (None, one.name)]
        if not matches:
            own = RuleSet(game.words.rules_name(rules), rules)
            self._sets[self._offered :] = [own]
            self.removeItem(self._offered)
            self.addItem(own.name)
            matches = [self._offered]
        if self.currentIndex() not in matches:
            self.setCurrentIndex(matches[0])
