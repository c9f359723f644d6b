"""Bambuti at several tables."""

from scorekeeper.games.bambuti.state import PLAYS, BambutiState
from scorekeeper.games.customs import Customs


class BambutiCustoms(Customs):
    table_sizes = (2,)

    def plays_in_all(self, state: BambutiState) -> int:
        return PLAYS


CUSTOMS = BambutiCustoms()
