"""Telling the players' columns from the others, by their numbers as well as their headers."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

from scorekeeper.files.sheets import shapes
from scorekeeper.files.sheets.blocks import Reporter
from scorekeeper.files.sheets.cells import column_letters, meaning
from scorekeeper.files.sheets.findings import Choices, Column, Role
from scorekeeper.files.sheets.lines import Line, Values
from scorekeeper.files.sheets.numbers import SAMPLE, Numbers
from scorekeeper.i18n import _


class Columns:
    """The columns of one table. `players` and `date` are indexes."""

    def __init__(self, lines: list[Line], choices: Choices, report: Reporter) -> None:
        self._report = report
        rows = [line.row for line in lines if line.role == "points"]
        width = max(len(report.block.header), *(len(row.cells) for row in rows))
        self.header = report.block.header + [""] * (width - len(report.block.header))
        self._cells = [[row.at(at) for row in rows] for at in range(width)]
        self._values: list[Values] = [[one.number for one in cells] for cells in self._cells]
        self._align_header(quiet=bool(choices.players or choices.roles))
        self._drop_leading_headers()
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
            return self._counts_up(at, max(5, len(self._values[at]) * 2 // 3))
        return self._counts_up(at, 1 if meaning(self.header[at]) in ("number", "night") else 3)

    def _holds_dates(self, at: int) -> bool:
        cells = [one for one in self._cells[at] if one.kind not in ("empty", "out")]
        return sum(one.kind == "date" for one in cells) * 2 > len(cells)

    def _date_column(self) -> int | None:
        used = [at for at, cells in enumerate(self._cells) if any(one.text for one in cells)]
        named = [at for at in used if meaning(self.header[at]) == "date" and at != self.counter]
        dated = [at for at in used if self._holds_dates(at) and meaning(self.header[at]) != "note"]
        return next(iter([at for at in named if at in dated] + dated + named), None)

    def _align_header(self, quiet: bool) -> None:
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
        numbers = Numbers(self._values)
        shifts = range(max(1, leading), min(spare, leading + 2) + 1)
        fits = {by: numbers.fit(at + by for at in names) for by in shifts if self._is_numeric(names[-1] + by)}
        if not fits:
            return
        by = max(fits, key=fits.__getitem__)
        # "Lfd;Anna;Bernd" over rows that end in a nameless game value is no such case.
        staying = max(numbers.fit(names[less:]) for less in range(by + 1))
        if leading and max(fits[by], staying) < 0.4:
            by = leading
            moves = len(names) == 4 and len(self.header[0]) > 1 and by in fits
            if not moves and len(names) > 4 and by in fits and not quiet and self._is_like_players(names, by):
                text = _("It is unclear whether “{column}” is a player.").format(column=self.label(names[-1] + 1))
                self._report.ask(text, "columns")
        elif by == leading:
            moves = fits[by] > staying
        else:
            moves = len(self._values[0]) >= 4 and fits[by] >= staying + 0.4
        if moves:
            self.header = [""] * by + self.header[:-by]
            self._report.say(_("The names stand too far left; they were moved over the points."), topic="columns")

    def _is_like_players(self, names: list[int], leading: int) -> bool:
        """Whether the first column after the names holds numbers of the size that the named ones hold."""
        sizes = [shapes.size(self._values[at]) for at in names[leading:]]
        return bool(sizes) and min(sizes) / 2 <= shapes.size(self._values[names[-1] + 1]) <= max(sizes) * 2

    def _drop_leading_headers(self) -> None:
        """A header that names a leading number or date which the rows lack stands too far right."""
        names = [at for at in range(len(self.header)) if self._is_name(at)]
        numbers = Numbers(self._values)
        for extra in range(min(names, default=0), 0, -1):
            moved = [at - extra for at in names]
            unused = not any(one.text for cells in self._cells[-extra:] for one in cells)
            fit = numbers.fit(moved) if unused else 0
            rivals = (numbers.fit(at - less for at in names) for less in range(extra))
            if fit > 0.5 and all(fit > rival for rival in rivals) and all(map(self._is_numeric, moved[:extra])):
                self.header = self.header[extra:] + [""] * extra
                self._report.say(_("The names stand too far right; they were moved over the points."), topic="columns")
                return

    def _is_list_of_people(self) -> bool:
        """A person in each row: the columns are then figures about him, whatever they are called."""
        return any(
            text.casefold() in ("name", "spieler", "player") and all(one.kind == "word" for one in cells)
            for text, cells in zip(self.header, self._cells, strict=True)
        )

    def _find_players(self, quiet: bool) -> list[int]:
        numeric = [at for at in range(len(self.header)) if self._is_numeric(at) and at not in (self.date, self.counter)]
        numeric = [at for at in numeric if not self._follows_another(at, numeric)]
        named = [at for at in numeric if self._is_name(at) or not any(self.header)]
        numbers = Numbers(self._values)
        players = numbers.balancing(numeric, named, [at for at in named if len(self.header[at]) == 1])
        if players is None:
            marks = [at for at in named if self._is_mark(at, named)]
            players, shaped = numbers.unbalanced([at for at in named if at not in marks])
            if more := numbers.missing_from(players, [at for at in numeric if meaning(self.header[at])]):
                players, shaped = sorted(players + more), True
            doubtful = [at for at in numeric if at in named or (not self.header[at] and numbers.is_dense(at))]
            doubtful = [at for at in (numeric if len(players) < 4 else doubtful) if any(self._values[at])]
            if shaped and len(players) >= 4:
                doubtful = [at for at in doubtful if at in named]
            if not shaped and self._is_list_of_people():
                return []
            short = [at for at in players if len(self.header[at].rstrip(".")) == 1]
            if not quiet and not shaped and 0 < len(short) <= len(players) - 4:
                text = _("It is unclear whether “{column}” is a player.").format(column=self.label(short[0]))
                self._report.ask(text, "columns")
        else:
            sure = len(players) >= 4 and len(self._values[0]) >= 6
            doubtful = [at for at in named if numbers.is_signed(at) or (not sure and any(self._values[at]))]
        if quiet or not players:
            return players
        for at in doubtful:
            if at not in players:
                text = _("“{column}” holds numbers but was not taken for a player.")
                self._report.say(text.format(column=self.label(at)), topic="columns")
        for at in players:
            if meaning(self.header[at]):
                text = _("“{column}” was taken for a player, since the rows only add up with it.")
                self._report.say(text.format(column=self.label(at)), topic="columns")
        return players

    def _is_mark(self, at: int, named: list[int]) -> bool:
        """A stray 1 or 2 under an abbreviation, beside four real names."""
        numbers = [value for value in self._values[at] if value is not None]
        real = [other for other in named if len(self.header[other]) > 2]
        rare = len(numbers) * 2 < len(self._values[at])
        return at not in real and len(real) >= 4 and rare and set(numbers) <= {1, 2}

    def _follows_another(self, at: int, numeric: list[int]) -> bool:
        """A player's second column: his running total, or his points in money."""
        own, text = self._values[at][:SAMPLE], self.header[at].casefold()
        for other in numeric:
            name = self.header[other].casefold()
            if other == at or not self._is_name(other):
                continue
            if text.startswith(name + " ") and meaning(text[len(name) + 1 :]) in ("sum", "figure"):
                return True
            if not self._is_name(at) or (name == text and other < at):
                theirs = self._values[other][:SAMPLE]
                for points, running in ((theirs, own), (own, theirs)):
                    sums: Values = list(accumulate(value or 0 for value in points))
                    if sum(map(bool, running)) > 2 and shapes.agree(running, sums):
                        return True
        return False
