"""Domino's side of the table."""

from scorekeeper.games.board import Board
from scorekeeper.games.domino.board import board
from scorekeeper.games.domino.drafts import DominoLeaveDraft, FivesDraft, RoundDraft
from scorekeeper.games.draft import Draft, DraftContext
from scorekeeper.games.entering import Entering
from scorekeeper.games.seating_drafts import JoinDraft
from scorekeeper.i18n import _


class DominoEntering(Entering):
    drafts = (RoundDraft, FivesDraft, JoinDraft, DominoLeaveDraft, *Entering.drafts)

    def due(self, now: DraftContext) -> type[Draft]:
        return FivesDraft if FivesDraft.offered(now) else RoundDraft

    def board(self, now: DraftContext, draft: Draft) -> Board:
        if isinstance(draft, FivesDraft):
            return board(now, {draft.player: _("laid"), draft.thief: _("Muggins!")})
        return board(now, {draft.out: _("Domino!")} if isinstance(draft, RoundDraft) else {})

    def keys(self, now: DraftContext) -> list[tuple[str, str]]:
        fives = now.state.rules.fives
        always = [
            ("1 – 8", _("Who went out; with fives, who laid the tile") if fives else _("Who went out")),
            ("B", _("The round is blocked")),
            ("15, 3+6+2, 6-4", _("Leftover pips, as a number, a sum or tiles")),
            ("↵", _("On to the next empty field, then book the round")),
            ("↑ ↓", _("Between the players and the fields")),
        ]
        with_fives = [
            ("M", _("Muggins: the next opponent steals the score")),
            ("R, F", _("From the fives to the end of the round, and back")),
        ]
        return always + with_fives if fives else always
