"""The cards of those at the table."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from scorekeeper.games.board import Face
from ui.desktop.kit.basics import row
from ui.desktop.kit.face_card import PlayerCard, show_faces


class PlayerCards(QWidget):
    """The cards side by side, in the order of their faces."""

    picked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.cards: list[PlayerCard] = []
        self._row = row()
        self.setLayout(self._row)

    def show_faces(self, faces: Sequence[Face]) -> None:
        while len(self.cards) < len(faces):
            card = PlayerCard()
            card.clicked.connect(lambda _checked=False, card=card: self.picked.emit(card.face.name))
            self.cards.append(card)
            self._row.addWidget(card, 1)
        while len(self.cards) > len(faces):
            self.cards[-1].hide()
            self.cards.pop().deleteLater()
        show_faces(self.cards, faces)

    def card_of(self, name: str) -> PlayerCard:
        return next(card for card in self.cards if card.face.name == name)
