"""One player's line in a season's ranking, and how it grows night by night."""

from heapq import heappop, heappush, heappushpop

from msgspec import Struct, field


class Standing(Struct):
    """`place` is None for a guest left out, and for too few nights. `played` counts hands, or Domino's rounds.

    `value` is the figure that ranks. `total` is all points, also those of dropped nights. `best` is the best night's.
    """

    name: str
    guest: bool
    place: int | None = None
    value: float = 0
    total: int = 0
    nights: int = 0
    rounds: int = 0
    played: int = 0
    wins: int = 0
    place_points: int = 0
    bonus: int = 0
    best: int | None = None
    counted: "Counted" = field(default_factory=lambda: Counted())

    @property
    def mean(self) -> float:
        return self.total / max(1, self.nights)


class Counted(Struct):
    """The results that rank: their `sum` and `count`. Where only the best count, the others are `dropped`."""

    sum: int = 0
    count: int = 0
    # Heaps: the worst that counts, and the best that does not, on top. Of two equal results the later one is dropped.
    _kept: list[tuple[int, int]] = []
    _dropped: list[tuple[int, int]] = []

    def add(self, result: int, count: int = 1) -> None:
        self.sum += result
        self.count += count

    def offer(self, result: int, at: int, sign: int) -> None:
        """The result of night `at`. It takes the place of a worse one, or waits for `keep` to make room."""
        merit, night = heappushpop(self._kept, (sign * result, -at))
        self.sum += result - sign * merit
        heappush(self._dropped, (-merit, -night))

    def keep(self, most: int, sign: int) -> None:
        while self._dropped and self.count < most:
            lack, at = heappop(self._dropped)
            heappush(self._kept, (-lack, -at))
            self.add(-lack * sign)

    @property
    def dropped(self) -> list[int]:
        """Indexes of the ranking's `units`."""
        return sorted(at for _lack, at in self._dropped)
