"""What a worksheet holds and how it is laid out."""

import datetime
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Literal

from msgspec import Struct

from scorekeeper.files.workbook.cells import Area, Formula, Plain, Rows, Value, plain
from scorekeeper.i18n import _
from scorekeeper.tables import ReportTable

# A seam parts a listing from its totals, so that sorting leaves them where they are.
Look = Literal["heading", "subheading", "note", "header", "body", "seam", "total"]
# Without one of these, whole numbers are plain and other numbers have two places. "Any" shows no zero.
Format = Literal["", "points", "any points", "percent", "money", "any money"]

_NOTE_LETTERS = 95
_WIDEST = 70
_LONGEST_NAME = 31
# Heights in points: of the rows that have their own, of any other, and of an A4 page upright and on its side.
ROW_POINTS = {"heading": 28, "subheading": 20, "header": 32, "seam": 4, "total": 18}
_PLAIN_POINTS = 15
_PAGE_POINTS = {False: 740, True: 494}


class Band(Struct, frozen=True):
    """Rows that look alike. `formats` and `left`, the columns of text, count from 0."""

    look: Look
    rows: Rows
    formats: Mapping[int, Format] = {}
    left: frozenset[int] = frozenset()
    ruled: bool = False


class WorksheetChart(Struct, frozen=True):
    """The `series` columns of `area` along its `labels` column. `values` has each one's header and cells."""

    kind: Literal["bars", "lines"]
    title: str
    area: Area
    labels: int
    series: range
    values: Mapping[int, Sequence[Plain]]


class Mark(Struct, frozen=True):
    """A look that `cells` have while `condition`, written for the first of them, holds."""

    cells: str
    condition: str
    look: Literal["dropped", "first", "rule"]


