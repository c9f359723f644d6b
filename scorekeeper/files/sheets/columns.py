"""The proposer's second step: what a table's columns hold."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations, pairwise

from scorekeeper.files.sheets.blocks import NUMERIC, Block
from scorekeeper.files.sheets.cells import letters
from scorekeeper.files.sheets.evidence import Points, agreement, balanced, has_value, oddness, share, steps_of, total
from scorekeeper.files.sheets.layout import BY_PLAYER, Choices, ColumnRole
from scorekeeper.files.sheets.naming import folded
from scorekeeper.files.sheets.table_reader import label_of
from scorekeeper.files.sheets.tabs import TabRow
from scorekeeper.files.sheets.words import FIRST_NAME, NIGHT, ROUND, is_name, meaning, name_in
from scorekeeper.i18n import _
from scorekeeper.text import listed

_SAMPLE = 60
_STANDING = re.compile(r"(?i)(?<!end)stand|kumul")
_BY_HEADER: dict[str | None, ColumnRole] = {"number": "number", "night": "night", "note": "note", "place": "place"}


class Column:
    """`values` are those of a sample of the rows; `steps` are their points if they are running totals."""

    def __init__(self, at: int, header: TabRow, rows: list[TabRow], sample: list[TabRow]) -> None:
        self.at, self.written, self.header = at, header.at(at).text, name_in(header.at(at).text)
        self.label = self.header or _("Column {letter}").format(letter=letters(at))
        self.said, self.cells = meaning(self.header), [row.at(at) for row in rows]
        self.kinds = kinds = Counter(one.kind for one in self.cells)
        self.values = [row.at(at).number for row in sample]
        self.steps = [step for [step] in steps_of(zip(self.values), [0])]
        self.numeric = kinds["number"] + kinds["fraction"] >= max(1, kinds["word"] + kinds["date"])
        self.may_be_name = header.at(at).kind == "word" and not self.said
        self.role = _BY_HEADER.get(self.said)
        numbers = [value for value in self.values if value is not None]
        moves = [new - old for old, new in pairwise(numbers)]
        counts = max(moves.count(1), moves.count(-1)) >= max(0.85 * len(moves), 4 if self.header and at > 1 else 2)
        self.numbers_rows = self.said == "number" and len(moves) > 1 and set(moves) == {1}
        # A header alone makes no key of a column: "Abend" may stand over the evening's points.
        if self.role == "night" and min(numbers, default=0) < 0:
            self.role = None
        self.words = {folded(one.text) for one in self.cells if one.kind == "word"}
        if kinds["date"] > kinds["word"] + kinds["number"] and self.said != "note":
            self.role = "date"
        elif self.said == "date" and self.numeric:
            least = min(numbers, default=20_000)
            self.role = "night" if least < 20_000 else "date" if least < 70_000 else "ignore"
        elif counts and not self.said and min(numbers) >= 0:
            self.role = "number"
        elif len(self.words) > 1 and all(map(NIGHT.fullmatch, self.words)):
            self.role = "night"


Group = Sequence[Column]


def _rows(group: Group, running: bool = False) -> list[Points]:
    return list(zip(*(one.steps if running else one.values for one in group), strict=True))


def _fit(group: Group) -> float:
    return max(share(_rows(group, running), 2) for running in (False, True)) if len(group) > 1 else 0


def _fits(group: Group) -> bool:
    return _fit(group) >= 0.7


def _cancel(group: Group) -> bool:
    signed = any(value < 0 for one in group for value in one.values if value)
    return signed and any(balanced(_rows(group, running)) for running in (False, True))


def _terse(group: Group) -> list[Column]:
    """Abbreviations among names. Where all go by their initials, there are none."""
    terse = [one for one in group if len(one.header) < 2 or (len(one.header) == 2 and not one.header.istitle())]
    return terse if len(terse) * 2 < len(group) else []


def _follows(one: Column, other: Column) -> bool:
    """Whether a column is another's running total, or the same in money."""
    same = bool(other.header) and folded(other.header) in [folded(one.header), *re.findall(r"\w+", folded(one.header))]
    beside = same or (not is_name(one.header) and abs(one.at - other.at) == 1)
    moved = [pair for pair in zip(one.steps, other.values, strict=True) if any(pair)]
    sums_up = beside and one.values != other.values and sum(a == b for a, b in moved) >= max(2, 0.7 * len(moved))
    return sums_up or (same and one.kinds["fraction"] > other.kinds["fraction"] == 0)


