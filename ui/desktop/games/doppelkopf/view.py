"""Doppelkopf's side of the table screen."""

from scorekeeper.games.base import AnyGame
from scorekeeper.games.doppelkopf import names
from scorekeeper.games.doppelkopf.entries import Adjust
from scorekeeper.games.doppelkopf.state import DokoState, phases_in_order
from scorekeeper.games.entries import Entry
from scorekeeper.i18n import _
from ui.desktop.games.contract import Editor, GameView
from ui.desktop.games.doppelkopf import keys
from ui.desktop.games.doppelkopf.board import Board
from ui.desktop.games.doppelkopf.hand_editor import HandEditor
from ui.desktop.games.doppelkopf.table_editors import AdjustEditor, JoinEditor, LeaveEditor, RedealEditor
from ui.desktop.kit.context import Context


class DoppelkopfView(GameView):
    board: Board
    stretch = (7, 12)

    def __init__(self, context: Context, game: AnyGame) -> None:
        super().__init__(context, game)
        self.board = Board()
        thrown_in, self._join = RedealEditor(), JoinEditor(context)
        self.editors = [
            HandEditor(context, self.board, thrown_in),
            thrown_in,
            self._join,
            LeaveEditor(),
            AdjustEditor(),
        ]

    def show_state(self, state: DokoState) -> None:
        self.board.show_state(state)

    def default_editor(self, state: DokoState) -> Editor:
        return self.editors[0] if state.turn.players else self._join

    def phases(self, state: DokoState) -> list[tuple[str, bool]]:
        return [
            (_("End") if phase == "finished" else names.phase(phase, state.pot is not None), phase == state.turn.phase)
            for phase in phases_in_order(state)
        ]

    def quick_entries(self, state: DokoState) -> list[tuple[str, Entry]]:
        return [(_("Empty the Topf now"), Adjust(pot=0))] if state.pot else []

    def keys(self) -> list[tuple[str, str]]:
        return keys.overview()
