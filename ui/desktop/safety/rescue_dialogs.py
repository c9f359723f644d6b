"""The offers when the database was moved, or has lost hands to another file."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from scorekeeper.app import safety
from scorekeeper.app.archive import Archive
from scorekeeper.errors import Refused
from scorekeeper.i18n import _, plural
from ui.desktop.kit.basics import button, card, column, fill, label
from ui.desktop.kit.dialogs import Dialog, tell
from ui.desktop.kit.file_dialogs import open_filter
from ui.desktop.safety.restore_dialog import about, older_nights

_SHOWN = 4


class MovedDialog(Dialog):
    def __init__(self, parent: QWidget, archive: Archive) -> None:
        super().__init__(parent, _("The database is no longer in its place"), 700)
        self._archive = archive
        moved = safety.find_moved(archive)
        text = _("{file} was moved or deleted. Nothing is lost: Scorekeeper still has every hand.")
        self.body.addWidget(label(text.format(file=archive.path.name)))
        self.add_cancel()
        if moved:
            self.body.addWidget(card(column(label(_("It is now here:"), "muted"), label(str(moved)), margin=12)))
        else:
            self.add_button(_("Choose the moved file …"), self._choose)
        again = self.add_confirm(_("Save in the old place"), lambda: safety.save_in_place(archive))
        if moved:
            again.setProperty("role", "")
            again = self.add_confirm(_("Carry on there"), lambda: safety.carry_on_in(archive, moved))
        again.setFocus()

    def _choose(self) -> None:
        name, _filter = QFileDialog.getOpenFileName(self, self.windowTitle(), "", open_filter("Scorekeeper", [".db"]))
        if name:
            self.accept_after(lambda: safety.carry_on_in(self._archive, Path(name)))


class _RescueDialog(Dialog):
    def __init__(self, parent: QWidget | None, lost: list[safety.LostNight]) -> None:
        super().__init__(parent, _("Bring back the latest hands?"), 640)
        text = _("The database was replaced by a copy that lacks your latest hands. Scorekeeper has kept them:")
        nights = column(spacing=4, margin=12)
        for one in lost[::-1][:_SHOWN]:
            fill(nights, label(about(one.whole)), label(_state(one), "warning" if one.differs else "muted"))
        if (more := len(lost) - _SHOWN) > 0:
            nights.addWidget(older_nights(more))
        self.add(label(text), card(nights))
        self.buttons.insertWidget(0, button(_("Go on without them"), super().reject, "quiet"))

    def reject(self) -> None:
        """The offer may open in the middle of an entry, where Esc only meant to clear that."""
        self.show_refusal(Refused(_("Please choose one of the two buttons first.")))


def offer_rescue(parent: QWidget | None, archive: Archive, lost: list[safety.LostNight]) -> list[int]:
    """The ids of the nights that were brought back."""
    ids: list[int] = []
    dialog = _RescueDialog(parent, lost)
    dialog.add_confirm(_("Bring back hands"), lambda: ids.extend(safety.rescue(archive, lost))).setFocus()
    if not dialog.run():
        try:
            text = _("They are kept as night files in {folder}. Import those if you change your mind.")
            tell(parent, _("The hands were left out"), text.format(folder=safety.give_up(archive, lost)))
        except Refused as refusal:
            tell(parent, _("That did not work"), str(refusal))
    return ids


def _state(lost: safety.LostNight) -> str:
    if lost.stored is None or lost.stored.deleted:
        return _("The copy lacks this night.")
    if lost.differs:
        return _("The copy has other entries for this night. Undo leads back to them.")
    return plural("The copy has {count} entry.", "The copy has {count} entries.", len(lost.stored.head.entries))