def _is_value(one: Column, group: Group) -> bool:
    """The game's value stands in every hand, and is what the players get."""
    others = [other for other in group if other is not one]
    for running in (False, True):
        hits = [has_value(row, own) for own, row in zip(one.values, _rows(others, running), strict=False) if any(row)]
        if sum(hits) >= 0.9 * len(hits) > 0:
            return not balanced(_rows(group, running))
    return False


class Columns:
    def __init__(self, block: Block, known: Collection[str]) -> None:
        self._block, self._known = block, known
        rows = [row for row in block.body if row.where(*NUMERIC)]
        rows = [row for row in rows if label_of(row) not in ("sum", "carry", "figure")] or rows
        width = max(len(row.cells) for row in [block.header, *rows])
        inside = [at for at in range(1, width + 1) if at not in block.table.columns]
        # A guest may come late.
        firsts = {next((n for n, row in enumerate(rows) if row.at(at).number), 0) for at in inside}
        sample = [row for n, row in enumerate(rows) if n < _SAMPLE or n in firsts]
        self._all = {at: Column(at, block.header, rows, sample) for at in inside}

    def find(self, key: str) -> Column | None:
        headed = (one for one in self._all.values() if folded(key) in (folded(one.written), folded(one.label)))
        return next(headed, None) or next((one for at, one in self._all.items() if letters(at) == key.upper()), None)

    def _roles(self, *changes: tuple[Group, ColumnRole]) -> dict[int, ColumnRole]:
        own = {at: one.role for at, one in self._all.items() if one.role}
        return self._block.table.columns | own | {one.at: role for group, role in changes for one in group}

    def propose(self, choices: Choices, settled: dict[int, ColumnRole]) -> None:
        """`settled` are the roles of an earlier file with the same header."""
        chosen = {one.at: role for key, role in choices.roles.items() if (one := self.find(key))}
        given = settled | chosen
        for at, one in self._all.items():
            one.role = given.get(at) or (None if one.role == "date" and "date" in chosen.values() else one.role)
        free = [one for at, one in self._all.items() if one.numeric and at not in given and one.role != "date"]
        players = [one for key in choices.players if (one := self.find(key))]
        if settled:
            players = [one for one in free if is_name(one.header) and "player" in settled.values()]
        elif free and not players:
            if self._as_list(free, choices):
                return
            players = self._players(free, [one for one in self._all.values() if one.role == "player"])
        self._block.set(columns=dict(sorted(self._roles((players, "player")).items())))

    def _as_list(self, free: list[Column], choices: Choices) -> bool:
        """Whether the names stand in the rows, with points under headers that are no names."""
        block, headless = self._block, not self._block.header.cells
        wordy = [one for one in self._all.values() if one.kinds["word"] * 2 > len(one.cells)]
        names = [one for one in wordy if one.said == "name"]
        rounds = [one for one in free if ROUND.fullmatch(one.written)]
        named = [one for one in free if (is_name(one.header) or (headless and not one.role)) and one not in rounds]
        totals = [one for one in free if one.said == "sum"]
        totals = [one for one in totals if not _STANDING.search(one.header)] or totals
        wordy = [one for one in wordy if not one.role and one.at < free[-1].at]
        people = [one for one in wordy if all(is_name(c.text) for c in one.cells[:3] if c.text)]
        seats = [one for one in people if any(one.words & other.words for other in people if other is not one)]
        bare = headless and people and len(people[0].words) == len(people[0].cells) > 2 and not _fits(named)
        seats = people if len(people) == len(totals) > 2 else seats
        points = [one for one in totals or named if not any(folded(one.header) in seat.words for seat in seats)]
        if len(seats) == len(points) > 2:
            block.set(kind="players", columns=self._roles((seats, "name"), (points, "points")))
            block.sound = _fits(points)
            return True
        if choices.rows not in BY_PLAYER and len(named) > 1 and not bare and (not names or _fits(named)):
            return False
        names = names or [one for one in people if not one.said][:1]
        if not names or not (rounds or totals or named):
            return False
        if headless and len(named) > 2 and agreement(named[-1].values, list(map(total, _rows(named[:-1])))) == 1:
            totals = [named.pop()]
        sums = list(map(total, _rows(rounds or named)))
        confirmed = any(sums and agreement(one.values, sums) == 1 for one in totals)
        zero = [one for one in totals or named if any(one.values) and not total(c.number for c in one.cells)]
        points = (rounds or named) if confirmed or rounds or headless else (zero or totals or named)[:1]
        full = [one for one in names if re.match(r"(?i)(vor|nach|first|last|)[ _]?name", one.header)]
        full = full if any(FIRST_NAME.match(one.header) for one in full) else []
        names = full or names
        dated = {"date", "night"} & set(self._roles().values())
        roles = self._roles((full or names[:1], "name"), (points, "points"))
        block.set(kind="players" if dated or len(points) == 1 else "tournament", columns=roles)
        block.sound = confirmed or not total(c.number for one in points for c in one.cells)
        rivals = [one for one in totals or named if one not in points and one.values != points[0].values]
        text = _("It is unclear whether “{column}” holds the points.")
        if rivals and not confirmed and (rounds or len(zero) != 1):
            other = roles | {one.at: "ignore" for one in points} | {rivals[-1].at: "points"}
            block.ask(text.format(column=rivals[-1].label), "layout", columns=other)
        elif (
            seats
            or names[len(full) or 1 :]
            or not (rounds or totals or zero or headless)
            or _STANDING.search(points[0].header)
        ):
            block.ask(text.format(column=points[0].label), "layout")
        return True

    def _players(self, free: list[Column], sure: list[Column]) -> list[Column]:
        block = self._block
        for one in free if len(free) < 40 else ():
            if any(_follows(one, other) for other in free if other is not one and other.role != "total"):
                one.role, block.sound = "total", block.sound or bool(one.header)
        free = [one for one in free if one.role != "total"]
        whole = [one for one in free if not one.role and one.kinds["fraction"] < one.kinds["number"]]
        named = [one for one in whole if one.may_be_name or not block.header.cells]
        minus = [one for one in free if not one.header and self._all.get(one.at - 1) in named and any(one.values)]
        pairs = (row for pair in zip(named, minus, strict=False) for row in _rows(pair))
        if len(minus) == len(named) > 1 and all(not (won and lost) and (won or 0) >= 0 for won, lost in pairs):
            for one in minus:
                one.role, block.sound = "minus", True
            return named
        # Zeros under a name are a player's; under an abbreviation they are a check sum.
        idle = [one for one in named if one.header and one not in _terse(named)] if len(named) > 4 else named
        live = [one for one in free if (any(one.values) or one in idle) and not one.numbers_rows]
        base = sorted([*sure, *(one for one in named if one in live)], key=lambda one: one.at)
        (least, group, shift), *others = self._ranked(base, live, sure)
        # A player sits out now and then, and is not on the scoring side eight times running.
        values = [one for one in base if len(one.values) > 7 and None not in one.values[1:-1] and _is_value(one, base)]
        dropped = [one for one in base if one not in (*group, *values, *_terse(base)) and not one.words]
        if dropped and not shift and not _cancel(group):
            # Only a sum of zero overrules a name. Someone may just seldom score.
            usual = max(one.values.count(None) for one in group) + 2 >= max(one.values.count(None) for one in dropped)
            plain = usual and _fit(base) >= _fit(group) and not any(_is_value(one, base) for one in dropped)
            others, group = [] if plain else [(least, group, 0)], base
        block.sound |= _fits(group)
        block.set(shift=shift)
        rivals = [(other, moved) for cost, other, moved in others[:1] if cost < least + 0.5 and other != group]
        if group and not rivals and not _cancel(group):
            rivals = [(list({one} ^ set(group)), 0) for one in self._suspects(group, live)[:1]]
            # The strict reader will ask about their cells.
            group = group + [one for one in free if is_name(one.header) and one.kinds["fraction"] and one not in base]
        for other, moved in [rival for rival in rivals if set(rival[0]) != set(group)]:
            which = [one.label for one in self._all.values() if (one in other) != (one in group)]
            text = _("It is unclear whether “{column}” is a player.").format(column=which[0]) if len(which) == 1 else ""
            text = text or _("It is unclear which of these are players: {columns}.").format(columns=listed(which))
            block.ask(text, "columns", columns=self._roles((other, "player")), shift=moved)
        if shift:
            text = _("The names stand too far left; they were moved over the points.")
            block.say(text if shift > 0 else _("The names stand too far right; they were moved over the points."))
        for one in [] if shift or rivals else [one for one in live if one.header and (one in group) != (one in base)]:
            text = _("“{column}” was taken for a player, since the rows only add up with it.")
            text = text if one in group else _("“{column}” holds numbers but was not taken for a player.")
            block.say(text.format(column=one.label), "columns")
        return group

    def _ranked(self, base: list[Column], live: list[Column], sure: Group) -> list[tuple[float, list[Column], int]]:
        """Sets of players, the least odd first. Only one whose rows fit may compete with what the headers say."""
        if len(live) > 16 or (len(base) > 3 and not any(map(total, _rows(base))) and any(base[-1].values)):
            return [(0, base, 0)]
        runs = [live[start:end] for start, end in combinations(range(len(live) + 1), 2)]
        changes = [set(base) ^ set(some) for count in (1, 2) for some in combinations(live, count)]
        near = [group for change in changes if (group := [one for one in live if one in change]) not in runs]
        groups = [[*group, *sure] for group in runs + near if len(group) + len(sure) >= min(4, len(base))]
        options = [(group, 0) for group in groups if set(group) != set(base)]
        words = [at for at, one in self._all.items() if one.may_be_name]
        for run in runs if len(words) > 2 and not sure else ():
            if (shift := run[0].at - words[0]) and [one.at - shift for one in run] == words:
                options.append((run, shift))

        def surprise(one: Column, group: Group) -> float:
            if one in group:
                never_lost = min(filter(None, one.values), default=0) >= 0
                return 99 if never_lost and _is_value(one, group) else 1.2 if len(base) < 4 else 2.4
            if folded(one.header) in self._known:
                return 6
            return 0.5 if _is_value(one, base) else 1 if len(one.header) < 3 else 2.4

        def cost(group: Group, shift: int) -> float:
            odd = min(sum(map(oddness, _rows(group, running))) for running in (False, True))
            odd += 1.2 * sum(_is_value(one, group) for one in (group[0], group[-1])) if len(group) > 4 else 0
            return odd + 1.5 * (len(group) < 4) + (1 if shift else sum(surprise(c, group) for c in {*group} ^ {*base}))

        fitting = [option for option in options if _fits(option[0])]
        fitting += [(base, 0)] * (len(base) > 1 or not fitting)
        return sorted(((cost(*option), *option) for option in fitting), key=lambda option: option[0])

    def _suspects(self, group: Group, live: Group) -> list[Column]:
        """Where no sum of zero confirms the players, the headers must be beyond doubt."""
        if self._block.sound:
            return [one for one in _terse(group) if len(set(one.values) - {None, 0}) == 1]
        odd = [one for one in group if one.header and not is_name(one.header)] + _terse(group)
        values = [one for one in (group[0], group[-1]) if len(group) > 3 < len(one.values) and _is_value(one, group)]
        others = [one for one in live if one not in group and not one.role]
        beside = [one for one in others if one.may_be_name or group[0].at < one.at <= group[-1].at + (not one.header)]
        return beside + odd + values
