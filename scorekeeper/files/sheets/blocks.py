"""The proposer's first step: where a tab's tables are, and which way they run."""

from collections.abc import Container, Iterator
from itertools import dropwhile, pairwise, takewhile
from typing import Any, NamedTuple

from msgspec import Struct, structs

from scorekeeper.files.found import Finding
from scorekeeper.files.sheets.cells import NO_ROW, NUMERIC, Spreadsheet, Tab, TabRow
from scorekeeper.files.sheets.evidence import balanced, share
from scorekeeper.files.sheets.layout import ColumnRole, TableLayout
from scorekeeper.files.sheets.naming import folded
from scorekeeper.files.sheets.table_reader import NightOnSheet, clipped, label_of, placed, rows_of
from scorekeeper.files.sheets.words import NIGHT, ROUND, SEAT, is_name, meaning, name_in

# The ways to read a table, the likeliest first: by the words of each, the fields that it sets.
Ways = dict[str, dict[str, Any]]


class LayoutChange(NamedTuple):
    """In a field of `table`, or else of the layout; with `key`, in that entry of it. `value` is the new one."""

    table: TableLayout | None
    field: str
    key: Any
    value: Any

    def concerns(self, table: TableLayout) -> bool:
        own = self.table
        if not own or (own.tab, own.turned) != (table.tab, table.turned):
            return False
        return own.covers(table.first, table.left) or table.covers(own.first, own.left)


class Doubt(Struct, frozen=True):
    """What each answer, by its words, changes in the proposed layout. A lone answer is to be confirmed.

    One that is not blocking is slight. The window asks it, and the command reports it unless it has to ask anyway.
    """

    asked: Finding
    answers: dict[str, list[LayoutChange]]
    table: TableLayout | None = None


class Block(Struct):
    """A table while it is being proposed. `words` are its titles'. It is `sound` if arithmetic bears it out."""

    table: TableLayout
    words: str
    header: TabRow
    body: list[TabRow]
    findings: list[Finding] = []
    doubts: list[Doubt] = []
    sound: bool = False
    evenings: list[NightOnSheet] = []

    def set(self, **changes: Any) -> None:
        self.table = structs.replace(self.table, **changes)

    def say(self, text: str, topic: str | None = None) -> None:
        self.findings.append(placed(self.table, Finding(text, topic)))

    def ask(self, text: str, topic: str, ways: Ways, row: int | None = None, blocking: bool = True) -> None:
        """The first way is taken until there is an answer."""
        tables = {words: structs.replace(self.table, **fields) for words, fields in ways.items()}
        self.table = own = next(iter(tables.values()))
        answers = {words: list(_changes_between(own, other)) for words, other in tables.items()}
        self.doubts.append(Doubt(placed(own, Finding(text, topic, blocking), row), answers, own))

    @property
    def is_shaped(self) -> bool:
        """Whether its rows sum to zero, or look like hands of four. A list of fines has one figure a row."""
        several = sum(map(len, rows := self.points)) > 1.3 * len(rows)
        return balanced(rows) or (several and len(self.names) > 3 and share(rows, 2) >= 0.7)

    @property
    def points(self) -> list[list[int]]:
        return [list(points.values()) for evening in self.evenings for points, _note in evening.entries]

    @property
    def names(self) -> frozenset[str]:
        return frozenset(folded(name) for evening in self.evenings for name in evening.players)

    def name(self, column: int) -> str:
        return name_in(self.header.at(column - self.table.shift).text)


def _changes_between(old: TableLayout, new: TableLayout) -> Iterator[LayoutChange]:
    for field in old.__struct_fields__:
        ours, theirs, unsaid = getattr(old, field), getattr(new, field), "points" if field == "rows" else "ignore"
        if isinstance(ours, dict):
            keys = (key for key in ours | theirs if ours.get(key, unsaid) != theirs.get(key, unsaid))
            yield from (LayoutChange(old, field, key, theirs.get(key)) for key in keys)
        elif ours != theirs:
            yield LayoutChange(old, field, None, theirs)


def header_key(row: TabRow, turned: bool = False) -> str:
    return "|" * turned + ";".join(f"{at}={folded(row.at(at).text)}" for at in row.where("word"))


