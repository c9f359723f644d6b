"""Someone comes or goes while a round runs: from when, and who would have to move."""

from functools import partial

from PySide6.QtWidgets import QButtonGroup, QCheckBox, QGridLayout, QRadioButton, QWidget

from scorekeeper.app.desk import Desk
from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from ui.desktop.kit.basics import button, column, holder, label, row
from ui.desktop.kit.chip import Chip
from ui.desktop.kit.dialogs import Dialog

_INDENT = 30


class MoveDialog(Dialog):
    """The desk cannot see that a table has begun on paper, so it asks."""

    def __init__(self, parent: QWidget, desk: Desk, name: str, coming: bool) -> None:
        super().__init__(parent, (_("{name} has come") if coming else _("{name} withdraws")).format(name=name), 640)
        self._people, self._name, self._coming = desk.people, name, coming
        self.later, self.now = QRadioButton(_("From the next round on")), QRadioButton(_("At once"))
        ways = QButtonGroup(self)
        for way in (self.later, self.now):
            ways.addButton(way)
        self.outcome = label()
        unseen = desk.results.unwritten(desk.round)
        self.tables = {table: Chip(str(table), partial(self._toggle, table)) for table in unseen}
        self._playing = set() if desk.room.scene()[0] == "seating" else set(unseen)
        self.paid = QCheckBox(_("Has paid the Startgeld"), self)
        self.paid.setVisible(coming and bool(desk.settings.fee) and not desk.people.person(name).paid)
        stays, moves = column(label(_("The running round stays as it is."), "muted")), column(self.outcome)
        if unseen:
            moves.addWidget(self._table_choice())
        for part in (stays, moves):
            part.setContentsMargins(_INDENT, 0, 0, 0)
        self.add(column(self.later, stays, spacing=0), column(self.now, moves, spacing=0), self.paid, None)
        self.add_cancel()
        self.add_confirm(_("Check in") if coming else _("Withdraw"), self._move)
        self.later.setEnabled(desk.round < desk.settings.rounds or desk.settings.evening)
        usual = self.later if self.later.isEnabled() else self.now
        usual.setChecked(True)
        usual.setFocus()
        self._show()

    def _table_choice(self) -> QWidget:
        grid, across = QGridLayout(), 10 if len(self.tables) <= 50 else 15
        grid.setSpacing(4)
        for at, chip in enumerate(self.tables.values()):
            chip.setFixedSize(520 // across - 4, 28)
            grid.addWidget(chip, *divmod(at, across))
        grid.setColumnStretch(across, 1)
        every = button(_("All"), lambda: self._mark(set(self.tables)), "quiet")
        none = button(_("None"), lambda: self._mark(set()), "quiet")
        question = label(_("Which tables have begun? Nobody is moved away from those."), "muted")
        return holder(column(row((question, 1), every, none, spacing=0), grid, spacing=2))

    def _toggle(self, table: int) -> None:
        self._mark(self._playing ^ {table})

    def _mark(self, playing: set[int]) -> None:
        self._playing = playing
        self.now.setChecked(True)
        self._show()
        self._grow_to_fit()

    def _show(self) -> None:
        for table, chip in self.tables.items():
            chip.set(chosen=table in self._playing, text="✓ " * (table in self._playing) + str(table))
        coming, going = [self._name] * self._coming, [self._name] * (not self._coming)
        try:
            self.outcome.setText(" ".join(self._people.reseating(coming, going, self._playing).words))
        except Refused as refusal:
            self.outcome.setText(str(refusal))

    def _move(self) -> None:
        move = self._people.check_in if self._coming else self._people.withdraw
        move([self._name], self.now.isChecked(), self._playing)
        if self.paid.isChecked():
            self._people.set_paid([self._name])
