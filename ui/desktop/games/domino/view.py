"""Domino's side of the table screen."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF, QSize

from scorekeeper.games.board import Board
from scorekeeper.games.domino.drafts import FivesDraft, RoundDraft
from scorekeeper.games.draft import ChoiceGroup
from ui.desktop.games.cards_board import CardsBoard
from ui.desktop.games.domino.drawing import draw_tile, fitted
from ui.desktop.games.domino.fives_editor import FivesEditor
from ui.desktop.games.domino.round_editor import RoundEditor
from ui.desktop.kit.painting import Canvas, Painter
from ui.desktop.kit.theme import Colours, scale


class OpeningTile(Canvas):
    """The double that opens, or is looked for first, on a piece of felt."""

    double = 0

    def sizeHint(self) -> QSize:
        return QSize(round(100 * scale(self)), 52)

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float) -> None:
        tile, pad = (self.double, self.double), 7 * grown
        painter.box(rect, c.felt, radius=10 * grown)
        draw_tile(painter, fitted(rect.adjusted(pad, pad, -pad, -pad), tile), tile)


class DominoView(CardsBoard):
    stretch = (3, 7)

    def __init__(self) -> None:
        super().__init__()
        self.editors = {RoundDraft: RoundEditor, FivesDraft: FivesEditor}
        self.opening = OpeningTile()
        # It goes with a round's first fives, and the buttons below must stay where they are.
        policy = self.opening.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.opening.setSizePolicy(policy)
        self.top.addWidget(self.opening)

    def show_board(self, board: Board, groups: Mapping[str, ChoiceGroup]) -> None:
        super().show_board(board, groups)
        self.opening.setVisible(board.own is not None)
        self.opening.setAccessibleName(board.headline)
        if board.own not in (None, self.opening.double):
            self.opening.double = board.own
            self.opening.update()
