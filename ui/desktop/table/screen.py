"""The table screen: board and entry panel on the left, sheet and chart on the right. It draws an app's Table."""

import math
import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCursor, QHideEvent, QKeyEvent
from PySide6.QtWidgets import QMenu, QStackedLayout, QWidget

from scorekeeper.app.corrections import Correction
from scorekeeper.app.table import Table
from scorekeeper.errors import Refused, Stale
from scorekeeper.games.draft import Draft
from scorekeeper.games.night import Score
from scorekeeper.i18n import _
from ui.desktop.games.views import view_of
from ui.desktop.kit.basics import Text, add_item, card, column, holder, literal, row
from ui.desktop.kit.chart import Chart
from ui.desktop.kit.choices import key_name
from ui.desktop.kit.context import Context
from ui.desktop.kit.spoken import announce, listening
from ui.desktop.table.panel import EntryPanel
from ui.desktop.table.sheet import SheetView

if TYPE_CHECKING:
    from ui.desktop.table.closing import ClosingView
    from ui.desktop.table.row_detail import RowDetail

Key = Qt.Key
DOUBLE_PRESS_SECONDS = 0.4
KEEP_AFTER_MS = 600


class TableScreen(QWidget):
    night_finished = Signal()

    def __init__(self, context: Context, table: Table) -> None:
        super().__init__()
        self._context, self.table = context, table
        self._score: Score | None = None
        self._opened: object = None
        self._restored_at = -math.inf
        self._keeper = QTimer(self, singleShot=True, interval=KEEP_AFTER_MS)
        self._keeper.timeout.connect(self.keep)

        self.view = view_of(table.game)
        self.view.chose.connect(self.choose)
        self.view.opened.connect(self.open)
        self.view.moved.connect(self._move)
        self.view.adopt = self._adopt
        self.panel = EntryPanel(self.view)
        self.preview = self.panel.preview
        self.panel.chose.connect(self.choose)
        self.panel.note.textEdited.connect(self._write_note)
        self.panel.book_wanted.connect(self.book)
        self.panel.focus_wanted.connect(self.setFocus)
        self.panel.cancelled.connect(self.cancel)
        self.panel.kinds_wanted.connect(self._offer_kinds)
        self.panel.successors_wanted.connect(self._pass_on)
        self.sheet, self.chart = SheetView(), Chart()
        self.sheet.picked.connect(self.select)
        self.sheet.opened.connect(self.correct)
        self.closing: ClosingView | None = None
        self.detail: RowDetail | None = None

        self._column = column(self.view, self.panel, spacing=10)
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

    def show_table(self, fresh: bool = False) -> None:
        """Another draft than before gets the focus, and so does a `fresh` one."""
        table = self.table
        opened = (type(table.draft), table.target, table.closed)
        fresh, self._opened = fresh or opened != self._opened, opened
        if rescored := table.score is not self._score:
            self._score = table.score
            self.sheet.show_score(table.score, table.stored.earlier, table.stored.by_phone)
            self.chart.show_series(table.score.course())
            self._restored_at = time.monotonic() if table.touched else -math.inf
        if fresh or rescored:
            self._show_row(table.target)
        if table.closed:
            self._show_closing()
        else:
            self._left.setCurrentWidget(self._playing)
            self.view.show_board(table.board(), table.groups)
            self.panel.show_table(table, fresh)
            board, panel = self.view.stretch
            self._column.setStretch(0, board * (10 if self.panel.banner.isHidden() else 8))
            self._column.setStretch(1, panel * 10)
        if fresh:
            self.take_focus()
        self._keeper.start()

    def take_focus(self) -> None:
        field = None if self.table.closed else self.panel.editor.first_field()
        (field or self).setFocus()

    def _show_closing(self) -> None:
        from ui.desktop.table.closing import ClosingView

        if self.closing is None:
            self.closing = ClosingView(self._context, self.table)
            self.closing.chose.connect(self.choose)
            self._left.addWidget(self.closing)
        self.closing.show_result()
        self._left.setCurrentWidget(self.closing)

    def keep(self) -> None:
        self._keeper.stop()
        self.table.keep()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._keeper.isActive():
            self.keep()

    # Entering

    def choose(self, group: str, value: str) -> None:
        self._chosen(partial(self.table.choose, group, value))

    def _chosen(self, choose: Callable[[], bool | None]) -> bool:
        self._context.note_key()
        try:
            if choose() is False:
                return False
        except Refused as remark:
            self._context.say(remark.cause)
        self.select(None)
        self.show_table()
        if self.table.books_at_once:
            self.book()
        return True

    def _move(self, name: str, seat: int) -> None:
        self._chosen(partial(self.table.move, name, seat))

    def _adopt(self, habits: dict[str, Any]) -> None:
        self.table.adopt(habits)
        self.show_table()

    def _write_note(self, note: str) -> None:
        self.table.write_note(note)
        self.show_table()

    def cancel(self) -> None:
        self.table.cancel()
        self.show_table(fresh=True)

    def open(self, draft: Draft, correcting: bool = False) -> None:
        self.table.open(draft, correcting)
        self.show_table(fresh=True)

    def _pass_on(self) -> None:
        if offer := self.table.for_successors():
            self.open(offer[1])

    def add_entry_items(self, menu: QMenu, correcting: bool) -> None:
        for title, draft in self.table.offers(correcting):
            text = literal(self.table.words.title(title)) + (f"\t{draft.key}" if draft.key else "")
            add_item(menu, text, partial(self.open, draft, correcting))

    def _offer_kinds(self) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.add_entry_items(menu, correcting=True)
        menu.popup(QCursor.pos())

    def book(self) -> None:
        # The second half of a double Enter must not book the draft that has just come back.
        too_soon = time.monotonic() - self._restored_at < DOUBLE_PRESS_SECONDS
        if self.table.closed or too_soon or not self.preview.enter.isEnabled():
            return
        running = not self.table.score.finished
        try:
            correction = self.table.book()
        except Refused as refusal:
            stale = isinstance(refusal, Stale)
            dealt_with = not stale and self._context.refused(refusal)
            self.show_table()
            if not dealt_with and not self.table.closed and self.table.touched:
                self.preview.show_failure(" ".join([refusal.cause, *(self.table.notice.splitlines() if stale else [])]))
            return
        if correction:
            self.review(correction)
            return
        self.show_table(fresh=True)
        if listening():
            announce(self, self.table.notice if self.table.closed else self.table.board().headline)
        if self.table.closed or (running and self.table.score.finished):
            self.night_finished.emit()
        # Drawing and the backup take time, and the second Enter has only been waiting.
        self._restored_at = time.monotonic() if self.table.touched else -math.inf

    # Corrections

    def select(self, index: int | None) -> None:
        if self.table.target is None:
            self._show_row(index)

    def _show_row(self, index: int | None) -> None:
        if index is not None or self.sheet.selected is not None:
            self.sheet.select(index)
        if index is None:
            self._lower.setCurrentWidget(self.chart)
            return
        from ui.desktop.table.row_detail import RowDetail

        if self.detail is None:
            self.detail = RowDetail()
            self._lower.addWidget(self.detail)
            self.detail.correct_wanted.connect(self.correct)
            self.detail.insert_wanted.connect(self.insert)
            self.detail.delete_wanted.connect(self.delete)
            self.detail.closed.connect(self._escape)
        self.detail.show_row(self.table, index)
        self._lower.setCurrentWidget(self.detail)

    def _escape(self) -> None:
        self.select(None) if self.sheet.selected is not None and self.table.target is None else self.cancel()

    def correct(self, index: int) -> None:
        self.table.correct(index)
        self.show_table(fresh=True)

    def insert(self, index: int) -> None:
        self.table.insert(index)
        self.show_table(fresh=True)

    def delete(self, index: int) -> None:
        self._context.attempt(lambda: self.review(self.table.deletion(index)))

    def review(self, correction: Correction) -> None:
        from ui.desktop.table.review import Review

        self.show_table(fresh=Review(self, correction, partial(self.table.apply, correction)).run())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, selected, count = event.key(), self.sheet.selected, len(self.table.score.rows)
        on_row: dict[int, Callable[[int], None]] = {
            Key.Key_F2: self.correct,
            Key.Key_Insert: self.insert,
            Key.Key_Delete: self.delete,
        }
        modifiers, entering = Qt.KeyboardModifier, not self.table.closed and not event.isAutoRepeat()
        if event.modifiers() & (modifiers.ControlModifier | modifiers.AltModifier | modifiers.MetaModifier):
            event.ignore()
        elif entering and self.panel.editor.take_key(event):
            self.select(None)
        elif entering and key in (Key.Key_Return, Key.Key_Enter):
            self.book()
        elif key == Key.Key_Escape:
            self._escape()
        elif entering and (name := key_name(event)) and self._chosen(partial(self.table.press, name)):
            pass
        elif self.table.closed and (
            late := [one for one in self.table.afterthoughts() if one[1].key == key_name(event)]
        ):
            self.choose(late[0][0], late[0][1].value)
        elif key == Key.Key_F12:
            self.sheet.toggle_duties()
        elif entering and key == Key.Key_F3:
            self.panel.ask_note()
        elif key == Key.Key_Up and count:
            self.select(count - 1 if selected is None else max(0, selected - 1))
        elif key == Key.Key_Down and selected is not None:
            self.select(selected + 1 if selected + 1 < count else None)
        elif key in on_row and count and (selected is not None or key == Key.Key_F2):
            on_row[key](count - 1 if selected is None else selected)
        elif not (entering and self.view.take_key(event)):
            event.ignore()
