"""A tabu search over swaps of two players within a round, on all rounds at once."""

from itertools import combinations
from operator import add

from scorekeeper.tournament.draw.bounds import cheapest_repeats, fairest_turns, fewest_together
from scorekeeper.tournament.draw.effort import Effort, Lot
from scorekeeper.tournament.draw.problem import Plan, Problem, price

Cost = tuple[int, int, int, int]
"""The aims in their order: meetings despite `apart`, squares of byes, repeats, squares of rounds at larger tables."""

# These weights only steer the walk. Which seating is the best is decided by `Cost`.
_REPEAT = 6
_BYE = 200
_APART = 20_000
_NEVER = 10**9

_LOOKED_AT = 600
_PATIENCE = 300


class Search:
    def __init__(self, problem: Problem, lot: Lot, effort: Effort, *, repeats: bool = True) -> None:
        self._problem, self._lot, self._effort = problem, lot, effort
        self._repeats = repeats
        self._fair = fairest_turns(problem)
        self._level = min((self._fair[p] for p in problem.free if self._may_have_more(p)), default=_NEVER)
        squares = sum(turns * turns for turns in self._fair)
        self.bound = self._cost(fewest_together(problem), cheapest_repeats(problem), squares)
        self.best: Plan = []
        self.best_cost: Cost = (_NEVER, 0, 0, 0)

    def _may_have_more(self, player: int) -> bool:
        return self._fair[player] - self._problem.turns[player] < self._problem.rounds

    def _cost(self, together: int, repeats: int, squares: int) -> Cost:
        repeats *= self._repeats
        return (together, squares, repeats, 0) if self._problem.byes else (together, 0, repeats, squares)

    def reached(self, aims: int) -> bool:
        """Whether nothing can be better in the first so many parts of the cost."""
        return self.best_cost[:aims] <= self.bound[:aims]

    def improve(self, start: Plan, until: int, larger_tables: int = 0) -> None:
        """Walk from `start` up to a count of steps. `larger_tables` is the weight of their going round."""
        self._load(start)
        self._turn_weight = _BYE if self._problem.byes else larger_tables
        aims = 4 if larger_tables else 3
        lowest, stalled = self._keep(), 0
        while not self.reached(aims) and self._effort.spent < until:
            self._clock += 1
            stalled += 1
            if stalled > _PATIENCE:
                self._shake()
                lowest, stalled = _NEVER**2, 0
            elif swap := self._best_swap(lowest - self._height()):
                self._swap(*swap)
            if (height := self._keep()) < lowest:
                lowest, stalled = height, 0

    def _height(self) -> int:
        return self._together * _APART + self._paid * _REPEAT + self._squares * self._turn_weight

    def _keep(self) -> int:
        if (cost := self._cost(self._together, self._paid, self._squares)) < self.best_cost:
            self.best, self.best_cost = [list(tables) for tables in self._plan], cost
        return self._height()

    def _load(self, start: Plan) -> None:
        problem = self._problem
        self._plan = [list(tables) for tables in start]
        self._prices = [price(times) * self._repeats for times in range(len(problem.played) + problem.rounds + 2)]
        self._met = [list(row) for row in problem.met]
        # What one more meeting of a pair would cost, and what one fewer would save.
        self._more = [
            [self._prices[times] * _REPEAT + apart * _APART for times, apart in zip(*rows, strict=True)]
            for rows in zip(problem.met, problem.apart, strict=True)
        ]
        self._fewer = [[0] * problem.count for _player in range(problem.count)]
        self._sore: dict[tuple[int, int], None] = {}
        self._turns = list(problem.turns)
        self._together = self._paid = self._clock = 0
        self._at = [[0] * problem.count for _round in start]
        self._resting = [[_NEVER * (p in problem.fixed) for p in range(problem.count)] for _round in start]
        for tables, at in zip(start, self._at, strict=True):
            for number, table in enumerate(tables):
                for player in table:
                    at[player] = number
                    self._turns[player] += problem.is_turn[number]
                for one, other in combinations(table, 2):
                    self._meet(one, other, 1)
        self._squares = sum(turns * turns for turns in self._turns)
        self._effort.spend(problem.count * (problem.count // 4 + 6 * problem.rounds))

    def _meet(self, one: int, other: int, change: int) -> None:
        problem, prices = self._problem, self._prices
        times = self._met[one][other] = self._met[other][one] = self._met[one][other] + change
        apart = problem.apart[one][other]
        self._together += apart * change
        self._paid += prices[times - 1] if change > 0 else -prices[times]
        self._more[one][other] = self._more[other][one] = prices[times] * _REPEAT + apart * _APART
        saving = prices[times - 1] * _REPEAT + apart * _APART if times > problem.met[one][other] else 0
        self._fewer[one][other] = self._fewer[other][one] = saving
        pair = (one, other) if one < other else (other, one)
        if saving and not (one in problem.fixed and other in problem.fixed):
            self._sore[pair] = None
        else:
            self._sore.pop(pair, None)

    def _swap(self, round_: int, one: int, other: int) -> None:
        tables, at, is_turn = self._plan[round_], self._at[round_], self._problem.is_turn
        for leaves, comes in ((one, other), (other, one)):
            table = tables[at[leaves]]
            for mate in table:
                if mate != leaves:
                    self._meet(leaves, mate, -1)
                    self._meet(comes, mate, 1)
            tables[at[leaves]] = tuple([comes if player == leaves else player for player in table])
            change = is_turn[at[comes]] - is_turn[at[leaves]]
            self._squares += change * (2 * self._turns[leaves] + change)
            self._turns[leaves] += change
            self._resting[round_][leaves] = self._clock + 1 + self._lot.below(4)
        at[one], at[other] = at[other], at[one]
        self._effort.spend(60)

    def _shake(self) -> None:
        for _swap in range(4 if self._problem.free else 0):
            round_ = self._lot.below(len(self._plan))
            one, other = self._lot.one_of(self._problem.free), self._lot.one_of(self._problem.free)
            if self._at[round_][one] != self._at[round_][other]:
                self._swap(round_, one, other)

    def _troubled(self) -> list[tuple[int, int]]:
        """Some rounds and players where a swap could save something."""
        problem, lot = self._problem, self._lot
        wanted = max(2, min(12, _LOOKED_AT // problem.count))
        found: dict[tuple[int, int], None] = {}
        for one, other in lot.some_of(self._sore, wanted // 2):
            for round_, at in enumerate(self._at):
                if at[one] == at[other]:
                    found[round_, one] = found[round_, other] = None
        if self._turn_weight:
            turns, level = self._turns, self._level
            uneven = [p for p in problem.free if turns[p] != self._fair[p] and not level <= turns[p] <= level + 1]
            for player in lot.some_of(uneven, wanted // 2):
                for round_, at in enumerate(self._at):
                    if problem.is_turn[at[player]] == (turns[player] > self._fair[player]):
                        found[round_, player] = None
        self._effort.spend(20 + len(found) + (len(self._sore) + problem.count) // 16)
        return lot.some_of([(round_, p) for round_, p in found if p not in problem.fixed], wanted)

    def _best_swap(self, record: int) -> tuple[int, int, int] | None:
        """Who has just moved rests, unless moving him changes the height by less than `record`."""
        is_turn, turns, fixed, clock = self._problem.is_turn, self._turns, self._problem.fixed, self._clock
        fewer, weight = self._fewer, 2 * self._turn_weight
        lowest = _NEVER
        swaps: list[tuple[int, int, int]] = []
        troubled = self._troubled()
        for round_, one in troubled:
            tables, home, resting = self._plan[round_], self._at[round_][one], self._resting[round_]
            mates = [mate for mate in tables[home] if mate != one]
            coming = self._more[mates[0]] if mates else [0] * len(turns)
            for mate in mates[1:]:
                coming = list(map(add, coming, self._more[mate]))
            going, saved = self._more[one], sum([fewer[one][mate] for mate in mates])
            rests = resting[one] >= clock
            for number, table in enumerate(tables):
                if number == home:
                    continue
                base = -saved
                for other in table:
                    base += going[other]
                turn = weight and is_turn[number] - is_turn[home]
                for other in table:
                    change = base - going[other] + coming[other]
                    savings = fewer[other]
                    for mate in table:
                        change -= savings[mate]
                    if turn:
                        change += weight * (1 + turn * (turns[one] - turns[other]))
                    if change > lowest or ((rests or resting[other] >= clock) and (change >= record or other in fixed)):
                        continue
                    if change < lowest:
                        lowest, swaps = change, []
                    swaps.append((round_, one, other))
        self._effort.spend(len(troubled) * (len(turns) + 8))
        return self._lot.one_of(swaps) if swaps else None
