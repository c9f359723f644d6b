"""The sets of rules on offer, and the list that shows them."""

from itertools import count

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from scorekeeper.app.archive import Archive
from scorekeeper.errors import Refused
from scorekeeper.games.base import AnyGame, Rules
from scorekeeper.i18n import _


class RuleSet(Struct, frozen=True):
    name: str
    rules: Rules
    saved: bool = False


def on_offer(archive: Archive, game: AnyGame) -> list[RuleSet]:
    """The group's own, with its default first, and then the presets."""
    default = archive.default_rules(game)
    saved = [RuleSet(name, rules, saved=True) for name, rules in archive.rule_sets(game).items()]
    saved.sort(key=lambda one: one.rules != default)
    return saved + [RuleSet(game.preset_name(key), rules) for key, rules in game.presets.items()]


def free_name(archive: Archive, game: AnyGame) -> str:
    taken, usual = archive.rule_sets(game), _("Our rules")
    names = (f"{usual} {number}" if number > 1 else usual for number in count(1))
    return next(name for name in names if name not in taken)


def save_set(archive: Archive, game: AnyGame, name: str, rules: Rules, replace: bool = False) -> None:
    if not replace and archive.rule_sets(game).get(name) not in (None, rules):
        raise Refused(_("Other rules are already saved as “{name}”. Choose another name.").format(name=name))
    archive.save_rule_set(game, name, rules)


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
            own = RuleSet(game.rules_name(rules), rules)
            self._sets[self._offered :] = [own]
            self.removeItem(self._offered)
            self.addItem(own.name)
            matches = [self._offered]
        if self.currentIndex() not in matches:
            self.setCurrentIndex(matches[0])
