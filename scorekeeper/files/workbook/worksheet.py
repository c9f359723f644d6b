"""What a worksheet holds and how it is laid out. Rows and columns count from 1."""

import datetime
import textwrap
from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from scorekeeper.games.wording import Cell, Figures

Value = Cell | datetime.date
Look = Literal["heading", "subheading", "note", "header", "body"]
# Without one of these, whole numbers are plain and other numbers have two places.
Format = Literal["", "points", "percent", "money"]

_NOTE_LETTERS = 95
_WIDEST = 70
_LONGEST_NAME = 31
# Rows of an A4 page, upright and on its side.
_PAGE_ROWS = {False: 44, True: 32}


class Band(Struct, frozen=True):
    """Rows that look alike. `formats` and `left`, the columns of text, count from 0."""

    look: Look
    rows: Sequence[Sequence[Value]]
    formats: Mapping[int, Format] = {}
    left: frozenset[int] = frozenset()
    ruled: bool = False


class Area(Struct, frozen=True):
    """Where a table stands. It is `dated` if its first column has dates."""

    worksheet: str
    header_row: int
    last_row: int
    columns: int
    dated: bool


class Chart(Struct, frozen=True):
    """The `series` columns of `area`, along its `labels` column, drawn from `row` down."""

    kind: Literal["bars", "lines"]
    title: str
    area: Area
    labels: int
    series: range
    row: int


class Worksheet:
    CHART_ROWS = 20

    def __init__(self, name: str, *, landscape: bool = False) -> None:
        self.name = name[:_LONGEST_NAME]
        self.landscape = landscape
        self.bands: list[Band] = []
        self.charts: list[Chart] = []
        self.widths: dict[int, float] = {}
        self.height = 0
        self.frozen_rows = 0
        self.frozen_columns = 0
        self.filtered: Area | None = None
        self.page_breaks: list[int] = []

    def _add(self, band: Band) -> None:
        self.bands.append(band)
        self.height += len(band.rows)

    def heading(self, text: str) -> None:
        """Each further heading begins a page."""
        if self.height:
            self.page_breaks.append(self.height)
        self._add(Band("heading", [[text]]))

    def note(self, text: str) -> None:
        self._add(Band("note", [[line] for line in textwrap.wrap(text, _NOTE_LETTERS, break_on_hyphens=False)]))

    def gap(self, rows: int = 1) -> None:
        self._add(Band("body", [()] * rows))

    def table(
        self,
        header: Sequence[str],
        rows: Sequence[Sequence[Value]],
        formats: Mapping[int, Format] | None = None,
        *,
        ruled: bool = True,
        last_spills: bool = False,
    ) -> Area:
        """With `last_spills`, the last column's text runs on to the right rather than widening the column."""
        left = set()
        for at, title in enumerate(header):
            values = {row[at] for row in rows} - {None}
            if any(isinstance(value, str | datetime.date) for value in values):
                left.add(at)
            if last_spills and at == len(header) - 1:
                values = set()
            # Headers have two lines, and room for a filter's button.
            longest_word = max(map(len, title.split()), default=0)
            letters = max([max(longest_word, len(title) * 0.6) + 2, *map(_letters, values)])
            self.widths[at + 1] = max(self.widths.get(at + 1, 8), min(letters * 1.05 + 2, _WIDEST))
        self._add(Band("header", [header], left=frozenset(left), ruled=ruled))
        self._add(Band("body", rows, formats or {}, frozenset(left), ruled))
        dated = any(isinstance(row[0], datetime.date) for row in rows)
        return Area(self.name, self.height - len(rows), self.height, len(header), dated)

    def figures(self, table: Figures, formats: Mapping[int, Format] | None = None) -> None:
        """A table under its title and above its note, on one page where it fits."""
        on_page = self.height - max(self.page_breaks, default=0)
        if on_page > 1 and on_page + len(table.rows) + 2 > _PAGE_ROWS[self.landscape]:
            self.page_breaks.append(self.height)
        self._add(Band("subheading", [[table.title]]))
        self.table(table.header, table.rows, formats or dict.fromkeys(table.percent, "percent"))
        self.note(table.note)
        self.gap()

    def listing(
        self,
        header: Sequence[str],
        rows: Sequence[Sequence[Value]],
        formats: Mapping[int, Format] | None = None,
        frozen_columns: int = 1,
    ) -> None:
        """The worksheet's only table, to be filtered and sorted."""
        self.filtered = self.table(header, rows, formats, ruled=False)
        self.frozen_rows, self.frozen_columns = self.filtered.header_row, frozen_columns

    def chart(self, kind: Literal["bars", "lines"], title: str, area: Area, labels: int, series: range) -> None:
        self.gap()
        self.charts.append(Chart(kind, title, area, labels, series, self.height + 1))
        self.gap(self.CHART_ROWS)


def _letters(value: Value) -> int:
    return len(f"{value:,.2f} €") if isinstance(value, float) else len(str(value))
