"""The pad: one line for each scoring."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from scorekeeper.app.archive import Archive
from scorekeeper.errors import Refused
from scorekeeper.games.bambuti.pad import MARKER_VALUES, MOST, read_points
from scorekeeper.games.bambuti.state import BambutiState
from scorekeeper.games.entries import End, Entry, Manual
from scorekeeper.i18n import _
from ui.desktop.games.bambuti.board import Board, press_chip, seats_of
from ui.desktop.games.contract import Editor, Incomplete
from ui.desktop.kit.basics import Text, column, row
from ui.desktop.kit.chip import Chip
from ui.desktop.kit.theme import font

_PREFERRED = "bambuti_pad"


class SumField(QLineEdit):
    """Leaves the editor's own keys to it, and lets Enter go on to the next empty field."""

    def __init__(self, intercept: Callable[[QKeyEvent], bool]) -> None:
        super().__init__()
        self._intercept = intercept
        self.setMaxLength(30)
        self.setFont(font(18, True))
        self.setPlaceholderText(_("9 or 3+5+1"))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._intercept(event):
            super().keyPressEvent(event)

    @property
    def unreadable(self) -> bool:
        try:
            read_points(self.text().strip() or "0")
        except Refused:
            return True
        return False

    def add(self, points: int) -> None:
        before = self.text().strip().removesuffix("+")
        self.setText(f"{before}+{points}" if before not in ("", "0") else str(points))

    def drop_last(self) -> None:
        self.setText(self.text().rpartition("+")[0])


class PadEditor(Editor):
    def __init__(self, board: Board, archive: Archive) -> None:
        super().__init__()
        self._board, self._archive, self._ending = board, archive, False
        self._seats: tuple[str, ...] = ("", "")
        # Whether the table has chosen the pad; the editor that follows the masks is `layout_editor`.
        self.chosen = archive.preference(_PREFERRED) is True
        self.layout_editor: Editor | None = None
        self.names = [Text(pixels=17, bold=True), Text(pixels=17, bold=True)]
        self.fields = [SumField(self._field_key), SumField(self._field_key)]
        self.markers: list[dict[int, Chip]] = []
        lines = []
        for name, field in zip(self.names, self.fields, strict=True):
            chips = {points: Chip(f"+{points}", partial(field.add, points), pixels=16) for points in MARKER_VALUES}
            chips = {0: Chip("0", partial(field.setText, "0"), pixels=16), **chips}
            back = Chip("⌫", field.drop_last, pixels=16)
            back.setAccessibleName(_("Remove the last marker"))
            for chip in (*chips.values(), back):
                chip.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.markers.append(chips)
            lines.append((row((name, 3), (field, 3), *((chip, 1) for chip in (*chips.values(), back)), spacing=6), 5))
            field.textChanged.connect(self._refresh)
        self.follow = Chip(_("Follow every mask"), self._follow, "P")
        self.finish = Chip(_("That was the Schlusswertung"), self._finish, "L", "gold")
        self.setLayout(column(*lines, (row(self.follow, None, self.finish), 4), spacing=6))

    def title(self) -> str:
        return _("Write down a scoring")

    def edits(self, entry: Entry) -> bool:
        """Penalties and totals copied from paper are left to the free line."""
        return (
            isinstance(entry, Manual) and len(entry.points) == 2 and all(0 <= p <= MOST for p in entry.points.values())
        )

    def offered(self, state: BambutiState) -> bool:
        return len(state.players) == 2

    def load(self, state: BambutiState, entry: Entry | None) -> None:
        points = entry.points if isinstance(entry, Manual) else {}
        self._seats, self._ending = tuple(points) or seats_of(state), False
        for seat, name, field in zip(self._seats, self.names, self.fields, strict=True):
            name.set_text(seat)
            field.setAccessibleName(_("Points for {name}").format(name=seat))
            field.setText(str(points.get(seat, "")))
        live = entry is None and not state.rows
        if live and self.offered(state):
            self._choose(True)
        self.follow.set(visible=live)
        self.finish.set(visible=live)
        self._board.show_state(state, pad=not state.rows)
        self._refresh()

    def entry(self) -> Entry:
        if self._ending:
            return End()
        texts = {seat: field.text().strip() for seat, field in zip(self._seats, self.fields, strict=True)}
        points = {seat: read_points(text) for seat, text in texts.items() if text}
        for seat in self._seats:
            if seat not in points:
                raise Incomplete(_("Points for {name}: tap the markers, or 0").format(name=seat))
        return Manual(points=points)

    def first_field(self) -> QWidget:
        return self.fields[0]

    def take_key(self, event: QKeyEvent) -> bool:
        if press_chip(event, self.follow, self.finish):
            return True
        if event.text().isdigit():
            field = next((field for field in self.fields if not field.text()), self.fields[-1])
            field.setFocus()
            field.insert(event.text())
            return True
        return False

    def _field_key(self, event: QKeyEvent) -> bool:
        empty = [field for field in self.fields if not field.text().strip()]
        if len(empty) == len(self.fields):
            return press_chip(event, self.follow, self.finish)
        waiting = [field for field in self.fields if field.unreadable] or empty
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and waiting:
            waiting[0].setFocus()
            return True
        return False

    def _refresh(self) -> None:
        self._ending = False
        # Leaving the pad with a half-written scoring would lose it.
        for chip in (self.follow, self.finish):
            chip.setEnabled(not any(field.text().strip() for field in self.fields))
        self.changed.emit()

    def _choose(self, chosen: bool) -> None:
        """Kept for the rematch and the next game."""
        if chosen != self.chosen:
            self.chosen = chosen
            with suppress(Refused):
                self._archive.remember(_PREFERRED, chosen)

    def _follow(self) -> None:
        self._choose(False)
        self.editor_wanted.emit(self.layout_editor)

    def _finish(self) -> None:
        self._ending = True
        self.changed.emit()
        self.book_wanted.emit()
