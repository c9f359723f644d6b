"""Muggins / All Fives: a score in one tap, a calculator for the open ends, and the steal."""

from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy

from scorekeeper.errors import Refused
from scorekeeper.games.domino import tiles, typed
from scorekeeper.games.domino.entries import Ends
from scorekeeper.games.domino.state import DominoState
from scorekeeper.games.domino.typed import Term
from scorekeeper.games.entries import Entry
from scorekeeper.i18n import _
from ui.desktop.games.contract import Editor, Incomplete
from ui.desktop.games.domino.fields import ERASE, PipsField, seat_of
from ui.desktop.games.domino.tiles import TileButton, TileRow
from ui.desktop.kit.basics import Text, clear, column, row
from ui.desktop.kit.chip import Chip

_COMMANDS = (Qt.Key.Key_Up, Qt.Key.Key_M, Qt.Key.Key_R)
# Up to the most that a double-six set can show.
_AMOUNTS = range(5, 40, 5)


class _Amount(Chip):
    def __init__(self, points: int, action: Callable[[], object]) -> None:
        super().__init__(str(points), action, tone="green", pixels=17)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """A tap books at once, so the second half of a double click must not book again."""


class FivesEditor(Editor):
    round_wanted = Signal()
    said = Signal(str)

    state: DominoState

    def __init__(self) -> None:
        super().__init__()
        self.player: str | None = None
        self.thief: str | None = None
        self.players: dict[str, Chip] = {}
        self.thieves: dict[str, Chip] = {}
        self.amounts: dict[tuple[str, int], Chip] = {}
        self.ends: dict[Term, TileButton] = {}
        self._correcting = False
        self._built_for: object = None

        self.field = PipsField(_COMMANDS)
        self.field.setAccessibleName(_("Open ends"))
        self.field.setPlaceholderText(_("15, or 5-5 + 3 + 2"))
        self.field.textChanged.connect(self._refresh)
        self.erase = Chip(ERASE, self._erase, tone="green", pixels=15)
        self.erase.setAccessibleName(_("Take back"))
        self.erase.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.total = TileRow(34, 22)
        self.round_over = Chip(_("Round is over"), self._to_round, "R", "primary")
        self._advice = Text("", 13, "muted")
        self._scores, self._steal = QGridLayout(), row(spacing=4)
        self._scores.setSpacing(4)
        self._halves, self._doubles = row(spacing=0), row(spacing=0)

        quick = column(self._advice, (self._scores, 1), spacing=4)
        heading = Text(_("Or add up the open ends; doubles lie crosswise"), 13, "muted")
        typing = row((self.field, 1), self.erase, spacing=4)
        calculator = column(heading, (self._halves, 4), (self._doubles, 6), typing, self.total, spacing=4)
        steal = row(Text(_("Muggins!"), 13, "muted"), (self._steal, 1), spacing=4)
        self._top = row((quick, 6), (calculator, 5), spacing=20)
        self.setLayout(column((self._top, 1), row((steal, 6), (row(None, self.round_over), 5), spacing=20), spacing=10))

    def title(self) -> str:
        return _("Fives")

    def edits(self, entry: Entry) -> bool:
        return isinstance(entry, Ends)

    def offered(self, state: DominoState) -> bool:
        return state.rules.fives

    def load(self, state: DominoState, entry: Entry | None) -> None:
        self.state = state
        old = entry if isinstance(entry, Ends) else None
        self.player, self.thief = (old.player, old.stolen_by) if old else (None, None)
        self._correcting = old is not None
        if self._built_for != (list(state.totals), state.rules.set):
            self._built_for = (list(state.totals), state.rules.set)
            self._build()
        self.round_over.set(visible=old is None)
        self.field.setText(typed.written(old.ends) if old else "")
        self._refresh()

    def _build(self) -> None:
        for layout in (self._scores, self._halves, self._doubles, self._steal):
            clear(layout)
        self.players, self.thieves, self.amounts, self.ends = {}, {}, {}, {}
        highest = self.state.rules.set
        for seat, name in enumerate(self.state.totals):
            self._add_seat(seat, name)
        for pips in range(highest + 1):
            self.ends[pips] = TileButton(pips, self._tap, numbered=highest > 9)
            self.ends[pips, pips] = TileButton((pips, pips), self._tap, upright=True)
            self._halves.addWidget(self.ends[pips], 1)
            self._doubles.addWidget(self.ends[pips, pips], 1)
        self._top.setStretch(1, 5 if highest == 6 else 8)
        for before, after in pairwise([*self.players.values(), self.field, *self.thieves.values(), self.round_over]):
            self.setTabOrder(before, after)

    def _add_seat(self, seat: int, name: str) -> None:
        self.players[name] = Chip(name, lambda: self.pick(name), str(seat + 1))
        self.players[name].setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self._scores.addWidget(self.players[name], seat, 0)
        self._scores.setColumnStretch(0, 5)
        for at, points in enumerate(_AMOUNTS, 1):
            self._add_amount(seat, at, name, points)
        thief = self.thieves[name] = Chip(
            name, lambda: self._steal_by(None if self.thief == name else name), tone="gold"
        )
        thief.setAccessibleName(_("Muggins! {name}").format(name=name))
        thief.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._steal.addWidget(thief, 1)

    def _add_amount(self, seat: int, at: int, name: str, points: int) -> None:
        chip = self.amounts[name, points] = _Amount(points, lambda: self._score(name, points))
        chip.setAccessibleName(f"{name} {points}")
        self._scores.addWidget(chip, seat, at)
        self._scores.setColumnStretch(at, 2)

    def entry(self) -> Ends:
        try:
            ends = typed.read_ends(self.field.text(), self.state.rules)
        except Refused as refusal:
            raise self.field.objection(refusal.cause) from None
        if self.player is None:
            raise Incomplete(_("Who missed the score?") if self.thief else _("Who laid the tile?"))
        if self.thief in self.state.side_of(self.player):
            raise Refused(_("Only an opponent can call “Muggins!”."))
        if ends is None:
            raise Incomplete(_("Tap the points, or the open ends"))
        return Ends(player=self.player, ends=ends, stolen_by=self.thief)

    def first_field(self) -> PipsField | None:
        return self.field if self._correcting else None

    def take_key(self, event: QKeyEvent) -> bool:
        if (seat := seat_of(event, len(self.players))) is not None:
            self.pick(list(self.players)[seat])
        elif event.key() == Qt.Key.Key_M:
            self._steal_by(self._next_thief())
        elif event.key() == Qt.Key.Key_R and not self._correcting:
            self._to_round()
        elif event.key() == Qt.Key.Key_Up and self.field.hasFocus():
            self.players[self.player or next(iter(self.players))].setFocus()
        elif event.key() == Qt.Key.Key_Down and any(chip.hasFocus() for chip in self.players.values()):
            self.field.setFocus()
        else:
            return False
        return True

    def pick(self, name: str) -> None:
        self.player = name
        self._refresh()
        self.field.setFocus()

    def _to_round(self) -> None:
        """The last tile of a round often scores, and leaving would drop those points."""
        try:
            ends = typed.read_ends(self.field.text(), self.state.rules)
        except Refused:
            ends = None
        if ends is not None and (count := tiles.count_ends(ends)) and count % 5 == 0:
            self.said.emit(_("First enter the {count} points of the open ends, or clear them.").format(count=count))
        else:
            self.round_wanted.emit()

    def _next_thief(self) -> str | None:
        """Each opponent in turn, then nobody."""
        own = self.state.side_of(self.player) if self.player else ()
        callers = [*(name for name in self.players if name not in own), None]
        return callers[(callers.index(self.thief) + 1) % len(callers) if self.thief in callers else 0]

    def _steal_by(self, name: str | None) -> None:
        self.thief = name
        self._refresh()

    def _score(self, name: str, points: int) -> None:
        self.player = name
        self.field.setText(str(points))
        self._refresh()
        if not self._correcting:
            self.book_wanted.emit()

    def _tap(self, end: Term) -> None:
        if not isinstance(end, int) and end in typed.tiles_in(self.field.text()):
            self.field.setText(typed.without_tile(self.field.text(), end))
        else:
            self.field.add_term(end)

    def _erase(self) -> None:
        self.field.setText(typed.without_last(self.field.text()))

    def _refresh(self) -> None:
        text = self.field.text()
        if self.thief:
            self._advice.set_text(_("{name} steals: tap the missed points").format(name=self.thief), "warning")
        else:
            self._advice.set_text(_("Points") if self._correcting else _("One tap enters the points"), "muted")
        following = self._next_thief() or self.thief
        for name in self.players:
            self.players[name].set(chosen=name == self.player)
            self.thieves[name].set(chosen=name == self.thief, key="M" if name == following else "")
        for (name, points), chip in self.amounts.items():
            chip.set(chosen=name == self.player and text.strip() == str(points))
        doubles = typed.tiles_in(text)
        for end, button in self.ends.items():
            button.show_term(end, chosen=end in doubles)
        self._show_total(text)
        self.changed.emit()

    def _show_total(self, text: str) -> None:
        try:
            ends = typed.read_ends(text, self.state.rules)
        except Refused:
            self.field.show_look(current=False, wrong=not self.field.half_typed)
            self.total.show_terms((), "= ?", "ink" if self.field.half_typed else "red")
            return
        self.field.show_look(current=False, wrong=False)
        if ends is None:
            self.total.show_terms((), "")
        else:
            drawn = ends if isinstance(ends, tuple) else (ends,) if ends <= self.state.rules.set else ()
            self.total.show_terms(drawn, f"= {tiles.count_ends(ends)}")
