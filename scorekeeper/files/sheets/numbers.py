"""Which columns are players, going by the numbers alone."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate, combinations, pairwise, product

from scorekeeper.files.sheets import shapes
from scorekeeper.files.sheets.lines import Values

SAMPLE = 120

Table = list[list[int]]


class Numbers:
    """A sample of each column: as written, and with its gaps filled as in running totals."""

    def __init__(self, columns: list[Values]) -> None:
        self._columns = columns
        step = len(columns[0]) // SAMPLE + 1
        self._written = [[value or 0 for value in values[::step]] for values in columns]
        self._carried = [_carried(values)[::step] for values in columns]

    @cached_property
    def _points(self) -> tuple[Table, Table]:
        """The first rows' points if they are hands, and if they are running totals."""
        first = [values[:SAMPLE] for values in self._columns]
        steps = [[new - old for old, new in pairwise([0, *_carried(values)])] for values in first]
        return [[value or 0 for value in values] for values in first], steps

    def is_signed(self, at: int) -> bool:
        return any(value and value < 0 for value in self._columns[at])

    def is_dense(self, at: int) -> bool:
        return sum(map(bool, self._columns[at])) * 3 > len(self._columns[at])

    def zero_rows(self, group: Iterable[int]) -> int:
        tables = (self._written, self._carried)
        return max(sum(not sum(row) and any(row) for row in _rows(table, group)) for table in tables)

    def fit(self, group: Iterable[int]) -> float:
        """The share of rows that sum to zero or, where one side is written, hold two partners' points."""
        group = list(group)
        pairs = max(_pairs(table, group) for table in self._points)
        return max(self.zero_rows(group) / len(self._written[0]), pairs / len(self._points[0][0]))

    def missing_from(self, players: list[int], others: list[int]) -> list[int]:
        """Those of `others` without which the hands lack a partner: a player may be called Bock or KW."""
        if not players or len(others) > 8 or len(players) > 12 or len(self._written[0]) < 4:
            return []
        count = len(self._written[0])

        def oddness(group: list[int], table: Table) -> float:
            return _oddness(table, group) + 0.3 * max(4, len(group))

        options = [
            (oddness([*players, *more], table), list(more))
            for table in self._points
            for size in (1, 2)
            # The game value stands in every hand.
            for more in combinations([at for at in others if sum(map(bool, table[at])) < 0.85 * len(table[at])], size)
            if len(players) + size >= 4 and _misfits(table, [*players, *more]) * 10 <= count
        ]
        least, best = min(options, default=(0, []))
        return (
            best if least < min(oddness(players, table) for table in self._points) - 0.5 * (len(players) >= 4) else []
        )

    def balancing(self, numeric: list[int], named: list[int], terse: list[int]) -> list[int] | None:
        """The columns with which most rows sum to zero, if there are such. `terse` have one letter for a header."""
        signed = [at for at in numeric if self.is_signed(at)]
        if not signed:
            return None
        rows = sum(map(any, _rows(self._written, signed)))
        live = [at for at in numeric if any(self._columns[at])]
        names = [at for at in named if at in live]

        def worth(group: frozenset[int]) -> tuple[float, int, int]:
            # One slip in a short table must not cost a player his place.
            lost = sum(at in signed and at not in group for at in names)
            fit = self.zero_rows(group) - lost * 0.3 * rows - 0.6 * len(group.difference(names))
            return fit, -len(group.symmetric_difference(names)), -len(group.intersection(terse))

        best = frozenset(names)
        if len(best) < 2 or self.zero_rows(best) < rows:
            groups = [group for group in _groups(live, names, signed) if len(group) >= max(2, min(4, len(named)))]
            groups = [group for group in groups if len(group) >= 4 or group.issuperset(signed)]
            best = max(groups, key=worth, default=best)
        # Minus points for the losers are often cancelled by the game value beside them.
        losers_only = len(signed) >= 3 and shapes.side_of(_rows(self._written, signed)) < 0
        needed = 0.9 if losers_only and (len(signed) > 3 or not best.issubset(names)) else 0.5
        if len(best) < 2 or self.zero_rows(best) < needed * rows or (losers_only and not best.issuperset(signed)):
            return None
        players = sorted(best)
        if len(players) > 4:
            players = [at for at in players if not self._is_check(at, players)]
        return self._with_idle(players, named)

    def unbalanced(self, named: list[int]) -> tuple[list[int], bool]:
        """The named columns less those that give themselves away, and whether the rest has the shape of hands."""
        players = [at for at in named if any(self._columns[at])]
        signed = [at for at in players if self.is_signed(at)]
        paired = len(signed) == 3 and _pairs(self._written, signed) * 2 > len(self._written[0])
        if (len(signed) >= 4 or paired) and shapes.side_of(_rows(self._written, signed)) < 0:
            players = signed
        if len(players) > 2:
            players = [at for at in players if not self._is_check(at, players)] or players
        seats = self._with_idle(players, named) if len(players) == 4 else players
        shaped = self._by_shape(seats) if 4 <= len(seats) <= 12 else None
        rest = [at for at in named if at not in (shaped or players)]
        return self._with_idle(shaped or players, rest), shaped is not None

    def _with_idle(self, players: list[int], named: list[int]) -> list[int]:
        """A column of zeros is a check sum, unless a seat is free or its player was seldom there."""
        for at in named:
            values = self._columns[at]
            seated = len(players) < 4 or min(players) < at < max(players) or None in values[1:-1]
            if not any(values) and (seated or len(values) < 3 or values.count(0) * 2 <= len(values)):
                players = [*players, at]
        return sorted(players)

    def _is_check(self, at: int, group: list[int]) -> bool:
        own = self._columns[at]
        if at not in (group[0], group[-1]) or len(own) - own.count(None) < 3:
            return False
        # Where one side is written, a player's points equal the sum of the others' whenever he has one partner.
        rows = [row for row in _rows(self._written, group) if any(row)]
        side = shapes.side_of(rows)
        if side and sum(shapes.is_hand(row, side) for row in rows) * 4 >= len(rows) * 3:
            return False
        others = zip(*(self._columns[other] for other in group if other != at), strict=True)
        sums: Values = [shapes.total(row) for row in others]
        gaps = sum(value is None and bool(summed) for value, summed in zip(own, sums, strict=True))
        return shapes.agree(own, sums) and gaps * 4 <= len(own)

    def _by_shape(self, named: list[int]) -> list[int] | None:
        """The largest set in which one party's points stand in every row."""
        count = len(self._points[0][0])
        if count < 4:
            return None
        groups = {group: None for less in range(4) for group in combinations(named, max(4, len(named) - less))}

        def cost(table: Table, group: tuple[int, ...]) -> tuple[float, int]:
            # Among equals, leave out the busiest column: it is the game value.
            busy = sum(sum(map(bool, table[at])) for at in group)
            return _oddness(table, group) - 0.9 * len(group), busy

        table, best = min(product(self._points, groups), key=lambda option: cost(*option))
        if _misfits(table, best) * 4 > count:
            return None
        rows = [row for row in _rows(table, best) if any(row)]
        # The game value stands in every hand; no player is on the written side every time.
        ends = [best[at] for at in (0, -1) if sum(not row[at] for row in rows) <= 1 and len(rows) >= 10]
        if not ends and sum(sum(map(bool, row)) == 3 for row in rows) * 4 >= len(rows) * 3:
            ends = [best[at] for at in (-1, 0) if all(row[at] for row in rows)][:1]
        return [at for at in best if at not in ends or len(best) - len(ends) < 4]


