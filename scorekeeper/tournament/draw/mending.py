"""A running round after somebody has come or gone, with as few moves as can be."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from scorekeeper.i18n import _
from scorekeeper.tournament.draw.field import DrawInput
from scorekeeper.tournament.draw.judging import meetings
from scorekeeper.tournament.draw.problem import price
from scorekeeper.tournament.draw.sizes import table_sizes
from scorekeeper.tournament.model import Seating


class SeatChange(NamedTuple):
    """Tables count from 1. Who arrives has no source, and who leaves no target."""

    name: str
    source: int | None
    target: int | None

    def in_words(self) -> str:
        if self.source is None:
            words = _("{name} sits down at table {target}.")
        elif self.target is None:
            words = _("{name} leaves table {source}.")
        else:
            words = _("{name} moves from table {source} to table {target}.")
        return words.format(name=self.name, source=self.source, target=self.target)


@dataclass(frozen=True)
class Mended:
    tables: Seating
    """Each keeps its index. One that is dissolved is empty, or left off at the end."""
    moves: tuple[SeatChange, ...]
    waiting: tuple[str, ...]
    """Those for whom this round has no seat."""
    short: tuple[int, ...]
    """The indexes of tables that have begun and are left with too few to play on."""
    bye: str | None
    """Who has a bye and had none."""

    def in_words(self) -> list[str]:
        lines = [move.in_words() for move in self.moves if move.name != self.bye]
        lines += [_("{name} has a bye.").format(name=self.bye)] if self.bye else []
        lines += [_("There is no seat for {name} until the next round.").format(name=name) for name in self.waiting]
        lines += [_("Table {table} has too few players to go on.").format(table=at + 1) for at in self.short]
        return lines or [_("Nobody has to move.")]


def mend(field: DrawInput, tables: Seating, begun: Collection[int]) -> Mended:
    """Seat `field.players`. Nobody is moved away from a table whose index is in `begun`: his hands are there."""
    bye_tables = {at for at, table in enumerate(tables) if len(table) == 1}
    hall = _Hall(field, tables, set(begun) - bye_tables)
    after = [hall.in_old_seats(at, table) for at, table in enumerate(hall.tables)]
    while after and not after[-1] and len(after) - 1 not in hall.begun:
        after.pop()
    return Mended(
        tables=tuple(after),
        moves=_moves(tables, after),
        waiting=tuple(name for name in field.players if not any(name in table for table in after)),
        short=tuple(at for at in sorted(hall.begun) if len(after[at]) < field.layout.fewest),
        bye=_new_bye(tables, [table for at, table in enumerate(after) if at not in hall.begun]),
    )


def moves_in_words(before: Seating, after: Seating) -> tuple[str, ...]:
    """Of a round that has not begun. Nothing if everyone stays at his table."""
    moves, bye = _moves(before, after), _new_bye(before, after)
    return tuple(Mended(after, moves, (), (), bye).in_words()) if moves else ()


def _moves(before: Seating, after: Sequence[tuple[str, ...]]) -> tuple[SeatChange, ...]:
    source, target = ({name: at for at, table in enumerate(one, 1) for name in table} for one in (before, after))
    moves = (SeatChange(name, source.get(name), target.get(name)) for name in source | target)
    return tuple(move for move in moves if move.source != move.target)


def _new_bye(before: Seating, after: Sequence[tuple[str, ...]]) -> str | None:
    return next((table[0] for table in after if len(table) == 1 and table not in before), None)


class _Hall:
    def __init__(self, field: DrawInput, tables: Seating, begun: set[int]) -> None:
        self.begun = begun
        self.before = [tuple(table) for table in tables]
        self.tables = [[name for name in table if name in field.players] for table in tables]
        self._field = field
        self._home = {name: at for at, table in enumerate(self.tables) for name in table}
        self._met = meetings(field.played)
        self._byes = Counter(table[0] for seating in field.played for table in seating if len(table) == 1)
        self._apart = set(meetings([field.apart]))
        self._open = [at for at in range(len(tables)) if at not in begun]
        self._standing = [name for name in field.players if name not in self._home]
        self._seat_everyone()
        while self._improve():
            pass

    def _seat_everyone(self) -> None:
        layout = self._field.layout
        # A game for two cannot change hands half way.
        joinable = [] if layout.has_byes else sorted(self.begun)
        free = len(self._standing) + sum(len(self.tables[at]) for at in self._open)
        wanted = {at: len(self.tables[at]) for at in sorted(self.begun)}
        for at in joinable:
            if wanted[at] and 0 < (missing := layout.fewest - wanted[at]) <= free:
                wanted[at] += missing
                free -= missing
        # Who comes in place of another takes his chair: that table is disturbed anyway.
        spare = len(self._standing) - sum(wanted[at] - len(self.tables[at]) for at in joinable)
        for at in joinable:
            while spare > 0 and 0 < wanted[at] < len(self.before[at]):
                wanted[at] += 1
                free, spare = free - 1, spare - 1
        if layout.has_byes:
            wanted |= self._open_sizes(table_sizes(free, layout) if free > 1 else (1,) * free)
        else:
            seated = next((count for count in range(free, 0, -1) if layout.tables_for(count)), 0)
            wanted |= self._open_sizes(table_sizes(seated, layout)) if seated else {}
            for _player in range(free - seated):
                if roomy := [at for at in joinable if layout.fewest <= wanted[at] < layout.most]:
                    wanted[min(roomy, key=lambda at: (wanted[at], -at))] += 1
        for at, table in enumerate(self.tables):
            table.sort(key=lambda name: name not in self._field.fixed)
            while len(table) > wanted.get(at, 0):
                self._standing.append(table.pop())
        # Those who had a seat get one before those who have just come.
        self._standing.sort(key=lambda name: name not in self._home)
        for at, size in wanted.items():
            while len(self.tables[at]) < size:
                self.tables[at].append(self._standing.pop(0))

    def _open_sizes(self, sizes: tuple[int, ...]) -> dict[int, int]:
        """The fullest tables get the larger sizes."""
        kept = list(self._open)
        while len(kept) < len(sizes):
            kept.append(len(self.tables))
            self.tables.append([])
            self.before.append(())
        last = len(self.tables) - 1
        while len(kept) > len(sizes):
            # Dissolving the last table leaves all others their numbers.
            kept.remove(last if last in kept else min(kept, key=lambda at: (self._anchored(at), len(self.tables[at]))))
            last -= 1 if last not in self.begun else 0
        kept.sort(key=lambda at: (len(self.tables[at]), -at if 1 in sizes else at))
        return dict(zip(kept, sorted(sizes), strict=True))

    def in_old_seats(self, at: int, now: list[str]) -> tuple[str, ...]:
        """Those who come take the empty chairs first. Before play, the last takes one that stays empty."""
        coming = [name for name in now if name not in self.before[at]]
        seats = [name if name in now else coming.pop(0) if coming else None for name in self.before[at]]
        while at not in self.begun and None in seats:
            if (last := seats.pop()) is not None:
                seats[seats.index(None)] = last
        return (*(name for name in seats if name is not None), *coming)

    def _anchored(self, at: int) -> bool:
        return any(name in self._field.fixed for name in self.tables[at])

    def _cost(self, tables: dict[int, list[str]]) -> tuple[int, ...]:
        fixed = self._field.fixed
        seats = [(name, at) for at, table in tables.items() for name in table]
        pairs = [pair for table in tables.values() for pair in combinations(sorted(table), 2)]
        return (
            sum(at in self.begun and set(table) != set(self.before[at]) for at, table in tables.items()),
            sum(fixed.get(name, at + 1) != at + 1 for name, at in seats),
            sum(self._home.get(name, at) != at for name, at in seats),
            sum(pair in self._apart for pair in pairs),
            sum(self._byes[name] for name, at in seats if len(tables[at]) == 1),
            sum(map(self._other_chairs, tables.items())),
            sum(price(self._met[pair]) for pair in pairs),
        )

    def _other_chairs(self, table: tuple[int, list[str]]) -> int:
        """How many stay at their table, but not on their seat."""
        before = self.before[table[0]]
        return sum(name in before and before.index(name) != seat for seat, name in enumerate(self.in_old_seats(*table)))

    def _improve(self) -> bool:
        """Choose better who of those that must move goes where."""
        improved = False
        for at, table in enumerate(self.tables):
            for name in [name for name in table if self._home.get(name) != at]:
                for change in self._changes(name, at):
                    if self._cost(change) < self._cost({number: self.tables[number] for number in change}):
                        for number, names in change.items():
                            self.tables[number][:] = names
                        improved = True
                        break
        return improved

    def _changes(self, name: str, at: int) -> Iterator[dict[int, list[str]]]:
        rest = [other for other in self.tables[at] if other != name]
        for number, table in enumerate(self.tables):
            if number == at or not table or (number in self.begun and self._field.layout.has_byes):
                continue
            if len(table) == len(rest):
                yield {at: rest, number: [*table, name]}
            for other in table:
                if number not in self.begun or self._home.get(other) != number:
                    yield {at: [*rest, other], number: [name if seated == other else seated for seated in table]}
