"""The entry panel: the editor of the draft on top, its note, and the preview."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QStackedLayout

from scorekeeper import limits
from scorekeeper.app.table import Table
from scorekeeper.games.draft import Draft
from scorekeeper.i18n import _
from ui.desktop.games.contract import Editor, GameView
from ui.desktop.games.form import DraftForm
from ui.desktop.kit.basics import Card, Text, card, column, row
from ui.desktop.kit.chip import ActionChip
from ui.desktop.table.preview import PreviewBar


class EntryPanel(Card):
    chose = Signal(str, str)
    book_wanted = Signal()
    focus_wanted = Signal()
    cancelled = Signal()
    kinds_wanted = Signal()
    successors_wanted = Signal()

    def __init__(self, view: GameView) -> None:
        super().__init__()
        self._view = view
        self._editors: dict[type[Draft], Editor] = {}
        self.editor: Editor
        self.heading = Text(pixels=16, bold=True)
        self.note = QLineEdit(placeholderText=_("Note"), maxLength=limits.NOTE_LETTERS)
        self.note.setAccessibleName(_("Note"))
        self._kinds = ActionChip(_("Other entry …"), self.kinds_wanted.emit)
        self.cancel = ActionChip(_("Cancel"), self.cancelled.emit, "Esc")
        banner = row((self.heading, 5), (self.note, 2), self._kinds, self.cancel)
        banner.setContentsMargins(10, 2, 3, 2)
        self.banner = card(banner, "notice")
        self._stack = QStackedLayout()
        self.preview = PreviewBar(self.book_wanted.emit, self.successors_wanted.emit)
        self.setLayout(column(self.banner, (self._stack, 3), (self.preview, 1), margin=12))

    def show_table(self, table: Table, fresh: bool) -> None:
        """A note that was asked for stays in view until the draft is `fresh`."""
        draft, heading = table.draft, table.heading
        self.editor = self._editor_for(type(draft))
        self._stack.setCurrentWidget(self.editor)
        self.editor.show_draft(table.now, draft, table.groups)
        self.heading.set_text(table.words.title(heading or draft.title()))
        if self.note.text() != draft.note:
            self.note.setText(draft.note)
        self._kinds.set(visible=table.target is not None)
        if fresh or heading or draft.note:
            self.banner.setVisible(bool(heading or draft.note))
        self.preview.show_table(table)

    def _editor_for(self, kind: type[Draft]) -> Editor:
        if kind not in self._editors:
            editor = self._editors[kind] = self._view.editors.get(kind, DraftForm)()
            editor.chose.connect(self.chose)
            editor.focus_wanted.connect(self.focus_wanted)
            self._stack.addWidget(editor)
        return self._editors[kind]

    def ask_note(self) -> None:
        self.banner.show()
        self.note.setFocus()
