"""What really happened in one hand: its dealer, its four, its Bock."""

from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from scorekeeper.games.doppelkopf import hands, seats
from scorekeeper.games.doppelkopf.rules import MOST_DOUBLINGS
from scorekeeper.i18n import _
from ui.desktop.games.doppelkopf.draft import Draft
from ui.desktop.kit.basics import label, row
from ui.desktop.kit.choices import Choices
from ui.desktop.kit.dialogs import Dialog


class LineUp(Dialog):
    def __init__(self, parent: QWidget, draft: Draft) -> None:
        super().__init__(parent, _("This hand was different"), 760)
        self._draft = draft
        present = draft.state.present
        self.dealer, self.four = Choices(), Choices(several=True)
        self.bock = QSpinBox(maximum=MOST_DOUBLINGS, value=draft.state.doublings if draft.bock is None else draft.bock)
        self.bock.setAccessibleName(_("Bock doublings on this hand"))
        self.triggers = QCheckBox(_("Starts a Bockrunde"))
        self.triggers.setChecked(draft.triggers_bock)
        self.body.addWidget(label(_("Who dealt?"), "muted"))
        self.body.addWidget(self.dealer)
        if len(present) > 4:
            self.body.addWidget(label(_("Which four played?"), "muted"))
            self.body.addWidget(self.four)
        self.dealer.offer(present, [draft.dealer])
        self.four.offer(present, draft.four)
        self.dealer.changed.connect(lambda: self.four.choose(seats.the_four(present, self._dealer())))
        self.body.addLayout(row(label(_("Bock doublings on this hand"), wrap=False), self.bock, None, self.triggers))
        self.add_cancel()
        self.confirm = self.add_confirm(_("Apply"), self._apply)

    def _dealer(self) -> str:
        return self.dealer.value or self._draft.dealer

    def _apply(self) -> None:
        draft, dealer = self._draft, self._dealer()
        four = seats.in_playing_order(draft.state.present, dealer, self.four.values)
        if (dealer, set(four)) != (draft.dealer, set(draft.four)):
            draft.seat(*hands.line_up(draft.state, dealer, four))
        draft.bock = None if self.bock.value() == draft.state.doublings else self.bock.value()
        draft.triggers_bock = self.triggers.isChecked()
