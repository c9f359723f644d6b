"""Saying who the names on a sheet are."""

from collections.abc import Mapping, Sequence

from PySide6.QtWidgets import QComboBox, QWidget

from scorekeeper import limits
from scorekeeper.i18n import _
from scorekeeper.names import alphabetical
from ui.desktop.importing.settings import Combo
from ui.desktop.kit.basics import holder, scrolling
from ui.desktop.kit.dialogs import Dialog
from ui.desktop.kit.fields import form


class NamesDialog(Dialog):
    """`names` goes from each name as written to the player it stands for."""

    def __init__(self, parent: QWidget, names: Mapping[str, str], known: Sequence[str]) -> None:
        super().__init__(parent, _("Who is who?"), 480, min(560, 150 + 44 * len(names)))
        self._names, ordered = names, sorted(known, key=alphabetical)
        self.fields = {written: Combo(written) for written in names}
        for written, field in self.fields.items():
            field.setEditable(True)
            field.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
            # "Jan" must not be completed to "Jana".
            field.setCompleter(None)  # type: ignore[arg-type]
            field.addItems(ordered)
            field.setEditText(names[written])
            if line := field.lineEdit():
                line.setMaxLength(limits.NAME_LETTERS)
                line.selectAll()
        self.add((scrolling(holder(form(*((written[:30], field) for written, field in self.fields.items())))), 1))
        self.add_cancel()
        self.add_button(_("OK"), self.accept, primary=True)
        for field in list(self.fields.values())[:1]:
            field.setFocus()

    def changed(self) -> dict[str, str]:
        """Shows the dialog; nothing if it is cancelled."""
        accepted = self.run()
        typed = {written: field.currentText().strip() for written, field in self.fields.items()} if accepted else {}
        return {written: name for written, name in typed.items() if name != self._names[written]}
