"""Who takes which seat at a table, so that the seats and the first deal go round."""

from collections import Counter
from itertools import permutations

from scorekeeper.tournament.draw.effort import Lot
from scorekeeper.tournament.draw.problem import Plan, Problem, Table


def in_seat_order(problem: Problem, plan: Plan, lot: Lot) -> Plan:
    plan = [[tuple(lot.shuffled(table)) for table in tables] for tables in plan]
    size = problem.sizes[0]
    if problem.played or set(problem.sizes) != {size}:
        return _least_used(problem, plan)
    return [tables for at in range(0, len(plan), size) for tables in _all_different(plan[at : at + size], size)]


def _all_different(plan: Plan, size: int) -> Plan:
    """No seat twice in as many rounds as a table has seats: an edge colouring, which Kőnig showed always to exist."""
    tables = [table for tables in plan for table in tables]
    sitting: list[dict[int, int]] = [{} for _table in tables]  # seat → player
    taken: dict[int, dict[int, int]] = {player: {} for table in tables for player in table}  # seat → table
    for number, table in enumerate(tables):
        for player in table:
            wanted = next(seat for seat in range(size) if seat not in taken[player])
            empty = next(seat for seat in range(size) if seat not in sitting[number])
            # Whoever has the wanted seat changes to the empty one, and so on wherever that clashes.
            chain = []
            at: int | None = number
            while at is not None and (other := sitting[at].get(wanted)) is not None:
                chain.append((at, other, wanted, empty))
                if (at := taken[other].get(empty)) is not None:
                    chain.append((at, other, empty, wanted))
            for where, who, old, _new in chain:
                del sitting[where][old], taken[who][old]
            for where, who, _old, new in [*chain, (number, player, empty, wanted)]:
                sitting[where][new], taken[who][new] = who, where
    seated = (tuple(seats[seat] for seat in range(size)) for seats in sitting)
    return [[next(seated) for _table in tables] for tables in plan]


def _least_used(problem: Problem, plan: Plan) -> Plan:
    used = Counter(seat for tables in problem.played for table in tables if len(table) > 1 for seat in enumerate(table))

    def seated(table: Table) -> Table:
        orders = permutations(table) if len(table) < 6 else [table[at:] + table[:at] for at in range(len(table))]
        order = min(orders, key=lambda order: sum([used.get(seat, 0) for seat in enumerate(order)]))
        used.update(enumerate(order) if len(order) > 1 else ())
        return order

    return [[seated(table) for table in tables] for tables in plan]
