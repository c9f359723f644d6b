"""What numbers say about themselves."""

from collections.abc import Iterable, Sequence

Points = Sequence[int | None]
MISFIT = 3.0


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
        return 0.99 if len(set(values)) == 2 else MISFIT
    return MISFIT


def share(rows: Sequence[Points], below: float) -> float:
    scored = [row for row in rows if any(row)]
    return sum(oddness(row) < below for row in scored) / max(1, len(scored))


def balanced(rows: Iterable[Points]) -> bool:
    gaps = [bool(total(row)) for row in rows if any(row)]
    return bool(gaps) and sum(gaps) * 2 <= len(gaps)


def steps(rows: Iterable[Points], start: Points) -> list[list[int | None]]:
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


def are_places(row: Points, totals: Points) -> bool:
    """1, 2, 3, 4 in the order of the totals, from either end."""
    pairs = [(place, summed or 0) for place, summed in zip(row, totals, strict=True) if place is not None]
    places = {place for place, _summed in pairs}
    if len(places) < 3 or min(places) != 1 or max(places) > len(pairs):
        return False
    ordered = [[summed * sign for _place, summed in sorted(pairs)] for sign in (1, -1)]
    return any(one == sorted(one) for one in ordered)
