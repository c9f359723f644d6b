"""The opening rows, mask by mask."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from scorekeeper.games.bambuti.entries import Layout
from scorekeeper.games.bambuti.masks import SLOTS
from scorekeeper.games.bambuti.state import BambutiState
from scorekeeper.games.base import AnyGame
from scorekeeper.games.entries import Entry
from scorekeeper.i18n import _
from ui.desktop.games.bambuti.board import Board, letter_of, press_chip
from ui.desktop.games.bambuti.felt import PLACE_KEYS, PLACES, Place, Spot
from ui.desktop.games.bambuti.picker import Picker
from ui.desktop.games.contract import Editor, Incomplete
from ui.desktop.kit.basics import column, row
from ui.desktop.kit.chip import Chip


class LayoutEditor(Editor):
    def __init__(self, game: AnyGame, board: Board, pad: Editor) -> None:
        super().__init__()
        self._game, self._board = game, board
        self._cards: dict[Place, str] = {}
        self._at: Place | None = None
        # The state whose opening rows are being entered for the first time.
        self._begun_in: BambutiState | None = None
        self.picker = Picker(board.tints)
        self.back = Chip(_("Take the mask back"), self._take_back, "⌫")
        self.pad = Chip(_("Only write down scorings"), lambda: self.editor_wanted.emit(pad), "P", "green")
        self.setLayout(column((self.picker, 5), (row(self.back, None, self.pad), 2), spacing=6))
        self.picker.changed.connect(self._picked)
        board.felt.picked.connect(self._clicked)

    def title(self) -> str:
        return _("Opening rows")

    def edits(self, entry: Entry) -> bool:
        return isinstance(entry, Layout)

    def offered(self, state: BambutiState) -> bool:
        return not state.rows and len(state.players) == 2

    def load(self, state: BambutiState, entry: Entry | None) -> None:
        # Escape, or a slip to the pad and back, must not cost ten masks.
        if state is not self._begun_in:
            self._cards = {}
        self._state, self._begun_in = state, None if entry else state
        if isinstance(entry, Layout):
            self._cards = {(side, slot): entry.rows[state.players[side]][slot - 1] for side, slot in PLACES}
        self.pad.set(visible=entry is None)
        self._board.show_state(state, pad=False)
        self._go_to(self._first_gap())

    def entry(self) -> Layout:
        if self._at and (self.picker.colour or self.picker.value):
            self.picker.card()
        if gap := self._first_gap():
            side, slot = self._at if self._at and self._at not in self._cards else gap
            text = _("{name}, place {slot}: choose colour and value")
            raise Incomplete(text.format(name=self._state.players[side], slot=slot))
        sides = enumerate(self._state.players)
        return Layout(rows={name: tuple(self._cards[side, slot] for slot in SLOTS) for side, name in sides})

    def forget(self) -> None:
        self._begun_in = None

    def take_key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Backspace:
            self._take_back()
        elif place := PLACE_KEYS.get(letter_of(event)):
            self._go_to(place)
        else:
            return self.picker.take_key(event) or press_chip(event, self.pad) or self._board.take_key(event)
        return True

    def _first_gap(self) -> Place | None:
        return next((place for place in PLACES if place not in self._cards), None)

    def _clicked(self, side: int, slot: int) -> None:
        if self.isVisible():
            self._go_to((side, slot))

    def _picked(self) -> None:
        if self._at is None:
            self._go_to(None)
        elif card := self.picker.free_card():
            self._cards[self._at] = card
            self._go_to(self._first_gap())
        else:
            self.changed.emit()

    def _take_back(self) -> None:
        if not self.picker.step_back() and self._cards:
            place = self._at if self._at and self._at in self._cards else next(reversed(self._cards))
            del self._cards[place]
            self._go_to(place)

    def _go_to(self, at: Place | None) -> None:
        self._at = at
        self.picker.reset(frozenset(card for place, card in self._cards.items() if place != at))
        self.picker.setEnabled(at is not None)
        spots = {place: Spot(self._cards.get(place, ""), "chosen" if place == at else "") for place in PLACES}
        self._board.show_draft(spots, None if self._first_gap() else self._game.step(self._state, self.entry()))
        self.changed.emit()
