"""Typing what a cell should say."""

from PySide6.QtWidgets import QLineEdit, QWidget

from scorekeeper.i18n import _
from ui.desktop.kit.basics import label
from ui.desktop.kit.dialogs import Dialog


def ask_cell(parent: QWidget, address: str, written: str) -> str:
    """As written, if the dialog is cancelled."""
    title = _("Correct cell {cell}").format(cell=address)
    dialog, field = Dialog(parent, title, 440), QLineEdit(written)
    field.setAccessibleName(title)
    field.selectAll()
    dialog.add(field, label(_("This holds for the import only. Your file stays as it is."), "muted"))
    dialog.add_cancel()
    dialog.add_button(_("OK"), dialog.accept, primary=True)
    field.setFocus()
    return field.text().strip() if dialog.run() else written
