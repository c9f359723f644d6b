"""The proposer's first step: where a tab's tables are, and which way they run."""

from collections.abc import Container, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from msgspec import Struct, structs

from scorekeeper.files.found import Finding
from scorekeeper.files.sheets.evidence import balanced, share
from scorekeeper.files.sheets.layout import TableLayout
from scorekeeper.files.sheets.naming import folded
from scorekeeper.files.sheets.table_reader import NightOnSheet, clipped, label_of, placed
from scorekeeper.files.sheets.tabs import NO_ROW, Tab, TabRow
from scorekeeper.files.sheets.words import NIGHT, is_name, meaning, name_in

NUMERIC = ("number", "fraction")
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
    """What each answer, by its words, changes in the proposed layout. A lone answer is to be confirmed."""

    asked: Finding
    answers: dict[str, list[LayoutChange]]
    table: TableLayout | None = None


class Block(Struct):
    """A table while it is being proposed. It is `sound` if its arithmetic bears the reading out."""

    table: TableLayout
    titles: list[TabRow]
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

    def ask(self, text: str, topic: str, ways: Ways, row: TabRow | None = None) -> None:
        """The first way is taken until there is an answer."""
        tables = {words: structs.replace(self.table, **fields) for words, fields in ways.items()}
        self.table = own = next(iter(tables.values()))
        answers = {words: list(_changes_between(own, other)) for words, other in tables.items()}
        self.doubts.append(Doubt(placed(own, Finding(text, topic, True), row.number if row else None), answers, own))

    @property
    def is_shaped(self) -> bool:
        """Whether its rows sum to zero, or look like hands of four."""
        return balanced(self.points) or (len(self.names) > 3 and share(self.points, 2) >= 0.7)

    @property
    def points(self) -> list[list[int]]:
        return [list(points.values()) for evening in self.evenings for points, _note in evening.entries]

    @property
    def names(self) -> frozenset[str]:
        return frozenset(folded(name) for evening in self.evenings for name in evening.players)

    def name(self, column: int) -> str:
        return name_in(self.header.at(column - self.table.shift).text)

    @property
    def words(self) -> str:
        cells = [row.at(at) for row in self.titles for at in row.where("word", "date")]
        return " ".join([*(one.text for one in cells), self.table.tab])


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


def find_blocks(tab: Tab, habitual: Container[str]) -> list[Block]:
    top = next((at for at in range(min(12, len(tab.rows) - 1)) if _heads_columns(tab, at)), None)
    narrow = habitual and tab.rows and tab.rows[-1].number < 70
    if top is None and not (narrow and any(header_key(one, turned=True) in habitual for one in tab.columns[:3])):
        return list(_blocks(tab.name, tab.rows, habitual))
    header = max(tab.columns[:4], key=lambda one: len(_names(one)))
    titles, body = tab.rows[: top or 0], [one for one in tab.columns if one.number > header.number]
    table = TableLayout(tab=tab.name, turned=True, header=header.number, columns={r.number: "title" for r in titles})
    return [Block(table, titles, header, body)]


def _names(row: TabRow) -> set[str]:
    return {name for at in row.where("word") if is_name(name := name_in(row.at(at).text))}


def _heads_columns(tab: Tab, at: int) -> bool:
    """Dates, months or 1, 2, 3 along the top, and another name before each row below."""
    keys = _dated(tab.rows[at]) or _counted(tab.rows[at], tab.rows[:at])
    if not keys:
        return False
    rows = [one for one in tab.rows[at + 1 : at + 70] if one.where("number")]
    names = {one.at(column).text for one in rows for column in one.where("word")[:1] if column < keys[0]}
    # Names that each stand under a date are dealers or hosts.
    headed = any(len(_names(one)) > 2 and {*one.where("word")[1:]} - {*keys} for one in tab.rows[: at + 2])
    return not headed and len(names) == len(rows) and sum(map(is_name, names)) >= max(2, len(rows) - 3)


def _dated(row: TabRow) -> list[int]:
    dates = [at for at, one in enumerate(row.cells, 1) if one.kind == "date" or NIGHT.fullmatch(one.text)]
    several = len(dates) + (meaning(row.cells[-1].text) == "sum") > 1
    return dates if several and not row.where("number") else []


def _counted(row: TabRow, above: list[TabRow]) -> list[int]:
    """Under a header of its own, 1, 2, 3 are someone's points."""
    numbers = [row.at(at).number or 0 for at in row.where("number")]
    counts = {new - old for old, new in pairwise(numbers)} == ({1} if numbers[:1] in ([0], [1]) else {-1})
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
    names = sum(is_name(name_in(row.at(at).text)) for at in words if at in numeric)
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
            if worth > (0 if not starts else 0.5 if lists else 1.99):
                starts.append((above + 1 if starts else 0, at))
    return starts


def _goes_on(between: list[TabRow], first: TabRow, lone: bool) -> bool:
    """The same names again begin no night right below the points, over one undated row, or over a sum or hand 9."""
    header, dated = between[-1], any(row.where("date") for row in between[1:])
    counts = {first.at(at).number for at in first.where("number") if meaning(header.at(at).text) == "number"}
    close = header.number - between[0].number < 2
    return close or (lone and not dated) or label_of(first) in ("sum", "carry") or bool(counts - {0, 1})


def _headless(tab: str, rows: list[TabRow], habitual: Container[str]) -> Iterator[Block]:
    header = rows[-1] if rows and _worth(rows[-1], rows[:6], habitual) >= 2 else NO_ROW
    body = [row for row in rows if row is not header]
    if sum(len(row.where("number", "word")) > 1 and bool(row.where("number")) for row in body) > 1:
        yield Block(TableLayout(tab=tab, header=header.number or None), [], header, body)


def _blocks(tab: str, rows: list[TabRow], habitual: Container[str]) -> Iterator[Block]:
    starts = _headers(rows, habitual)
    if not starts:
        yield from _headless(tab, rows, habitual)
    elif sum(len(row.where("number")) > 3 for row in rows[: starts[0][1]] if not label_of(row)) > 1:
        body = rows[: starts[0][1]]
        yield Block(TableLayout(tab=tab, last=body[-1].number), [], NO_ROW, body)
        starts[0] = (starts[0][1],) * 2
    for (start, at), (end, _next) in pairwise([*starts, (len(rows), 0)]):
        last = rows[end].number - 1 if end < len(rows) else None
        table = TableLayout(tab=tab, first=rows[start].number if start else 1, last=last, header=rows[at].number)
        yield from _side_by_side(Block(table, rows[start:at], rows[at], rows[at + 1 : end]))


def _side_by_side(block: Block) -> Iterator[Block]:
    """Nights beside each other repeat names, and each has a date above it or a first column like the others'."""
    texts = [folded(one.text) for one in block.header.cells]
    again = [at for at, text in enumerate(texts, 1) if text and text == next(filter(None, texts))]
    dated = max((row.where("date") for row in block.titles), key=len, default=[])
    if len(dated) == len(again):
        edges = list(map(min, again, dated))
    elif len(dated) > 1 and len(_names(block.header)) < sum(map(is_name, texts)):
        edges = dated
    else:
        edges = again if again and meaning(texts[again[0] - 1]) in ("number", "date") else []
    if len(edges) < 2:
        yield block
        return
    for left, right in pairwise([1, *edges[1:], 0]):
        table = structs.replace(block.table, left=left, right=right - 1 if right else None)
        for header in clipped([block.header], table):
            yield Block(table, clipped(block.titles, table), header, clipped(block.body, table))
