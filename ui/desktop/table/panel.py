"""The entry panel: one editor at a time, its note, and the preview."""

from typing import Any

from msgspec import structs
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QStackedLayout

from scorekeeper import limits
from scorekeeper.errors import Refused
from scorekeeper.games.decoding import checked
from scorekeeper.games.entries import End, Entry, Manual
from scorekeeper.i18n import _
from ui.desktop.games.contract import Editor, GameView, Incomplete
from ui.desktop.kit.basics import Card, Text, card, column, row
from ui.desktop.kit.chip import ActionChip
from ui.desktop.table.common_editors import EndEditor, ManualEditor
from ui.desktop.table.preview import Preview


class Panel(Card):
    book_wanted = Signal()
    focus_wanted = Signal()
    cancelled = Signal()
    kinds_wanted = Signal()
    editor_wanted = Signal(object)

    def __init__(self, view: GameView) -> None:
        super().__init__()
        self._view = view
        self._state: Any = None
        self._correcting = False
        # What was booked last, shown until the next entry is complete.
        self.last = ""
        self.touched = False
        self.editors = [*view.editors]
        if not any(own.edits(Manual(points={})) for own in view.editors):
            self.editors.append(ManualEditor(view.game))
        if not any(own.edits(End()) for own in view.editors):
            self.editors.append(EndEditor(view.game))
        for editor in self.editors:
            editor.changed.connect(self._edited)
            editor.editor_wanted.connect(self.editor_wanted)
            editor.book_wanted.connect(self.book_wanted)
            editor.focus_wanted.connect(self.focus_wanted)
        self.editor = self.editors[0]

        self.heading = Text(pixels=16, bold=True)
        self.note = QLineEdit(placeholderText=_("Note"), maxLength=limits.NOTE_LETTERS)
        self.note.setAccessibleName(_("Note"))
        self.note.textEdited.connect(self._edited)
        self._kinds = ActionChip(_("Other entry …"), self.kinds_wanted.emit)
        self.cancel = ActionChip(_("Cancel"), self.cancelled.emit, "Esc")
        banner = row((self.heading, 5), (self.note, 2), self._kinds, self.cancel)
        banner.setContentsMargins(10, 2, 3, 2)
        self._banner = card(banner, "notice")
        self._stack = QStackedLayout()
        self.preview = Preview(self.book_wanted.emit)
        self.setLayout(column(self._banner, (self._stack, 3), (self.preview, 1), margin=12))

    def editor_for(self, entry: Entry) -> Editor:
        return next(editor for editor in self.editors if editor.edits(entry))

    def open(self, state: Any, editor: Editor, entry: Entry | None, correction: str = "") -> None:
        """`correction` names the correction under way."""
        self._state, self.editor, self._correcting = None, editor, bool(correction)
        if self._stack.indexOf(editor) < 0:
            editor.build()
            self._stack.addWidget(editor)
        self._stack.setCurrentWidget(editor)
        shown = _("{correction} · the table before it").format(correction=correction)
        self.heading.set_text(shown if correction else editor.title())
        self.note.setText(entry.note if entry else "")
        self._kinds.set(visible=bool(correction))
        usual = editor is self._view.default_editor(state) and not state.finished
        self._banner.setVisible(bool(correction or self.note.text()) or not usual)
        editor.load(state, entry)
        self._state, self.touched = state, False
        self.show_preview()

    def ask_note(self) -> None:
        self._banner.show()
        self.note.setFocus()

    def entry(self) -> Entry:
        entry = self.editor.entry()
        if note := self.note.text().strip():
            entry = structs.replace(entry, note=note)
        return checked(self._view.game, entry)

    @property
    def has_banner(self) -> bool:
        return not self._banner.isHidden()

    def pending(self) -> Entry | None:
        """What has been entered but not booked, if it is whole."""
        return self.entry() if self.touched and self.preview.enter.isEnabled() else None

    def _edited(self) -> None:
        self.touched = True
        self.show_preview()

    def show_preview(self) -> None:
        if self._state is None:
            return
        game = self._view.game
        try:
            self.preview.show_row(game, game.step(self._state, self.entry()), self._correcting)
        except Incomplete as missing:
            self.preview.show_missing(str(missing), self.last, self._correcting)
        except Refused as refusal:
            self.preview.show_missing(refusal.cause, "", self._correcting, refused=True)
