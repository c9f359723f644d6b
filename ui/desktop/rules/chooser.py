"""The rules of a new night."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from scorekeeper.games import GAMES
from scorekeeper.games.base import Rules
from scorekeeper.games.game import AnyGame
from scorekeeper.i18n import _
from ui.desktop.kit.basics import button, column, label, row
from ui.desktop.kit.context import Context
from ui.desktop.rules.sets import RuleSetBox


class RulesChooser(QWidget):
    changed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._rules_name = context.archive.rules_name
        self.box = RuleSetBox(context.archive)
        self.box.activated.connect(self._announce)
        self.edit = button(_("Adapt …"), self._edit)
        self.read = button(_("Read the rules"), self._read, "quiet")
        self.summary = label(role="muted")
        self.find_ours = button(_("You count differently? Find your rules …"), self._find, "quiet")
        self.setLayout(
            column(row((self.box, 1), self.edit, self.read), self.summary, row(self.find_ours, None), spacing=6)
        )
        self.set_game(next(iter(GAMES.values())))

    def set_game(self, game: AnyGame) -> None:
        self._game = game
        self.box.load(game)
        self.edit.setHidden(not game.words.settings())
        self.find_ours.setHidden(not game.words.has_finder)
        self._announce()

    def rules(self) -> Rules:
        return self.box.chosen().rules

    def set_rules(self, rules: Rules) -> None:
        self.box.point_at(self._game, rules)
        self._announce()

    def _announce(self) -> None:
        summary = self._game.words.rules_summary(self.rules(), self._rules_name(self._game, self.rules()))
        self.summary.setText(summary)
        self.summary.setHidden(summary == self.box.currentText())
        self.changed.emit()

    def _edit(self) -> None:
        from ui.desktop.rules.editor import edit_rules

        before = self.rules()
        after = edit_rules(self._context, self._game, before)
        # Sets may have been saved or deleted even if the editor was cancelled.
        self.box.load(self._game)
        self.set_rules(after or before)

    def _find(self) -> None:
        from ui.desktop.rules.finder import find_rules

        if found := find_rules(self._context, self._game, self._context.window):
            self.box.load(self._game)
            self.box.point_at(self._game, found.rules, found.name)
            self._announce()

    def _read(self) -> None:
        from ui.desktop.rules.page import show_rules

        show_rules(self._context, self._game, self.rules())
