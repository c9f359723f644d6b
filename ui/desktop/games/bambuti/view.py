"""Bambuti at the table."""

from scorekeeper.games.bambuti.state import BambutiState
from scorekeeper.games.base import AnyGame
from scorekeeper.i18n import _
from ui.desktop.games.bambuti.board import Board
from ui.desktop.games.bambuti.layout_editor import LayoutEditor
from ui.desktop.games.bambuti.pad_editor import PadEditor
from ui.desktop.games.bambuti.palette import Palette
from ui.desktop.games.bambuti.play_editor import PlayEditor
from ui.desktop.games.contract import Editor, GameView
from ui.desktop.kit.context import Context


class BambutiView(GameView):
    board: Board
    stretch = (4, 3)

    def __init__(self, context: Context, game: AnyGame) -> None:
        super().__init__(context, game)
        self.board = Board(game, Palette(context.archive))
        self.pad = PadEditor(self.board, context.archive)
        self.layout = LayoutEditor(game, self.board, self.pad)
        self.play = PlayEditor(game, self.board)
        self.pad.layout_editor = self.layout
        self.editors = [self.layout, self.play, self.pad]

    def show_state(self, state: BambutiState) -> None:
        if state.rows:
            self.layout.forget()
        self.board.show_state(state, pad=self.default_editor(state) is self.pad)

    def default_editor(self, state: BambutiState) -> Editor:
        if state.rows:
            return self.play
        on_pad = self.pad.chosen or any(state.totals.values()) or not self.layout.offered(state)
        return self.pad if on_pad else self.layout

    def phases(self, state: BambutiState) -> list[tuple[str, bool]]:
        if self.default_editor(state) is self.pad:
            return []
        stage = 0 if not state.rows else 1 if state.plays_left > 1 else 2
        names = (_("Opening rows"), _("Laying masks"), _("Schlusswertung"))
        return [(name, at == stage) for at, name in enumerate(names)]

    def keys(self) -> list[tuple[str, str]]:
        return [
            ("A S D F G", _("The mask's colour")),
            ("1 … 9, 0", _("The mask's value; 0 is the 10")),
            ("Q W E R T", _("A place in the upper row")),
            ("X C V B N", _("A place in the lower row")),
            ("K", _("Wertungskarte")),
            ("H, J", _("Who lays the mask")),
            ("L", _("Lay it anyway; on the pad: end the game")),
            ("P", _("Pass; before the opening rows: to the pad and back")),
            ("⌫", _("One step back")),
            ("M", _("All markers")),
            ("I", _("Colours of the masks")),
        ]
