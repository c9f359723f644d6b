"""A table's rows sorted into points, sums and remarks."""

from itertools import pairwise
from typing import Literal

from msgspec import Struct

from scorekeeper.files.sheets.blocks import Block, Reporter, count_numbers
from scorekeeper.files.sheets.cells import meaning
from scorekeeper.files.sheets.dates import Written
from scorekeeper.files.sheets.tabs import Row
from scorekeeper.i18n import _

Values = list[int | None]


class Line(Struct):
    """A row with numbers. `values` are the players' cells, once the players are known."""

    row: Row
    role: Literal["points", "sum", "carry"]
    label: str = ""
    date: Written | None = None
    after_gap: bool = False
    after_header: bool = False
    after_sum: bool = False
    count: int | None = None
    starts_night: bool = False
    values: Values = []

    @property
    def is_set_off(self) -> bool:
        return self.starts_night or self.after_header or self.after_sum or self.count == 1


def find_lines(block: Block, report: Reporter) -> list[Line]:
    names = {text.casefold() for text in block.header if not meaning(text)}
    lines: list[Line] = []
    date, after_header, previous = None, False, 0
    figures: list[Row] = []
    strangers: list[tuple[Row, str, str]] = []
    for row in block.rows:
        repeated = block.repeats_header(row)
        after_header = after_header or repeated
        if repeated or not count_numbers(row):
            if not any(one.kind == "out" for one in row.cells):
                date = next((one.date for one in row.cells if one.date), date)
            if lines and not repeated:
                strangers += _strangers(row, block)
            continue
        label = _label(row, block)
        says = None if label.casefold() in names else meaning(label)
        if says in ("figure", "count") or (label.lower().rstrip(".:") in ("max", "min") and not names & {"max", "min"}):
            figures.append(row)
            continue
        line = Line(row, "sum" if says == "sum" else "carry" if says == "carry" else "points", label, date)
        line.after_gap = bool(lines) and row.number > previous + 1
        line.after_header, line.after_sum = after_header, bool(lines) and lines[-1].role == "sum"
        if line.role == "points" and lines and lines[-1].role == "points":
            for figure in figures:
                report.say(_("This row was left out: it is not a hand."), figure)
            for place, text, name in strangers:
                message = _("“{text}” stands in {name}'s column. The points below it still count for {name}.")
                report.say(message.format(text=text, name=name), place)
        figures, strangers = [], []
        lines.append(line)
        if line.role == "points":
            date = None
        after_header, previous = False, row.number
    return lines[::-1] if _is_newest_first(lines, block) else lines


def _strangers(row: Row, block: Block) -> list[tuple[Row, str, str]]:
    """What may be the name of someone who takes over a seat. A remark begins in the first column."""
    return [
        (row, one.text, name)
        for name, one in zip(block.header[1:], row.cells[1:], strict=False)
        if name and not meaning(name) and one.kind == "word" and not meaning(one.text)
        if one.text.isalpha() and 2 < len(one.text) < 20 and one.text.casefold() != name.casefold()
    ]


def _is_newest_first(lines: list[Line], block: Block) -> bool:
    """Numbers that count down to 1, or a date in each row that goes back in time."""
    rows = [line.row for line in lines if line.role == "points"]
    if len(rows) < 3 or any(line.after_header or line.date for line in lines):
        return False
    for at in range(len(rows[0].cells)):
        header = block.header[at] if at < len(block.header) else ""
        cells = [row.at(at) for row in rows]
        if (not header or meaning(header) == "number") and all(
            one.number == len(rows) - place for place, one in enumerate(cells)
        ):
            return True
        if cells[0].date:
            days = [day for one in cells if one.date and one.date.year and (day := one.date.resolved(False, None))]
            if len(days) == len(rows) and all(new < old for old, new in pairwise(days)):
                return True
    return False


def _label(row: Row, block: Block) -> str:
    """The words before a row's first number, unless they are a remark or a place in its own column."""
    dated = False
    for at, one in enumerate(row.cells):
        if one.is_numeric:
            break
        in_remarks = at < len(block.header) and meaning(block.header[at]) in ("note", "place")
        if in_remarks and (dated or (at == 0 and " " in one.text)):
            continue
        if one.kind == "word" or (one.date and meaning(one.text) in ("sum", "carry")):
            return one.text
        dated = dated or one.kind == "date"
    return ""
