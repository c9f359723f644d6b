"""Doppelkopf."""

from collections.abc import Sequence
from typing import Any

from scorekeeper.games.base import Game, Outcome, on_demand
from scorekeeper.games.doppelkopf import announcing, as_played, describing, explaining, names, seats, sheet, table
from scorekeeper.games.doppelkopf.entries import Adjust, Hand, Redeal, Seats
from scorekeeper.games.doppelkopf.hands import DokoOutcome, DokoRow, Played, play_hand
from scorekeeper.games.doppelkopf.penalties import penalties
from scorekeeper.games.doppelkopf.rules import PRESETS, DokoRules, check_rules
from scorekeeper.games.doppelkopf.state import DokoState, settle, start
from scorekeeper.games.doppelkopf.tournament_rules import DokoTournamentRules
from scorekeeper.games.entries import Entry
from scorekeeper.games.seating import Join, Leave
from scorekeeper.games.wording import Line
from scorekeeper.i18n import _


class Doppelkopf(Game[DokoRules, DokoState, Played]):
    key = "doppelkopf"
    title = "Doppelkopf"
    entry_types = (Hand, Redeal, Join, Leave, Seats, Adjust)
    has_dealer = True
    has_finder = True
    presets = PRESETS
    tournament_rules = DokoTournamentRules()

    check_rules = staticmethod(check_rules)
    start = staticmethod(start)
    settle = staticmethod(settle)
    penalties = staticmethod(penalties)
    pinned = staticmethod(as_played.pinned)
    resume_as_played = staticmethod(as_played.resume)
    own_line = staticmethod(describing.line)
    sheet_form = staticmethod(sheet.form)
    duty_grid = staticmethod(sheet.duty_grid)
    effects = staticmethod(describing.effects)
    columns = staticmethod(describing.columns)
    headline = staticmethod(announcing.headline)
    status = staticmethod(announcing.status)
    open_duties = staticmethod(announcing.open_duties)
    as_played = staticmethod(as_played.as_played)

    settings = on_demand(__name__, "settings.settings")
    idle_settings = on_demand(__name__, "settings.idle")
    finder = on_demand(__name__, "finder.DokoFinder")
    sample = on_demand(__name__, "sample.sample", takes_game=True)
    rules_page = on_demand(__name__, "rules_page.chapters")
    rules_summary = on_demand(__name__, "rules_page.summary", takes_game=True)
    statistics = on_demand(__name__, "statistics.statistics")
    parts = on_demand(__name__, "parts.parts")
    hand_words = on_demand(__name__, "parts.hand_words")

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

    def play_name(self, number: int) -> str:
        return _("Hand {number}").format(number=number)

    def sheet_line(self, row: DokoRow) -> Line:
        return sheet.line(row, self.line(row))

    def own_verdict(self, row: DokoRow) -> str:
        return explaining.verdict(row, row.detail) if row.detail else describing.table_verdict(row)

    def own_arithmetic(self, row: DokoRow) -> list[str]:
        return explaining.arithmetic(row, row.detail) if row.detail else describing.table_remarks(row)

    def own_warning(self, row: DokoRow, code: str) -> str:
        return explaining.warning(row, row.detail, code) if row.detail else code

    def preset_name(self, preset: str) -> str:
        return names.preset(preset)
