"""Importing, and asking which version counts where a night differs from its stored self."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from scorekeeper.app.archive import Archive
from scorekeeper.app.arrivals import Conflict, Unsettled
from scorekeeper.app.importing import Decisions, Plan, import_nights
from scorekeeper.app.questions import Answer, Key, Question, Side
from scorekeeper.files.found import Reading
from scorekeeper.i18n import _, plural
from scorekeeper.text import DOT, signed
from ui.desktop.kit.basics import button, card, column, label, row
from ui.desktop.kit.dialogs import Dialog
from ui.desktop.laptops.question_dialog import QuestionDialog


class ConflictDialog(Dialog):
    def __init__(self, parent: QWidget, conflict: Conflict) -> None:
        super().__init__(parent, _("Which version counts?"), 760)
        self.side: Side = "stored"
        self.choose = {
            "stored": button(_("Keep the stored night"), partial(self._settle, "stored")),
            "file": button(_("Take the file's night"), partial(self._settle, "file")),
        }
        cards = row(spacing=12)
        sides: dict[Side, str] = {"stored": _("Stored here"), "file": _("In the file")}
        for (side, title), one in zip(sides.items(), (conflict.stored, conflict.file), strict=True):
            count = plural("{count} entry in all", "{count} entries in all", len(one.lines))
            totals = DOT.join(f"{name}\u00a0{signed(points)}" for name, points in one.made.items())
            whole = label(count + "\n" + totals, "muted")
            parts = (label(title, "heading"), label(conflict.version(side)), None, whole, self.choose[side])
            cards.addWidget(card(column(*parts, spacing=10, margin=14)), 1)
            self.choose[side].setAutoDefault(False)
        self.add(label(conflict.question()), (cards, 1))
        self.add_cancel().setFocus()

    def _settle(self, side: Side) -> None:
        self.side = side
        self.accept()


def import_asking(parent: QWidget, archive: Archive, readings: Sequence[Reading], season: str | None) -> Plan | None:
    """None if the player backs out; nothing is stored then."""
    sides: dict[str, Side] = {}
    answers: dict[Key, int] = {}

    def note(question: Question, answer: Answer) -> None:
        answers[question.key] = question.answers.index(answer)

    while True:
        try:
            return import_nights(archive, readings, season, Decisions(sides, answers))
        except Unsettled as unsettled:
            for at, question in enumerate(unsettled.questions, 1):
                more = len(unsettled.questions) - at
                if not QuestionDialog(parent, question, partial(note, question), _("Cancel"), more).run():
                    return None
            for _file, conflict in [] if unsettled.questions else unsettled.conflicts:
                dialog = ConflictDialog(parent, conflict)
                if not dialog.run():
                    return None
                sides[conflict.uid] = dialog.side
