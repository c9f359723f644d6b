"""What the menus offer for backups."""

import datetime
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog

from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from scorekeeper.store import backups
from scorekeeper.store.database import Damaged
from ui.context import Context
from ui.widgets.dialogs import ask, tell


def restore_backup(context: Context, damaged: bool = False) -> None:
    from ui.safety.restore_dialog import RestoreDialog

    if RestoreDialog(context.window, context.store, damaged).run():
        context.changed.emit()
        context.say(_("The backup is restored."))


def save_copy(context: Context) -> None:
    folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    offer = Path(folder) / f"Scorekeeper-{datetime.date.today()}.db"
    name, _filter = QFileDialog.getSaveFileName(
        context.window, _("Save everything in one file"), str(offer), _("Scorekeeper backup") + " (*.db)"
    )
    if not name:
        return
    path = Path(name)
    if path.suffix.lower() != ".db":
        path = path.with_name(path.name + ".db")
        question = _("{file} is already there.").format(file=path.name)
        if path.exists() and not ask(context.window, _("Replace the file?"), question, _("Replace")):
            return
    if context.attempt(lambda: backups.save_copy(context.store.database, path), changes=False):
        context.say(_("Saved as {file}. On another computer, restore it as a backup.").format(file=path.name))


def back_up_night(context: Context) -> None:
    """Silent if all goes well."""
    try:
        backups.back_up(context.store.database, "night")
    except Damaged:
        restore_backup(context, damaged=True)
    except Refused as refusal:
        tell(context.window, _("The night is stored, but no backup was made"), str(refusal))
