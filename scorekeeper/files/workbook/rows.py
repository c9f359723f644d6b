"""A tab's rows as the XML of a worksheet. Nothing here can write a formula: text stays text."""

import datetime
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from openpyxl.utils import get_column_letter

from scorekeeper.files.workbook.styles import ColumnStyles
from scorekeeper.files.workbook.tab import Tab
from scorekeeper.text import short_date

_ROW_POINTS = {"heading": 28, "subheading": 20, "header": 32}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
# Excel would read _x0041_ as an A.
_EXCEL_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_DAY_ZERO = datetime.date(1899, 12, 30)
# Excel has no days before 1900, and miscounts that year's first two months.
_FIRST_DAY = datetime.date(1900, 3, 1)


def storable(text: str) -> str:
    return _EXCEL_ESCAPE.sub("_x005F_", _NOT_IN_XML.sub(" ", text))


@lru_cache(maxsize=1024)
def _text(text: str) -> str:
    escaped = storable(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    space = "" if text == text.strip() else ' xml:space="preserve"'
    return f"<is><t{space}>{escaped}</t></is>"


def xml_rows(tab: Tab, styles: Sequence[Sequence[ColumnStyles]]) -> Iterator[str]:
    """`styles` has the columns' styles for each of the tab's blocks."""
    number = 0
    for block, columns in zip(tab.blocks, styles, strict=True):
        letters = [get_column_letter(at + 1) for at in range(len(columns))]
        height = f' ht="{_ROW_POINTS[block.look]}" customHeight="1"' if block.look in _ROW_POINTS else ""
        for row in block.rows:
            number += 1
            parts = [f'<row r="{number}"{height}>']
            for value, letter, style in zip(row, letters, columns, strict=True):
                if value is None and not block.ruled:
                    continue
                if isinstance(value, datetime.date) and value < _FIRST_DAY:
                    value = short_date(value)
                start = f'<c r="{letter}{number}" s="{style[type(value)]}"'
                if isinstance(value, str):
                    parts.append(f'{start} t="inlineStr">{_text(value)}</c>')
                elif isinstance(value, datetime.date):
                    parts.append(f"{start}><v>{(value - _DAY_ZERO).days}</v></c>")
                else:
                    parts.append(f"{start}/>" if value is None else f"{start}><v>{value}</v></c>")
            yield "".join(parts) + "</row>"
