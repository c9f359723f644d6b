"""A Domino game between two entries."""

from msgspec import structs

from scorekeeper.games.domino.rules import DominoRules
from scorekeeper.games.seating import Seated

Side = tuple[str, ...]


class DominoState(Seated, kw_only=True, frozen=True):
    rules: DominoRules
    # None where the highest double opens.
    starter: str | None = None

    @property
    def sides(self) -> tuple[Side, ...]:
        if self.rules.teams and len(self.present) == 4:
            return self.present[0::2], self.present[1::2]
        return tuple((name,) for name in self.present)

    @property
    def round(self) -> int:
        return self.played + 1

    @property
    def engine(self) -> int | None:
        """The double that opens this round of a penalty game."""
        return self.rules.set - self.played if self.rules.penalty and self.played <= self.rules.set else None

    @property
    def rounds_left(self) -> int | None:
        return None if (rounds := self.rules.rounds_in_all) is None else max(0, rounds - self.played)

    @property
    def leaders(self) -> Side:
        best = (min if self.rules.penalty else max)(self.totals.values())
        return tuple(name for name, total in self.totals.items() if total == best)

    def side_of(self, player: str) -> Side:
        return next((side for side in self.sides if player in side), (player,))

    def to_go(self, player: str) -> int | None:
        """The points that a player's side still needs."""
        if self.rules.goal is None:
            return None
        return max(0, self.rules.goal - max(self.totals[name] for name in self.side_of(player)))


def start(rules: DominoRules, players: tuple[str, ...]) -> DominoState:
    return DominoState(totals=dict.fromkeys(players, 0), rules=rules, present=players)


def settle(state: DominoState) -> DominoState:
    goal = state.rules.goal
    over = state.rounds_left == 0 if goal is None else max(state.totals.values()) >= goal
    return structs.replace(state, finished=state.ended or over)
