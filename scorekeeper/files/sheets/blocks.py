"""The proposer's first step: where a tab's tables are, and which way they run."""

from collections.abc import Container, Iterator
from itertools import pairwise
from typing import Any

from msgspec import Struct, structs

from scorekeeper.files.sheets.layout import TableLayout
from scorekeeper.files.sheets.naming import folded
from scorekeeper.files.sheets.table_reader import Evening, clipped, label_of
from scorekeeper.files.sheets.tabs import NO_ROW, Tab, TabRow
from scorekeeper.files.sheets.words import NIGHT, is_name, meaning, name_in

NUMERIC = ("number", "fraction")


class Remark(Struct, frozen=True):
    """With `other`, which changes the table into its rival or is empty, it is a question."""

    text: str
    topic: str | None = None
    row: int | None = None
    other: dict[str, Any] | None = None


class Block(Struct):
    """A table while it is being proposed. It is `sound` if its numbers are plainly points."""

    table: TableLayout
    titles: list[TabRow]
    header: TabRow
    body: list[TabRow]
    remarks: list[Remark] = []
    sound: bool = False
    evenings: list[Evening] = []

    def set(self, **changes: Any) -> None:
        self.table = structs.replace(self.table, **changes)

    def say(self, text: str, topic: str | None = None) -> None:
        self.remarks.append(Remark(text, topic))

    def ask(self, text: str, topic: str, row: TabRow | None = None, rows: Any = None, **other: Any) -> None:
        self.remarks.append(Remark(text, topic, row.number if row else None, other | ({"rows": rows} if rows else {})))

    @property
    def key(self) -> str:
        return header_key(self.header, self.table.turned)

    def name(self, column: int) -> str:
        return name_in(self.header.at(column - self.table.shift).text)

    @property
    def words(self) -> str:
        cells = [row.at(at) for row in self.titles for at in row.where("word", "date")]
        return " ".join([*(one.text for one in cells), self.table.tab])


def header_key(row: TabRow, turned: bool = False) -> str:
    return "|" * turned + ";".join(f"{at}={folded(row.at(at).text)}" for at in row.where("word"))


def find_blocks(tab: Tab, habitual: Container[str]) -> list[Block]:
    top = next((at for at in range(min(12, len(tab.rows) - 1)) if _heads_columns(tab, at)), None)
    narrow = habitual and tab.rows and tab.rows[-1].number < 70
    if top is None and not (narrow and any(header_key(one, turned=True) in habitual for one in tab.columns[:3])):
        return list(_blocks(tab.name, tab.rows, habitual))
    header = max(tab.columns[:4], key=lambda one: len(_names(one)))
    table = TableLayout(
        tab=tab.name, turned=True, header=header.number, columns={r.number: "title" for r in tab.rows[: top or 0]}
    )
    return [Block(table, tab.rows[: top or 0], header, [one for one in tab.columns if one.number > header.number])]


def _names(row: TabRow) -> set[str]:
    return {name for at in row.where("word") if is_name(name := name_in(row.at(at).text))}


def _heads_columns(tab: Tab, at: int) -> bool:
    """Dates, months or 1, 2, 3 along the top, and another name before each row below."""
    row, rows = tab.rows[at], [one for one in tab.rows[at + 1 : at + 70] if one.where("number")]
    numbers = [row.at(at).number or 0 for at in row.where("number")]
    dates = [at for at, one in enumerate(row.cells, 1) if one.kind == "date" or NIGHT.fullmatch(one.text)]
    counts = {new - old for old, new in pairwise(numbers)} == ({1} if numbers[:1] in ([0], [1]) else {-1})
    if (
        not (counts or (dates and len(dates) + (meaning(row.cells[-1].text) == "sum") > 1 and not numbers))
        or len(_names(row) - {row.at(at).text for at in dates}) > 1
    ):
        return False
    start = (dates or row.where("number"))[0]
    names = {one.at(column).text for one in rows for column in one.where("word")[:1] if column < start}
    # Names that each stand under a date are dealers or hosts.
    headed = any(len(_names(one)) > 2 and {*one.where("word")[1:]} - {*dates} for one in tab.rows[: at + 2])
    # Under a header of its own, 1, 2, 3 are someone's points.
    headed |= not dates and any(set(one.where("word")) >= set(row.where("word", "number")) for one in tab.rows[:at])
    return not headed and len(names) == len(rows) and sum(map(is_name, names)) >= max(2, len(rows) - 3)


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


def _blocks(tab: str, rows: list[TabRow], habitual: Container[str]) -> Iterator[Block]:
    """A table begins at each header. Between two tables, text belongs to the second as its titles."""
    filled = [at for at, row in enumerate(rows) if len(row.where(*NUMERIC)) * 3 >= max(1, len(row.where("word")))]
    starts: list[tuple[int, int]] = []
    for step, (above, first) in enumerate(pairwise([-1, *filled])):
        if first - above > 1:
            below = [rows[at] for at in filled[step : step + 6]]
            worth, at = max((_worth(rows[at], below, habitual), at) for at in range(above + 1, min(first, above + 30)))
            lone = first + 1 not in filled[step : step + 2] and not any(
                row.where("date") for row in rows[above + 1 : at]
            )
            # Right below the points, or over a single row, the same names again begin no night.
            again = starts and header_key(rows[starts[-1][1]]) == header_key(rows[at])
            if again and (lone or rows[at].number - rows[above].number < 2 or _goes_on(rows[at], rows[first])):
                continue
            if worth >= 2 or (worth and not starts) or (worth > 0.5 and _lists(rows[at])):
                starts.append((above + 1 if starts else 0, at))
    if not starts:
        header = rows[-1] if rows and _worth(rows[-1], rows[:6], habitual) >= 2 else NO_ROW
        body = [row for row in rows if row is not header]
        if sum(len(row.where("number", "word")) > 1 and bool(row.where("number")) for row in body) > 1:
            yield Block(TableLayout(tab=tab, header=header.number or None), [], header, body)
        return
    if sum(len(row.where("number")) > 3 for row in rows[: starts[0][1]] if not label_of(row)) > 1:
        body = rows[: starts[0][1]]
        yield Block(TableLayout(tab=tab, last=body[-1].number), [], NO_ROW, body)
        starts[0] = (starts[0][1],) * 2
    for (start, at), (end, _next) in pairwise([*starts, (len(rows), 0)]):
        last = rows[end].number - 1 if end < len(rows) else None
        table = TableLayout(tab=tab, first=rows[start].number if start else 1, last=last, header=rows[at].number)
        yield from _side_by_side(Block(table, rows[start:at], rows[at], rows[at + 1 : end]))


def _lists(header: TabRow) -> bool:
    return any(meaning(one.text) == "name" for one in header.cells)


def _goes_on(header: TabRow, first: TabRow) -> bool:
    counts = [first.at(at).number for at in first.where("number") if meaning(header.at(at).text) == "number"]
    return label_of(first) in ("sum", "carry") or any(count not in (0, 1) for count in counts)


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