def block_of(sheet: Spreadsheet, table: TableLayout) -> Block:
    """The table's rows, parted at its header. Above names along the bottom there are no titles."""
    rows, titles = rows_of(sheet, table), list[TabRow]()
    at = next((at for at, row in enumerate(rows) if row.number == table.header), None)
    header = NO_ROW if at is None else rows.pop(at)
    if at and (rows[at:] or table.turned):
        titles, rows = rows[:at], rows[at:]
    if table.turned:
        titles = [row for row in sheet.tabs[table.tab].rows if table.columns.get(row.number) == "title"]
    words = [row.at(at).text for row in titles for at in row.where("word", "date")]
    return Block(table, " ".join([*words, table.tab]), header, rows)


def find_tables(tab: Tab, habitual: Container[str]) -> Iterator[TableLayout]:
    """With their headers, and nothing yet about their columns."""
    top = next((at for at in range(min(12, len(tab.rows) - 1)) if _heads_columns(tab, at)), None)
    narrow = habitual and tab.rows and tab.rows[-1].number < 70
    if top is None and not (narrow and any(header_key(one, turned=True) in habitual for one in tab.columns[:3])):
        yield from _upright(tab, habitual)
        return
    # Each further row of dates begins another table.
    below = dropwhile(lambda row: not row.where("number"), tab.rows[(top or 0) + 1 :])
    for left, end in pairwise([1, *(row.number for row in below if _dated(row)), 0]):
        titles: dict[int, ColumnRole] = {row.number: "title" for row in tab.rows[: top or 0] if row.number >= left}
        table = TableLayout(tab=tab.name, turned=True, left=left, right=end - 1 if end else None, columns=titles)
        header = max(clipped(tab.columns[:4], table), key=lambda one: len(_names(one)), default=NO_ROW)
        yield structs.replace(table, header=header.number or None)


def _names(row: TabRow) -> dict[str, int]:
    """Each with the last column that has it."""
    words = {name_in(row.at(at).text): at for at in row.where("word")}
    return {name: at for name, at in words.items() if is_name(name) and not ROUND.fullmatch(name)}


def _heads_columns(tab: Tab, at: int) -> bool:
    """Dates, months or 1, 2, 3 along the top, and another name before each row below."""
    keys = _dated(tab.rows[at]) or _counted(tab.rows[at], tab.rows[:at])
    if not keys:
        return False
    below = takewhile(lambda one: not _dated(one), tab.rows[at + 2 : at + 70])
    rows = [one for one in (tab.rows[at + 1], *below) if one.where("number")]
    names = {one.at(column).text for one in rows for column in one.where("word")[:1] if column < keys[0]}
    # Names that each stand under a date are dealers or hosts.
    places = [sorted(_names(one).values()) for one in tab.rows[: at + 2]]
    headed = any(len(own) > 2 and {*own[1:]} - {*keys} for own in places)
    return not headed and len(names) == len(rows) and sum(map(is_name, names)) >= max(2, len(rows) - 3)


def _dated(row: TabRow) -> list[int]:
    dates = [at for at, one in enumerate(row.cells, 1) if one.kind == "date" or NIGHT.fullmatch(one.text)]
    # Jan may deal twice.
    different = {at if row.at(at).date else row.at(at).text for at in dates}
    several = len(different) + (meaning(row.cells[-1].text) == "sum") > 1
    return dates if dates and several and max(row.where("number"), default=0) < dates[0] else []


def _counted(row: TabRow, above: list[TabRow]) -> list[int]:
    """Under a header of its own, 1, 2, 3 are someone's points."""
    numbers = [row.at(at).number or 0 for at in row.where("number")]
    counts = {new - old for old, new in pairwise(numbers)} == ({1} if numbers and not 1 < numbers[0] < 1950 else {-1})
    if len(row.cells) > 4 and all(ROUND.fullmatch(one.text) for one in row.cells[1:]):
        return row.where("word")[-len(row.cells) + 1 :]
    headed = any(set(one.where("word")) >= set(row.where("word", "number")) for one in above)
    return row.where("number") if counts and not headed and len(_names(row)) < 2 else []


