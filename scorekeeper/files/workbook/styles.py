"""How cells look."""

import datetime
from typing import Any

from scorekeeper.files.workbook.worksheet import Format, Look
from scorekeeper.text import date_pattern

_FELT = "#174A3A"
_LOOKS: dict[Look, dict[str, Any]] = {
    "heading": {"font_size": 16, "bold": True, "font_color": _FELT},
    "subheading": {"font_size": 12, "bold": True, "font_color": _FELT},
    "note": {"font_size": 10, "font_color": "#5A645F"},
    "header": {"bold": True, "font_color": "#FFFFFF", "bg_color": _FELT, "text_wrap": True, "indent": 1},
    "body": {},
    "seam": {},
    "total": {"bold": True, "bg_color": "#E6EFE9", "top": 1, "top_color": _FELT},
}
MARKS = {
    "dropped": {"font_strikeout": True, "font_color": "#7A847F"},
    "first": {"top": 1, "top_color": _FELT},
    "rule": {"top": 1, "top_color": "#D9D5C8"},
}
# `_0` leaves a digit's width free, which lines numbers up with their indented header.
_NUMBERS = {"points": "0_0;[Red]-0_0", "percent": "0%_0", "money": '#,##0.00 "€"_0;[Red]-#,##0.00 "€"_0'}
_NUMBERS |= {f"any {kind}": _NUMBERS[kind] + ';""' for kind in ("points", "money")}


def date_format() -> str:
    return date_pattern().lower().replace(".", r"\.").replace("-", r"\-")


def cell_style(kind: type, look: Look, numbers: Format, left: bool, ruled: bool, linked: bool) -> dict[str, Any]:
    """The properties of an XlsxWriter format, for a value of that `kind`."""
    style = dict(_LOOKS[look])
    if kind is str:
        # Keeps =1+1 a text even when someone edits the cell.
        style["quote_prefix"] = True
    elif kind is datetime.date:
        style["num_format"] = date_format()
    elif kind is float and numbers == "points":
        style["num_format"] = "0.00_0;[Red]-0.00_0"
    else:
        style["num_format"] = _NUMBERS.get(numbers, "0.00_0" if kind is float else "0_0")
    if look == "header":
        # A filter's button sits in the bottom corner.
        style |= {"align": "left" if left else "right", "valign": "vcenter" if ruled else "top"}
    elif left:
        style |= {"align": "left", "indent": 1}
    if ruled:
        style |= {"bottom": 1, "bottom_color": "#D9D5C8"}
    if linked:
        style |= {"font_color": "#0A6CAE", "underline": 1}
    return style
