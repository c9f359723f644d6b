"""Doppelkopf at several tables."""

from scorekeeper.games.customs import Customs
from scorekeeper.games.doppelkopf.rules import DokoRules
from scorekeeper.games.doppelkopf.state import DokoState, fewest_hands_left


class DokoCustoms(Customs):
    ranking = "points"

    def sums_to_zero(self, rules: DokoRules) -> bool:
        return rules.writing == "plus_minus"

    def plays_in_all(self, state: DokoState) -> int | None:
        return None if state.hands_in_all is None else state.played + (fewest_hands_left(state) or 0)


CUSTOMS = DokoCustoms()
