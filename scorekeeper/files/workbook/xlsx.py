"""Tabs into an xlsx file. Rows are streamed, so years of nights need little memory."""

import io
import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from openpyxl import Workbook
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.pagebreak import Break

from scorekeeper.files.workbook.cells import block_cells, storable
from scorekeeper.files.workbook.charts import excel_chart
from scorekeeper.files.workbook.tab import Tab
from scorekeeper.i18n import _
from scorekeeper.season.report import Progress

_ROW_POINTS = {"heading": 28, "subheading": 20, "header": 32}
# How many letters are still legible across an A4 page, upright and on its side.
_PAGE_LETTERS = {False: 160, True: 220}
_A4 = 9


def workbook_bytes(title: str, tabs: Sequence[Tab], progress: Progress) -> bytes:
    book = Workbook(write_only=True)
    book.properties.title, book.properties.creator = storable(title), "Scorekeeper"
    sheets: dict[str, Any] = {tab.name: book.create_sheet(tab.name) for tab in tabs}
    done, total = 0, sum(tab.height for tab in tabs)
    try:
        for tab in tabs:
            sheet = sheets[tab.name]
            _set_up_screen(sheet, tab)
            _set_up_paper(sheet, tab)
            for chart in tab.charts:
                sheet.add_chart(excel_chart(chart, sheets[chart.area.tab]), f"A{chart.row}")
            for block in tab.blocks:
                for cells in block_cells(sheet, block):
                    sheet.append(cells)
                    done += 1
                    progress(done, total)
        data = io.BytesIO()
        book.save(data)
    except BaseException:
        for sheet in sheets.values():
            _discard(sheet)
        raise
    return data.getvalue()


def _discard(sheet: Any) -> None:
    """openpyxl has no way to give up on a sheet: its temporary file would stay open until the program ends."""
    writer = sheet._writer
    for stream in (sheet._rows, writer):
        with suppress(Exception):
            stream.close()
    with suppress(Exception):
        writer.cleanup()


def _set_up_screen(sheet: Any, tab: Tab) -> None:
    for column, width in tab.widths.items():
        sheet.column_dimensions[get_column_letter(column)].width = width
    row = 1
    for block in tab.blocks:
        if block.look in _ROW_POINTS:
            sheet.row_dimensions[row].height = _ROW_POINTS[block.look]
        row += len(block.rows)
    if tab.frozen_rows or tab.frozen_columns:
        sheet.freeze_panes = f"{get_column_letter(tab.frozen_columns + 1)}{tab.frozen_rows + 1}"
    sheet.sheet_view.showGridLines = tab.filtered is not None
    if area := tab.filtered:
        sheet.auto_filter.ref = f"A{area.header_row}:{get_column_letter(area.columns)}{area.last_row}"


def _set_up_paper(sheet: Any, tab: Tab) -> None:
    setup, margins = sheet.page_setup, sheet.page_margins
    setup.paperSize = _A4
    setup.orientation = "landscape" if tab.landscape else "portrait"
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    setup.fitToWidth = max(1, math.ceil(sum(tab.widths.values()) / _PAGE_LETTERS[tab.landscape]))
    setup.fitToHeight = 1 if tab.charts else 0
    margins.left = margins.right = margins.top = 0.6
    margins.bottom = 0.8
    sheet.print_options.gridLines = tab.filtered is not None
    if tab.frozen_rows:
        sheet.print_title_rows = f"{tab.frozen_rows}:{tab.frozen_rows}"
    if tab.frozen_columns:
        sheet.print_title_cols = f"A:{get_column_letter(tab.frozen_columns)}"
    for row in tab.page_breaks:
        sheet.row_breaks.append(Break(id=row))
    sheet.oddFooter.left.text = "&A"
    sheet.oddFooter.right.text = _("Page {page} of {pages}").format(page="&P", pages="&N")
