"""What the menus offer for backups."""

import datetime

from scorekeeper.errors import Damaged, Refused
from scorekeeper.i18n import _
from scorekeeper.store import backups
from ui.desktop.kit.context import Context
from ui.desktop.kit.dialogs import tell
from ui.desktop.kit.file_dialogs import choose_to_save


def restore_backup(context: Context, damaged: bool = False) -> None:
    from ui.desktop.safety.restore_dialog import RestoreDialog

    if RestoreDialog(context.window, context.archive.store, damaged).run():
        with context.archive.changing():
            pass
        context.say(_("The backup is restored."))


def deal_with(context: Context, refusal: Refused) -> None:
    restore_backup(context, damaged=isinstance(refusal, Damaged))


def save_copy(context: Context) -> None:
    name, kinds = f"Scorekeeper-{datetime.date.today()}", {".db": _("Scorekeeper backup")}
    path = choose_to_save(context.window, context.archive, "copy_folder", _("Save everything in one file"), name, kinds)
    if path and context.attempt(lambda: backups.save_copy(context.archive.store.database, path)):
        context.say(_("Saved as {file}. On another computer, restore it as a backup.").format(file=path.name))


def back_up_night(context: Context) -> None:
    """Silent if all goes well."""
    try:
        backups.back_up(context.archive.store.database, "night")
    except Damaged:
        restore_backup(context, damaged=True)
    except Refused as refusal:
        tell(context.window, _("The night is stored, but no backup was made"), str(refusal))
