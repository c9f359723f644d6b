"""Domino: Draw, Block, Muggins / All Fives, Mexican Train and Chicken Foot."""

from typing import Any

from scorekeeper.games.base import Game, on_demand
from scorekeeper.games.domino import announcing, describing, tiles
from scorekeeper.games.domino.entries import Ends, Round
from scorekeeper.games.domino.rules import PRESETS, DominoRules, check_rules, player_range, preset_name
from scorekeeper.games.domino.scoring import Detail, DominoOutcome, DominoRow, Laid, join, leave, play_ends, play_round
from scorekeeper.games.domino.state import DominoState, settle, start
from scorekeeper.games.domino.tournament_rules import DominoTournamentRules
from scorekeeper.games.entries import Entry
from scorekeeper.games.seating import Join, Leave
from scorekeeper.games.wording import Line
from scorekeeper.i18n import _


class Domino(Game[DominoRules, DominoState, Detail]):
    key = "domino"
    title = "Domino"
    entry_types = (Round, Ends, Join, Leave)
    presets = PRESETS
    tournament_rules = DominoTournamentRules()

    player_range = staticmethod(player_range)
    check_rules = staticmethod(check_rules)
    start = staticmethod(start)
    settle = staticmethod(settle)
    effects = staticmethod(describing.effects)
    columns = staticmethod(describing.columns)
    headline = staticmethod(announcing.headline)
    status = staticmethod(announcing.status)
    open_duties = staticmethod(announcing.open_duties)
    preset_name = staticmethod(preset_name)

    settings = on_demand(__name__, "settings.settings")
    idle_settings = on_demand(__name__, "settings.idle")
    sample = on_demand(__name__, "settings.sample", takes_game=True)
    rules_page = on_demand(__name__, "rules_page.chapters")
    rules_summary = on_demand(__name__, "rules_page.summary")
    statistics = on_demand(__name__, "statistics.statistics")
    parts = on_demand(__name__, "parts.parts")
    hand_words = on_demand(__name__, "parts.hand_words")

    def lowest_wins(self, rules: DominoRules) -> bool:
        return rules.penalty

    def play(self, state: DominoState, entry: Entry) -> DominoOutcome:
        if isinstance(entry, Ends):
            return play_ends(state, entry)
        if isinstance(entry, Join):
            return join(state, entry)
        if isinstance(entry, Leave):
            return leave(state, entry)
        assert isinstance(entry, Round)
        return play_round(state, entry)

    def row_json(self, row: DominoRow) -> dict[str, Any]:
        return {"count": row.detail.count} if isinstance(row.detail, Laid) else {}

    def next_json(self, state: DominoState) -> dict[str, Any]:
        draw = tiles.tiles_to_draw(state.rules, len(state.present))
        return {"round": state.round, "tiles": draw, "engine": state.engine, "starter": state.starter}

    def play_name(self, number: int) -> str:
        return _("Round {number}").format(number=number)

    def own_line(self, row: DominoRow) -> Line:
        return describing.line(row, row.detail) if row.detail else Line(describing.seat_verdict(row))

    def own_verdict(self, row: DominoRow) -> str:
        return describing.verdict(row, row.detail) if row.detail else describing.seat_verdict(row)

    def own_arithmetic(self, row: DominoRow) -> list[str]:
        return describing.arithmetic(row, row.detail) if row.detail else describing.seat_arithmetic(row)
