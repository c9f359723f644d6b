"""What the hands that someone missed come to."""

from collections.abc import Sequence
from fractions import Fraction

from scorekeeper.games.doppelkopf.hands import DokoRow
from scorekeeper.games.entries import Manual
from scorekeeper.games.night import rounded
from scorekeeper.games.seating import Join


def shares(rows: Sequence[DokoRow]) -> dict[str, int]:
    """The mean of what those present were written while each was away. A line for such people alone settles it."""
    owed: dict[str, Fraction] = {}
    for row in rows:
        entry, totals, present = row.entry, row.before.totals, row.before.present
        away = [name for name in totals if name not in present]
        if isinstance(entry, Manual) and entry.points.keys() <= {*owed, *away}:
            owed = {name: share for name, share in owed.items() if name not in entry.points}
        elif isinstance(entry, Join) and entry.player not in totals:
            owed[entry.player] = _mean([totals[name] + owed.get(name, 0) for name in present])
        elif row.points:
            share = _mean([row.points.get(name, 0) for name in present])
            owed |= {name: owed.get(name, 0) + share for name in away}
    return {name: points for name, share in owed.items() if (points := rounded(share.numerator, share.denominator))}


def _mean(points: Sequence[Fraction | int]) -> Fraction:
    return Fraction(sum(points), len(points) or 1)
