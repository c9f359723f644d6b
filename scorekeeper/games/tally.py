"""A counted night without its rows, which take ten times the memory of its entries."""

from collections.abc import Mapping

from msgspec import Struct

from scorekeeper.games import GAMES
from scorekeeper.games.base import AnyRow
from scorekeeper.games.game import AnyGame
from scorekeeper.games.night import Night, PointsLine, Score, score


class Tally(Struct, frozen=True):
    """A `Result` for where thousands of nights are held at once. Whatever needs the rows counts them again."""

    night: Night
    totals: dict[str, int]
    finished: bool

    @classmethod
    def of(cls, counted: "Score | Tally") -> "Tally":
        return cls(counted.night, counted.totals, counted.finished)

    def counted(self) -> Score:
        return score(self.night)

    def renamed(self, names: Mapping[str, str]) -> "Tally":
        return self if all(old == new for old, new in names.items()) else self.of(score(self.night.renamed(names)))

    @property
    def head(self) -> Night:
        return self.night

    @property
    def game(self) -> AnyGame:
        return GAMES[self.night.game]

    @property
    def made(self) -> dict[str, int]:
        return self.totals

    @property
    def lowest_wins(self) -> bool:
        return self.game.lowest_wins(self.night.rules)

    @property
    def ranks(self) -> dict[str, int]:
        return self.counted().ranks

    @property
    def best_first(self) -> list[str]:
        return self.counted().best_first

    @property
    def lines(self) -> list[PointsLine]:
        return self.counted().lines

    @property
    def sittings(self) -> list[tuple[AnyRow, ...]]:
        return self.counted().sittings
