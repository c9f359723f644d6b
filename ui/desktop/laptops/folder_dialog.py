"""Choosing the shared folder, and seeing how the last exchange went."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from scorekeeper.app import laptops
from scorekeeper.app.archive import Archive
from scorekeeper.app.open_with_recovery import open_guarded
from scorekeeper.errors import Refused
from scorekeeper.i18n import _, plural
from ui.desktop.kit.background import run_long
from ui.desktop.kit.basics import card, column, label
from ui.desktop.kit.context import Context
from ui.desktop.kit.dialogs import Dialog, lines_card


class FolderDialog(Dialog):
    """After it is accepted, `joined` is set if a folder has been switched on."""

    def __init__(self, context: Context, state: Sequence[str]) -> None:
        super().__init__(context.window, _("Shared folder"), 640)
        self._archive, self.joined = context.archive, False
        self._groups = context.groups
        folder, is_on = laptops.shared_folder(self._archive), self._archive.is_sharing()
        text = _(
            "Several laptops stay level by themselves through one folder: in your Nextcloud or Dropbox, or on a stick. "
            "Choose the same folder on each. It is also a backup away from this laptop."
        )
        self.add(label(text))
        if folder:
            lines = state if is_on else [_("It is switched off. Nothing comes in and nothing goes out.")]
            self.add(card(column(label(str(folder), "strong"), *(label(one, "muted") for one in lines), margin=12)))
        self.add_button(_("Close"), self.reject)
        if folder and (is_on or self._archive.sharing_stopped()):
            self.add_button(
                _("Switch off") if is_on else _("Leave it off"),
                lambda: self.accept_after(lambda: laptops.share_through(self._archive, None)),
            )
        choose = self.add_button(_("Another folder …") if folder else _("Choose a folder …"), self._choose, not folder)
        if folder and not is_on:
            choose = self.add_button(_("Switch on …"), lambda: self._offer(folder), primary=True)
        choose.setFocus()

    def _choose(self) -> None:
        start = laptops.shared_folder(self._archive) or Path.home()
        if name := QFileDialog.getExistingDirectory(self, _("Shared folder"), str(start)):
            self._offer(Path(name))

    def _offer(self, folder: Path) -> None:
        database = self._archive.path

        def look(_progress: object) -> laptops.Preview:
            with open_guarded(database) as archive:
                return laptops.preview(archive, folder)

        try:
            self._groups.check_shared_folder(self._archive, folder)
            if (preview := run_long(self, _("Reading …"), look)) and _confirmed(self, self._archive, folder, preview):
                self.joined = True
                self.accept()
        except Refused as refusal:
            self.show_refusal(refusal)


def _confirmed(parent: QWidget, archive: Archive, folder: Path, preview: laptops.Preview) -> bool:
    dialog = Dialog(parent, _("Use this folder?"), 680)
    dialog.add(label(str(folder), "strong"))
    if preview.unrelated:
        text = _("This folder has nothing in common with this database, so it may be another group's.")
        dialog.add(label(text + " " + _("Once joined, the two cannot be parted again."), "warning"))
    if preview.lines:
        dialog.add(label(_("This comes in from the folder:")), lines_card(preview.lines))
    else:
        dialog.add(label(_("Nothing comes in from the folder.")))
    if preview.questions:
        dialog.add(label(plural("It brings {count} question.", "It brings {count} questions.", preview.questions)))
    dialog.add(*(label(remark, "warning") for remark in preview.remarks[:3]))
    text = _(
        "All that is stored here goes into it. Whoever can read the folder can read everything, deleted things too."
    )
    return dialog.ask(label(text), yes=_("Use the folder"), action=lambda: laptops.share_through(archive, folder))