def _carried(values: Values) -> list[int]:
    return list(accumulate(values, lambda old, new: old if new is None else new, initial=0))[1:]


def _rows(table: Table, group: Iterable[int]) -> list[tuple[int, ...]]:
    return list(zip(*(table[at] for at in group), strict=True))


def _pairs(table: Table, group: Iterable[int]) -> int:
    scored = ([value for value in row if value] for row in _rows(table, group))
    return sum(len(row) == 2 and row[0] == row[1] for row in scored)


def _oddness(table: Table, group: Sequence[int]) -> float:
    """A player too few leaves his partners alone; a column too many makes three of two. Soli do both, but seldom."""
    scored = [[value for value in row if value] for row in _rows(table, group)[:-1]]
    alone = sum(0.6 if row[0] % 3 else 0.2 for row in scored if len(row) == 1)
    return _misfits(table, group) + alone + 0.15 * sum(len(row) == 3 for row in scored)


def _misfits(table: Table, group: Iterable[int]) -> int:
    # The last row may be a sum without a label.
    rows = _rows(table, group)[:-1]
    side = shapes.side_of(rows)
    return sum(not shapes.is_hand(row, side) for row in rows)


def _groups(live: list[int], named: list[int], signed: list[int]) -> list[frozenset[int]]:
    """The sets worth trying: near the named columns, near those with a minus, and unbroken runs."""
    reach = 3 if len(live) <= 10 else 2 if len(live) <= 20 else 1
    changes = [change for count in range(reach + 1) for change in combinations(live, count)]
    groups = [frozenset(base).symmetric_difference(change) for base in (named, signed) for change in changes]
    if len(live) <= 20:
        groups += [frozenset(live[start:end]) for start, end in combinations(range(len(live) + 1), 2)]
    return list(dict.fromkeys(groups))
