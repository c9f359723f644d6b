"""Cells that a person has corrected for the import. The file itself is never written."""

import re

from msgspec import structs

from scorekeeper.errors import Refused
from scorekeeper.files.found import Finding, TabSpot
from scorekeeper.files.sheets.cells import EMPTY, Spreadsheet, TabRow, cell, column_at, letters
from scorekeeper.files.sheets.layout import SheetLayout
from scorekeeper.files.sheets.limits import COLUMNS
from scorekeeper.files.sheets.loading import read_cells
from scorekeeper.i18n import _


def address(spot: TabSpot) -> str:
    """What `SheetLayout.cells` knows a cell by."""
    return (f"{spot.tab}!" if spot.tab else "") + f"{letters(spot.column or 0)}{spot.row}"


def text_at(sheet: Spreadsheet, spot: TabSpot) -> str:
    return next((row.at(spot.column or 0).text for row in sheet.tabs[spot.tab].rows if row.number == spot.row), "")


def with_cell(layout: SheetLayout, spot: TabSpot, text: str) -> SheetLayout:
    return structs.replace(layout, cells=layout.cells | {address(spot): text.strip()})


def corrected(sheet: Spreadsheet, layout: SheetLayout) -> Spreadsheet:
    """In the layout's encoding, and with its cells."""
    if sheet.encoding and layout.encoding not in (None, sheet.encoding):
        sheet = read_cells(sheet.text_bytes, sheet.name, layout.encoding)
    rows: dict[str, dict[int, TabRow]] = {}
    for key, text in layout.cells.items():
        tab, number, column = _place(sheet, key)
        rows[tab] = rows.get(tab) or {row.number: row for row in sheet.tabs[tab].rows}
        cells = list(rows[tab][number].cells if number in rows[tab] else ())
        cells += [EMPTY] * (column - len(cells))
        cells[column - 1] = cell(text)
        rows[tab][number] = TabRow(number, tuple(cells))
    tabs = {tab: structs.replace(sheet.tabs[tab], rows=[own[at] for at in sorted(own)]) for tab, own in rows.items()}
    return structs.replace(sheet, tabs=sheet.tabs | tabs) if tabs else sheet


def reported(sheet: Spreadsheet, layout: SheetLayout) -> list[Finding]:
    said = _("Cell {cell} was corrected to “{text}”.")
    spots = {key: TabSpot(*_place(sheet, key)) for key in layout.cells}
    return [Finding(said.format(cell=key, text=text[:40]), spot=spots[key]) for key, text in layout.cells.items()]


def _place(sheet: Spreadsheet, key: str) -> tuple[str, int, int]:
    tab, _mark, own = key.rpartition("!")
    match = re.fullmatch(r"([A-Z]{1,3})([1-9][0-9]{0,6})", own.upper())
    if not match or column_at(match[1]) > COLUMNS or tab not in sheet.tabs:
        raise Refused(_("There is no cell “{name}”. Write it as C4, in a workbook as Tab!C4.").format(name=key[:60]))
    return tab, int(match[2]), column_at(match[1])
