"""The table screen: board and entry panel on the left, sheet and chart on the right."""

import math
import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCursor, QKeyEvent
from PySide6.QtWidgets import QMenu, QStackedLayout, QWidget

from scorekeeper.errors import Refused, Stale
from scorekeeper.games import correction
from scorekeeper.games.entries import Entry
from scorekeeper.i18n import _
from scorekeeper.records import Label
from ui.desktop.games import view_for
from ui.desktop.games.contract import Editor
from ui.desktop.kit.basics import Text, add_item, card, column, holder, literal, row
from ui.desktop.kit.chart import Chart
from ui.desktop.kit.context import Context
from ui.desktop.table.panel import Panel
from ui.desktop.table.session import Session
from ui.desktop.table.sheet import Sheet

if TYPE_CHECKING:
    from ui.desktop.table.closing import Closing
    from ui.desktop.table.row_detail import RowDetail

Key = Qt.Key
DOUBLE_PRESS_SECONDS = 0.4


class TableScreen(QWidget):
    changed = Signal()
    night_finished = Signal()

    def __init__(self, context: Context, session: Session) -> None:
        super().__init__()
        self._context, self._session = context, session
        # The row under correction, and whether a new one goes in before it.
        self._target: int | None = None
        self._inserting = False
        # The entry that was about to be booked when a correction or a reload came between.
        self._parked: Entry | None = None
        self._restored_at = -math.inf
        self.view = view_for(context, session.score.game)
        self.panel = Panel(self.view)
        self.preview = self.panel.preview
        self.panel.book_wanted.connect(self.book)
        self.panel.focus_wanted.connect(self.setFocus)
        self.panel.cancelled.connect(self.reset)
        self.panel.kinds_wanted.connect(self._offer_kinds)
        self.panel.editor_wanted.connect(self.use_editor)
        self.sheet, self.chart = Sheet(), Chart()
        self.sheet.picked.connect(self.select)
        self.sheet.opened.connect(self.correct)
        self.closing: Closing | None = None
        self.detail: RowDetail | None = None

        self._column = column(self.view.board, self.panel, spacing=10)
        self._playing = holder(self._column)
        self._left, self._lower = QStackedLayout(), QStackedLayout()
        hint = Text(_("Click a row, or press ↑, to see its arithmetic or correct it"), 12, "muted")
        paper = column((self.sheet, 1), hint, spacing=2)
        paper.setContentsMargins(10, 8, 4, 8)
        right = column((card(paper), 13), (card(column(self._lower, margin=12)), 7), spacing=10)
        self.setLayout(row((self._left, 13), (right, 7), spacing=12, margin=12))
        # A stack shows its first widget at once. Without a parent, that would flash up as a window.
        self._left.addWidget(self._playing)
        self._lower.addWidget(self.chart)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumWidth(1080)

    @property
    def editor(self) -> Editor:
        return self.panel.editor

    @property
    def _state(self) -> Any:
        score = self._session.score
        return score.state if self._target is None else score.state_before(self._target)

    def show_score(self, last: str = "", keep_input: bool = False) -> None:
        if keep_input:
            self._park()
        score = self._session.score
        self.sheet.show_score(score, self._session.stored.earlier)
        self.chart.show_series(score.course())
        self.panel.last = last
        self.reset()
        self.changed.emit()

    def reset(self) -> None:
        """Back to the entry that is due, or to the closing page."""
        self._target = None
        self.select(None)
        parked, self._parked = self._parked, None
        if parked and self._fits(parked):
            self.use_entry(parked)
            self.panel.touched = True
            self._restored_at = time.monotonic()
        elif self._session.score.finished:
            self._show_closing()
        else:
            self.use_editor(self.view.default_editor(self._state))

    def _park(self) -> None:
        if self._target is None and self.entering:
            self._parked = self.panel.pending() or self._parked

    def _fits(self, entry: Entry) -> bool:
        try:
            self._session.score.game.step(self._state, entry)
        except Refused:
            return False
        return True

    def use_editor(self, editor: Editor, entry: Entry | None = None) -> None:
        self._left.setCurrentWidget(self._playing)
        self.view.show_state(self._state)
        self.panel.open(self._state, editor, entry, "" if self._target is None else self._correction_name())
        board, panel = self.view.stretch
        self._column.setStretch(0, board * (8 if self.panel.has_banner else 10))
        self._column.setStretch(1, panel * 10)
        self.take_focus()

    def take_focus(self) -> None:
        field = self.editor.first_field() if self.entering else None
        (field or self).setFocus()

    def use_entry(self, entry: Entry) -> None:
        self.use_editor(self.panel.editor_for(entry), entry)

    def _show_closing(self) -> None:
        from ui.desktop.table.closing import Closing

        if self.closing is None:
            self.closing = Closing(self._context, self._session)
            self._left.addWidget(self.closing)
        self.closing.show_result()
        self._left.setCurrentWidget(self.closing)
        self.take_focus()

    @property
    def entering(self) -> bool:
        return self._left.currentWidget() is self._playing

    def add_entry_items(self, menu: QMenu, replacing: bool) -> None:
        """Only the correction's own menu is `replacing`: the Table menu always adds to the end of the night."""

        def use(editor: Editor, entry: Entry | None) -> None:
            if not replacing:
                self._park()
                self._target = None
                if self._parked and editor.edits(self._parked):
                    self._parked = None
                self.select(None)
            self.use_editor(editor, entry)

        state = self._state if replacing else self._session.score.state
        for editor in self.panel.editors:
            if editor.offered(state):
                add_item(menu, literal(editor.title()), partial(use, editor, None))
        for title, entry in self.view.quick_entries(state):
            add_item(menu, literal(title), partial(use, self.panel.editor_for(entry), entry))

    def _offer_kinds(self) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.add_entry_items(menu, replacing=True)
        menu.popup(QCursor.pos())

    def book(self) -> None:
        if not self.entering or not self.preview.enter.isEnabled():
            return
        # The second half of a double Enter must not book the entry that has just come back.
        if time.monotonic() - self._restored_at < DOUBLE_PRESS_SECONDS:
            return
        entry, score = self.panel.entry(), self._session.score
        if self._target is not None and not self._inserting and entry == score.game.pinned(score.rows[self._target]):
            self.reset()
            return
        try:
            if self._target is None:
                booked = self._session.book(entry)
            else:
                change = correction.insert_entry if self._inserting else correction.replace_entry
                self.review(change(score, self._target, entry), self._correction_name)
                return
        except Refused as refusal:
            if isinstance(refusal, Stale):
                self._session.reload()
                self.show_score(keep_input=True)
            self.preview.show_failure(_("Not saved"), refusal.cause)
            return
        if entry.is_play:
            self._parked = None
        words = dict.fromkeys([score.game.row_name(booked), score.game.verdict(booked)])
        self.show_score("✓ " + ": ".join(words))
        if self._session.score.finished:
            self.night_finished.emit()

    # Corrections

    def select(self, index: int | None) -> None:
        if self._target is not None:
            return
        if index is not None or self.sheet.selected is not None:
            self.sheet.select(index)
        if index is None:
            self._lower.setCurrentWidget(self.chart)
            return
        detail, score = self._detail(), self._session.score
        detail.show_row(score.game, score.rows[index], self._session.stored.earlier.get(index, ()))
        self._lower.setCurrentWidget(detail)

    def _detail(self) -> "RowDetail":
        from ui.desktop.table.row_detail import RowDetail

        if self.detail is None:
            self.detail = RowDetail()
            self._lower.addWidget(self.detail)
            self.detail.correct_wanted.connect(partial(self._on_selected, self.correct))
            self.detail.insert_wanted.connect(partial(self._on_selected, self.insert))
            self.detail.delete_wanted.connect(partial(self._on_selected, self.delete))
            self.detail.closed.connect(lambda: self.select(None) if self._target is None else self.reset())
        return self.detail

    def _on_selected(self, action: Callable[[int], None]) -> None:
        if self.sheet.selected is not None:
            action(self.sheet.selected)

    def _aim(self, index: int, inserting: bool) -> None:
        self._park()
        self._target = None
        self.select(index)
        self._target, self._inserting, self.panel.last = index, inserting, ""

    def correct(self, index: int) -> None:
        self._aim(index, inserting=False)
        score = self._session.score
        self.use_entry(score.game.pinned(score.rows[index]))

    def insert(self, index: int) -> None:
        self._aim(index, inserting=True)
        self.use_editor(self.view.default_editor(self._state))

    def delete(self, index: int) -> None:
        score = self._session.score

        def name() -> str:
            return _("Delete {row}").format(row=score.game.row_name(score.rows[index]))

        self._context.attempt(lambda: self.review(correction.delete_entry(score, index), name))

    def _correction_name(self) -> str:
        score = self._session.score
        text = _("Insert before {row}") if self._inserting else _("Correct {row}")
        return text.format(row=score.game.row_name(score.rows[self._target or 0]))

    def review(self, proposal: correction.Proposal, name: Label, remark: str = "") -> None:
        from ui.desktop.table.review import Review

        title, score = name(), self._session.score
        if Review(self, title, remark, score, proposal, lambda revision: self._session.revise(revision, name)).run():
            self.show_score(_("✓ Done: {change}").format(change=title), keep_input=True)
        elif self._session.reload():
            self.show_score(keep_input=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, selected, count = event.key(), self.sheet.selected, len(self._session.score.rows)
        on_row: dict[int, Callable[[int], None]] = {
            Key.Key_F2: self.correct,
            Key.Key_Insert: self.insert,
            Key.Key_Delete: self.delete,
        }
        modifiers = Qt.KeyboardModifier
        if event.modifiers() & (modifiers.ControlModifier | modifiers.AltModifier | modifiers.MetaModifier):
            event.ignore()
        elif key in (Key.Key_Return, Key.Key_Enter):
            if not event.isAutoRepeat():
                self.book()
        elif key == Key.Key_Escape:
            self.select(None) if selected is not None and self._target is None else self.reset()
        elif self.entering and not event.isAutoRepeat() and self.editor.take_key(event):
            self.select(None)
        elif key == Key.Key_F3 and self.entering:
            self.panel.ask_note()
        elif key == Key.Key_Up and count:
            self.select(count - 1 if selected is None else max(0, selected - 1))
        elif key == Key.Key_Down and selected is not None:
            self.select(selected + 1 if selected + 1 < count else None)
        elif key in on_row and count and (selected is not None or key == Key.Key_F2):
            on_row[key](count - 1 if selected is None else selected)
        else:
            event.ignore()
