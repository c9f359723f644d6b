"""What a correction would change, shown before it is accepted."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QRadioButton, QWidget

from scorekeeper.app.corrections import Correction
from scorekeeper.games.correction import (
    Amendment,
    Difference,
    row_differences,
    status_differences,
    total_differences,
)
from scorekeeper.i18n import _
from ui.desktop.kit.basics import card, clear, column, holder, label, scrolling
from ui.desktop.kit.dialogs import Dialog

_MOST_ROWS = 40


class Review(Dialog):
    def __init__(self, parent: QWidget, change: Correction, accept: Callable[[Amendment], object]) -> None:
        super().__init__(parent, change.name(), 820, 600)
        proposal, remark = change.proposal, change.remark
        self._old, self._proposal = change.old, proposal
        self.keep = QRadioButton(
            _("Keep as played: they keep their Bock and their phase, since people bid on that"), self
        )
        self.recompute = QRadioButton(_("Recompute: Bock and Topf follow from the change"), self)
        if remark:
            self.body.addWidget(label(remark))
        if proposal.kept:
            self.keep.setChecked(True)
            question = label(_("Some hands were played with another Bock or Topf than would now follow."))
            self.body.addWidget(card(column(question, self.keep, self.recompute, margin=12), "notice"))
        else:
            self.keep.hide()
            self.recompute.hide()
        self._changes = column(spacing=10)
        self.body.addWidget(scrolling(holder(self._changes)), 1)
        self.keep.toggled.connect(self._show_changes)
        self._show_changes()
        self.add_cancel()
        self.confirm = self.add_confirm(_("Apply"), lambda: accept(self.amendment()))
        (self.keep if proposal.kept else self.confirm).setFocus()

    def amendment(self) -> Amendment:
        return self._proposal.kept if self._proposal.kept and self.keep.isChecked() else self._proposal.recomputed

    def _show_changes(self) -> None:
        clear(self._changes)
        old, amendment = self._old, self.amendment()
        rows, totals = row_differences(old, amendment), total_differences(old, amendment.score)
        if not totals:
            self._changes.addWidget(label(_("The totals stay as they are."), "heading"))
        for title, differences in (
            (_("Totals"), totals),
            (_("How the night goes on"), status_differences(old, amendment.score)),
            (_("Entries"), rows[:_MOST_ROWS]),
        ):
            if differences:
                self._changes.addWidget(_table(title, differences))
        if len(rows) > _MOST_ROWS:
            self._changes.addWidget(label(_("… and {count} more").format(count=len(rows) - _MOST_ROWS), "muted"))
        self._changes.addStretch(1)


def _table(title: str, differences: list[Difference]) -> QWidget:
    grid = QGridLayout()
    grid.setContentsMargins(14, 10, 14, 10)
    grid.setSpacing(6)
    for at, cell in enumerate((label(title, "heading"), label(_("before"), "muted"), label(_("after"), "muted"))):
        grid.addWidget(cell, 0, at)
        grid.setColumnStretch(at, 3 if at else 2)
    for line, one in enumerate(differences, 1):
        for at, cell in enumerate((label(one.label), label(one.before, "muted"), label(one.after))):
            cell.setAlignment(Qt.AlignmentFlag.AlignTop)
            grid.addWidget(cell, line, at)
    return card(grid)
