"""Doppelkopf's side of the table screen."""

from scorekeeper.games.base import AnyGame
from scorekeeper.games.doppelkopf import names
from scorekeeper.games.doppelkopf.entries import Adjust
from scorekeeper.games.doppelkopf.rules import PENALTIES
from scorekeeper.games.doppelkopf.state import DokoState
from scorekeeper.games.entries import Entry
from scorekeeper.i18n import _
from ui.context import Context
from ui.doppelkopf import keys
from ui.doppelkopf.board import Board
from ui.doppelkopf.hand_editor import HandEditor
from ui.doppelkopf.table_editors import AdjustEditor, JoinEditor, LeaveEditor, RedealEditor
from ui.table.contract import GameView


class DoppelkopfView(GameView):
    board: Board
    stretch = (7, 12)

    def __init__(self, context: Context, game: AnyGame) -> None:
        super().__init__(context, game)
        self.board = Board()
        thrown_in = RedealEditor()
        self.editors = [
            HandEditor(context, self.board, thrown_in),
            thrown_in,
            JoinEditor(context),
            LeaveEditor(),
            AdjustEditor(),
        ]

    def show_state(self, state: DokoState) -> None:
        self.board.show_state(state)

    def phases(self, state: DokoState) -> list[tuple[str, bool]]:
        rules = state.rules
        if rules.pot is None and state.hands_in_all is None:
            return []
        rounds = [kind for kind in dict.fromkeys(rules.closing_rounds) if kind not in state.skipped]
        order = ["open", *["pflichtsolo"] * bool(rules.pflichtsoli), *["nachspiel"] * rules.replays, *rounds]
        return [(names.phase(phase, rules.pot is not None), phase == state.turn.phase) for phase in order]

    def quick_entries(self, state: DokoState) -> list[tuple[str, Entry]]:
        return [(_("Empty the Topf now"), Adjust(pot=0))] if state.pot else []

    def penalties(self, state: DokoState) -> list[tuple[int, tuple[str, ...]]]:
        four = tuple(name for name in state.present if name in state.turn.players)
        return [(each, four) for each in PENALTIES if four]

    def keys(self) -> list[tuple[str, str]]:
        return keys.overview()
