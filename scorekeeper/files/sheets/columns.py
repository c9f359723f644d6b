"""What a table's columns hold. The headers say so, unless the numbers overrule them."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, pairwise

from scorekeeper.files.sheets.blocks import Block, Ways
from scorekeeper.files.sheets.cells import NUMERIC, TabRow, letters
from scorekeeper.files.sheets.evidence import Points, agreement, balanced, oddness, share, signs, size, steps_of, total
from scorekeeper.files.sheets.layout import BY_PLAYER, ColumnRole, TableLayout
from scorekeeper.files.sheets.naming import folded
from scorekeeper.files.sheets.table_reader import label_of
from scorekeeper.files.sheets.words import FIRST_NAME, NIGHT, ROUND, is_name, meaning, name_in
from scorekeeper.i18n import _
from scorekeeper.text import listed

_SAMPLE = 60
_DATE_PARTS = {"tag", "monat", "jahr"}
_BY_HEADER: dict[str | None, ColumnRole] = {role: role for role in ("number", "year", "night", "note", "place")}


class ColumnSample:
    """`values` are those of a sample of the rows; `steps` are their points if they are running totals."""

    def __init__(self, at: int, header: TabRow, rows: list[TabRow], sample: list[TabRow]) -> None:
        self.at, self.written, self.header = at, header.at(at).text, name_in(header.at(at).text)
        self.place = _("Column {letter}").format(letter=letters(at))
        self.label = self.header or self.place
        self.said, self.cells = meaning(self.header), [row.at(at) for row in rows]
        self.kinds = kinds = Counter(one.kind for one in self.cells)
        self.values = [row.at(at).number for row in sample]
        self.steps = [step for [step] in steps_of([[value] for value in self.values])]
        self.may_be_name = header.at(at).kind == "word" and not self.said
        self.words = {folded(one.text) for one in self.cells if one.kind == "word"}
        # Under a name, a few words for "absent" may fill most rows.
        words = max(0, len(self.words) - 3) if self.may_be_name else kinds["word"]
        self.numeric = kinds["number"] + kinds["fraction"] + kinds["error"] >= max(1, words + kinds["date"])
        self.moves = [new - old for old, new in pairwise(value for value in self.values if value is not None)]
        self.is_sparse = self.values.count(None) * 2 > len(self.values)
        is_date_part = folded(self.header) in _DATE_PARTS <= {folded(one.text) for one in header.cells}
        self.role = "date" if is_date_part and (kinds["number"] or self.said == "night") else self._plain_role()

    def _plain_role(self) -> ColumnRole | None:
        least = min(filter(None, self.values), default=20_000)
        counts = max(map(self.moves.count, (1, -1))) >= max(0.85 * len(self.moves), 2 + 2 * bool(self.header))
        stray = self.said != "date" and not any(one.date for one in self.cells[:1])
        if self.kinds["date"] > max(stray, self.kinds["word"] + self.kinds["number"]) and self.said != "note":
            return "ignore" if re.search(r"(?i)(\b|_)id$", self.header) else "date"
        if self.said == "date" and self.numeric:
            return "night" if least < 20_000 else "date" if least < 70_000 else "ignore"
        if counts and not self.said and least > 0:
            return "number"
        if len(self.words) > 1 and all(map(NIGHT.fullmatch, self.words)):
            return "night"
        if self.said == "number" and sum(abs(move) < 2 for move in self.moves) < 0.6 * len(self.moves) and least > 0:
            # "Spiel" may stand over the game's value.
            return "ignore"
        # A key has no minus: "Abend" may stand over the evening's points.
        return _BY_HEADER.get(self.said) if least > 0 else None


Group = Sequence[ColumnSample]
# The players' columns, and how far right of their names they stand.
Lineup = tuple[tuple[ColumnSample, ...], int]


def columns_of(block: Block) -> list[ColumnSample]:
    rows = [row for row in block.body if row.where(*NUMERIC)]
    rows = [row for row in rows if label_of(row) not in ("sum", "carry", "figure")] or rows
    width = max(len(row.cells) for row in [block.header, *rows])
    # A guest may come late.
    firsts = {next((n for n, row in enumerate(rows) if row.at(at + 1).number), 0) for at in range(width)}
    sample = [rows[n] for n in sorted(firsts.union(range(_SAMPLE))) if n < len(rows)]
    return [ColumnSample(at, block.header, rows, sample) for at in range(1, width + 1) if at not in block.table.columns]


def column_called(columns: Group, key: str) -> ColumnSample | None:
    headed = (one for one in columns if folded(key) in (folded(one.written), folded(one.label)))
    return next(headed, None) or next((one for one in columns if letters(one.at) == key.upper()), None)


def roles_of(block: Block, columns: Group, **groups: Group) -> dict[int, ColumnRole]:
    """The columns' own roles, and those that `groups` are named for."""
    own = {one.at: one.role for one in columns if one.role}
    given = {one.at: role for role, group in groups.items() for one in group}
    return dict(sorted((block.table.columns | own | given).items()))  # type: ignore[arg-type]


