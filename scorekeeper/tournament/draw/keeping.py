"""A draw that people already know, fitted to a changed field with as few other seats as will do."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from scorekeeper.tournament.draw.field import DrawInput
from scorekeeper.tournament.draw.judging import meetings
from scorekeeper.tournament.draw.mending import mend
from scorekeeper.tournament.draw.problem import price
from scorekeeper.tournament.model import Seating


def kept(field: DrawInput, plan: Sequence[Seating], wishes: bool = False) -> tuple[Seating, ...]:
    """As many of the rounds as can seat everyone. With `wishes`, swaps serve `fixed` and `apart` for everyone.

    Otherwise they do so only for those who had to move, so that a swap made by hand stays.
    """
    rounds: list[Seating] = []
    for at, tables in enumerate(plan):
        others = replace(field, played=(*field.played, *rounds, *plan[at + 1 :]))
        mended = mend(others, tables, ())
        if not mended.tables or not all(mended.tables) or mended.waiting:
            break
        moved = {move.name for move in mended.moves}
        rounds.append(_with_wishes(others, mended.tables, set(field.players) if wishes else moved))
    return tuple(rounds)


def _with_wishes(field: DrawInput, seating: Seating, movable: set[str]) -> Seating:
    apart, met, tables = set(meetings([field.apart])), meetings(field.played), list(seating)

    def broken(some: dict[int, tuple[str, ...]]) -> tuple[int, int]:
        misplaced = sum(field.fixed.get(name, at + 1) != at + 1 for at, table in some.items() for name in table)
        return misplaced, sum(pair in apart for table in some.values() for pair in combinations(sorted(table), 2))

    def repeats(some: dict[int, tuple[str, ...]]) -> int:
        return sum(price(met[pair]) for table in some.values() for pair in combinations(sorted(table), 2))

    def swaps(name: str, home: int) -> Iterator[tuple[tuple[int, ...], dict[int, tuple[str, ...]]]]:
        for at, table in enumerate(tables):
            before = {home: tables[home], at: table}
            for other in table if at != home else ():
                names = {name: other, other: name}
                after = {number: tuple(names.get(one, one) for one in row) for number, row in before.items()}
                gain = tuple(new - old for new, old in zip(broken(after), broken(before), strict=True))
                if gain < (0, 0):
                    yield (*gain, len(table) == 1, repeats(after) - repeats(before)), after

    while troubled := [
        swap
        for home, table in enumerate(tables)
        if any(broken({home: table}))
        for name in table
        if name in movable
        for swap in swaps(name, home)
    ]:
        for at, table in min(troubled, key=lambda swap: swap[0])[1].items():
            tables[at] = table
    return tuple(tables)
