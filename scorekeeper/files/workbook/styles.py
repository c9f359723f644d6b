"""How cells look. A workbook lists its styles once, and each cell names one by its number."""

import datetime
from typing import Any

from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side

from scorekeeper.files.workbook.tab import Block, Format, Look
from scorekeeper.i18n import language

# A column's style for each type of value.
ColumnStyles = dict[type, int]

_TYPES = (str, int, float, datetime.date, type(None))
_FELT = "FF174A3A"
_FONTS = {
    "heading": Font(name="Calibri", size=16, bold=True, color=_FELT),
    "subheading": Font(name="Calibri", size=12, bold=True, color=_FELT),
    "note": Font(name="Calibri", size=10, color="FF5A645F"),
    "header": Font(name="Calibri", size=11, bold=True, color="FFFFFFFF"),
}
_RULE = Border(bottom=Side("thin", color="FFD9D5C8"))
# `_0` leaves a digit's width free, which lines numbers up with their indented header.
_NUMBERS = {"points": "0_0;[Red]-0_0", "percent": "0%_0", "money": '#,##0.00 "€"_0;[Red]-#,##0.00 "€"_0'}


class Styles:
    """Adds styles to the workbook of `sheet`, so ask for all of them before it is saved."""

    def __init__(self, sheet: Any) -> None:
        self._sheet = sheet
        self._known: dict[tuple[Look, Format, bool, bool], ColumnStyles] = {}

    def of(self, block: Block) -> list[ColumnStyles]:
        columns = range(len(block.rows[0]) if block.rows else 0)
        keys = [(block.look, block.formats.get(at, ""), at in block.left, block.ruled) for at in columns]
        for key in keys:
            if key not in self._known:
                self._known[key] = {kind: self._add(kind, *key) for kind in _TYPES}
        return [self._known[key] for key in keys]

    def _add(self, kind: type, look: Look, numbers: Format, left: bool, ruled: bool) -> int:
        cell: Cell = WriteOnlyCell(self._sheet)
        if kind is str:
            # Keeps =1+1 a text even when someone edits the cell.
            cell.quotePrefix = True
        elif kind is datetime.date:
            cell.number_format = r"dd\.mm\.yyyy" if language() == "de" else r"yyyy\-mm\-dd"
        else:
            cell.number_format = _NUMBERS.get(numbers, "0.00_0" if kind is float else "0_0")
        if look in _FONTS:
            cell.font = _FONTS[look]
        if look == "header":
            cell.fill = PatternFill("solid", fgColor=_FELT)
            # A filter's button sits in the bottom corner.
            cell.alignment = Alignment(
                "left" if left else "right", "center" if ruled else "top", wrap_text=True, indent=1
            )
        elif look == "body" and left:
            cell.alignment = Alignment("left", indent=1)
        if ruled:
            cell.border = _RULE
        return int(cell.style_id)
