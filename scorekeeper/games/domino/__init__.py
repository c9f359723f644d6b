"""Domino: Draw, Block, Muggins / All Fives, Mexican Train and Chicken Foot."""

from functools import cached_property
from typing import Any

from scorekeeper.games.domino import parts, tiles
from scorekeeper.games.domino.entries import Ends, Round
from scorekeeper.games.domino.rules import PRESETS, DominoRules, check_rules, player_range
from scorekeeper.games.domino.scoring import Detail, DominoOutcome, DominoRow, Laid, join, leave, play_ends, play_round
from scorekeeper.games.domino.state import DominoState, settle, start
from scorekeeper.games.domino.tournament_rules import DominoTournamentRules
from scorekeeper.games.entries import Entry
from scorekeeper.games.game import Game
from scorekeeper.games.seating import Join, Leave
from scorekeeper.games.words import Words


class Domino(Game[DominoRules, DominoState, Detail]):
    key = "domino"
    title = "Domino"
    entry_types = (Round, Ends, Join, Leave)
    counts_rounds_down = True
    presets = PRESETS
    tournament_rules = DominoTournamentRules()

    player_range = staticmethod(player_range)
    check_rules = staticmethod(check_rules)
    start = staticmethod(start)
    settle = staticmethod(settle)
    parts = staticmethod(parts.parts)

    @cached_property
    def words(self) -> Words[DominoRules, DominoState, Detail]:
        from scorekeeper.games.domino.words import DominoWords

        return DominoWords(self)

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
