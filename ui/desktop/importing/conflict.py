"""Importing, and asking which version counts where a night differs from its stored self."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from scorekeeper.app.archive import Archive
from scorekeeper.app.import_outcomes import Choice, Conflict, SeveralNightsConflict, SheetConflict, Unsettled
from scorekeeper.app.importing import Decisions, Plan, import_nights
from scorekeeper.app.questions import Answer, Key, Question, Side
from scorekeeper.files.found import Reading
from scorekeeper.i18n import _, plural
from ui.desktop.kit.basics import button, card, column, label, row
from ui.desktop.kit.dialogs import Dialog
from ui.desktop.laptops.question_dialog import QuestionDialog


class ConflictDialog(Dialog):
    """`more` further nights differ."""

    def __init__(self, parent: QWidget, conflict: Conflict, more: int = 0) -> None:
        super().__init__(parent, _("Which version counts?"), 920)
        self.side: Choice = "stored"
        self.choose = {
            "stored": button(_("Keep the stored night"), partial(self._settle, "stored")),
            "file": button(_("Take the file's night"), partial(self._settle, "file")),
        }
        if isinstance(conflict, SeveralNightsConflict):
            self.choose["stored"].setText(_("Keep it as it is stored"))
            self.choose["file"].setText(_("Take it as in the file"))
        cards = row(spacing=12)
        sides: dict[Side, str] = {"stored": _("Stored here"), "file": _("In the file")}
        for side, title in sides.items():
            whole = label(conflict.summary(side), "muted")
            lines = map(label, conflict.version(side).split("\n"))
            parts = (label(title, "heading"), *lines, None, whole, self.choose[side])
            cards.addWidget(card(column(*parts, spacing=10, margin=14)), 1)
            self.choose[side].setAutoDefault(False)
        self.for_all = QCheckBox(plural("The same for {count} more night", "The same for {count} more nights", more))
        self.add(label(conflict.question()), (cards, 1), self.for_all)
        self.for_all.setVisible(bool(more))
        if isinstance(conflict, SheetConflict):
            several = isinstance(conflict, SeveralNightsConflict)
            words = _("These are different hands") if several else _("They are two different nights")
            self.choose["both"] = button(words, partial(self._settle, "both"), "quiet")
            self.choose["both"].setAutoDefault(False)
            self.buttons.insertWidget(0, self.choose["both"])
        self.add_cancel().setFocus()

    def _settle(self, side: Choice) -> None:
        self.side = side
        self.accept()


def import_asking(parent: QWidget, archive: Archive, readings: Sequence[Reading], season: str | None) -> Plan | None:
    """None if the player backs out; nothing is stored then."""
    sides: dict[str, Choice] = {}
    answers: dict[Key, int] = {}

    def note(question: Question, answer: Answer) -> None:
        answers[question.key] = question.answers.index(answer)

    while True:
        try:
            return import_nights(archive, readings, season, Decisions(sides, answers))
        except Unsettled as unsettled:
            while asked := [one for one in unsettled.questions if one.key not in answers]:
                if not QuestionDialog(parent, asked[0], note, _("Cancel"), asked[1:]).run():
                    return None
            conflicts = [] if unsettled.questions else [conflict for _file, conflict in unsettled.conflicts]
            for at, conflict in enumerate(conflicts):
                dialog = ConflictDialog(parent, conflict, len(conflicts) - at - 1)
                if not dialog.run():
                    return None
                if dialog.for_all.isChecked():
                    sides |= {one.key: dialog.side for one in conflicts[at:]}
                    break
                sides[conflict.key] = dialog.side
