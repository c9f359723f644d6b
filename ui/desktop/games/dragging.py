"""Dragging a player's card to another seat."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QAbstractButton, QLabel

from ui.desktop.kit.player_card import PlayerCards

# Well beyond the slip of a finger that meant to pick the card.
_PIXELS = 40


class Dragging(QObject):
    moved = Signal(str, int)

    def __init__(self, cards: PlayerCards) -> None:
        super().__init__(cards)
        self._cards = cards
        self._from: int | None = None
        self._ghost: QLabel | None = None

    def watch(self, movable: bool) -> None:
        for card in self._cards.cards if movable else ():
            card.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent) or not isinstance(watched, QAbstractButton):
            return False
        x, cards = watched.x() + round(event.position().x()), self._cards.cards
        if event.type() == QEvent.Type.MouseButtonPress and event.button() == Qt.MouseButton.LeftButton:
            self._from = x
        elif event.type() == QEvent.Type.MouseMove and self._from is not None:
            if self._ghost is None and abs(x - self._from) > _PIXELS:
                self._ghost = QLabel(self._cards, pixmap=watched.grab())
                self._ghost.resize(watched.size())
                self._ghost.show()
            if self._ghost:
                self._ghost.move(watched.x() + x - self._from, 0)
        elif event.type() == QEvent.Type.MouseButtonRelease:
            ghost, self._ghost, self._from = self._ghost, None, None
            if ghost:
                ghost.deleteLater()
                old = next(at for at, card in enumerate(cards) if card is watched)
                new = min(range(len(cards)), key=lambda at: abs(cards[at].x() - ghost.x()))
                if new != old:
                    watched.setDown(False)
                    self.moved.emit(cards[old].face.name, new)
                    return True
        return False
