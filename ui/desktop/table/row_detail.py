"""A row of the sheet in full: its arithmetic, its earlier versions, and the ways to change it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from scorekeeper.app.table import Table
from scorekeeper.errors import Refused
from scorekeeper.games.base import AnyRow
from scorekeeper.games.entries import Entry
from scorekeeper.games.game import AnyGame
from scorekeeper.i18n import _
from scorekeeper.text import DOT
from ui.desktop.kit.basics import Text, column, holder, label, row, scrolling
from ui.desktop.kit.chip import ActionChip


class RowDetail(QWidget):
    correct_wanted = Signal(int)
    insert_wanted = Signal(int)
    delete_wanted = Signal(int)
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._index = 0
        self.heading = Text(pixels=16, bold=True)
        self.words, self.warnings, self.earlier = label(), label(role="warning"), label(role="muted")
        close = ActionChip("✕", self.closed.emit, tone="quiet")
        close.setAccessibleName(_("Close"))
        close.setMaximumHeight(26)
        self.correct = ActionChip(_("Correct"), lambda: self.correct_wanted.emit(self._index), "F2", "green")
        self.insert = ActionChip(_("Insert before"), lambda: self.insert_wanted.emit(self._index), _("Ins"))
        self.delete = ActionChip(_("Delete"), lambda: self.delete_wanted.emit(self._index), _("Del"))
        body = scrolling(holder(column(self.words, self.warnings, self.earlier, None, spacing=4)))
        actions = row(self.correct, self.insert, self.delete, spacing=6)
        self.setLayout(column(row((self.heading, 1), close), (body, 1), actions, spacing=4))

    def show_row(self, table: Table, index: int) -> None:
        self._index, game, shown = index, table.game, table.score.rows[index]
        self.heading.set_text(DOT.join(dict.fromkeys([game.words.row_name(shown), game.words.line(shown).caption])))
        lines = [game.words.verdict(shown), *game.words.arithmetic(shown), DOT.join(game.words.effects(shown))]
        if shown.entry.note:
            lines.append(_("Note: {note}").format(note=shown.entry.note))
        if index in table.stored.by_phone:
            lines.append(_("Entered on a phone."))
        earlier = [_version(game, shown, entry) for entry in reversed(table.stored.earlier.get(index, ()))]
        for widget, texts in (
            (self.words, lines),
            (self.warnings, game.words.warning_texts(shown)),
            (self.earlier, earlier),
        ):
            widget.setText("\n".join(text for text in texts if text))
            widget.setVisible(bool(widget.text()))


def _version(game: AnyGame, shown: AnyRow, entry: Entry | None) -> str:
    if entry is None:
        return _("Inserted afterwards.")
    try:
        was = game.step(shown.before, entry)
    except Refused as refusal:
        return _("Earlier: an entry that no longer fits here. {cause}").format(cause=refusal.cause)
    words = [game.words.line(was).caption, game.words.explanation(was), entry.note]
    return _("Earlier: {entry}").format(entry=DOT.join(word for word in dict.fromkeys(words) if word))
