"""Worksheets into an xlsx file, row by row."""

import datetime
import io
import math
from collections.abc import Callable, Sequence
from functools import cache
from tempfile import TemporaryDirectory
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from scorekeeper.errors import Refused
from scorekeeper.files.workbook.cells import FIRST_DAY, Formula, Link, Plain
from scorekeeper.files.workbook.charts import excel_chart
from scorekeeper.files.workbook.styles import MARKS, cell_style
from scorekeeper.files.workbook.worksheet import ROW_POINTS, Worksheet
from scorekeeper.i18n import _
from scorekeeper.season.report import Progress
from scorekeeper.text import short_date

# How many letters are still legible across an A4 page, upright and on its side.
_PAGE_LETTERS = {False: 130, True: 190}
# How many fit at full size, less a little for other programs' fonts.
_FULL_SIZE_LETTERS = {False: 90, True: 134}
_A4 = 9
_MOST_ROWS = 1_048_576


def workbook_bytes(title: str, worksheets: Sequence[Worksheet], progress: Progress) -> bytes:
    if any(worksheet.height > _MOST_ROWS for worksheet in worksheets):
        raise Refused(_("That is more rows than Excel can hold. Export one season at a time."))
    file = io.BytesIO()
    try:
        with TemporaryDirectory() as rows, Workbook(file, {"constant_memory": True, "tmpdir": rows}) as book:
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
        rows = ((band, row) for band in worksheet.bands for row in band.rows)
        for number, (band, row) in enumerate(rows):
            if band.look in ROW_POINTS:
                out.set_row(number, ROW_POINTS[band.look])
            framed = band.ruled or band.look in ("seam", "total")
            for at, value in enumerate(row):
                if value is None and not framed:
                    continue
                shown = value.value if isinstance(value, Formula | Link) else value
                linked = isinstance(value, Link)
                look = style(type(shown), band.look, band.formats.get(at, ""), at in band.left, band.ruled, linked)
                if isinstance(value, Formula):
                    out.write_formula(number, at, value.text, look, shown)
                    continue
                if isinstance(value, Link):
                    out.write_url(number, at, f"internal:{value.target.replace('$', '')}", look, str(shown))
                _write(out, number, at, shown, look)
            progress(done := done + 1, total)


def _write(out: Any, row: int, column: int, value: Plain, style: Any) -> None:
    """By type, since XlsxWriter's `write` would make formulas and links of a player's text."""
    if isinstance(value, int | float):
        out.write_number(row, column, value, style)
    elif value is None:
        out.write_blank(row, column, None, style)
    elif isinstance(value, datetime.date):
        if value < FIRST_DAY:
            out.write_string(row, column, short_date(value), style)
        else:
            out.write_datetime(row, column, value, style)
    elif value.startswith("<r>") and value.endswith("</r>"):
        # In one piece, XlsxWriter would take this for its own markup.
        out.write_rich_string(row, column, *value.partition("r"), style)
    else:
        out.write_string(row, column, value, style)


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
