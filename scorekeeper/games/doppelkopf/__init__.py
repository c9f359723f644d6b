"""Doppelkopf."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from scorekeeper.games.base import Outcome
from scorekeeper.games.doppelkopf import as_played, parts, seats, table
from scorekeeper.games.doppelkopf.entries import Adjust, Hand, Redeal, Seats
from scorekeeper.games.doppelkopf.hands import DokoOutcome, DokoRow, Played, play_hand
from scorekeeper.games.doppelkopf.penalties import penalties
from scorekeeper.games.doppelkopf.rules import PRESETS, DokoRules, check_rules
from scorekeeper.games.doppelkopf.state import DokoState, settle, start
from scorekeeper.games.doppelkopf.tournament_rules import DokoTournamentRules
from scorekeeper.games.entries import Entry
from scorekeeper.games.game import Game
from scorekeeper.games.seating import Join, Leave
from scorekeeper.games.words import Words


class Doppelkopf(Game[DokoRules, DokoState, Played]):
    key = "doppelkopf"
    title = "Doppelkopf"
    entry_types = (Hand, Redeal, Join, Leave, Seats, Adjust)
    has_dealer = True
    presets = PRESETS
    tournament_rules = DokoTournamentRules()

    check_rules = staticmethod(check_rules)
    start = staticmethod(start)
    settle = staticmethod(settle)
    penalties = staticmethod(penalties)
    pinned = staticmethod(as_played.pinned)
    resume_as_played = staticmethod(as_played.resume)
    as_played = staticmethod(as_played.as_played)
    parts = staticmethod(parts.parts)

    @cached_property
    def words(self) -> Words[DokoRules, DokoState, Played]:
        from scorekeeper.games.doppelkopf.words import DokoWords

        return DokoWords(self)

    def player_range(self, rules: DokoRules) -> tuple[int, int]:
        return seats.FEWEST, seats.MOST

    def play(self, state: DokoState, entry: Entry) -> DokoOutcome:
        match entry:
            case Hand():
                return play_hand(state, entry)
            case Join():
                return Outcome(table.join(state, entry))
            case Leave():
                return Outcome(table.leave(state, entry))
            case Seats():
                return Outcome(table.change_seats(state, entry))
            case Adjust():
                return Outcome(table.adjust(state, entry))
        return Outcome(state)

    def with_deal_moved(self, state: DokoState, later: Sequence[tuple[Entry, DokoRow | None]]) -> list[Entry]:
        return as_played.with_deal_moved(self.step, state, later)

    def row_json(self, row: DokoRow) -> dict[str, Any]:
        if row.detail is None:
            return {}
        return {
            "value": row.detail.worth.value,
            "phase": row.before.turn.phase,
            "dealer": row.detail.dealer,
            "leader": row.detail.leader,
            "bock": row.detail.bock,
            "bock_left": len(row.after.bock),
            "pot": row.after.pot,
        }

    def next_json(self, state: DokoState) -> dict[str, Any]:
        turn = state.turn
        return {
            "phase": turn.phase,
            "dealer": turn.dealer or None,
            "players": turn.players,
            "soloist": turn.soloist,
            "solo": turn.solo,
            "bock": state.doublings,
            "bock_left": len(state.bock),
            "pot": state.pot,
            "hands_left": state.hands_left,
            "pflichtsoli": {name: state.owed[name] for name in state.present},
            "nachspiele": state.present_debts,
        }
