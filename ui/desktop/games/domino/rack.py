"""The night's set, laid out to tap."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from scorekeeper.games.domino.entries import Tile
from scorekeeper.games.domino.tiles import upright
from scorekeeper.games.domino.typed import Term
from ui.desktop.games.domino.tiles import TileButton
from ui.desktop.kit.basics import clear, column, row

# The 28 tiles fill four rows of seven when the suits are paired like this.
_SMALL_SET_ROWS = ((6,), (5, 0), (4, 1), (3, 2))


class Rack(QWidget):
    """A double-six set lies open. A larger one would be too small to hit, so it shows one number's tiles at a time."""

    tapped = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.tiles: list[TileButton] = []
        self.suits: list[TileButton] = []
        self._highest = self._suit = 0
        self._holders: Mapping[Tile, int] = {}
        self._box = column(spacing=2)
        self.setLayout(self._box)

    def sizeHint(self) -> QSize:
        return QSize(400, 140)

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 96)

    def show_set(self, highest: int) -> None:
        if highest == self._highest:
            return
        self._highest = self._suit = highest
        clear(self._box)
        self.tiles, self.suits = [], []
        if highest == 6:
            grid = QGridLayout()
            grid.setSpacing(0)
            for line, suits in enumerate(_SMALL_SET_ROWS):
                for at, tile in enumerate((high, low) for high in suits for low in range(high, -1, -1)):
                    self.tiles.append(TileButton(tile, self.tapped.emit))
                    grid.addWidget(self.tiles[-1], line, at)
            self._box.addLayout(grid)
            return
        numbers = range(highest + 1)
        self.suits = [TileButton(number, self._show_suit, numbered=True) for number in numbers]
        self.tiles = [TileButton((highest, low), self.tapped.emit, upright=True, numbered=True) for low in numbers]
        self._box.addLayout(row(*((suit, 1) for suit in self.suits), spacing=0), 5)
        self._box.addLayout(row(*((tile, 1) for tile in self.tiles), spacing=0), 9)

    def _show_suit(self, suit: Term) -> None:
        assert isinstance(suit, int)
        self._suit = suit
        self.show_holders(self._holders)

    def show_holders(self, holders: Mapping[Tile, int]) -> None:
        """The seat that holds each upright tile."""
        self._holders = holders
        for suit in self.suits:
            suit.show_term(suit.term, chosen=suit.term == self._suit)
        for low, button in enumerate(self.tiles):
            tile = (self._suit, low) if self.suits else button.term
            assert not isinstance(tile, int)
            button.show_term(tile, holder=holders.get(upright(tile)))
