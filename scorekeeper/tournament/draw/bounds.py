"""What no seating can beat, so that a search that gets there may stop."""

from collections import Counter
from collections.abc import Iterable
from heapq import heapify, heapreplace
from itertools import combinations
from math import comb

from scorekeeper.tournament.draw.problem import Problem, price


def _pairs_when_spread(people: int, tables: int) -> int:
    each, fuller = divmod(people, tables)
    return fuller * comb(each + 1, 2) + (tables - fuller) * comb(each, 2)


def fewest_together(problem: Problem) -> int:
    """Meetings of those who are to stay apart."""
    counted: set[int] = set()
    total = 0
    for group in sorted(problem.groups, key=len, reverse=True):
        total += _pairs_when_spread(len(set(group) - counted), len(problem.sizes))
        counted.update(group)
    return problem.rounds * max(total, sum(problem.apart[one][other] for one, other in _fixed_together(problem)))


def _fixed_together(problem: Problem) -> list[tuple[int, int]]:
    fixed = problem.fixed
    return [(one, other) for one, other in combinations(fixed, 2) if fixed[one] == fixed[other]]


def cheapest_repeats(problem: Problem) -> int:
    return max(_by_counting(problem), _by_overlap(problem))


def _by_counting(problem: Problem) -> int:
    """The meetings that must take place, given to the pairs who have met least."""
    rounds, met = problem.rounds, problem.met
    bound = _fixed_together(problem)
    forced = sum(price(met[one][other] + more) for one, other in bound for more in range(rounds))
    pairs = Counter(times for player, row in enumerate(met) for times in row[:player])
    pairs.subtract(met[one][other] for one, other in bound)
    needed = rounds * (sum(comb(size, 2) for size in problem.sizes) - len(bound))
    again = max(needed - pairs[0], 0)
    cheap = min(again, pairs[1] + (pairs[0] if rounds > 1 else 0))
    return forced + cheap * price(1) + (again - cheap) * price(2)


def _by_overlap(problem: Problem) -> int:
    """With fewer tables than seats at one, some of its players meet again in any other round."""
    # Beyond so many rounds, a pair can be in more pairs of rounds than its meetings cost.
    if problem.rounds + len(problem.played) > (5 if problem.played else 7):
        return 0

    def overlap(sizes: Iterable[int]) -> int:
        return sum(_pairs_when_spread(size, len(problem.sizes)) for size in sizes)

    with_played = sum(overlap(map(len, tables)) for tables in problem.played)
    return comb(problem.rounds, 2) * overlap(problem.sizes) + problem.rounds * with_played


def fairest_turns(problem: Problem) -> list[int]:
    """Everybody's byes or rounds at a larger table, if each went to whoever has had fewest."""
    turns = list(problem.turns)
    seats = sum(size for size, is_turn in zip(problem.sizes, problem.is_turn, strict=True) if is_turn)
    for player, table in problem.fixed.items():
        turns[player] += problem.rounds * problem.is_turn[table]
        seats -= problem.is_turn[table]
    queue = [(0, turns[player], player) for player in problem.free]
    heapify(queue)
    for _seat in range(seats * problem.rounds):
        player = queue[0][2]
        turns[player] += 1
        heapreplace(queue, (turns[player] - problem.turns[player] == problem.rounds, turns[player], player))
    return turns
