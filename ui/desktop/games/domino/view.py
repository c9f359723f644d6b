"""Domino's part of the table screen."""

from scorekeeper.games.base import AnyGame
from scorekeeper.games.domino.state import DominoState
from scorekeeper.i18n import _
from ui.desktop.games.contract import Editor, GameView
from ui.desktop.games.domino.board import Board
from ui.desktop.games.domino.fives_editor import FivesEditor
from ui.desktop.games.domino.round_editor import RoundEditor
from ui.desktop.kit.context import Context


class DominoView(GameView):
    board: Board
    stretch = (3, 7)

    def __init__(self, context: Context, game: AnyGame) -> None:
        super().__init__(context, game)
        self.board, self.round, self.fives = Board(), RoundEditor(), FivesEditor()
        self.editors = [self.round, self.fives]
        self.board.cards.picked.connect(self._pick)
        self.round.said.connect(context.say)
        self.fives.said.connect(context.say)
        self.round.changed.connect(self._mark_round)
        self.fives.changed.connect(self._mark_fives)
        self.round.fives_wanted.connect(lambda: self.round.editor_wanted.emit(self.fives))
        self.fives.round_wanted.connect(lambda: self.fives.editor_wanted.emit(self.round))

    def show_state(self, state: DominoState) -> None:
        self.board.show_state(state)
        self.board.cards.show_marks({})

    def default_editor(self, state: DominoState) -> Editor:
        return self.fives if state.rules.fives else self.round

    def keys(self) -> list[tuple[str, str]]:
        return [
            ("1 – 8", _("Who went out; with fives, who laid the tile")),
            ("B", _("The round is blocked")),
            ("15, 3+6+2, 6-4", _("Leftover pips, as a number, a sum or tiles")),
            ("↵", _("On to the next empty field, then book the round")),
            ("↑ ↓", _("Between the players and the fields")),
            ("M", _("Muggins: the next opponent steals the score")),
            ("R, F", _("From the fives to the end of the round, and back")),
        ]

    def _pick(self, name: str) -> None:
        for editor in (self.round, self.fives):
            if editor.isVisible():
                editor.pick(name)

    def _mark_round(self) -> None:
        self.board.cards.show_marks({self.round.out: _("Domino!")} if self.round.out else {})

    def _mark_fives(self) -> None:
        marks = {self.fives.player: _("laid"), self.fives.thief: _("Muggins!")}
        self.board.cards.show_marks({name: mark for name, mark in marks.items() if name})
