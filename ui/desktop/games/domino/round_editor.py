"""The end of a round: who went out, and what the others still hold."""

from itertools import pairwise

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from scorekeeper.errors import Refused
from scorekeeper.games.domino import tiles, typed
from scorekeeper.games.domino.entries import Leftover, Round, Tile
from scorekeeper.games.domino.state import DominoState
from scorekeeper.games.entries import Entry
from scorekeeper.i18n import _
from scorekeeper.text import listed
from ui.desktop.games.contract import Editor, Incomplete
from ui.desktop.games.domino.fields import ERASE, NEXT, NumberPad, PipsField, seat_of
from ui.desktop.games.domino.rack import Rack
from ui.desktop.games.domino.tiles import TileRow
from ui.desktop.kit.basics import Text, clear, column, row
from ui.desktop.kit.chip import Chip


class RoundEditor(Editor):
    fives_wanted = Signal()
    said = Signal(str)

    state: DominoState

    def __init__(self) -> None:
        super().__init__()
        self.out: str | None = None
        self.is_blocked = False
        # Whose hand the rack and the number pad fill.
        self.current = ""
        self.outs: dict[str, Chip] = {}
        self.fields: dict[str, PipsField] = {}
        self.sums: dict[str, TileRow] = {}
        # What stood in the field of the player who went out, in case he was picked by mistake.
        self._set_aside = ""
        # A half-entered round waits here, by its number, while forgotten fives are entered.
        self._waiting: dict[int, tuple[str | None, bool, dict[str, str]]] = {}
        self.blocked = Chip(_("Blocked"), lambda: self.pick(None), "B", "red")
        self.fives = Chip(_("Fives"), self._to_fives, "F", "gold")
        self.rack, self.pad = Rack(), NumberPad(self._type)
        self.rack.tapped.connect(self._tap)
        self._seats = QGridLayout()
        self._seats.setHorizontalSpacing(6)
        self._seats.setVerticalSpacing(4)
        captions = column(
            (Text(_("Domino!"), 13, "muted"), 3), (Text(_("Left over"), 13, "muted"), 3), (QWidget(), 2), spacing=4
        )
        side = QGridLayout()
        side.setSpacing(4)
        for line, (widget, share) in enumerate(((self.blocked, 3), (self.fives, 3), (QWidget(), 2))):
            side.addWidget(widget, line, 0)
            side.setRowStretch(line, share)
        policy = self.fives.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.fives.setSizePolicy(policy)
        top = row(captions, (self._seats, 1), side, spacing=6)
        self.setLayout(column((top, 7), (row((self.rack, 4), (self.pad, 1), spacing=14), 12), spacing=4))

    def title(self) -> str:
        return _("End of a round")

    def edits(self, entry: Entry) -> bool:
        return isinstance(entry, Round)

    def load(self, state: DominoState, entry: Entry | None) -> None:
        self.state = state
        old = entry if isinstance(entry, Round) else None
        self.out, self.is_blocked = (old.out, old.out is None) if old else (None, False)
        self._set_aside = ""
        self.rack.show_set(state.rules.set)
        self.fives.set(visible=state.rules.fives and old is None)
        if list(self.fields) != list(state.totals):
            self._seat(list(state.totals))
        texts = {name: typed.written(old.left[name] or 0) for name in self._holding()} if old else {}
        if old is None and state.round in self._waiting:
            self.out, self.is_blocked, texts = self._waiting.pop(state.round)
        begun = self.out is not None or self.is_blocked
        waiting = [name for name in self._holding() if not texts.get(name)] or self._holding()
        self.current = waiting[0] if begun and waiting else ""
        for name, field in self.fields.items():
            field.blockSignals(True)
            field.setText(texts.get(name, ""))
            field.commands = (Qt.Key.Key_Up,) if self.fives.isHidden() else (Qt.Key.Key_Up, Qt.Key.Key_F)
            field.blockSignals(False)
        self._refresh()

    def _seat(self, names: list[str]) -> None:
        clear(self._seats)
        for at in range(self._seats.columnCount()):
            self._seats.setColumnStretch(at, 0)
        self.outs, self.fields, self.sums = {}, {}, {}
        for at, name in enumerate(names):
            self._add_seat(at, name)
        for line, share in enumerate((3, 3, 2)):
            self._seats.setRowStretch(line, share)
        order = [*self.outs.values(), self.blocked, *self.fields.values(), self.fives]
        for before, after in pairwise(order):
            self.setTabOrder(before, after)

    def _add_seat(self, at: int, name: str) -> None:
        chip = self.outs[name] = Chip(name, lambda: self.pick(name), str(at + 1))
        chip.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        field = self.fields[name] = PipsField((), self._move_on)
        field.setAccessibleName(_("Left over: {name}").format(name=name))
        field.textChanged.connect(self._refresh)
        field.entered.connect(lambda: self._make_current(name))
        self.sums[name] = TileRow(24, 15)
        for line, widget in enumerate((chip, field, self.sums[name])):
            self._seats.addWidget(widget, line, at)
        self._seats.setColumnStretch(at, 1)

    def entry(self) -> Round:
        left: dict[str, Leftover] = {}
        for name in self._holding():
            try:
                held = typed.read_leftover(self.fields[name].text(), self.state.rules)
            except Refused as refusal:
                raise self.fields[name].objection(f"{name}: {refusal.cause}") from None
            if held is not None:
                left[name] = held
        # Tiles typed beside plain numbers reach the rules as a sum, so they are checked here.
        tiles.check_tiles([tile for name in self._holding() for tile in self._tiles_of(name)], self.state.rules)
        if self.out is None and not self.is_blocked:
            raise Incomplete(_("Who called “Domino!”? Or is the round blocked?"))
        if missing := self._empty():
            raise Incomplete(_("Tap or type what is left for {names}").format(names=listed(missing)))
        return Round(out=self.out, left=left)

    def first_field(self) -> PipsField | None:
        return self.fields.get(self.current)

    def take_key(self, event: QKeyEvent) -> bool:
        if (seat := seat_of(event, len(self.fields))) is not None:
            self.pick(list(self.fields)[seat])
        elif event.key() == Qt.Key.Key_B:
            self.pick(None)
        elif event.key() == Qt.Key.Key_F and not self.fives.isHidden():
            self._to_fives()
        elif event.key() == Qt.Key.Key_Up and any(field.hasFocus() for field in self.fields.values()):
            (self.outs[self.out] if self.out else self.blocked).setFocus()
        elif event.key() == Qt.Key.Key_Down and any(chip.hasFocus() for chip in (*self.outs.values(), self.blocked)):
            self._go_to(self.current or self._holding()[0])
        else:
            return False
        return True

    def pick(self, out: str | None) -> None:
        """Who went out; None for a blocked round."""
        if out != self.out:
            before, restored = self.out, self._set_aside
            self.out, self._set_aside = out, self.fields[out].text() if out else ""
            if before:
                self.fields[before].setText(restored)
            if out:
                self.fields[out].clear()
        self.is_blocked = out is None
        self._refresh()
        if waiting := self._empty() or self._holding():
            self._go_to(waiting[0])

    def _to_fives(self) -> None:
        texts = {name: field.text() for name, field in self.fields.items()}
        self._waiting = {self.state.round: (self.out, self.is_blocked, texts)}
        self.fives_wanted.emit()

    def _holding(self) -> list[str]:
        return [name for name in self.fields if name != self.out]

    def _empty(self) -> list[str]:
        return [name for name in self._holding() if not self.fields[name].text().strip()]

    def _unreadable(self, name: str) -> bool:
        try:
            typed.read_leftover(self.fields[name].text(), self.state.rules)
        except Refused:
            return True
        return False

    def _tiles_of(self, name: str) -> list[Tile]:
        return typed.tiles_in(self.fields[name].text())

    def _holders(self) -> dict[Tile, str]:
        return {tiles.upright(tile): name for name in self._holding() for tile in self._tiles_of(name)}

    def _go_to(self, name: str) -> None:
        self._make_current(name)
        self.fields[name].setFocus()

    def _make_current(self, name: str) -> None:
        if name != self.current:
            self.current = name
            self._show()

    def _move_on(self) -> bool:
        if faulty := [name for name in self._holding() if self._unreadable(name)]:
            self._go_to(self.current if self.current in faulty else faulty[0])
            return True
        empty = self._empty()
        if not empty or self.current in empty:
            return False
        order = list(self.fields)
        self._go_to(next((name for name in empty if order.index(name) > order.index(self.current)), empty[0]))
        return True

    def _target(self) -> PipsField | None:
        if self.current not in self._holding():
            self.said.emit(_("First pick who went out, or whose tiles these are."))
            return None
        self._go_to(self.current)
        return self.fields[self.current]

    def _tap(self, tile: Tile) -> None:
        if (field := self._target()) is None:
            return
        holder = self._holders().get(tiles.upright(tile))
        if holder is None:
            field.add_term(tile)
        elif holder == self.current:
            field.setText(typed.without_tile(field.text(), tile))
        else:
            self.said.emit(_("{name} already holds {tile}.").format(name=holder, tile=tiles.tile_name(tile)))

    def _type(self, sign: str) -> None:
        if sign == NEXT:
            if holding := self._holding():
                self._go_to(holding[(holding.index(self.current) + 1) % len(holding) if self.current in holding else 0])
        elif (field := self._target()) is not None:
            field.setText(typed.shortened(field.text()) if sign == ERASE else typed.with_sign(field.text(), sign))

    def _refresh(self) -> None:
        self._show()
        self.changed.emit()

    def _show(self) -> None:
        self.blocked.set(chosen=self.is_blocked)
        seats, most = list(self.fields), tiles.pips_of_set(self.state.rules)
        self.rack.show_holders({tile: seats.index(name) for tile, name in self._holders().items()})
        for name, field in self.fields.items():
            self.outs[name].set(chosen=name == self.out)
            field.setEnabled(name != self.out)
            field.setPlaceholderText("?" if name != self.out else _("Domino!") if len(seats) <= 5 else "–")
            current = name == self.current and name != self.out
            try:
                held = typed.read_leftover(field.text(), self.state.rules)
            except Refused:
                field.show_look(current=current, wrong=not field.half_typed)
                self.sums[name].show_terms((), "= ?", "ink" if field.half_typed else "red")
                continue
            pips = 0 if held is None else tiles.pips(held, self.state.rules)
            field.show_look(current=current, wrong=pips > most)
            if held is None:
                hint = _("tap tiles, or type 3+6+2") if len(seats) <= 4 else _("tap or type")
                self.sums[name].show_terms((), hint if current else "", "muted")
            else:
                self.sums[name].show_terms(self._tiles_of(name), f"= {pips}", "red" if pips > most else "ink")
