"""Chance and work, both the same on every machine."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")
Progress = Callable[[float], None]

_REPORT_EVERY = 20_000


class Lot:
    """Python promises the same numbers in every version for `random()` alone, not for `shuffle` or `choice`."""

    def __init__(self, seed: int) -> None:
        self.fraction = Random(2 * abs(seed) + (seed < 0)).random

    def below(self, limit: int) -> int:
        return int(self.fraction() * limit)

    def one_of(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def some_of(self, items: Iterable[T], count: int) -> list[T]:
        pile = list(items)
        for at in range(min(count, len(pile))):
            other = at + self.below(len(pile) - at)
            pile[at], pile[other] = pile[other], pile[at]
        return pile[:count]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self.some_of(items, len(items))


class Effort:
    """Counts steps. A step is about the work of weighing one swap."""

    def __init__(self, allowed: int, progress: Progress | None = None) -> None:
        self.allowed = allowed
        self.spent = 0
        self._progress = progress
        self._next_report = 0

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self._progress and self.spent >= self._next_report:
            self._next_report = self.spent + _REPORT_EVERY
            self._progress(min(self.spent / self.allowed, 1.0))

    def mark(self, percent: int) -> int:
        """The count at which that much of what is left will have been spent."""
        return self.spent + max(self.allowed - self.spent, 0) * percent // 100
