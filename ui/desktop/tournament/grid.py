"""Tiles of one size, in as many columns as fit."""

import math
from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from ui.desktop.kit.theme import scale

Tile = TypeVar("Tile", bound=QWidget)
_GAP = 8
_BAR = 12


class Grid(QScrollArea, Generic[Tile]):
    """Few tiles grow to fill the room, up to `growth` times their least height; many scroll."""

    def __init__(self, make: Callable[[], Tile], narrowest: int, growth: float = 1) -> None:
        super().__init__()
        self.tiles: list[Tile] = []
        self._make, self._narrowest, self._growth, self._lowest = make, narrowest, growth, 1
        self._floor = QWidget()
        self._floor.setProperty("role", "clear")
        self.setWidget(self._floor)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def hold(self, count: int, lowest: int) -> list[Tile]:
        if (count, lowest) != (len(self.tiles), self._lowest):
            self._lowest = lowest
            while len(self.tiles) > count:
                self.tiles[-1].hide()
                self.tiles.pop().deleteLater()
            while len(self.tiles) < count:
                tile = self._make()
                tile.setParent(self._floor)
                tile.show()
                self.tiles.append(tile)
            self._arrange()
        return self.tiles

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _arrange(self) -> None:
        grown, count = scale(self), max(1, len(self.tiles))
        lowest, room = self._lowest * grown + _GAP, self.height() + _GAP
        most = columns = max(1, int((self.width() - _BAR + _GAP) // (self._narrowest * grown + _GAP)))
        if self._growth > 1:
            wanted = max(2, math.ceil(math.sqrt(count)))
            columns = next((n for n in range(wanted, most) if math.ceil(count / n) * lowest <= room), most)
        rows = math.ceil(count / columns)
        step = max(lowest, min(room / rows, lowest * self._growth))
        height = int(rows * step) - _GAP
        width = self.width() - (_BAR if height > self.height() else 0)
        across = (width + _GAP) / columns
        self._floor.resize(width, height)
        for at, tile in enumerate(self.tiles):
            row, column = divmod(at, columns)
            tile.setGeometry(int(column * across), int(row * step), int(across) - _GAP, int(step) - _GAP)