def across(group: Group, running: bool = False) -> list[Points]:
    return list(zip(*(one.steps if running else one.values for one in group), strict=True))


def fit(group: Group) -> float:
    """The share of rows that sum to zero or look like hands, be they points or running totals."""
    return max(share(across(group, running), 2) for running in (False, True)) if len(group) > 1 else 0


def column_ways(block: Block, columns: Group, free: Group, known: set[str]) -> tuple[Ways, bool]:
    """A column for each player, or a list. A list is preferred if it adds up, or heads its names so."""
    (listed, adds_up), (wide, sound) = _list_ways(block, columns, free), _player_ways(block, columns, free, known)
    names = [folded(one.header) for one in free if is_name(one.header)]
    headed = not block.header.cells or "name" in {one.said for one in columns}
    likelier = not sound and (headed or (adds_up and "date" not in {one.role for one in columns}))
    if listed and ("" in listed or block.table.kind in BY_PLAYER or not wide or likelier):
        return listed | ({} if adds_up or len(names) < 2 else wide), adds_up
    return wide | ({} if sound or known.issuperset(names) else listed), sound


def _list_ways(block: Block, columns: Group, free: Group) -> tuple[Ways, bool]:
    """The ways to read names that stand in the rows, and whether arithmetic bears the first one out."""
    wordy = [one for one in columns if one.kinds["word"] * 2 > len(one.cells)]
    people = [one for one in wordy if not one.role and all(is_name(c.text) for c in one.cells[:3] if c.text)]
    seats, theirs = _seats(people, free)
    if TableLayout(columns=(roles := roles_of(block, columns, name=seats, points=theirs))).has_pairs:
        return {"": {"kind": "players", "columns": roles}}, fit(theirs) >= 0.7
    # One figure beside several seats is a hand's value, and not the first seat's points.
    names, ways = _name_columns(wordy, [] if sum(not one.said for one in seats) > 1 else people, free), Ways()
    groups, sound = _points_columns(free, not block.header.cells) if names else ([], False)
    for points in groups[:4]:
        minus = [one for one in free if (one.at - 1, folded(one.header)) == (points[0].at, "minus")]
        roles = roles_of(block, columns, name=names, points=points, minus=minus)
        kind = "players" if {"date", "night"} & set(roles.values()) or len(points) == 1 else "tournament"
        ways[" + ".join(one.label for one in points) + " − Minus" * len(minus)] = {"kind": kind, "columns": roles}
    return ways, sound


def _seats(people: Group, free: Group) -> tuple[Group, Group]:
    """Columns through which the same names wander, no fewer names than columns, and those of points."""
    totals = [one for one in free if one.said == "sum"]
    seats = [one for one in people if len(people) == len(totals) or sum(bool(one.words & o.words) for o in people) > 1]
    names = set[str]().union(*(seat.words for seat in seats))
    points = totals or [one for one in free if not (one.role or one.said or folded(one.header) in names)]
    return seats if len(names) >= len(seats) else [], points


def _name_columns(wordy: Group, people: Group, free: Group) -> Group:
    names = [one for one in wordy if one.said == "name" and not all(map(meaning, one.words))]
    full = [one for one in names if re.match(r"(?i)(vor|nach|first|last|)[ _]?name", one.header)]
    others = [one for one in people if not one.said and one.at < free[-1].at]
    return full if any(FIRST_NAME.match(one.header) for one in full) else (names or others)[:1]


def _points_columns(free: Group, headless: bool) -> tuple[list[Group], bool]:
    """Rounds with their total beside them are sure, and so is the one column that sums to zero."""
    live = [one for one in free if not one.role and any(one.values)]
    rounds = live if headless else [one for one in free if ROUND.fullmatch(one.written)]
    parts = rounds or [one for one in free if one.header and one.said in (None, "night")]
    for whole in live:
        rest = [one for one in parts if one is not whole]
        if rest and agreement(whole.values, list(map(total, across(rest)))) == 1:
            return [rest], True
    return _without_total(live, rounds, parts)


def _without_total(live: Group, rounds: Group, parts: Group) -> tuple[list[Group], bool]:
    zero = [one for one in live if not total(cell.number for cell in one.cells)]
    totals = [one for one in live if one.said == "sum"] or [one for one in live if one.said in (None, "other")]
    alone: list[Group] = [[one] for one in dict.fromkeys([*zero, *totals]) if one not in rounds]
    if len(zero) == 1 and not rounds:
        return alone[:1], True
    return list(filter(None, [rounds, *alone[:3], parts])), bool(zero)


