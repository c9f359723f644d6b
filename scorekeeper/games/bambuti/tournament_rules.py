"""Bambuti at several tables."""

from scorekeeper.games.bambuti.state import PLAYS, BambutiState
from scorekeeper.games.tournament_rules import TournamentRules


class BambutiTournamentRules(TournamentRules):
    table_sizes = (2,)

    def plays_in_all(self, state: BambutiState) -> int:
        return PLAYS
