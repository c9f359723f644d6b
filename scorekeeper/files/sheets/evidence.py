"""What numbers say about themselves."""

import math
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

Points = Sequence[int | None]
MISFIT = 3.0
# How much likelier than running totals separate results must be, where only their sizes speak.
ODDS = 50


def total(points: Iterable[int | None]) -> int:
    return sum(filter(None, points))


def sums_of(rows: Sequence[Points]) -> list[int]:
    return list(map(total, zip(*rows, strict=True)))


def size(rows: Iterable[Points]) -> int:
    return sum(abs(value) for row in rows for value in row if value)


def oddness(points: Points) -> float:
    """Below 1 for a hand: two parties that cancel out, or one party alone. Below 2 for any other sum of zero."""
    return _oddness(tuple(points))


@lru_cache(maxsize=65536)
def _oddness(points: tuple[int | None, ...]) -> float:
    values = sorted(filter(None, points))
    gap = sum(values)
    if values and not gap:
        return 0 if len(values) in (3, 4) and len(set(values)) == 2 else 1.5
    if len(values) <= 3 and len(set(values)) <= 1:
        return 0.3 if len(values) == 2 else 0.8
    if len(values) == 4 and gap / 2 in values:
        # A lost minus sign.
        values[values.index(gap // 2)] *= -1
        return 0.99 if len(set(values)) == 2 else MISFIT
    return MISFIT


def share(rows: Sequence[Points], below: float) -> float:
    scored = [row for row in rows if any(row)]
    return sum(oddness(row) < below for row in scored) / max(1, len(scored))


def balanced(rows: Iterable[Collection[int | None]]) -> bool:
    gaps = [bool(total(row)) for row in rows if any(row)]
    return bool(gaps) and sum(gaps) * 2 <= len(gaps)


def steps_of(rows: Iterable[Points], start: Points) -> list[list[int | None]]:
    """From running totals to points. A total stands still while its cell is empty."""
    found = []
    for row in rows:
        found.append([None if new is None else new - (old or 0) for new, old in zip(row, start, strict=True)])
        start = [old if new is None else new for new, old in zip(row, start, strict=True)]
    return found


def plus(one: Points, other: Points) -> list[int]:
    return [(a or 0) + (b or 0) for a, b in zip(one, other, strict=True)]


def agreement(written: Points, counted: Points) -> float:
    """The share of the written numbers that are as counted."""
    same = [
        value == (other or 0) for value, other in zip(written, counted, strict=True) if value or (other and value == 0)
    ]
    return sum(same) / len(same) if same else 0


def has_value(row: Points, value: int | None) -> bool:
    """Whether someone gets the game's value, or twice or three times that."""
    return any(abs((own or 0) / value) in (1, 2, 3) for own in row) if value else not any(row)


def are_marks(rows: Sequence[Points]) -> bool:
    """Ticks, places, or the same count for all, in every row."""
    scored = [sorted(filter(None, row)) for row in rows if any(row)]
    ticks = all(set(row) <= {1, -1} or (len(row) > 3 and row[0] == row[-1]) for row in scored)
    return len(scored) > 2 and (ticks or all(row == list(range(1, max(3, len(row)) + 1)) for row in scored))


def by_course(rows: Sequence[Points], nights: bool) -> bool | None:
    """Whether rows are running totals: those move little from row to row, and with one sign they never fall."""
    pairs = [pair for own in zip(*rows, strict=True) for pair in pairwise(one for one in own if one is not None)]
    if not pairs:
        return False
    from_zero = not any(rows[0]) and None not in rows[0][:2]
    jump = sum(abs(new - old) for old, new in pairs) / max(1, sum(abs(new) for _old, new in pairs))
    still = sum(old == new != 0 for old, new in pairs)
    if len({value > 0 for pair in pairs for value in pair if value}) < 2:
        falls = sum(abs(new) < abs(old) for old, new in pairs) / len(pairs)
        if not falls:
            return True if from_zero or len(pairs) >= 18 or still >= 3 else None
        large_start = size(rows[:1]) * len(rows) > 0.6 * size(rows)
        return False if (jump > 0.5 and falls > 0.15) or (falls > 0.25 and large_start) else None
    odds = _log_odds_of_separate(rows)
    if from_zero or (jump < 0.4 and len(rows) >= 8) or (nights and still >= max(3, 0.15 * len(pairs))):
        return True if odds < 1 else None
    return False if odds > math.log(ODDS) and share(rows, 1) < 0.6 else None


def lean_to_nights(rows: Sequence[Points]) -> bool:
    """For rows that each have their own date. Few groups keep season totals so, and the sizes do not speak for them."""
    signs = {value > 0 for row in rows for value in row if value}
    still = sum(old == new for pair in pairwise(rows) for old, new in zip(*pair, strict=True) if new)
    plain = len(rows) > 2 and len(signs) == 2 and any(rows[0]) and still < 2 and share(rows, 1) < 0.6
    return plain and _log_odds_of_separate(rows) > 0


def _log_odds_of_separate(rows: Sequence[Points]) -> float:
    """Results scatter around zero, so the reading with the smaller ones is likelier, the more so the more there are."""
    own = [value for row in rows for value in row if value is not None]
    steps = [step for row in steps_of(rows, [0] * len(rows[0])) for step in row if step]
    return (len(own) - len(rows)) * math.log(math.hypot(*steps) / math.hypot(*own))
