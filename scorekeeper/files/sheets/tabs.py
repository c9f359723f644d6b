"""A file's cells, whatever its format."""

import csv
import datetime
import io
import re
from collections.abc import Iterable
from functools import cached_property
from itertools import islice

from msgspec import Struct

from scorekeeper.errors import Refused
from scorekeeper.files.sheets.cells import EMPTY, TabCell, cell
from scorekeeper.files.sheets.limits import CELLS, COLUMNS, ROWS, too_large
from scorekeeper.i18n import _

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
OLD_ENCODINGS = ("cp1252", "mac-roman", "cp850")
_ENCODINGS = ("ascii", *_UNICODE, *OLD_ENCODINGS)
# How an export's list of entries begins, or a tournament's list of rounds, in either language.
_EXPORTED = ("abend;datum;spiel;nr.;eintrag;", "night;date;game;no.;entry;")
_ROUNDS = ("runde;tisch;sitz;spieler;punkte;platz am tisch", "round;table;seat;player;points;place at the table")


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
        width = max((len(row.cells) for row in rows), default=0)
        columns = [TabRow(at, tuple(row.at(at) for row in rows)) for at in range(1, width + 1)]
        return [column for column in columns if any(one.text for one in column.cells)]


class Spreadsheet(Struct, frozen=True):
    """`name` is the file's. A date that is a bare number counts the days from `day_zero`."""

    name: str
    tabs: dict[str, Tab]
    encoding: str | None = None
    day_zero: datetime.date = datetime.date(1899, 12, 30)
    text_bytes: bytes = b""


def read_cells(data: bytes, name: str, encoding: str | None = None) -> Spreadsheet:
    if data.startswith((_ZIP, _OLE)):
        from scorekeeper.files.sheets.workbook import read_workbook

        book = read_workbook(data)
        tabs = [_tab(title, rows, title in book.hidden) for title, rows in book.tabs.items()]
        sheet, exported = Spreadsheet(name, {tab.name: tab for tab in tabs}, None, book.day_zero), book.exported
    else:
        # Room for the million empty rows that a spreadsheet program may write.
        if max(data.count(b"\n"), data.count(b"\r")) > ROWS * 22:
            raise too_large()
        text, encoding = _decoded(data, encoding)
        tab, exported = _tab("", _text_rows(_unwrapped(text.rstrip()))), False
        sheet = Spreadsheet(name, {"": tab}, encoding, text_bytes=data)
    tops = (row for tab in sheet.tabs.values() for row in tab.rows[:8])
    starts = (";".join(one.text for one in row.cells if one.text).lower() for row in tops)
    if exported or any(start.startswith(_EXPORTED + _ROUNDS) for start in starts):
        text = _("This is an export from Scorekeeper. To move nights, import their night files or the database.")
        raise Refused(text)
    return sheet


def _tab(name: str, texts: Iterable[tuple[int, list[str]]], hidden: bool = False) -> Tab:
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
    rows = [row for row in rows if any(one.text.strip("-=_+:") for one in row.cells)]
    return Tab(name, _without_three_decimals(rows), hidden)


def _without_three_decimals(rows: list[TabRow]) -> list[TabRow]:
    """6.000 is six thousand, unless most of the tab's numbers are written so."""
    numbers = [one for row in rows for one in row.cells if one.number]
    padded = {one.text for one in numbers if one.text.endswith((".000", ",000"))}
    if sum(one.text in padded for one in numbers) * 2 <= len(numbers):
        return rows
    return [TabRow(row.number, tuple(cell(c.text[:-4]) if c.text in padded else c for c in row.cells)) for row in rows]


def _decoded(data: bytes, encoding: str | None) -> tuple[str, str]:
    import chardet

    encoding = encoding or chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    if not encoding:
        raise _no_sheet()
    try:
        text = data.decode(encoding, "replace")
    except (LookupError, ValueError):
        raise Refused(_("The encoding “{name}” is unknown.").format(name=encoding[:40])) from None
    if not text.strip():
        raise Refused(_("The file is empty."))
    if re.search(r"[\x01-\x08\x0e-\x19]", text[:100_000]) or text.lstrip().startswith(("%PDF", "<?xml", "{\\rtf")):
        raise _no_sheet()
    return re.sub(r"\r\r\n|\r\n?", "\n", text), encoding


def _no_sheet() -> Refused:
    text = _("This is neither a night file nor a spreadsheet (CSV, TSV, xlsx, xls or ods).")
    return Refused(text + " " + _("If it is a table in an unusual encoding, save it as UTF-8."))


def _unwrapped(text: str) -> str:
    """A spreadsheet program that took each line for one cell has saved it in quotes."""
    lines = text.split("\n")
    if max(map(len, lines)) > 100_000 or sum(bool(line.strip(";,\t ")) for line in lines) > ROWS * 2:
        raise too_large()
    if all(re.fullmatch(r'"(?:[^"]|"")*"[;,]*|[^;,"]*[;,]*', line) for line in lines) and text.count('"') > 2:
        return "\n".join(re.sub(r'^"(.*)"[;,]*$', r"\1", line).replace('""', '"') for line in lines)
    return text


def _text_rows(text: str) -> Iterable[tuple[int, list[str]]]:
    separator = _separator(text[:60_000])
    if separator == " ":
        if len(text.split(maxsplit=CELLS)) > CELLS:
            raise too_large()
        text = re.sub(r"(?m)^ +| +$", "", text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    number, widths = 1, set()
    try:
        for values in reader:
            if any(re.search(rf"\n.*\d *{re.escape(separator)} *\S?\d", v[:2000]) for v in values if "\n" in v):
                raise csv.Error
            if separator == " " and len(values) not in widths and sum(cell(value).is_numeric for value in values) > 2:
                widths.add(len(values))
            if len(widths) > 1:
                message = _("Only spaces part the columns, so it is unclear whose points row {number} holds.")
                raise Refused(message.format(number=number))
            if any(values):
                yield number, values
            number = reader.line_num + 1
    except csv.Error:
        raise Refused(_("A quotation mark in row {number} is never closed.").format(number=number)) from None


def _separator(start: str) -> str:
    """The one that sets the most numbers free."""

    def numbers(separator: str) -> int:
        rows = islice(csv.reader(io.StringIO(start), delimiter=separator, skipinitialspace=True), 200)
        return sum(cell(value).is_numeric for row in rows if len(row) > 1 for value in row)

    counts = {separator: numbers(separator) for separator in ";\t,|:"}
    best = max(counts, key=counts.__getitem__)
    return " " if numbers(" ") > 2 * counts[best] + 2 else best
