"""How many hands a round has at several tables, beside the rules that hold the number."""

from PySide6.QtWidgets import QSpinBox, QWidget

from scorekeeper.games.game import AnyGame
from scorekeeper.i18n import _
from ui.desktop.kit.basics import label, row
from ui.desktop.kit.fields import typed_over
from ui.desktop.rules.chooser import RulesChooser

_AT_A_TABLE, _MOST = 4, 400


class RoundLength(QWidget):
    """Hidden where the rules have no such number."""

    def __init__(self, game: AnyGame, rules: RulesChooser) -> None:
        super().__init__()
        self.game, self._rules = game, rules
        self.hands = QSpinBox(maximum=_MOST, singleStep=_AT_A_TABLE)
        self.hands.setKeyboardTracking(False)
        self.hands.setSpecialValueText(_("open"))
        self.hands.setAccessibleName(_("Hands a round"))
        self.hands.setFixedWidth(110)
        typed_over(self.hands)
        self.hint = label(role="muted")
        self._parts = label(_("Hands a round"), "muted", wrap=False), self.hands, self.hint
        self.setLayout(row(*self._parts[:2], (self.hint, 1)))
        self.hands.valueChanged.connect(self._apply)
        rules.changed.connect(self._follow)
        self._follow()

    def _shown(self) -> int | None:
        return self.game.tournament_rules.hands_a_round(self._rules.rules())

    def _follow(self) -> None:
        hands = self._shown()
        for part in self._parts:
            part.setHidden(hands is None)
        self.hands.blockSignals(True)
        self.hands.setValue(hands or 0)
        self.hands.blockSignals(False)
        at_five = _("{count} at a table of five").format(count=(hands or 0) // _AT_A_TABLE * 5)
        self.hint.setText(at_five if hands else _("until the table ends it"))

    def _apply(self, hands: int) -> None:
        """Everyone deals equally often, so the number is rounded up."""
        whole = hands + -hands % _AT_A_TABLE
        self._rules.set_rules(self.game.tournament_rules.with_hands_a_round(self._rules.rules(), whole))
