"""What is always in view: whose turn it is, the plays left, both players and the masks."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedWidget

from scorekeeper.games.bambuti.board import Felt
from scorekeeper.games.bambuti.drafts import LayoutDraft, PadDraft, PlayDraft
from scorekeeper.games.bambuti.palette import Looks, habit_of
from scorekeeper.games.board import Board
from scorekeeper.games.draft import ChoiceGroup
from scorekeeper.i18n import _
from ui.desktop.games.bambuti.colours_dialog import ColoursDialog
from ui.desktop.games.bambuti.felt import MaskRows, Outlook
from ui.desktop.games.bambuti.marker_table import MarkerTable, show_marker_table
from ui.desktop.games.bambuti.mask_editor import MaskEditor
from ui.desktop.games.bambuti.pad_editor import PadEditor
from ui.desktop.games.contract import GameView
from ui.desktop.kit.basics import Text, column, row
from ui.desktop.kit.chip import Chip
from ui.desktop.kit.choices import key_name
from ui.desktop.kit.face_card import PlayerCard, show_faces


class BambutiView(GameView):
    stretch = (4, 3)
    _felt: Felt

    def __init__(self) -> None:
        super().__init__()
        self.editors = {LayoutDraft: MaskEditor, PlayDraft: MaskEditor, PadDraft: PadEditor}
        self.headline, self.subline = Text(pixels=26, bold=True), Text(colour="muted")
        self.subline.setMinimumHeight(18)
        self.banner = Chip("", lambda: None, tone="gold", pixels=17)
        self.banner.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.banner.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._chips = [
            Chip(_("All markers"), lambda: show_marker_table(self.window()), "M"),
            Chip(_("Colours"), lambda: ColoursDialog(self.window(), self._felt.looks, self._save).run(), "I"),
        ]
        self.cards = [PlayerCard(), PlayerCard()]
        for card in self.cards:
            card.setCursor(Qt.CursorShape.ArrowCursor)
            card.setMinimumSize(205, 72)
        self.outlook, self.rows, self.marker_table, self._stack = Outlook(), MaskRows(), MarkerTable(), QStackedWidget()
        self.rows.picked.connect(lambda place: self.chose.emit("place", place))
        self._stack.addWidget(self.rows)
        self._stack.addWidget(self.marker_table)
        top = row((column((self.headline, 3), (self.subline, 2), spacing=0), 1), self.banner, *self._chips)
        players = column((self.cards[0], 11), (self.outlook, 5), (self.cards[1], 11), spacing=5)
        self.setLayout(column((top, 1), (row((players, 26), (self._stack, 74)), 6)))

    def show_board(self, board: Board, groups: Mapping[str, ChoiceGroup]) -> None:
        felt = self._felt = board.own
        self.headline.set_text(board.headline)
        self.subline.set_text(board.subline)
        self.banner.set(text=felt.banner, chosen=True, visible=bool(felt.banner))
        for chip in self._chips:
            chip.set(visible=not felt.pad)
        self.cards[1].setVisible(len(board.faces) > 1)
        show_faces(self.cards, board.faces)
        self.outlook.setVisible(bool(felt.outlook))
        self.outlook.show_points(felt.outlook, felt.scoring)
        self._stack.setCurrentWidget(self.marker_table if felt.pad else self.rows)
        self.rows.show_felt((*(face.name for face in board.faces), ""), felt)

    def _save(self, looks: Looks) -> None:
        self.adopt(habit_of(looks))

    def take_key(self, event: QKeyEvent) -> bool:
        for chip in self._chips:
            if chip.key == key_name(event)[-1:] and not chip.isHidden():
                chip.click()
                return True
        return False
