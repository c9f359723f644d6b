"""Doppelkopf at the table."""

from msgspec.structs import replace

from scorekeeper.games.board import Board
from scorekeeper.games.doppelkopf import keys, names
from scorekeeper.games.doppelkopf.adjust_drafts import AdjustDraft, BockDraft, LastRoundDraft, PotDraft
from scorekeeper.games.doppelkopf.board import board
from scorekeeper.games.doppelkopf.hand_choices import HandDraft, LineUpDraft
from scorekeeper.games.doppelkopf.missed_hands import MissedHandsDraft, to_even_out
from scorekeeper.games.doppelkopf.state import phases_in_order
from scorekeeper.games.doppelkopf.table_drafts import RedealDraft, SeatsDraft, TooFewDraft
from scorekeeper.games.draft import Draft, DraftContext
from scorekeeper.games.entering import Entering
from scorekeeper.games.seating_drafts import JoinDraft, LeaveDraft
from scorekeeper.i18n import _


class DokoEntering(Entering):
    drafts = (
        HandDraft,
        LineUpDraft,
        RedealDraft,
        JoinDraft,
        LeaveDraft,
        SeatsDraft,
        TooFewDraft,
        AdjustDraft,
        PotDraft,
        BockDraft,
        LastRoundDraft,
        MissedHandsDraft,
        *Entering.drafts,
    )

    def due(self, now: DraftContext) -> type[Draft]:
        return HandDraft if now.state.turn.players else TooFewDraft

    def board(self, now: DraftContext, draft: Draft) -> Board:
        hand = draft.filled(now.state) if isinstance(draft, HandDraft) else HandDraft()
        if isinstance(draft, SeatsDraft) and draft.seats(now):
            now = replace(now, state=now.game.step(now.state, draft.entry(now)).after)
        return board(now, hand, self._seats(now, draft))

    def _seats(self, now: DraftContext, draft: Draft) -> tuple[str, ...]:
        return (draft.seats(now) if isinstance(draft, SeatsDraft) else ()) or now.present

    def moved(self, now: DraftContext, draft: Draft, name: str, seat: int) -> Draft:
        order = [other for other in self._seats(now, draft) if other != name]
        return SeatsDraft(order=(*order[:seat], name, *order[seat:]))

    def phases(self, now: DraftContext) -> list[tuple[str, bool]]:
        state = now.state
        return [
            (_("End") if phase == "finished" else names.phase(phase, state.pot is not None), phase == state.turn.phase)
            for phase in phases_in_order(state)
        ]

    def shortcuts(self, now: DraftContext) -> list[tuple[str, Draft]]:
        found: list[tuple[str, Draft]] = [(_("Empty the Topf now"), PotDraft(pot="0"))] if now.state.pot else []
        if missed := self.question(now):
            found.append((missed.title(), missed))
        return found

    def question(self, now: DraftContext) -> Draft | None:
        players = to_even_out(now)
        return MissedHandsDraft(players, at_the_end=now.state.finished) if players else None

    def keys(self, now: DraftContext) -> list[tuple[str, str]]:
        return keys.overview(now.state.rules)
