"""The `standings` draw: tables in the order of the ranking, with as few swaps of neighbours as the aims above need.

The players are numbered by rank here. The swaps of a seating are the pairs in which the better player sits at the
later table.
"""

from bisect import bisect
from itertools import combinations

from scorekeeper.tournament.draw.effort import Effort, Lot
from scorekeeper.tournament.draw.problem import Problem, Round
from scorekeeper.tournament.draw.search import Search

# A table with seats left: its number, those seats, and a bit for each of its players who is to stay apart from anyone.
_Open = tuple[tuple[int, int, int], ...]
_Path = tuple[int, "_Path"] | None
# For each: the meetings despite `apart` that it will lead to, its swaps, such meetings so far, and the tables chosen.
_Beginnings = dict[_Open, tuple[int, int, int, _Path]]

_WIDEST = 600
_GROUPS_FORESEEN = 8
_TABLES_TRIED = 4
_BYES_TRIED = 4


def by_ranking(problem: Problem, seed: int, effort: Effort) -> Round:
    # The search tells how well `apart` and the byes can be served at all.
    search = Search(problem, Lot(seed), effort, repeats=False)
    search.improve([problem.filled(problem.free)], effort.mark(25))
    found = search.best[0]
    for fixed in _with_byes(problem, found):
        tables = _Beam(problem, fixed, effort).best()
        if _together(problem, tables) <= _together(problem, found):
            found = tables
            break
    return [tuple(sorted(table)) for table in found]


def _together(problem: Problem, tables: Round) -> int:
    return sum(problem.apart[one][other] for table in tables for one, other in combinations(table, 2))


def _with_byes(problem: Problem, found: Round) -> list[dict[int, int]]:
    """The fixed seats with each who may have the bye, the lowest first, and only one of any who are alike."""
    bye = found[-1][0]
    if len(found[-1]) > 1 or bye in problem.fixed:
        return [problem.fixed]
    alike: dict[tuple[bool, ...], int] = {}
    for player in reversed(problem.free):
        if problem.turns[player] == problem.turns[bye] and player >= bye:
            alike.setdefault(tuple(player in group for group in problem.groups), player)
    players = list(alike.values())
    return [problem.fixed | {player: len(found) - 1} for player in players[:-1][:_BYES_TRIED] + players[-1:]]


class _Beam:
    """Seats player after player from the top, and keeps the most promising beginnings."""

    def __init__(self, problem: Problem, fixed: dict[int, int], effort: Effort) -> None:
        self._problem, self._fixed, self._effort = problem, fixed, effort
        self._free = [player for player in range(problem.count) if player not in fixed]
        self._groups = [
            (sum(1 << player for player in group), [player for player in group if player not in fixed])
            for group in sorted(problem.groups, key=len, reverse=True)
        ]

    def best(self) -> Round:
        problem = self._problem
        tables = [[p for p, at in self._fixed.items() if at == number] for number in range(len(problem.sizes))]
        start = tuple(
            (number, size - len(table), sum(1 << player for player in table))
            for number, (size, table) in enumerate(zip(problem.sizes, tables, strict=True))
            if size > len(table)
        )
        until = self._effort.mark(70) if problem.groups else 0
        beam: _Beginnings = {start: (0, 0, 0, None)}
        for done, player in enumerate(self._free):
            before = self._effort.spent
            following = self._seat(player, beam)
            each = (self._effort.spent - before) // len(beam) * (len(self._free) - done)
            width = max(1, min(_WIDEST, (until - self._effort.spent) // each))
            beam = dict(sorted(following.items(), key=lambda item: item[1][:2])[:width])
        path = beam[()][3]
        for player in reversed(self._free):
            assert path
            number, path = path
            tables[number].append(player)
        return [tuple(table) for table in tables]

    def _seat(self, player: int, beam: _Beginnings) -> _Beginnings:
        following: _Beginnings = {}
        foes = self._problem.foes[player]
        bit = 1 << player if foes >> player else 0
        waiting = [(bits, left) for bits, members in self._groups if (left := len(members) - bisect(members, player))]
        waiting = waiting[:_GROUPS_FORESEEN]
        # A swap is counted when the better of its two players has his turn, and the fixed have theirs in passing.
        above = next((other for other in range(player - 1, -1, -1) if other not in self._fixed), -1)
        just_above = [self._fixed[other] for other in range(above + 1, player)]
        with_fixed: dict[int, int] = {}
        for tables, (outlook, swaps, together, path) in beam.items():
            swaps += sum(seats for table in just_above for number, seats, _seated in tables if number < table)
            passed = good = 0
            for at, (number, seats, seated) in enumerate(tables):
                if number not in with_fixed:
                    with_fixed[number] = sum(p > player and t < number for p, t in self._fixed.items())
                rest = ((number, seats - 1, seated | bit),) if seats > 1 else ()
                after = tables[:at] + rest + tables[at + 1 :]
                now = together + (foes & seated).bit_count()
                entry = (now + self._to_come(after, waiting), swaps + passed + with_fixed[number], now, (number, path))
                if after not in following or entry[:2] < following[after][:2]:
                    following[after] = entry
                self._effort.spend(20 + len(tables) // 2)
                passed += seats
                good += entry[0] <= outlook
                if good == _TABLES_TRIED or (at >= 2 * _TABLES_TRIED and (good or not foes)):
                    break
        return following

    def _to_come(self, tables: _Open, waiting: list[tuple[int, int]]) -> int:
        """The meetings within groups that have more players left than there are tables left for them."""
        total = 0
        for bits, left in waiting:
            if bits.bit_count() <= len(tables):
                break
            prices = [(seated & bits).bit_count() + seat for _number, seats, seated in tables for seat in range(seats)]
            total += sum(sorted(prices)[:left])
            self._effort.spend(6 + len(tables) + len(prices) // 2)
        return total
