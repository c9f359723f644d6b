"""What the menus offer for backups, and what the window does when its database is in trouble."""

import datetime

from scorekeeper.app import safety
from scorekeeper.app.open_with_recovery import lacking
from scorekeeper.errors import Damaged, Refused
from scorekeeper.i18n import _
from ui.desktop.kit.basics import label
from ui.desktop.kit.context import Context
from ui.desktop.kit.dialogs import Dialog, lines_card, tell
from ui.desktop.kit.file_dialogs import choose_to_save
from ui.desktop.safety.rescue_dialogs import MovedDialog, offer_rescue
from ui.desktop.safety.restore_dialog import RestoreDialog


def restore_backup(context: Context, damaged: bool = False) -> None:
    if RestoreDialog(context.window, context.archive, damaged).run():
        context.say(_("The backup is restored."))
        _bring_back(context)


def deal_with(context: Context, refusal: Refused) -> None:
    archive = context.archive
    try:
        if safety.in_place(archive):
            if isinstance(refusal, Damaged):
                restore_backup(context, damaged=True)
            return
        if not archive.path.exists():
            if MovedDialog(context.window, archive).run():
                context.say(_("Your nights are stored in {file}.").format(file=archive.path))
                _bring_back(context)
            return
        safety.carry_on_in(archive, archive.path)
        if not _bring_back(context):
            context.say(_("Another program has replaced the database. Nothing is missing."))
    except Damaged:
        restore_backup(context, damaged=True)
    except Refused as other:
        tell(context.window, _("That did not work"), str(other))


def _bring_back(context: Context) -> bool:
    """False if nothing is missing."""
    if not (lost := lacking(context.archive)):
        return False
    count, night_id = offer_rescue(context.window, context.archive, lost)
    if night_id:
        context.open_night(night_id)
    if count:
        context.say(_("Everything is back."))
    return True


def offer_forgotten(context: Context) -> None:
    archive, title = context.archive, _("Bring back what was set aside?")

    def offer() -> None:
        changes = safety.forgotten(archive)
        if not (lines := safety.in_words(archive, changes)):
            tell(context.window, title, _("Nothing that was set aside is missing here."))
            return
        text = label(_("This was given up by restoring a backup, by undoing an import, or by going on without it:"))
        dialog = Dialog(context.window, title, 680)
        if dialog.ask(
            text, lines_card(lines), yes=_("Bring it back"), action=lambda: safety.bring_back(archive, changes)
        ):
            context.say(_("Everything is back."))

    context.attempt(offer)


def save_copy(context: Context) -> None:
    name, kinds = f"Scorekeeper-{datetime.date.today()}", {".db": _("Scorekeeper backup")}
    path = choose_to_save(context.window, context.archive, "copy_folder", _("Save everything in one file"), name, kinds)
    if path and context.attempt(lambda: safety.save_copy(context.archive, path)):
        context.say(_("Saved as {file}. On another computer, restore it as a backup.").format(file=path.name))


def back_up_night(context: Context) -> None:
    """Silent if all goes well."""
    context.attempt(lambda: safety.back_up_night(context.archive), _("The night is stored, but no backup was made"))
