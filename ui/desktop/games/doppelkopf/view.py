"""Doppelkopf's side of the table screen."""

from scorekeeper.games.doppelkopf.hand_choices import HandDraft
from ui.desktop.games.cards_board import CardsBoard
from ui.desktop.games.doppelkopf.hand_editor import HandEditor


class DokoView(CardsBoard):
    def __init__(self) -> None:
        super().__init__()
        self.editors = {HandDraft: HandEditor}
