"""Values as openpyxl cells. Text stays text, whatever it looks like."""

import datetime
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side

from scorekeeper.files.workbook.tab import Block, Value
from scorekeeper.i18n import language
from scorekeeper.text import short_date

_FELT = "FF174A3A"
_FONTS = {
    "heading": Font(name="Calibri", size=16, bold=True, color=_FELT),
    "subheading": Font(name="Calibri", size=12, bold=True, color=_FELT),
    "note": Font(name="Calibri", size=10, color="FF5A645F"),
    "header": Font(name="Calibri", size=11, bold=True, color="FFFFFFFF"),
}
_RULE = Border(bottom=Side("thin", color="FFD9D5C8"))
_NUMBERS = {"points": "0;[Red]-0;0", "percent": "0%", "money": '#,##0.00 "€";[Red]-#,##0.00 "€"'}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_EXCEL_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
# Excel counts no days before 1900, and miscounts its first two months.
_FIRST_DAY = datetime.date(1900, 3, 1)


def date_format() -> str:
    return r"dd\.mm\.yyyy" if language() == "de" else r"yyyy\-mm\-dd"


@lru_cache(maxsize=1024)
def storable(text: str) -> str:
    """Without what XML cannot hold, and with `_x0041_` kept from turning into an A."""
    return _EXCEL_ESCAPE.sub("_x005F_", _NOT_IN_XML.sub(" ", text))


def block_cells(sheet: Any, block: Block) -> Iterator[list[Cell | None]]:
    """Styling a cell costs more than writing it, so each is used again: append a row before asking for the next."""
    made: dict[tuple[int, type], Cell] = {}
    for row in block.rows:
        cells: list[Cell | None] = []
        for at, value in enumerate(row):
            if value is None and not block.ruled:
                cells.append(None)
                continue
            if isinstance(value, datetime.date) and value < _FIRST_DAY:
                value = short_date(value)
            key = at, type(value)
            cell = made.get(key) or made.setdefault(key, _styled(sheet, block, at, value))
            if isinstance(value, str):
                cell.value = storable(value)
                cell.data_type = "s"
            else:
                cell.value = value
            cells.append(cell)
        yield cells


def _styled(sheet: Any, block: Block, column: int, value: Value) -> Cell:
    cell: Cell = WriteOnlyCell(sheet)
    if isinstance(value, str):
        cell.quotePrefix = True
    elif isinstance(value, datetime.date):
        cell.number_format = date_format()
    else:
        plain = "0.00" if isinstance(value, float) else "0"
        cell.number_format = _NUMBERS.get(block.formats.get(column, ""), plain)
    if block.look in _FONTS:
        cell.font = _FONTS[block.look]
    if block.look == "header":
        cell.fill = PatternFill("solid", fgColor=_FELT)
    if block.look in ("header", "body"):
        side = "left" if column in block.left else "right"
        cell.alignment = Alignment(side, "center", wrap_text=block.look == "header", indent=1)
    if block.ruled:
        cell.border = _RULE
    return cell
