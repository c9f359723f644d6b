"""The lot, where players are level for a prize."""

import random
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from scorekeeper.app.desk import Desk
from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from scorekeeper.tournament.prize_giving import Tie, tie_in_words
from ui.desktop.kit.basics import button, card, column, label, row
from ui.desktop.kit.chip import Chip
from ui.desktop.kit.dialogs import Dialog


def settle_ties(parent: QWidget, desk: Desk) -> bool:
    """True if each was decided, or left to be shared."""
    return all(LotDialog(parent, desk, tie).run() for tie in desk.prizes.ties())


class LotDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk, tie: Tie) -> None:
        super().__init__(parent, _("The lot decides"), 640)
        self._prizes, self._tie = desk.prizes, tie
        self._order: list[str] = []
        self.chips = {name: Chip(name, partial(self._pick, name), pixels=17) for name in tie.names}
        grid = QGridLayout()
        for at, chip in enumerate(self.chips.values()):
            chip.setFixedHeight(48 if len(self.chips) <= 9 else 30)
            grid.addWidget(chip, *divmod(at, 3))
        self.outcome = label()
        self.by_chance = button(_("Let the computer draw"), self._shuffle, "quiet")
        how = label(_("Have them cut the cards, then click the names, the highest card first."), "muted")
        self.add(label(tie_in_words(desk.settings, tie)), how, grid, row(self.by_chance, None))
        self.add(card(column(self.outcome, margin=12), "well"))
        self.add_cancel()
        self.share = self.add_button(_("Share the prize"), self._share)
        self.confirm = self.add_confirm(_("Apply"), lambda: desk.prizes.draw_lot(self._order))
        self._show()

    def _pick(self, name: str) -> None:
        if len(self._order) == len(self.chips):
            self._order = [name]
        else:
            self._order = self._order[: self._order.index(name)] if name in self._order else [*self._order, name]
        if len(left := [other for other in self.chips if other not in self._order]) == 1:
            self._order += left
        self._show()

    def _share(self) -> None:
        try:
            self._prizes.share(self._tie)
        except Refused as refusal:
            self.show_refusal(refusal)
        else:
            self.accept()

    def _shuffle(self) -> None:
        self._order = random.sample(self._tie.names, len(self._tie.names))
        self._show()

    def _show(self) -> None:
        for name, chip in self.chips.items():
            drawn = name in self._order
            chip.set(chosen=drawn, text=f"{self._order.index(name) + 1}. {name}" if drawn else name)
        self.outcome.setText("\n".join(self._prizes.outcome(self._tie, self._order)))
        self.confirm.setEnabled(len(self._order) == len(self.chips))
