"""The offers when the database was moved, or has lost hands to another file."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from scorekeeper.app import safety
from scorekeeper.app.archive import Archive
from scorekeeper.app.open_with_recovery import Lacking
from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from ui.desktop.kit.basics import button, card, column, label
from ui.desktop.kit.dialogs import Dialog, lines_card, tell
from ui.desktop.kit.file_dialogs import open_filter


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
    def __init__(self, parent: QWidget | None, title: str, text: str, lines: list[str]) -> None:
        super().__init__(parent, title, 680)
        self.add(label(text), lines_card(lines))
        self.buttons.insertWidget(0, button(_("Go on without it"), super().reject, "quiet"))

    def reject(self) -> None:
        """The offer may open in the middle of an entry, where Esc only meant to clear that."""
        self.show_refusal(Refused(_("Please choose one of the two buttons first.")))


def offer_rescue(parent: QWidget | None, archive: Archive, lost: Lacking) -> tuple[int, int | None]:
    """How many changes were brought back, and the night to go on with."""
    own = _("The database was replaced by a copy that lacks your latest changes. Scorekeeper has kept them:")
    unrelated = _(
        "The database that was in this place before has nothing in common with this one, so it may be another group's. "
        "Scorekeeper has kept what it held:"
    )
    back: list[tuple[int, int | None]] = [(0, None)]
    for changes, title, text in (
        (lost.own, _("Bring back what is missing?"), own),
        (lost.unrelated, _("Add what was here before?"), unrelated),
    ):

        def bring_back(changes: safety.Changes = changes) -> None:
            back.append(safety.bring_back(archive, changes))

        try:
            if not (lines := safety.in_words(archive, changes) if changes else []):
                # They undo each other, so there is nothing to decide.
                safety.bring_back(archive, changes)
                continue
            dialog = _RescueDialog(parent, title, text, lines)
            dialog.add_confirm(_("Bring it back"), bring_back).setFocus()
            if not dialog.run():
                safety.leave_out(archive, changes)
                tell(parent, _("It was set aside"), _("If you change your mind, the File menu brings it back."))
        except Refused as refusal:
            tell(parent, _("That did not work"), str(refusal))
    if lost.stuck:
        text = _(
            "The database lacks changes that cannot be brought back, because the second copy has a gap before them."
        )
        advice = _("A backup or another laptop may have them.")
        tell(parent, _("Not everything came back"), "\n\n".join([f"{text} {advice}", *lost.remarks]))
        safety.leave_out(archive, lost.stuck)
    return back[-1]
