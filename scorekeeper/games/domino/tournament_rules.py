"""Domino at several tables."""

from scorekeeper.errors import Refused
from scorekeeper.games.domino.rules import DominoRules
from scorekeeper.games.domino.state import DominoState
from scorekeeper.games.tournament_rules import TournamentRules
from scorekeeper.i18n import _


class DominoTournamentRules(TournamentRules):
    table_sizes = (4, 2)

    def check_rules(self, rules: DominoRules) -> None:
        if rules.teams:
            raise Refused(_("A tournament has no teams. A fixed pair signs up as one name, at tables of two."))

    def plays_in_all(self, state: DominoState) -> int | None:
        return state.rules.rounds_in_all