def _player_ways(block: Block, columns: Group, free: Group, known: Collection[str]) -> tuple[Ways, bool]:
    """With whether the rows bear the first one out. Only four rows that cancel out overrule the header unasked."""
    live = _live(free)
    named = _named(block, live)
    if halves := _plus_and_minus(columns, named):
        return {"": {"columns": roles_of(block, columns, player=[*named, *halves[0]], minus=halves[1])}}, True
    lineups = _ranked(columns, live, named)
    best = lineups[0][0]
    sound = fit(best) >= 0.7 and (len(best) > 2 or _cancel(best))
    if len(named) < 2 and (len(best) < 4 or ROUND.fullmatch(best[0].written)):
        return {}, False
    if not _cancel(best) or (best != named and sum(map(any, across(best))) < 4):
        doubted = [one for one in live if folded(one.header) not in known and _is_suspect(block, one, best, sound)]
        lineups += [(named, 0), *((tuple(sorted({*best} ^ {one}, key=live.index)), 0) for one in doubted)]
        lineups[:0] = _with_one_more(best, live)
    lineups[:0] = [(tuple(one for one in best if one is not whole), 0) for whole in best if _is_row_sum(whole, best)]
    return _worded(block, columns, list(dict.fromkeys(lineups))[:4]), sound


def _with_one_more(best: Group, live: Group) -> list[Lineup]:
    """A word such as Bock is a player's name if the rows are hands only with its column."""
    more = [tuple(sorted({*best, one}, key=live.index)) for one in live if not (one.role or _is_value(one, best))]
    return [(group, 0) for group in more if share(across(group), 0.5) > max(0.69, share(across(best), 0.5))]


def _live(free: Group) -> Group:
    """Without the columns that follow from another, hold ticks, or number the rows."""
    for one in free if len(free) < 40 else ():
        if any(_follows(one, other) for other in free if other is not one and other.role != "total"):
            one.role = "total"
    # Zeros under a name are a player's; under an abbreviation, or under nothing, they are a check sum.
    scoring = [one for one in free if any(one.values) or (one.may_be_name and (len(free) < 5 or not _terse(one, free)))]
    ticks = [one for one in scoring if not one.header and one.is_sparse and set(one.values) == {None, 1}]
    counts = [one for one in scoring if one.role == "number" and set(one.moves) == {1}]
    return [one for one in scoring if one.role != "total" and one not in ticks + counts]


def _follows(one: ColumnSample, other: ColumnSample) -> bool:
    """Whether a column is another's running total, or the same in money."""
    same = bool(other.header) and folded(other.header) in [folded(one.header), *re.findall(r"\w+", folded(one.header))]
    beside = same or (not is_name(one.header) and abs(one.at - other.at) == 1)
    moved = [pair for pair in zip(one.steps, other.values, strict=True) if any(pair)]
    sums_up = beside and one.values != other.values and sum(a == b for a, b in moved) >= max(2, 0.7 * len(moved))
    return sums_up or (same and one.kinds["fraction"] > other.kinds["fraction"] == 0)


def _named(block: Block, live: Group) -> tuple[ColumnSample, ...]:
    named = [one for one in live if not one.role and (one.may_be_name or not block.header.cells)]
    summed = [one for one in named if not _lacks_sum(block, one)]
    return tuple(summed if len(summed) > 2 else named)


def _lacks_sum(block: Block, one: ColumnSample) -> bool:
    sums = [row for row in block.body[:3] + block.body[-8:] if label_of(row) == "sum" and len(row.where("number")) > 1]
    return bool(sums) and not any(row.at(one.at).kind in NUMERIC for row in sums)


def _is_value(one: ColumnSample, group: Group) -> bool:
    """In every hand someone gets the game's value, or twice or three times that."""
    for running in (False, True):
        rows = zip(one.values, across([other for other in group if other is not one], running), strict=False)
        pairs = [(own, row) for at, (own, row) in enumerate(rows, 1) if any(row) and (own or at < len(one.values))]
        hits = [any(own and abs((got or 0) / own) in (1, 2, 3) for got in row) for own, row in pairs]
        if sum(hits) >= 0.9 * len(hits) > 0:
            return not _cancel([*{*group, one}])
    return False


def _is_row_sum(one: ColumnSample, group: Group) -> bool:
    """It holds what all the others have won, or paid in. In a hand they would have equal figures."""
    rows = across([other for other in group if other is not one])
    uneven = sum(len(set(filter(None, row))) > 1 for row in rows)
    return uneven > 2 and len(signs(rows)) == 1 and [abs(own or 0) for own in one.values] == [size([r]) for r in rows]


