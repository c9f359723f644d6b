"""The `mix` draw: where the search starts from, and how the effort is shared out."""

from itertools import combinations, cycle

from scorekeeper.tournament.draw.designs import round_robin, without_repeats
from scorekeeper.tournament.draw.effort import Effort, Lot
from scorekeeper.tournament.draw.problem import Plan, Problem, Round
from scorekeeper.tournament.draw.search import Search


def mix(problem: Problem, seed: int, effort: Effort) -> Plan:
    lot = Lot(seed)
    search = Search(problem, lot, effort)

    def by_lot() -> Plan:
        return [problem.filled(lot.shuffled(problem.free)) for _round in range(problem.rounds)]

    # A design is rigid, so where larger tables have to go round, the free search has the first try.
    larger_tables = any(problem.is_turn) and not problem.byes
    if larger_tables:
        search.improve(by_lot(), effort.mark(25))
        search.improve(search.best, effort.mark(10), larger_tables=2)
    if not search.reached(4) and (start := _from_design(problem, Lot(seed), effort)):
        search.improve(start, effort.mark(20))
    if not search.reached(3):
        search.improve(by_lot(), effort.mark(60 if larger_tables else 100))
    weights = cycle((2, 1, 3))
    while larger_tables and not search.reached(4) and effort.spent < effort.allowed:
        search.improve(search.best, min(effort.allowed, effort.spent + effort.allowed // 8), next(weights))
    return _byes_in_turn(problem, search.best) if problem.byes and any(problem.is_turn) else search.best


def _byes_in_turn(problem: Problem, plan: Plan) -> Plan:
    """Any order of the rounds costs the same, so first byes come before second ones."""
    byes = list(problem.turns)
    keyed = []
    for at, tables in enumerate(plan):
        keyed.append((byes[tables[-1][0]], at))
        byes[tables[-1][0]] += 1
    return [plan[at] for _byes, at in sorted(keyed)]


def _from_design(problem: Problem, lot: Lot, effort: Effort) -> Plan | None:
    """The rounds to come out of a design for the whole tournament, if the rounds that have begun fit into it."""
    if any(sorted(map(len, tables)) != sorted(problem.sizes) for tables in problem.played):
        return None
    rounds = len(problem.played) + problem.rounds
    design: Plan | None = None
    if problem.byes:
        design = round_robin(problem.count, rounds)
    elif rounds > 2 and 6 * rounds > problem.count:  # With more room than that, the search needs no help.
        design = without_repeats(problem.sizes, rounds, lot, effort, effort.mark(30 if any(problem.is_turn) else 55))
    if not design:
        return None
    plan = _renamed(design, _casting(problem, design, lot, effort))
    begun = [sorted(map(sorted, tables)) for tables in problem.played]
    to_come = [tables for tables in plan if sorted(map(sorted, tables)) not in begun]
    if len(to_come) != problem.rounds:
        if len(begun) != 1:
            return None
        seats = ([player for table in sorted(tables, key=len) for player in table] for tables in (plan[0], begun[0]))
        to_come = _renamed(plan[1:], [player for _part, player in sorted(zip(*seats, strict=True))])
    return [_with_fixed(problem, lot.shuffled(tables)) for tables in to_come]


def _renamed(plan: Plan, players: list[int]) -> Plan:
    return [[tuple(players[part] for part in table) for table in tables] for tables in plan]


def _casting(problem: Problem, design: Plan, lot: Lot, effort: Effort) -> list[int]:
    """Who plays which part of a design, so that few meet who are to stay apart or are fixed to different tables."""
    everyone, fixed = range(problem.count), problem.fixed
    part = lot.shuffled(everyone)
    avoids = [[other for other in everyone if problem.apart[one][other]] for one in everyone]
    for one in fixed:
        avoids[one] += [other for other in fixed if fixed[other] != fixed[one]]
    meets = [[0] * problem.count for _part in everyone]
    for tables in design:
        for table in tables:
            for one, other in combinations(table, 2):
                meets[one][other] = meets[other][one] = 1

    def trouble(player: int) -> int:
        effort.spend(2 + len(avoids[player]) // 4)
        return sum([meets[part[player]][part[other]] for other in avoids[player]])

    until = effort.spent + effort.allowed // 10
    while effort.spent < until and (troubled := [player for player in everyone if trouble(player)]):
        for one in troubled:
            for other in lot.some_of(everyone, 8):
                before = trouble(one) + trouble(other)
                part[one], part[other] = part[other], part[one]
                if trouble(one) + trouble(other) > before + (lot.below(50) == 0):
                    part[one], part[other] = part[other], part[one]
    return sorted(everyone, key=part.__getitem__)


def _with_fixed(problem: Problem, tables: Round) -> Round:
    """Number the tables to suit the fixed, and swap those of them for whom that is not enough."""
    left = [list(table) for table in tables]
    numbered: dict[int, list[int]] = {}
    for player, number in problem.fixed.items():
        for table in left:
            if player in table and number not in numbered and len(table) == problem.sizes[number]:
                numbered[number] = table
                left.remove(table)
    for number, size in enumerate(problem.sizes):
        if number not in numbered:
            numbered[number] = next(table for table in left if len(table) == size)
            left.remove(numbered[number])
    for player, number in problem.fixed.items():
        if player not in (target := numbered[number]):
            source = next(table for table in numbered.values() if player in table)
            seat = next(seat for seat, other in enumerate(target) if problem.fixed.get(other) != number)
            source[source.index(player)], target[seat] = target[seat], player
    return [tuple(numbered[number]) for number in range(len(tables))]
