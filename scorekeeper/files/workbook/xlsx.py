"""Tabs into an xlsx file.

openpyxl builds the workbook: tabs, styles, charts, filters and print set-up. The rows are streamed into its empty
sheets afterwards, since styled cells take several times as long through openpyxl's cell objects.
"""

import io
import math
import re
from collections.abc import Sequence
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.pagebreak import Break

from scorekeeper.files.workbook.charts import excel_chart
from scorekeeper.files.workbook.rows import storable, xml_rows
from scorekeeper.files.workbook.styles import Styles
from scorekeeper.files.workbook.tab import Tab
from scorekeeper.i18n import _
from scorekeeper.season.report import Progress

_NO_ROWS = re.compile(r"<sheetData ?/>|<sheetData></sheetData>")
_EXTENT = re.compile(r'(?<=<dimension ref=")[^"]*')
# How many letters are still legible across an A4 page, upright and on its side.
_PAGE_LETTERS = {False: 130, True: 190}
_A4 = 9


def workbook_bytes(title: str, tabs: Sequence[Tab], progress: Progress) -> bytes:
    book = _without_rows(title, tabs)
    styles = Styles(book.active)
    rows = {tab.name: xml_rows(tab, [styles.of(block) for block in tab.blocks]) for tab in tabs}
    empty, filled = io.BytesIO(), io.BytesIO()
    book.save(empty)
    tab_at = {book[tab.name].path.lstrip("/"): tab for tab in tabs}
    done, total = 0, sum(tab.height for tab in tabs)
    with ZipFile(empty) as source, ZipFile(filled, "w", ZIP_DEFLATED) as target:
        for name in source.namelist():
            if name not in tab_at:
                target.writestr(name, source.read(name))
                continue
            tab = tab_at[name]
            head, tail = _NO_ROWS.split(source.read(name).decode())
            extent = f"A1:{get_column_letter(max(tab.widths, default=1))}{tab.height}"
            with io.TextIOWrapper(target.open(name, "w"), "utf-8", newline="") as part:
                part.write(_EXTENT.sub(extent, head) + "<sheetData>")
                for row in rows[tab.name]:
                    part.write(row)
                    done += 1
                    progress(done, total)
                part.write("</sheetData>" + tail)
    return filled.getvalue()


def _without_rows(title: str, tabs: Sequence[Tab]) -> Workbook:
    book = Workbook()
    book.remove(book.worksheets[0])
    book.properties.title, book.properties.creator = storable(title), "Scorekeeper"
    sheets = {tab.name: book.create_sheet(tab.name) for tab in tabs}
    for tab in tabs:
        sheet = sheets[tab.name]
        _set_up_screen(sheet, tab)
        _set_up_paper(sheet, tab)
        for chart in tab.charts:
            sheet.add_chart(excel_chart(chart, sheets[chart.area.tab]), f"A{chart.row}")
    return book


def _set_up_screen(sheet: Any, tab: Tab) -> None:
    for column, width in tab.widths.items():
        sheet.column_dimensions[get_column_letter(column)].width = width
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
