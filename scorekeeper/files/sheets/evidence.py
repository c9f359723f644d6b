"""What numbers say about themselves."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

Points = Sequence[int | None]
_MISFIT = 3.0


def total(points: Iterable[int | None]) -> int:
    return sum(filter(None, points))


def size(rows: Iterable[Points]) -> int:
    return sum(abs(value) for row in rows for value in row if value)


def oddness(points: Points) -> float:
    """Below 1 for a hand: two parties that cancel out, or one party alone. Below 2 for any other sum of zero."""
    values = sorted(filter(None, points))
    gap = sum(values)
    if values and not gap:
        return 0 if len(values) in (3, 4) and len(set(values)) == 2 else 1.5
    if len(values) <= 3 and len(set(values)) <= 1:
        return 0.3 if len(values) == 2 else 0.8
    if len(values) == 4 and gap / 2 in values:
        # A lost minus sign.
        values[values.index(gap // 2)] *= -1
        return 0.99 if len(set(values)) == 2 else _MISFIT
    return _MISFIT


def share(rows: Sequence[Points], below: float) -> float:
    scored = Counter(map(tuple, filter(any, rows)))
    return sum(count for row, count in scored.items() if oddness(row) < below) / max(1, scored.total())


def balanced(rows: Iterable[Collection[int | None]]) -> bool:
    gaps = [bool(total(row)) for row in rows if any(row)]
    return bool(gaps) and sum(gaps) * 2 <= len(gaps)


def steps_of(rows: Sequence[Points], start: Points = ()) -> list[list[int | None]]:
    """From running totals to points. A total stands still while its cell is empty."""
    found, start = [], start or [0] * max(map(len, rows), default=0)
    for row in rows:
        found.append([None if new is None else new - (old or 0) for new, old in zip(row, start, strict=True)])
        start = [old if new is None else new for new, old in zip(row, start, strict=True)]
    return found


def plus(one: Points, other: Points) -> list[int]:
    return [(a or 0) + (b or 0) for a, b in zip(one, other, strict=True)]


def agreement(written: Points, counted: Points) -> float:
    """The share of the written numbers that are as counted."""
    pairs = zip(written, counted, strict=True)
    same = [value == (other or 0) for value, other in pairs if value or (other and value == 0)]
    return sum(same) / len(same) if same else 0


def are_marks(rows: Sequence[Points]) -> bool:
    """Ticks, places, or the same count for all, in every row."""
    scored = [sorted(filter(None, row)) for row in rows if any(row)]
    ticks = all(set(row) <= {1, -1} or (len(row) > 3 and row[0] == row[-1]) for row in scored)
    return len(scored) > 2 and (ticks or all(row == list(range(1, max(3, len(row)) + 1)) for row in scored))


def signs(rows: Iterable[Iterable[int | None]]) -> set[bool]:
    return {value > 0 for row in rows for value in row if value}
