"""How far chance may have moved a mean, and whether two means differ by more than that.

The unit of chance is the night: its hands share a table, Bock rounds and, in Bambuti, the same masks, so they are not
independent. Two players of one table are not either, since what one wins the other loses.
"""

import math
from collections.abc import Mapping
from functools import cache

from msgspec import Struct

FEWEST_NIGHTS = 4
RISK = 0.05
# Beyond this, Student's t hardly changes.
_MOST_FREEDOM = 200


class Mean:
    """`nights` has, by any key of a night, the player's points and the number of hands that they were made in.

    `spread` is the variance of one hand, where known. A few nights may be alike by accident, so the margin is never
    less than that of independent hands.
    """

    def __init__(self, nights: Mapping[int, tuple[int, int]], spread: float = 0) -> None:
        self.nights = len(nights)
        self.count = count = sum(hands for _points, hands in nights.values())
        self.value = mean = sum(points for points, _hands in nights.values()) / count
        # A night pulls the mean towards itself, which hides part of its deviation (Bell and McCaffrey's correction).
        self.pulls = {
            key: (points - mean * hands) / math.sqrt(count * (count - hands) or 1)
            for key, (points, hands) in nights.items()
        }
        self.variance = sum(pull * pull for pull in self.pulls.values())
        self.least_variance = spread / count
        # Nights of unequal length tell as much as fewer equal ones (Kish's effective number).
        self.freedom = max(1, round(count**2 / sum(hands * hands for _points, hands in nights.values())) - 1)

    @property
    def margin(self) -> float | None:
        """None after too few nights, and where results never varied, which leaves nothing to measure chance by."""
        variance = max(self.variance, self.least_variance)
        if self.nights < FEWEST_NIGHTS or variance < 1e-12:
            return None
        return student(RISK, self.freedom) * math.sqrt(variance)


class Gap(Struct, frozen=True):
    """By how much one mean is higher than another, and how much of that chance could make."""

    size: float
    margin: float

    @property
    def is_real(self) -> bool:
        return abs(self.size) > self.margin


def gap(one: Mean, other: Mean, players: int = 2) -> Gap | None:
    """Among many equal `players` some pair always looks different, so all pairs share the risk (Bonferroni)."""
    if one.margin is None or other.margin is None:
        return None
    together = sum(pull * one.pulls.get(key, 0) for key, pull in other.pulls.items())
    variance = max(one.variance + other.variance - 2 * together, one.least_variance + other.least_variance)
    if variance < 1e-12:
        variance = one.variance + other.variance
    factor = student(RISK / math.comb(players, 2), min(one.freedom, other.freedom))
    return Gap(one.value - other.value, factor * math.sqrt(variance))


def student(risk: float, freedom: int) -> float:
    """The value that Student's t exceeds, in either direction, with this probability."""
    return _student(risk, min(freedom, _MOST_FREEDOM))


@cache
def _student(risk: float, freedom: int) -> float:
    low, high = 0.0, math.pi / 2
    for _halving in range(50):
        angle = (low + high) / 2
        low, high = (angle, high) if _within(angle, freedom) < 1 - risk else (low, angle)
    return math.sqrt(freedom) * math.tan(high)


def _within(angle: float, freedom: int) -> float:
    """The probability of |t| < √freedom · tan(angle), which is a finite series."""
    odd, cosine = freedom % 2, math.cos(angle)
    term, series = cosine if odd else 1.0, 0.0
    for power in range(odd, freedom - 1, 2):
        series += term
        term *= cosine**2 * (power + 1) / (power + 2)
    return (angle + math.sin(angle) * series) * 2 / math.pi if odd else math.sin(angle) * series
