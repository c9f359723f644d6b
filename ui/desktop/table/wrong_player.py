"""Putting right a player who was entered by mistake."""

from PySide6.QtWidgets import QComboBox, QCompleter, QWidget

from scorekeeper import limits
from scorekeeper.app.corrections import Correction
from scorekeeper.app.table import Table
from scorekeeper.i18n import _
from scorekeeper.names import alphabetical
from ui.desktop.kit.basics import label
from ui.desktop.kit.dialogs import Dialog


class WrongPlayer(Dialog):
    """A replacement changes no figure, so it is made at once. A `removal` is left for the caller to review."""

    def __init__(self, parent: QWidget, table: Table, name: str) -> None:
        super().__init__(parent, _("{name} was entered by mistake").format(name=name), 560)
        self._table, self._name = table, name
        self.removal: Correction | None = None
        question = _("Who really played? That person gets all that is written for {name}, in this night only.")
        self.right = QComboBox(editable=True)
        self.right.setAccessibleName(_("Who really played?"))
        self.right.addItems(sorted(set(table.now.absent()) - set(table.score.totals), key=alphabetical))
        self.right.setCurrentIndex(-1)
        # Completing would turn a newcomer's Jan into the known Jana.
        self.right.setCompleter(QCompleter(self))
        if field := self.right.lineEdit():
            field.setMaxLength(limits.NAME_LETTERS)
            field.setPlaceholderText(_("Choose or type a name"))
        self.add(label(question.format(name=name)), self.right)
        self.remove = self.add_button(_("Remove instead"), lambda: self.accept_after(self._remove))
        self.add_cancel()
        self.replace = self.add_confirm(_("Replace"), self._replace)
        self.right.setFocus()

    def _replace(self) -> None:
        change = self._table.replacement(self._name, self.right.currentText())
        self._table.apply(change, change.proposal.recomputed)

    def _remove(self) -> None:
        self.removal = self._table.removal(self._name)
