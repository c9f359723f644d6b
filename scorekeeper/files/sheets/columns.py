"""The proposer's second step: what a table's columns hold."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations, pairwise

from scorekeeper.errors import Refused
from scorekeeper.files.sheets import evidence
from scorekeeper.files.sheets.blocks import NUMERIC, Block
from scorekeeper.files.sheets.cells import letters
from scorekeeper.files.sheets.layout import BY_PLAYER, Choices, ColumnRole
from scorekeeper.files.sheets.naming import folded
from scorekeeper.files.sheets.reader import label_of
from scorekeeper.files.sheets.words import ROUND, is_name, meaning, name_in
from scorekeeper.i18n import _
from scorekeeper.limits import PLAYERS

_SAMPLE = 60
_BY_HEADER: dict[str | None, ColumnRole] = {
    "number": "number",
    "night": "night",
    "note": "note",
    "place": "place",
    "sum": "total",
}
Group = tuple[int, ...]


class Columns:
    def __init__(self, block: Block, known: Collection[str]) -> None:
        self.block, self._known = block, known
        rows = [row for row in block.body if row.where(*NUMERIC)]
        rows = [row for row in rows if label_of(row) not in ("sum", "carry", "figure")] or rows
        width = max(len(row.cells) for row in [block.header, *rows])
        inside = [at for at in range(1, width + 1) if block.table.covers(None, at) and at not in block.table.columns]
        self.headers = {at: name_in(block.header.at(at).text) for at in inside}
        self._cells = {at: [row.at(at) for row in rows] for at in inside}
        self._kinds = {at: Counter(one.kind for one in cells) for at, cells in self._cells.items()}
        # The first rows, and for each column the first in which it has points: a guest may come late.
        firsts = (next((n for n, one in enumerate(cells) if one.number), 0) for cells in self._cells.values())
        self._sample = sorted({*range(min(_SAMPLE, len(rows))), *(firsts if rows else ())})
        self._values = {at: [cells[n].number for n in self._sample] for at, cells in self._cells.items()}
        self._steps = {at: [step for [step] in evidence.steps(zip(own), [0])] for at, own in self._values.items()}
        self.numeric = [
            at
            for at, kinds in self._kinds.items()
            if kinds["number"] + kinds["fraction"] >= max(1, kinds["word"] + kinds["date"])
        ]
        self.roles: dict[int, ColumnRole] = {at: role for at in inside if (role := self._plain_role(at))}

    def _plain_role(self, at: int) -> ColumnRole | None:
        kinds, said = self._kinds[at], meaning(self.headers[at])
        if kinds["date"] > kinds["word"] + kinds["number"] and said != "note":
            return "date"
        numbers = [value for value in self._values[at] if value is not None]
        if said == "date" and kinds["word"] <= kinds["number"] + kinds["fraction"] > 0:
            return "date" if min(numbers, default=20_000) >= 20_000 else "night"
        moves = [new - old for old, new in pairwise(numbers)]
        if (
            said is None
            and len(moves) > 1
            and max(moves.count(1), moves.count(-1)) >= 0.85 * len(moves)
            and min(numbers) >= 0
        ):
            return "number" if len(moves) > 3 or not self.headers[at] or at == self.numeric[0] else None
        return _BY_HEADER.get(said)

    def label(self, at: int) -> str:
        return self.headers.get(at) or _("Column {letter}").format(letter=letters(at))

    def find(self, key: str) -> int | None:
        texts = ({folded(self.block.header.at(at).text), folded(self.label(at))} for at in self.headers)
        by_header = (at for at, own in zip(self.headers, texts, strict=True) if folded(key) in own)
        return next(by_header, None) or next((at for at in self.headers if letters(at) == key.upper()), None)

    def propose(self, choices: Choices, given: dict[int, ColumnRole]) -> None:
        """`given` are roles that a person has settled."""
        players = [at for key in choices.players if (at := self.find(key))]
        for key, role in choices.roles.items():
            if at := self.find(key):
                given = given | {at: role}
        if "date" in given.values():
            self.roles = {at: role for at, role in self.roles.items() if role != "date"}
        free = [at for at in self.numeric if at not in given and self.roles.get(at) != "date"]
        if players:
            self.roles |= dict.fromkeys(players, "player")
        elif free and not self._as_list(free, choices) and not (given and not any(map(self.headers.get, free))):
            self._find_players(free, [at for at, role in given.items() if role == "player"])
        self.block.set(columns=dict(sorted((self.block.table.columns | self.roles | given).items())))

    def _rows(self, group: Sequence[int], running: bool = False) -> list[evidence.Points]:
        return list(zip(*((self._steps if running else self._values)[at] for at in group), strict=True))

    def _as_list(self, free: list[int], choices: Choices) -> bool:
        """Whether a row is one player's: a column of names, and points under headers that are no names."""
        wordy = [at for at, kinds in self._kinds.items() if kinds["word"] * 2 > len(self._cells[at]) and at < free[-1]]
        names = [at for at in wordy if meaning(self.headers[at]) == "name"]
        rounds = [at for at in free if ROUND.fullmatch(self.block.header.at(at).text)]
        named = [at for at in free if is_name(self.headers[at]) and at not in rounds]
        if choices.rows not in BY_PLAYER and len(named) > 1 and (not names or self._fit(named) > 0.7):
            return False
        names = (
            names
            or [
                at
                for at in wordy
                if not meaning(self.headers[at]) and all(is_name(one.text) for one in self._cells[at][:3])
            ][:1]
        )
        totals = [at for at in free if meaning(self.headers[at]) == "sum"]
        if not names or not (rounds or totals or named):
            return False
        sums = [evidence.total(row) for row in self._rows(rounds or named)]
        confirmed = [at for at in totals if sums and evidence.agreement(self._values[at], sums) == 1]
        zero = [
            at
            for at in totals or named
            if any(self._values[at]) and not sum(one.number or 0 for one in self._cells[at])
        ]
        points = (rounds or named) if confirmed or rounds else (zero or totals or named)[:1]
        self.roles |= dict.fromkeys(points, "points")
        self.roles[names[0]] = "name"
        dated = {"date", "night"} & set(self.roles.values())
        self.block.set(kind="players" if dated or len(points) == 1 else "tournament")
        self.block.sound = bool(confirmed) or not sum(one.number or 0 for at in points for one in self._cells[at])
        rivals = [at for at in totals or named if at not in points and self._values[at] != self._values[points[0]]]
        if not confirmed and (rivals if rounds or len(zero) != 1 else []):
            other = self.roles | dict.fromkeys(points, "ignore") | {rivals[-1]: "points"}
            self.block.ask(
                _("It is unclear whether “{column}” holds the points.").format(column=self.label(rivals[-1])),
                "layout",
                columns=other,
            )
        elif (
            len(names) > 1
            or not (rounds or totals or self.block.sound)
            or (not confirmed and re.search(r"(?i)stand|kumul", self.headers[points[0]]))
        ):
            self.block.ask(
                _("It is unclear whether “{column}” holds the points.").format(column=self.label(points[0])), "layout"
            )
        return True

    def _follows(self, at: int, other: int) -> bool:
        """Whether a column is another's running total, or the same in money."""
        own, theirs = self._values[at], self._values[other]
        same_name = (
            folded(self.headers[other]) in re.findall(r"\w+", folded(self.headers[at]))
            or self.headers[at] == self.headers[other]
        )
        if same_name and self.headers[other] and self._kinds[at]["fraction"] and not self._kinds[other]["fraction"]:
            return True
        beside = same_name or (not is_name(self.headers[at]) and abs(at - other) == 1)
        moved = [pair for pair in zip(self._steps[at], theirs, strict=True) if any(pair)]
        return beside and own != theirs and len(moved) > 1 and sum(a == b for a, b in moved) >= 0.7 * len(moved)

    def _is_value(self, at: int, group: Sequence[int]) -> bool:
        """The game's value stands in every hand, and is what the players get."""
        rows = zip(self._values[at], self._rows([other for other in group if other != at]), strict=True)
        hits = [
            bool(own) and any(value and abs(value) in (abs(own or 0) * n for n in (1, 2, 3)) for value in row)
            for own, row in rows
            if any(row)
        ]
        return sum(hits) >= 0.9 * len(hits) > 0 and not evidence.balanced(self._rows(group))

    def _find_players(self, free: list[int], sure: list[int]) -> None:
        if len(free) > PLAYERS + 20:
            raise Refused(_("A table has at most {limit} players.").format(limit=PLAYERS))
        for at in list(free):
            if source := next((other for other in free if other != at and self._follows(at, other)), None):
                free.remove(at)
                self.roles[at] = "total"
                self.block.sound |= bool(self.headers[source])
        words = [
            at
            for at, text in self.headers.items()
            if text and not meaning(text) and self.block.header.at(at).kind == "word"
        ]
        named = [
            at
            for at in free
            if at in words and at not in self.roles and self._kinds[at]["fraction"] < self._kinds[at]["number"]
        ]
        if len(named) > 1 and all(self._has_minus_column(at) for at in named):
            self.roles |= {at + step: role for at in named for step, role in ((0, "player"), (1, "minus"))}  # type: ignore[misc]
            self.block.sound = True
            return
        live = [at for at in free if any(self._values[at])]
        base = tuple(
            sorted(
                [*sure, *(at for at in named if at in live)]
                if self.block.header.cells
                else [at for at in live if at not in self.roles]
            )
        )
        ranked = self._ranked(base, live, words, sure)
        _cost, group, shift = ranked[0]
        self.block.sound |= self._fit(group) >= 0.7 and len(group) > 1
        # A column of zeros is a check sum, unless a seat is free or its player was seldom there.
        idle = [
            at
            for at in named
            if at not in live
            and not shift
            and (len(group) < 4 or group[0] < at < group[-1] or None in self._values[at][1:-1])
        ]
        self.roles |= dict.fromkeys([*group, *idle], "player")
        self.block.set(shift=shift)
        rivals = [(other, moved) for cost, other, moved in ranked[1:2] if cost < ranked[0][0] + 0.5 and other != group]
        if not rivals and not self.block.sound:
            rivals = [(tuple(sorted({at} ^ set(group))), 0) for at in self._suspects(group, live, words)[:1]]
        for other, moved in rivals:
            columns = self.roles | dict.fromkeys(group, "ignore") | dict.fromkeys(other, "player")
            text = _("It is unclear whether “{column}” is a player.").format(
                column=self.label(max(set(other) ^ set(group)))
            )
            self.block.ask(text, "columns", columns=columns, shift=moved)
        if shift:
            text = _("The names stand too far left; they were moved over the points.")
            self.block.say(
                text if shift > 0 else _("The names stand too far right; they were moved over the points."), "columns"
            )
        for at in [] if shift or rivals else sorted(set(group) ^ set(base)):
            if at not in group:
                self.block.say(
                    _("“{column}” holds numbers but was not taken for a player.").format(column=self.label(at)),
                    "columns",
                )
            elif meaning(self.headers[at]):
                self.block.say(
                    _("“{column}” was taken for a player, since the rows only add up with it.").format(
                        column=self.label(at)
                    ),
                    "columns",
                )

    def _has_minus_column(self, at: int) -> bool:
        if self.headers.get(at + 1) != "" or not any(self._values[at + 1]):
            return False
        return all(not (won and lost) and (won or 0) >= 0 for won, lost in self._rows([at, at + 1]))

    def _fit(self, group: Sequence[int]) -> float:
        return max(evidence.share(self._rows(group, running), 2) for running in (False, True))

    def _ranked(
        self, base: Group, live: list[int], words: list[int], sure: list[int]
    ) -> list[tuple[float, Group, int]]:
        """Sets of players, the least odd first. Only one whose rows fit may compete with what the headers say."""
        plain = [at for at in base if not self._is_value(at, base)]
        if len(live) > 16 or (
            len(base) > 3 and len(plain) == len(base) and not any(map(evidence.total, self._rows(base)))
        ):
            return [(0, base, 0)]
        least = min(4, max(2, len(base)))
        runs = {tuple(live[start:end]) for start, end in combinations(range(len(live) + 1), 2)}
        near = {tuple(sorted(set(base) ^ set(some))) for count in (1, 2) for some in combinations(live, count)}
        options = [
            (group, 0) for group in runs | near if len(group) >= least and set(sure) <= set(group) and group != base
        ]
        if not any(self.headers.get(live[at]) for at in (-1,) if live) or set(words) & set(live) != set(words):
            options += [
                (run, run[0] - words[0])
                for run in runs
                if len(words) > 2 and run[0] != words[0] and run == tuple(at + run[0] - words[0] for at in words)
            ]

        def cost(group: Group, shift: int) -> float:
            odd = min(sum(map(evidence.oddness, self._rows(group, running))) for running in (False, True))
            values = [at for at in group[:1] + group[-1:] if len(group) > 4 and self._is_value(at, group)]
            odd += 1.5 * (len(group) < 4) + 1.2 * len(values)
            if shift:
                return odd + 1
            dropped = [
                6
                if folded(self.headers[at]) in self._known
                else 0.5
                if at not in plain
                else 1
                if len(self.headers[at]) < 3
                else 2.4
                for at in base
                if at not in group
            ]
            added = [
                99
                if min(filter(None, self._values[at])) > 0 and self._is_value(at, group)
                else 1.2
                if len(base) < 4
                else 2.4
                for at in group
                if at not in base
            ]
            return odd + sum(dropped) + sum(added)

        fitting = [
            option
            for option in options
            if self._fit(option[0]) >= 0.7
            and not any(self.roles.get(at) == "number" and not self.headers[at] for at in option[0])
        ]
        return sorted((cost(*option), *option) for option in [(base, 0), *fitting])

    def _suspects(self, group: Group, live: list[int], words: list[int]) -> list[int]:
        """Where the numbers confirm nothing, the headers must be beyond doubt."""
        if not group:
            return []
        terse = [at for at in group if len(self.headers[at]) < 3]
        odd = [at for at in group if not is_name(self.headers[at]) or (at in terse and len(terse) * 2 < len(group))]
        values = [
            at for at in (group[0], group[-1]) if len(group) > 3 and len(self._sample) > 3 and self._is_value(at, group)
        ]
        beside = [
            at
            for at in live
            if at not in group
            and at not in self.roles
            and (group[0] < at < group[-1] or at in words or (abs(at - group[-1]) == 1 and not self.headers[at]))
        ]
        return [*beside, *(odd if self.block.header.cells else []), *values]
