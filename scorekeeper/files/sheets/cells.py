"""What a cell holds, and the rows and tabs that cells make up."""

import datetime
import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import zip_longest
from typing import Literal

from msgspec import Struct

from scorekeeper.files.sheets.dates import date_in
from scorekeeper.files.sheets.limits import CELLS, COLUMNS, ROWS, too_large
from scorekeeper.i18n import N_

CellKind = Literal["empty", "out", "number", "fraction", "date", "error", "word"]
NUMERIC = ("number", "fraction")

EXPORT = N_("This is an export from Scorekeeper. To move nights, import their night files or the database.")
# Stands for a formula without a saved value.
UNSAVED = "=…"
# The error that is written on purpose, to leave a gap in a chart.
NO_VALUE = ("#N/A", "#NV")
_DASHES = dict.fromkeys(map(ord, "−–—‒‐‑―﹣－"), "-")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a\x00"))
_SITTING_OUT = re.compile(
    r"[-x×/\\._*\"„〃]{1,3}|\./\.|aus|raus|pause|setzt aus|n/?a|null|none|nan|[nk]\. ?a\."
    r"|krank|urlaub|fehlt|abwesend|entschuldigt|entsch\.?|verhindert|nicht da"
)
_MARK = r"(?:[lp]?s|[a-z]*solo|b|bock|re|ko|[kc]ontra|hz|hochzeit|armut)"
_NUMBER = re.compile(
    rf"(?:\({_MARK}\) ?|{_MARK}(?:: ?| |(?=[-+])))?"
    r"'?(?P<sign>[-+±]?) ?(?P<digits>[1-9]\d{0,2}(?:[.,' ]\d{3}){1,4}|\d{1,18})(?:[.,](?P<fraction>\d*))?"
    r"(?P<minus>-?)(?: ?[*!]+| ?(?:p|pkte?|punkte?|pts?)\.?| ?\([^\W\d][^()]*\)"
    rf"|(?<!\.) ?{_MARK}|(?<!\.) (?!eur|ct|uhr)[a-z]{{1,3}})?"
)


class TabCell(Struct, frozen=True):
    text: str
    kind: CellKind
    number: int | None = None
    date: str = ""


EMPTY = TabCell("", "empty")


@lru_cache(maxsize=4096)
def cell(raw: str) -> TabCell:
    text = " ".join(unicodedata.normalize("NFC", raw[:2000]).translate(_INVISIBLE).split())
    if not text:
        return EMPTY
    plain = unicodedata.normalize("NFKC", text.translate(_DASHES)).lower()
    if _SITTING_OUT.fullmatch(plain):
        return TabCell(text, "out")
    if re.fullmatch(r"#[\w/]{3,}[!?]|#n/?[av]|#getting_data|(?:err|fehler): ?\d+", plain) or text == UNSAVED:
        return TabCell(text, "error")
    digits = re.sub(r'^="(.*)"$', r"\1", re.sub(r"^\((\d[\d.,]*)\)$", r"-\1", plain))
    if unix_time := re.fullmatch(r"(1[3-9]\d{8})(\d{3}|\.\d+)?", digits):
        return cell(str(datetime.datetime.fromtimestamp(int(unix_time[1]))))
    match = _NUMBER.fullmatch(digits)
    if (not match or re.fullmatch(r"\d{8}|\d+ \w{3}", plain)) and (date := date_in(plain)):
        return TabCell(text, "date", date=date)
    # 6.000 may be six or six thousand.
    if match and not (match["fraction"] or "").strip("0") and not re.fullmatch(r"\d+[.,]000", match["digits"]):
        value = int(re.sub(r"\D", "", match["digits"]))
        return TabCell(text, "number", -value if "-" in (match["sign"], match["minus"]) else value)
    if match or re.fullmatch(r"[-+€$ ]*\d[\d.,]* ?(€|%|eur|euro|ct)?", plain):
        return TabCell(text, "fraction")
    return TabCell(text, "word")


def letters(column: int) -> str:
    return letters((column - 1) // 26) + chr(ord("A") + (column - 1) % 26) if column > 0 else ""


def column_at(letters: str) -> int:
    return column_at(letters[:-1]) * 26 + ord(letters[-1]) - ord("A") + 1 if letters else 0


class TabRow(Struct, frozen=True):
    """Rows and columns count from 1, as the spreadsheet program shows them."""

    number: int
    cells: tuple[TabCell, ...]

    def at(self, column: int) -> TabCell:
        return self.cells[column - 1] if 0 < column <= len(self.cells) else EMPTY

    def where(self, *kinds: str) -> list[int]:
        return [column for column, one in enumerate(self.cells, 1) if one.kind in kinds]


NO_ROW = TabRow(0, ())


class Tab(Struct, frozen=True, dict=True):
    """Without its empty rows. A text file is one tab without a name."""

    name: str
    rows: list[TabRow]
    hidden: bool = False

    @cached_property
    def columns(self) -> list[TabRow]:
        """The tab turned on its side."""
        if self.rows and self.rows[-1].number > COLUMNS * 5:
            raise too_large()
        by_number = {row.number: row for row in self.rows}
        rows = [by_number.get(number, TabRow(number, ())) for number in range(1, max(by_number, default=0) + 1)]
        columns = [TabRow(*one) for one in enumerate(zip_longest(*(row.cells for row in rows), fillvalue=EMPTY), 1)]
        return [column for column in columns if any(one.text for one in column.cells)]


class Spreadsheet(Struct, frozen=True):
    """`name` is the file's. A date that is a bare number counts the days from `day_zero`."""

    name: str
    tabs: dict[str, Tab]
    encoding: str | None = None
    day_zero: datetime.date = datetime.date(1899, 12, 30)
    text_bytes: bytes = b""


def tab_of(name: str, texts: Iterable[tuple[int, list[str]]], hidden: bool = False) -> Tab:
    filled: list[tuple[int, list[str]]] = []
    count = 0
    for number, values in texts:
        while values and not values[-1].strip():
            values.pop()
        count += len(values)
        if values:
            filled.append((number, values))
        if len(values) > COLUMNS or count > CELLS or len(filled) > ROWS:
            raise too_large()
    rows = [TabRow(number, tuple(map(cell, values))) for number, values in filled]
    # A ruled line of dashes is no row.
    return Tab(name, [row for row in rows if any(one.text.strip("-=_+:") for one in row.cells)], hidden)
