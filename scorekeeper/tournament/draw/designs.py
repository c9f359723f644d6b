"""Whole tournaments without a repeat, made by turning one round like a wheel.

The players stand in rings of equal length, and a few at the hub. Each further round moves everybody in a ring on by
one element of a group. Two players then meet twice only if the first round has two pairs in the same two rings at
the same distance, so only that one round has to be searched for.
"""

from collections.abc import Iterator
from itertools import product
from math import comb, prod

from scorekeeper.tournament.draw.effort import Effort, Lot
from scorekeeper.tournament.draw.problem import Plan, Round

_GROUPS_BESIDES_CYCLES = ((2, 2), (2, 2, 2), (3, 3), (2, 6), (2, 2, 2, 2))
_STEPS_A_TRY = 6_000


def round_robin(count: int, rounds: int) -> Plan:
    """Pairs. After everybody has met everybody, it begins again."""
    ring = count - 1 + count % 2
    return [
        [((turn + step) % ring, (turn - step) % ring) for step in range(1, ring // 2 + 1)]
        + [(turn % ring,) if count % 2 else (turn % ring, ring)]
        for turn in range(rounds)
    ]


def without_repeats(sizes: tuple[int, ...], rounds: int, lot: Lot, effort: Effort, until: int) -> Plan | None:
    """For the first half of the effort, the rings have to share the seats at larger tables evenly."""
    relaxed = (effort.spent + until) // 2
    wheels = list(_wheels(sizes, rounds))
    while wheels:
        for wheel in wheels:
            if effort.spent >= until:
                return None
            if first := wheel.first_round(lot, effort, evenly=effort.spent < relaxed):
                return [wheel.turned(first, by) for by in range(rounds)]
    return None


def _wheels(sizes: tuple[int, ...], rounds: int) -> Iterator["_Wheel"]:
    count = sum(sizes)
    groups = [(length,) for length in range(rounds, rounds + 6)] + list(_GROUPS_BESIDES_CYCLES)
    for group in sorted(groups, key=prod):
        length = prod(group)
        for hub in range(count % length, len(sizes) + 1, length) if rounds <= length < rounds + 6 else ():
            rings = (count - hub) // length
            own_opposites = prod(2 - factor % 2 for factor in group)
            distances = comb(rings, 2) * length + rings * (length - own_opposites) // 2
            needed = sum(comb(size - (at < hub), 2) for at, size in enumerate(sizes))
            if needed <= distances and (not hub or rings >= sizes[hub - 1] - 1):
                yield _Wheel(sizes, group, hub)


class _Wheel:
    def __init__(self, sizes: tuple[int, ...], group: tuple[int, ...], hub: int) -> None:
        self._sizes, self._hub, self._length = sizes, hub, prod(group)
        self._turning = sum(sizes) - hub
        elements = {element: at for at, element in enumerate(product(*map(range, group)))}
        self._minus = [
            [elements[tuple((a - b) % n for a, b, n in zip(one, other, group, strict=True))] for other in elements]
            for one in elements
        ]
        self._distances: list[list[int]] = []

    def turned(self, tables: Round, by: int) -> Round:
        length = self._length
        return [
            tuple(p - p % length + self._minus[p % length][by] if p < self._turning else p for p in table)
            for table in tables
        ]

    def _measure(self) -> list[list[int]]:
        """A bit for each kind of pair. The lowest is for those that would meet twice all by themselves."""
        count, length = sum(self._sizes), self._length
        kinds: dict[tuple[int, int, int], int] = {}
        bits = [[1] * count for _player in range(count)]
        for one in range(self._turning):
            for other in range(one + 1, count):
                there, back = self._minus[one % length][other % length], self._minus[other % length][one % length]
                if other >= self._turning:
                    kind = (one // length, -other, 0)
                elif one // length != other // length:
                    kind = (one // length, other // length, there)
                elif there != back:
                    kind = (one // length, one // length, min(there, back))
                else:
                    continue
                bits[one][other] = bits[other][one] = kinds.setdefault(kind, 2 << len(kinds))
        return bits

    def first_round(self, lot: Lot, effort: Effort, *, evenly: bool) -> Round | None:
        """One short try at backtracking. Many short tries find more than a long one."""
        if not self._distances:
            self._distances = self._measure()
            effort.spend(self._turning**2)
        bits, sizes = self._distances, self._sizes
        until = effort.spent + _STEPS_A_TRY
        # The tables that are hardest to fill come first: those of the hub, then the larger ones.
        order = [*range(self._hub), *reversed(range(self._hub, len(sizes)))]
        tables: Round = [() for _size in sizes]

        larger = [at for at in order if sizes[at] > sizes[0]] if evenly else []
        share = -(-sum(sizes[at] for at in larger) * self._length // self._turning)

        def uneven(done: int, table: tuple[int, ...]) -> bool:
            earlier = [p for at in larger[: larger.index(order[done])] for p in tables[at]]
            return [p // self._length for p in (*earlier, *table)].count(table[-1] // self._length) > share

        def begin(done: int, left: list[int], used: int) -> bool:
            if done == len(order):
                return True
            first = self._turning + done if done < self._hub else left[0]
            fitting = [(p, bits[first][p]) for p in left if not bits[first][p] & used]
            return fill(done, (first,), fitting, left, used)

        def fill(done: int, table: tuple[int, ...], fitting: list[tuple[int, int]], left: list[int], used: int) -> bool:
            if order[done] in larger and uneven(done, table):
                return False
            missing = sizes[order[done]] - len(table)
            if not missing:
                tables[order[done]] = table
                effort.spend(4 + len(left) // 2)
                return begin(done + 1, [p for p in left if p not in table], used)
            for at in range(len(fitting) - missing + 1):
                if effort.spent >= until:
                    break
                player, takes = fitting[at]
                now, row = used | takes, bits[player]
                rest = fitting[at + 1 :] if missing > 1 else []
                effort.spend(3 + len(rest) // 2)
                rest = [(p, mask | row[p]) for p, mask in rest if not (mask & now or row[p] & (now | mask))]
                if fill(done, (*table, player), rest, left, now):
                    return True
            return False

        effort.spend(self._turning)
        return tables if begin(0, lot.shuffled(range(self._turning)), 1) else None