def _worth(row: TabRow, below: list[TabRow], habitual: Container[str]) -> float:
    """How much a row looks like the header of the numbers below; 0 if not at all."""
    words = row.where("word")
    texts = {row.at(at).text for at in words}
    if len(texts) < 2 or len(row.where(*NUMERIC)) * 3 >= len(words):
        return 0
    if habitual and header_key(row) in habitual:
        return 1000
    numeric = {at for one in below for at in one.where(*NUMERIC)}
    # A name may stand over two columns, with its points in the second.
    numeric |= {at - 1 for at in numeric if not row.at(at).text}
    heads = {name_in(row.at(at).text) for at in words if at in numeric}
    names = sum(0.9 if SEAT.fullmatch(text) else is_name(text) for text in heads)
    headed = len(numeric.intersection(words))
    listing = headed and any(meaning(text) in ("name", "date") for text in texts)
    return names + headed / 100 + 0.5 * bool(listing) if headed > 1 or listing else 0


def _headers(rows: list[TabRow], habitual: Container[str]) -> list[tuple[int, int]]:
    """For each table, where its titles begin and where its header is."""
    filled = [at for at, row in enumerate(rows) if len(row.where(*NUMERIC)) * 3 >= max(1, len(row.where("word")))]
    starts: list[tuple[int, int]] = []
    for step, (above, first) in enumerate(pairwise([-1, *filled])):
        if first - above > 1:
            below = [rows[at] for at in filled[step : step + 6]]
            worth, at = max((_worth(rows[at], below, habitual), at) for at in range(above + 1, min(first, above + 30)))
            again = starts and header_key(rows[starts[-1][1]]) == header_key(rows[at])
            if again and _goes_on(rows[above : at + 1], rows[first], first + 1 not in filled[step : step + 2]):
                continue
            lists = "name" in map(meaning, [one.text for one in rows[at].cells])
            if worth > (0 if not starts else 0.5 if lists else 1.8):
                starts.append((above + 1 if starts else 0, at))
    return starts


def _goes_on(between: list[TabRow], first: TabRow, lone: bool) -> bool:
    """The same names again begin no night right below the points, over one undated row, or over a sum or hand 9."""
    header, dated = between[-1], any(row.where("date") for row in between[1:])
    counts = {first.at(at).number for at in first.where("number") if meaning(header.at(at).text) == "number"}
    close = header.number - between[0].number < 2
    return close or (lone and not dated) or label_of(first) in ("sum", "carry") or bool(counts - {0, 1})


def _upright(tab: Tab, habitual: Container[str]) -> Iterator[TableLayout]:
    rows, starts = tab.rows, _headers(tab.rows, habitual)
    if not starts and sum(len(row.where("number", "word")) > 1 and bool(row.where("number")) for row in rows) > 1:
        yield TableLayout(tab=tab.name, header=rows[-1].number if _worth(rows[-1], rows[:6], habitual) >= 2 else None)
    if starts and sum(len(row.where("number")) > 3 for row in rows[: starts[0][1]] if not label_of(row)) > 1:
        # So many numbers are no titles, but a table without names.
        yield TableLayout(tab=tab.name, last=rows[starts[0][1]].number - 1)
        starts[0] = (starts[0][1],) * 2
    for (start, at), (end, _next) in pairwise([*starts, (len(rows), 0)]):
        last = rows[end].number - 1 if end < len(rows) else None
        table = TableLayout(tab=tab.name, first=rows[start].number if start else 1, last=last, header=rows[at].number)
        for left, right in pairwise([1, *_side_by_side(rows[at], rows[start:at])[1:], 0]):
            yield structs.replace(table, left=left, right=right - 1 if right else None)


def _side_by_side(header: TabRow, titles: list[TabRow]) -> list[int]:
    """Where nights beside each other begin. They repeat names, under a date each or after a like first column."""
    texts = [folded(one.text) for one in header.cells]
    again = [at for at, text in enumerate(texts, 1) if text and text == next(filter(None, texts))]
    dated = max((row.where("date") for row in titles), key=len, default=[])
    if len(dated) == len(again):
        return list(map(min, again, dated))
    if len(dated) > 1 and len(_names(header)) < sum(map(is_name, texts)):
        return dated
    return again if again and meaning(texts[again[0] - 1]) in ("number", "date") else []
