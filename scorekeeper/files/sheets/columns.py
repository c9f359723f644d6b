"""Telling the players' columns from the others, by their numbers as well as their headers."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, combinations, pairwise

from scorekeeper.files.sheets import shapes
from scorekeeper.files.sheets.blocks import Reporter
from scorekeeper.files.sheets.cells import Cell, column_letters, meaning
from scorekeeper.files.sheets.findings import Choices, Column, Role
from scorekeeper.files.sheets.lines import Line, Values
from scorekeeper.i18n import _

_SAMPLE = 120


class Columns:
    """The columns of one table. `players` and `date` are indexes."""

    def __init__(self, lines: list[Line], choices: Choices, report: Reporter) -> None:
        self._report = report
        rows = [line.row for line in lines if line.role == "points"]
        width = max(len(report.block.header), *(len(row.cells) for row in rows))
        self.header = report.block.header + [""] * (width - len(report.block.header))
        self._cells = [[row.at(at) for row in rows] for at in range(width)]
        self._values: list[Values] = [[one.number for one in cells] for cells in self._cells]
        self._align_header()
        self.counter = next((at for at in range(width) if self._is_counter(at)), None)
        self.date = self._date_column()
        chosen = self._chosen(choices)
        self.players = [] if choices.players else self._find_players(quiet=bool(chosen))
        self.players = sorted({*self.players, *chosen} - {at for at, role in chosen.items() if role != "player"})
        self.date = next((at for at in chosen if chosen[at] == "date"), None if self.date in chosen else self.date)
        if self.counter in self.players:
            self.counter = None

    def label(self, at: int) -> str:
        letter, text = column_letters(at), self.header[at]
        if not text:
            return _("Column {letter}").format(letter=letter)
        twice = sum(other.casefold() == text.casefold() for other in self.header) > 1
        return f"{text} ({letter})" if twice else text

    def meaning(self, wanted: str) -> list[int]:
        return [at for at, text in enumerate(self.header) if meaning(text) == wanted and at not in self.players]

    def described(self) -> Iterator[Column]:
        for at, cells in enumerate(self._cells):
            if sample := tuple(one.text for one in cells if one.text)[:4]:
                role: Role = "player" if at in self.players else "date" if at == self.date else "ignore"
                yield Column(self.label(at), role, sample)

    def _chosen(self, choices: Choices) -> dict[int, Role]:
        labels = {self.label(at).casefold(): at for at in range(len(self.header))}
        letters = {column_letters(at).casefold(): at for at in range(len(self.header))}
        wanted: dict[str, Role] = {**dict.fromkeys(choices.players, "player"), **choices.roles}
        found = {key: (letters | labels).get(key.casefold()) for key in wanted}
        self.matched = {key for key, at in found.items() if at is not None}
        return {at: wanted[key] for key, at in found.items() if at is not None}

    def _is_name(self, at: int) -> bool:
        return bool(re.search(r"[^\W\d_]", self.header[at])) and not meaning(self.header[at])

    def _is_numeric(self, at: int) -> bool:
        cells = self._cells[at]
        whole = sum(one.kind == "number" for one in cells)
        others = sum(one.kind in ("word", "date") for one in cells)
        return (whole > 0 or (self._is_name(at) and any(one.is_numeric for one in cells))) and others <= whole

    def _counts_up(self, at: int, fewest: int) -> bool:
        numbers = [value for value in self._values[at] if value is not None]
        steps = [new == old + 1 or (new == 1 and old > 2) for old, new in pairwise(numbers)]
        return len(numbers) >= fewest and min(numbers) >= 0 and sum(steps) >= 0.8 * len(steps)

    def _is_counter(self, at: int) -> bool:
        if self._is_name(at):
            return self._counts_up(at, 5)
        return self._counts_up(at, 1 if meaning(self.header[at]) in ("number", "night") else 3)

    def _holds_dates(self, at: int) -> bool:
        cells = [one for one in self._cells[at] if one.kind not in ("empty", "out")]
        return sum(one.kind == "date" for one in cells) * 2 > len(cells)

    def _date_column(self) -> int | None:
        used = [at for at, cells in enumerate(self._cells) if any(one.text for one in cells)]
        named = [at for at in used if meaning(self.header[at]) == "date" and at != self.counter]
        dated = [at for at in used if self._holds_dates(at) and meaning(self.header[at]) != "note"]
        return next(iter([at for at in named if at in dated] + dated + named), None)

    def _align_header(self) -> None:
        """A header that leaves out the leading number or date stands too far left."""
        spare = len(self.header) - max((at + 1 for at, text in enumerate(self.header) if text), default=0)
        if not 0 < spare < len(self.header) or not self._is_name(0):
            return
        leading = 0
        while leading < spare and any(one.text for one in self._cells[leading]):
            if self._is_numeric(leading) and not self._counts_up(leading, 3):
                break
            leading += 1
        names = [at for at in range(len(self.header)) if self._is_name(at)]
        moved = [at + leading for at in names]
        # "Lfd;Anna;Bernd" over rows that end in a nameless game value is no such case.
        if leading and all(map(self._is_numeric, moved)):
            fits = [_zero_rows(self._tables(), group) for group in (moved, names[leading:])]
            if fits[0] > fits[1] or (not fits[1] and len(self.header[0]) > 1 and len(names) == 4):
                self.header = [""] * leading + self.header[:-leading]
                self._report.say(_("The names stand too far left; they were moved over the points."), topic="columns")

    def _tables(self) -> list[list[list[int]]]:
        """Columns of a sample of rows: as written, and with gaps filled as in running totals."""
        step = len(self._values[0]) // _SAMPLE + 1
        written = [[value or 0 for value in values[::step]] for values in self._values]
        carried = [
            [value or 0 for value in accumulate(values, lambda old, new: old if new is None else new)][::step]
            for values in self._values
        ]
        return [written] if carried == written else [written, carried]

    def _find_players(self, quiet: bool) -> list[int]:
        numeric = [at for at in range(len(self.header)) if self._is_numeric(at) and at not in (self.date, self.counter)]
        numeric = [at for at in numeric if not self._follows_another(at, numeric)]
        named = [at for at in numeric if self._is_name(at)]
        players = self._balancing(numeric, named)
        if players is None:
            players = self._unbalanced(named if any(self.header) else numeric, quiet)
            odd = [at for at in numeric if not self.header[at] and at not in players and self._is_dense(at)]
        else:
            odd = [at for at in named if at not in players and self._is_signed(at)]
        for at in [] if quiet or not players else odd:
            text = _("“{column}” holds numbers but was not taken for a player.").format(column=self.label(at))
            self._report.say(text, topic="columns")
        for at in [] if quiet else players:
            if meaning(self.header[at]):
                text = _("“{column}” was taken for a player, since the rows only add up with it.")
                self._report.say(text.format(column=self.label(at)), topic="columns")
        return players

    def _is_signed(self, at: int) -> bool:
        return any(value and value < 0 for value in self._values[at])

    def _is_dense(self, at: int) -> bool:
        return sum(map(bool, self._values[at])) * 3 > len(self._values[at])

    def _follows_another(self, at: int, numeric: list[int]) -> bool:
        """A player's second column: his running total, or his points in money."""
        own, text = self._values[at][:_SAMPLE], self.header[at].casefold()
        for other in numeric:
            name = self.header[other].casefold()
            if other == at or not self._is_name(other):
                continue
            if text.startswith(name + " ") and meaning(text[len(name) + 1 :]) in ("sum", "figure"):
                return True
            if not self._is_name(at) or (name == text and other < at):
                theirs = self._values[other][:_SAMPLE]
                for points, running in ((theirs, own), (own, theirs)):
                    sums: Values = list(accumulate(value or 0 for value in points))
                    if sum(map(bool, running)) > 2 and shapes.agree(running, sums):
                        return True
        return False

    def _balancing(self, numeric: list[int], named: list[int]) -> list[int] | None:
        """The columns with which most rows sum to zero, if there are such."""
        signed = [at for at in numeric if self._is_signed(at)]
        if not signed:
            return None
        tables = self._tables()
        rows = sum(map(any, zip(*(tables[0][at] for at in signed), strict=True)))
        live = [at for at in numeric if any(self._values[at])]
        names = [at for at in named if at in live]
        fewest = max(2, min(4, len(names)))

        def worth(group: frozenset[int]) -> tuple[float, int]:
            # One slip in a short table must not cost a player his place.
            lost = sum(at in signed and at not in group for at in names)
            fit = _zero_rows(tables, sorted(group)) - lost * 0.3 * rows - 0.6 * len(group.difference(names))
            return fit, -len(group.symmetric_difference(names))

        best = frozenset(names)
        if len(best) < 2 or _zero_rows(tables, names) < rows:
            groups = [group for group in _groups(live, names, signed) if len(group) >= fewest]
            best = max(groups, key=worth, default=best)
        if len(best) < 2 or _zero_rows(tables, sorted(best)) * 2 < rows:
            return None
        players = sorted(best)
        if len(players) > 4:
            # A check sum is zero wherever the row is right.
            players = [at for at in players if not self._is_check(at, players)]
        idle = [at for at in named if at not in live]
        return sorted(players + [at for at in idle if len(players) < 4 or self._sat_in_for_nothing(at, players)])

    def _sat_in_for_nothing(self, at: int, players: list[int]) -> bool:
        return len(self.header[at]) > 1 and None in self._values[at] and at <= players[-1] + 1

    def _is_check(self, at: int, group: list[int]) -> bool:
        sums = [shapes.total(row) for row in zip(*(self._values[other] for other in group if other != at), strict=True)]
        own = self._values[at]
        return at in (group[0], group[-1]) and sum(v is not None for v in own) >= 3 and shapes.agree(own, sums)

    def _unbalanced(self, named: list[int], quiet: bool) -> list[int]:
        """Without a sum of zero to go by: the named columns, less those that a hand's shape gives away."""
        if len(named) > 2:
            named = [at for at in named if not self._is_check(at, named)] or named
        if 4 < len(named) <= 12:
            named = self._by_shape(named)
        short = [at for at in named if len(self.header[at].rstrip(".")) == 1]
        if not quiet and len(named) > 4 and 0 < len(short) <= len(named) - 4:
            text = _("It is unclear whether “{column}” is a player.").format(column=self.label(short[0]))
            self._report.ask(text, "columns")
        return named

    def _by_shape(self, named: list[int]) -> list[int]:
        tables = self._tables()
        steps = [[new - old for old, new in pairwise([0, *column])] for column in tables[-1]]

        def misfits(table: list[list[int]], group: tuple[int, ...]) -> int:
            rows = list(zip(*(table[at] for at in group), strict=True))
            side = shapes.side_of(rows)
            return sum(not shapes.is_hand(row, side) for row in rows)

        count = len(steps[0])
        groups = [group for less in range(4) for group in combinations(named, max(4, len(named) - less))]
        for table in (tables[0], steps):
            wrong = {group: misfits(table, group) for group in groups}
            best = min(wrong, key=lambda group: wrong[group] - 1.5 * len(group))
            if wrong[best] * 4 > count or count < 4:
                continue
            rows = [row for row in zip(*(table[at] for at in best), strict=True) if any(row)]
            # The game value stands in every hand; no player is on the written side every time.
            always = Counter(best[at] for row in rows for at, value in enumerate(row) if value)
            values = [at for at in best if always[at] == len(rows) >= 6 and at in (best[0], best[-1])]
            players = [at for at in best if at not in values or len(best) - len(values) < 4]
            for at in sorted(set(named) - set(players)):
                text = _("“{column}” holds numbers but was not taken for a player.").format(column=self.label(at))
                self._report.say(text, topic="columns")
            return players
        return named


def _zero_rows(tables: list[list[list[int]]], group: list[int]) -> int:
    return max(
        sum(not sum(row) and any(row) for row in zip(*(table[at] for at in group), strict=True)) for table in tables
    )


def _groups(live: list[int], named: list[int], signed: list[int]) -> list[frozenset[int]]:
    """The sets worth trying: near the named columns, near those with a minus, and unbroken runs."""
    reach = 3 if len(live) <= 10 else 2 if len(live) <= 20 else 1
    changes = [change for count in range(reach + 1) for change in combinations(live, count)]
    groups = [frozenset(base).symmetric_difference(change) for base in (named, signed) for change in changes]
    if len(live) <= 20:
        groups += [frozenset(live[start:end]) for start, end in combinations(range(len(live) + 1), 2)]
    return list(dict.fromkeys(groups))


def is_unreadable(one: Cell) -> bool:
    return one.kind in ("word", "fraction", "date")
