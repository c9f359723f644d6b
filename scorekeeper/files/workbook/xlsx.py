"""Worksheets into an xlsx file."""

import datetime
import io
import math
from collections.abc import Callable, Sequence
from functools import cache, partial
from tempfile import TemporaryDirectory
from types import NoneType
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from scorekeeper.errors import Refused
from scorekeeper.files.workbook.cells import FIRST_DAY, Formula, Link
from scorekeeper.files.workbook.charts import excel_chart
from scorekeeper.files.workbook.styles import MARKS, cell_style
from scorekeeper.files.workbook.worksheet import ROW_POINTS, Band, Worksheet
from scorekeeper.i18n import _
from scorekeeper.season.report import Progress
from scorekeeper.text import short_date

# How many letters are still legible across an A4 page, upright and on its side.
_PAGE_LETTERS = {False: 130, True: 190}
# How many fit at full size, less a little for other programs' fonts.
_FULL_SIZE_LETTERS = {False: 90, True: 134}
_A4 = 9
# To Excel, a date is a number of days.
_DAY_ZERO = datetime.date(1899, 12, 30)
_MOST_ROWS = 1_048_576
# Some 700 nights. Held in memory, a text is written once and not in each of its cells, which is quicker.
_MOST_CELLS_IN_MEMORY = 750_000


def workbook_bytes(title: str, worksheets: Sequence[Worksheet], progress: Progress) -> bytes:
    if any(worksheet.height > _MOST_ROWS for worksheet in worksheets):
        raise Refused(_("That is more rows than Excel can hold. Export one season at a time."))
    file = io.BytesIO()
    is_large = sum(worksheet.height * len(worksheet.widths) for worksheet in worksheets) > _MOST_CELLS_IN_MEMORY
    try:
        with TemporaryDirectory() as rows, Workbook(file, {"constant_memory": is_large, "tmpdir": rows}) as book:
            book.set_properties({"title": title, "author": "Scorekeeper"})
            _fill(book, worksheets, progress)
    except FileCreateError as error:
        raise error.args[0] from None
    return file.getvalue()


def _fill(book: Any, worksheets: Sequence[Worksheet], progress: Progress) -> None:
    style: Callable[..., Any] = cache(lambda *traits: book.add_format(cell_style(*traits)))
    done, total = 0, sum(worksheet.height for worksheet in worksheets)
    for worksheet in worksheets:
        out = book.add_worksheet(worksheet.name)
        _set_up_screen(out, worksheet)
        _set_up_paper(out, worksheet)
        for top, chart in worksheet.charts.items():
            out.insert_chart(top, 0, excel_chart(book, chart))
        for mark in worksheet.marks:
            look = book.add_format(MARKS[mark.look])
            out.conditional_format(mark.cells, {"type": "formula", "criteria": mark.condition, "format": look})
        number = 0
        for band in worksheet.bands:
            # What writes a cell, and in which format, follows from its column and type.
            writer: Callable[..., Any] = cache(partial(_writer, out, style, band))
            framed = band.ruled or band.look in ("seam", "total")
            for row in band.rows:
                if band.look in ROW_POINTS:
                    out.set_row(number, ROW_POINTS[band.look])
                for at, value in enumerate(row):
                    if value is not None or framed:
                        write, look = writer(at, type(value))
                        write(number, at, value, look)
                number += 1
                progress(done := done + 1, total)


def _writer(out: Any, style: Callable[..., Any], band: Band, at: int, kind: type) -> tuple[Callable[..., None], Any]:
    """By type, since XlsxWriter's `write` would make formulas and links of a player's text."""

    def look(kind: type, linked: bool = False) -> Any:
        return style(kind, band.look, band.formats.get(at, ""), at in band.left, band.ruled, linked)

    def text(row: int, column: int, value: str, look: Any) -> None:
        if value[:3] == "<r>" and value.endswith("</r>"):
            # In one piece, XlsxWriter would take this for its own markup.
            out.write_rich_string(row, column, *value.partition("r"), look)
        else:
            out.write_string(row, column, value, look)

    def day(row: int, column: int, value: datetime.date, look: Any) -> None:
        if value < FIRST_DAY:
            out.write_string(row, column, short_date(value), look)
        else:
            out.write_number(row, column, (value - _DAY_ZERO).days, look)

    def formula(row: int, column: int, cell: Formula, _look: None) -> None:
        out.write_formula(row, column, cell.text, look(type(cell.value)), cell.value)

    def link(row: int, column: int, cell: Link, _look: None) -> None:
        linked = look(type(cell.value), linked=True)
        out.write_url(row, column, f"internal:{cell.target.replace('$', '')}", linked, str(cell.value))
        if isinstance(cell.value, str):
            text(row, column, cell.value, linked)
        else:
            out.write_number(row, column, cell.value, linked)

    if kind in (Formula, Link):
        return formula if kind is Formula else link, None
    others = {str: text, datetime.date: day, NoneType: out.write_blank}
    return others.get(kind, out.write_number), look(kind)


def _set_up_screen(out: Any, worksheet: Worksheet) -> None:
    for column, width in worksheet.widths.items():
        out.set_column_pixels(column - 1, column - 1, round(width * 7))
    if worksheet.frozen_rows or worksheet.frozen_columns:
        out.freeze_panes(worksheet.frozen_rows, worksheet.frozen_columns)
    # Only a listing has grid lines, and only on screen.
    out.hide_gridlines(1 if worksheet.filtered else 2)
    if worksheet.filtered:
        out.autofilter(worksheet.filtered)
    # Excel would flag each running sum for leaving out the rows below it.
    out.ignore_errors({"formula_range": "A1:XFD1048576"})


def _set_up_paper(out: Any, worksheet: Worksheet) -> None:
    out.set_paper(_A4)
    if worksheet.landscape:
        out.set_landscape()
    letters = max(1, sum(worksheet.widths.values()))
    across = math.ceil(letters / _PAGE_LETTERS[worksheet.landscape])
    if worksheet.page_breaks:
        # Excel ignores page breaks on a tab that is fitted to its pages.
        out.set_print_scale(min(100, int(100 * across * _FULL_SIZE_LETTERS[worksheet.landscape] / letters)))
        out.set_h_pagebreaks(worksheet.page_breaks)
    else:
        out.fit_to_pages(across, 1 if worksheet.charts else 0)
    out.set_margins(0.6, 0.6, 0.6, 0.8)
    if worksheet.frozen_rows:
        out.repeat_rows(worksheet.frozen_rows - 1)
    if worksheet.frozen_columns:
        out.repeat_columns(0, worksheet.frozen_columns - 1)
    out.set_footer("&L&A&R" + _("Page {page} of {pages}").format(page="&P", pages="&N"))