def _plus_and_minus(columns: Group, named: Group) -> tuple[Group, ...]:
    """Each name has a column beside it that is unnamed or named alike. No row uses both, and most players do."""
    pairs = [
        (one, other)
        for one, other in pairwise(columns)
        if one.may_be_name and other.header in ("", one.header) and (one.numeric or other.numeric)
    ]
    halves = tuple(zip(*pairs, strict=True))
    used = len(pairs) > 1 and all(_scoring(half) * 2 >= len(pairs) for half in halves)
    whole = used and {*named} <= {*halves[0], *halves[1], columns[-1]}
    return halves if whole and not any(all(row) for pair in pairs for row in across(pair)) else ()


def _cancel(group: Group) -> bool:
    return False in signs(across(group)) and any(balanced(across(group, running)) for running in (False, True))


def _terse(one: ColumnSample, group: Group) -> bool:
    """An abbreviation among names. Where all go by their initials, there is none."""
    terse = [own for own in group if len(own.header) == 1 or (len(own.header) == 2 and not own.header.istitle())]
    return one in terse and len(terse) * 2 < len(group)


def _candidates(columns: Group, live: Group, named: Group) -> Iterator[Lineup]:
    """Neighbouring columns, under their own names or the next ones; and the named ones, give or take two."""
    if len(live) > 16 or (len(named) > 3 and not any(map(total, across(named)))):
        return
    words = [one.at for one in columns if one.may_be_name]
    for start, end in combinations(range(len(live) + 1), 2):
        shifts = {one.at - at for one, at in zip(live[start:end], words, strict=False)}
        yield tuple(live[start:end]), shifts.pop() if len(shifts) == 1 and end - start == len(words) > 2 else 0
    for some in (*combinations(live, 1), *combinations(live, 2)):
        yield tuple(one for one in live if (one in named) != (one in some)), 0


def _ranked(columns: Group, live: Group, named: tuple[ColumnSample, ...]) -> list[Lineup]:
    """Those with the least odd rows. Going against a header counts as two of them, or little if it is a value's."""
    prices = {one: 0.5 if one in named and named[4:] and _is_value(one, named) else 2 for one in live}
    costs, usual, scoring = {(named, 0): _oddness(named, ())}, fit(named), min(3, _scoring(named))
    for group, shift in _candidates(columns, live, named):
        # A name is dropped only for a better fit, and where nothing cancels out, a far better one.
        drops = not shift and any(prices[one] > 1 for one in {*named} - {*group})
        bar = 0 if not drops else min(usual, 0.99) if _cancel(group) else usual + 0.2
        if len(group) >= min(4, len(named)) and _scoring(group) >= scoring and fit(group) > max(bar, 0.69):
            price = 1 if shift else sum(prices[one] for one in {*group} ^ {*named})
            costs[group, shift] = _oddness(group, named) + price
    return [one for one in sorted(costs, key=costs.__getitem__) if costs[one] < min(costs.values()) + 0.5]


def _scoring(group: Group) -> int:
    return sum(any(one.values) for one in group)


def _oddness(group: Group, named: Group) -> float:
    """Where it has plus and minus, or three of the `named` have each, a row that does not cancel out is odd besides."""
    gap = 2 * (len(signs(across(group))) > 1 or sum(len(signs([one.values])) > 1 for one in named) > 2)
    odd = min(sum(oddness(row) + gap * bool(total(row)) for row in across(group, running)) for running in (False, True))
    return odd + 1.5 * (len(group) < 4) + 999 * (len(group) < 2)


def _is_suspect(block: Block, one: ColumnSample, group: Group, sound: bool) -> bool:
    """A player with an odd header, the game's value, few points or no sum; or numbers left out among the players."""
    if one not in group:
        among = not sound and bool(group) and group[0].at < one.at <= group[-1].at + (not one.header)
        return not one.role and (among or (one.may_be_name and not _is_value(one, group)))
    at_edge = one in (group[0], group[-1]) and len(group) > 3 + sound
    odd = _lacks_sum(block, one) or (one.header and not is_name(one.header)) or _terse(one, group)
    small = 0 < size([one.values]) * 5 * len(group) < size(across(group))
    return odd or (at_edge and (one.is_sparse or small or bool(one.words) or _is_value(one, group)))


def _worded(block: Block, columns: Group, lineups: list[Lineup]) -> Ways:
    ways, unsure = Ways(), [one for one in columns if len({one in group for group, _shift in lineups}) > 1]
    by_place = len({one.label for one in unsure}) < len(unsure)
    for group, shift in lineups:
        out = [one.place if by_place else one.label for one in unsure if one not in group]
        text = _("With the names moved") if shift else _("Without {columns}") if out else _("With {columns}")
        words = text.format(columns=listed(out or [one.label for one in unsure or group]))
        ways.setdefault(words, {"columns": roles_of(block, columns, player=group), "shift": shift})
    return ways