class Worksheet:
    CHART_ROWS = 20

    def __init__(self, name: str, *, landscape: bool = False) -> None:
        self.name = name[:_LONGEST_NAME]
        self.landscape = landscape
        self.bands: list[Band] = []
        self.charts: dict[int, WorksheetChart] = {}
        self.marks: list[Mark] = []
        self.widths: dict[int, float] = {}
        self.height = 0
        self.frozen_rows = 0
        self.frozen_columns = 0
        self.filtered = ""
        self.page_breaks: list[int] = []
        self._points_on_page = 0

    def _add(self, band: Band) -> None:
        self.bands.append(band)
        self.height += len(band.rows)
        self._points_on_page += len(band.rows) * ROW_POINTS.get(band.look, _PLAIN_POINTS)

    def _begin_page(self) -> None:
        self.page_breaks.append(self.height)
        self._points_on_page = 0

    def heading(self, text: str) -> None:
        """Each further heading begins a page."""
        if self.height:
            self._begin_page()
        self._add(Band("heading", [[text]]))

    def note(self, text: str) -> None:
        self._add(Band("note", [[line] for line in textwrap.wrap(text, _NOTE_LETTERS, break_on_hyphens=False)]))

    def gap(self, rows: int = 1) -> None:
        self._add(Band("body", [()] * rows))

    def subheading(self, text: str, rows: int) -> None:
        """It begins a page if the `rows` under it would not fit."""
        # With the table's header, and room for its totals or a short note.
        needed = ROW_POINTS["subheading"] + ROW_POINTS["header"] + (rows + 3) * _PLAIN_POINTS
        is_begun = self.height - max(self.page_breaks, default=0) > 4
        if is_begun and self._points_on_page + needed > _PAGE_POINTS[self.landscape]:
            self._begin_page()
        self._add(Band("subheading", [[text]]))

    def ahead(self, count: int) -> Area:
        """Where the next table will stand, if it has `count` rows."""
        return Area(self.name, self.height + 1, count)

    def table(
        self,
        header: Sequence[str],
        rows: Rows,
        formats: Mapping[int, Format] | None = None,
        totals: Sequence[Sequence[Value]] = (),
        *,
        ruled: bool = True,
        last_spills: bool = False,
    ) -> Area:
        """With `last_spills`, the last column's text runs on to the right rather than widening the column."""
        area = self.ahead(len(rows))
        totals = [[*row, *[None] * (len(header) - len(row))] for row in totals] if len(rows) else []
        letters, left = _measured(rows, len(header))
        for at, (title, in_totals) in enumerate(zip(header, _measured(totals, len(header))[0], strict=True)):
            # Headers have two lines, and room for a filter's button.
            longest_word = max(map(len, title.split()), default=0)
            in_body = 0 if last_spills and at == len(header) - 1 else letters[at]
            most = max(max(longest_word, len(title) * 0.6) + 2, in_body, in_totals + 1)
            self.widths[at + 1] = max(self.widths.get(at + 1, 8), min(most * 1.05 + 2, _WIDEST))
        self._add(Band("header", [header], left=left, ruled=ruled))
        self._add(Band("body", rows, formats or {}, left, ruled))
        if totals and not ruled:
            self._add(Band("seam", [[None]]))
        self._add(Band("total", totals, formats or {}, left))
        return area

    def figures(self, table: ReportTable, formats: Mapping[int, Format] | None = None) -> None:
        """A table under its title and above its note, on one page where it fits."""
        self.subheading(table.title, len(table.rows))
        self.table(table.header, table.rows, formats or dict.fromkeys(table.percent, "percent"))
        self.note(table.note)
        self.gap()

    def listing(
        self,
        header: Sequence[str],
        rows: Rows,
        formats: Mapping[int, Format] | None = None,
        totals: Sequence[Sequence[Value]] = (),
        frozen_columns: int = 2,
        group_begins: str = "",
    ) -> Area:
        """The worksheet's only table, to be filtered and sorted. `group_begins` is a condition for its first row."""
        area = self.table(header, rows, formats, totals, ruled=False)
        self.filtered = area.here.block(range(-1, area.count), 0, len(header) - 1).replace("$", "")
        body = area.here.block(range(area.count), 0, len(header) - 1)
        self.marks += [Mark(body, group_begins, "first")] if group_begins else []
        # Lines as a mark need no empty cells to be written.
        self.marks.append(Mark(body, "1=1", "rule"))
        self.frozen_rows, self.frozen_columns = area.header_row, frozen_columns
        return area

    def chart(self, chart: WorksheetChart) -> None:
        self.gap()
        self.charts[self.height] = chart
        self.gap(self.CHART_ROWS)


def totals_row(area: Area, sums: Mapping[int, float], *, listing: bool = False, label_at: int = 0) -> list[Value]:
    """`sums` by column. A listing's add what its filter shows, down to the seam, above which rows can be inserted."""
    row: list[Value] = [None] * (max(sums, default=label_at) + 1)
    row[label_at] = _("Total")
    for column, value in sums.items():
        cells = area.here.down(column, area.count + listing)
        row[column] = Formula(f"SUBTOTAL(9,{cells})" if listing else f"SUM({cells})", value)
    return row


def column_sums(rows: Iterable[Sequence[Value]], columns: Iterable[int]) -> dict[int, float]:
    """Of whole numbers, or of euros."""
    sums: dict[int, float] = dict.fromkeys(columns, 0)
    for row in rows:
        for column in sums:
            if isinstance(value := plain(row[column]), int | float):
                sums[column] += value
    return {column: round(value, 2) for column, value in sums.items()}


def _measured(rows: Iterable[Sequence[Value]], columns: int) -> tuple[list[int], frozenset[int]]:
    """The letters of each column's longest cell, and the columns that have text or dates."""
    letters, left, rest = [0] * columns, set(), iter(rows)
    while some := list(islice(rest, 1000)):
        for at, cells in enumerate(zip(*some, strict=True)):
            values = set(map(plain, set(cells))) - {None}
            if any(isinstance(value, str | datetime.date) for value in values):
                left.add(at)
            letters[at] = max([letters[at], *map(_letters, values)])
    return letters, frozenset(left)


def _letters(value: Plain) -> int:
    return len(f"{value:,.2f} €") if isinstance(value, float) else len(str(value))
