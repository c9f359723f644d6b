"""What the numbers of a Doppelkopf hand look like."""

from collections.abc import Iterable, Sequence

Points = Sequence[int | None]


def total(points: Iterable[int | None]) -> int:
    return sum(filter(None, points))


def size(points: Iterable[int | None]) -> int:
    return sum(abs(value) for value in points if value)


def is_hand(points: Points, side: int) -> bool:
    """Two against two or one against three. `side` is +1 or -1 where only one party is written, else 0."""
    values = sorted(filter(None, points))
    if not values:
        return True
    if side:
        return len(values) <= 3 and values[0] == values[-1] and values[0] * side > 0
    return len(values) == 4 and sum(values) == 0 and len(set(values)) == 2


def is_hand_but_for_a_sign(points: Points) -> bool:
    gap = total(points)
    return any(
        value and value * 2 == gap and is_hand([*points[:at], -value, *points[at + 1 :]], 0)
        for at, value in enumerate(points)
    )


def are_places(row: Points, totals: Points) -> bool:
    """1, 2, 3, 4 in the order of the totals, from either end."""
    pairs = [(place, summed or 0) for place, summed in zip(row, totals, strict=True) if place is not None]
    places = {place for place, _summed in pairs}
    if len(places) < 3 or min(places) != 1 or max(places) > len(pairs):
        return False
    ordered = [[summed * sign for _place, summed in sorted(pairs)] for sign in (1, -1)]
    return any(one == sorted(one) for one in ordered)


def side_of(rows: Iterable[Points]) -> int:
    """The sign that nearly all numbers share, or 0."""
    signs = [value > 0 for row in rows for value in row if value]
    plus = sum(signs)
    slips = max(len(signs) // 10, len(signs) >= 6)
    return 0 if not signs else 1 if plus == len(signs) or len(signs) - plus <= slips else -1 if plus <= slips else 0


def minus(after: Points, before: Points) -> list[int | None]:
    return [None if new is None else new - (old or 0) for new, old in zip(after, before, strict=True)]


def plus(one: Points, other: Points) -> list[int | None]:
    return [(a or 0) + (b or 0) for a, b in zip(one, other, strict=True)]


def filled(row: Points, before: Points) -> list[int | None]:
    """A running total stands still while its player sits out."""
    return [old if new is None else new for new, old in zip(row, before, strict=True)]


def agree(written: Points, counted: Points) -> bool:
    return all(value is None or value == (other or 0) for value, other in zip(written, counted, strict=True))
