"""A field in numbers: players and tables count from 0."""

from collections import Counter
from itertools import combinations

from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from scorekeeper.text import listed
from scorekeeper.tournament.draw.field import DrawInput
from scorekeeper.tournament.draw.sizes import table_sizes

Table = tuple[int, ...]
Round = list[Table]
Plan = list[Round]


def price(meetings: int) -> int:
    """What it costs to meet again after so many meetings."""
    return meetings if meetings < 2 else 4


class Problem:
    def __init__(self, field: DrawInput) -> None:
        self.count = len(field.players)
        self.rounds = field.rounds_left
        number = {name: at for at, name in enumerate(field.players)}
        try:
            self.sizes = table_sizes(self.count, field.layout)
            self.fixed = {at: field.fixed[name] - 1 for name, at in number.items() if name in field.fixed}
            self._check_fixed(field)
        except Refused as refusal:
            where = _("Round {number}").format(number=len(field.played) + 1)
            raise Refused(f"{where}: {refusal.cause}") from None
        self.free = [player for player in range(self.count) if player not in self.fixed]

        groups = {tuple(sorted({number[name] for name in group if name in number})) for group in field.apart}
        self.groups = sorted(group for group in groups if len(group) > 1)
        self.foes = [0] * self.count
        for group in self.groups:
            bits = sum(1 << player for player in group)
            for player in group:
                self.foes[player] |= bits ^ (1 << player)
        self.apart = [[bits >> other & 1 for other in range(self.count)] for bits in self.foes]

        # Byes and larger tables are both turns that go round, and no layout has both.
        self.byes = field.layout.has_byes
        self.is_turn = [self._is_turn(size, min(self.sizes)) for size in self.sizes]
        self.turns = [0] * self.count
        self.met = [[0] * self.count for _player in range(self.count)]
        self.played: Plan = []
        for seating in field.played:
            self.played.append([tuple(number[name] for name in names if name in number) for names in seating])
            smallest = min(map(len, seating), default=0)
            for names, table in zip(seating, self.played[-1], strict=True):
                for player in table:
                    self.turns[player] += self._is_turn(len(names), smallest)
                for one, other in combinations(table, 2):
                    self.met[one][other] += 1
                    self.met[other][one] += 1

    def _is_turn(self, size: int, smallest: int) -> bool:
        return size == 1 if self.byes else size > smallest

    def _check_fixed(self, field: DrawInput) -> None:
        for table, count in Counter(self.fixed.values()).items():
            if not 0 <= table < len(self.sizes):
                cause = _("Table {table} is kept for {names}, but with {players} players the last table is {last}.")
            elif count > self.sizes[table]:
                cause = _("Table {table} has too few seats for those fixed to it: {names}.")
            else:
                continue
            names = listed(field.players[player] for player, at in self.fixed.items() if at == table)
            raise Refused(cause.format(table=table + 1, names=names, players=self.count, last=len(self.sizes)))

    def filled(self, order: list[int]) -> Round:
        """The fixed at their tables, and the others as they come."""
        tables: list[list[int]] = [[] for _size in self.sizes]
        for player, at in self.fixed.items():
            tables[at].append(player)
        queue = (player for player in order if player not in self.fixed)
        for table, size in zip(tables, self.sizes, strict=True):
            table.extend([next(queue) for _seat in range(size - len(table))])
        return [tuple(table) for table in tables]
