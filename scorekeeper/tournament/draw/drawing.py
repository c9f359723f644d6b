"""The seating of the rounds that have not begun."""

from dataclasses import replace

from scorekeeper.tournament.draw.effort import Effort, Lot, Progress
from scorekeeper.tournament.draw.field import DrawInput
from scorekeeper.tournament.draw.mixing import mix
from scorekeeper.tournament.draw.problem import Plan, Problem, Round
from scorekeeper.tournament.draw.ranked import by_ranking
from scorekeeper.tournament.draw.seats import in_seat_order
from scorekeeper.tournament.model import Seating


def _steps(seats: int) -> int:
    """A small field has been seen from all sides early. A large one needs more, up to a few seconds' worth."""
    return min(400_000 + 300 * seats**2, 2_400_000 + 600 * seats, 6_000_000)


def draw(field: DrawInput, seed: int = 0, progress: Progress | None = None) -> tuple[Seating, ...]:
    """All the rounds left, or the next one if the field has a ranking. `progress` gets 0 to 1, and may raise."""
    if field.rounds_left < 1:
        return ()
    if field.ranking is not None:
        rank = {name: at for at, name in enumerate(field.ranking)}
        players = sorted(field.players, key=lambda name: rank.get(name, len(rank)))
        field = replace(field, players=tuple(players), rounds_left=1)
    problem = Problem(field)
    effort = Effort(_steps(problem.count * problem.rounds), progress)
    effort.spend(0)
    if field.seeded and not field.played:
        plan = _seeded(field, problem, seed, effort)
    elif field.ranking is not None and field.played:
        plan = [by_ranking(problem, seed, effort)]
    else:
        plan = in_seat_order(problem, mix(problem, seed, effort), Lot(seed))
    if progress:
        progress(1.0)
    return tuple(_named(field, tables) for tables in plan)


def _named(field: DrawInput, tables: Round) -> Seating:
    return tuple(tuple(field.players[player] for player in table) for table in tables)


def _seeded(field: DrawInput, problem: Problem, seed: int, effort: Effort) -> Plan:
    if problem.rounds == 1:
        return [by_ranking(problem, seed, effort)]
    first = by_ranking(problem, seed, ranking := Effort(effort.allowed // 3))
    effort.spend(ranking.spent)
    rest = Problem(replace(field, played=(_named(field, first),), rounds_left=problem.rounds - 1))
    plan = in_seat_order(problem, [first, *mix(rest, seed, effort)], Lot(seed))
    # Those of one first table who have no wishes can change parts throughout, which puts its seats in order.
    parts: dict[int, int] = {}
    for table in plan[0]:
        alike = [player for player in table if player not in problem.fixed and not problem.foes[player]]
        parts.update(zip(alike, sorted(alike), strict=True))
    return [[tuple(parts.get(player, player) for player in table) for table in tables] for tables in plan]
