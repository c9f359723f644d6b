"""A file's cells, whatever its format."""

import codecs
import csv
import io
import re
from collections.abc import Iterable
from itertools import islice

from msgspec import Struct

from scorekeeper.errors import Refused
from scorekeeper.files.sheets.cells import EMPTY, Cell, cell
from scorekeeper.files.sheets.limits import CELLS, COLUMNS, ROWS, too_large
from scorekeeper.i18n import _

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


class Row(Struct, frozen=True):
    """`number` counts from 1, as the spreadsheet program shows it."""

    number: int
    cells: tuple[Cell, ...]

    def at(self, column: int) -> Cell:
        return self.cells[column] if 0 <= column < len(self.cells) else EMPTY


class Tab(Struct, frozen=True):
    """Without its empty rows. A text file is one tab without a name."""

    name: str
    rows: list[Row]


def read_tabs(data: bytes) -> list[Tab]:
    if data.startswith((_ZIP, _OLE)):
        from scorekeeper.files.sheets.workbook import workbook_texts

        return [_tab(name, rows) for name, rows in workbook_texts(data)]
    # Room for the million empty rows that a spreadsheet program may write.
    if max(data.count(b"\n"), data.count(b"\r")) > ROWS * 22:
        raise too_large()
    return [_tab("", _text_rows(_decoded(data)))]


def _tab(name: str, texts: Iterable[tuple[int, list[str]]]) -> Tab:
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
    rows = []
    for number, values in filled:
        cells = tuple(map(cell, values))
        # A ruled line of dashes is no row.
        if any(one.kind != "empty" and one.text.strip("-=_+:") for one in cells):
            rows.append(Row(number, cells))
    return Tab(cell(name).text, _without_three_decimals(rows))


def _without_three_decimals(rows: list[Row]) -> list[Row]:
    """6.000 is six thousand, unless most of the tab's numbers are written so."""
    numbers = [one for row in rows for one in row.cells if one.number]
    padded = {one.text for one in numbers if one.text.endswith((".000", ",000"))}
    if sum(one.text in padded for one in numbers) * 2 <= len(numbers):
        return rows
    return [Row(row.number, tuple(cell(c.text[:-4]) if c.text in padded else c for c in row.cells)) for row in rows]


def _decoded(data: bytes) -> str:
    encoding = next((name for bom, name in _BOMS.items() if data.startswith(bom)), None)
    start = data[:2000]
    if encoding is None and start.count(0) * 3 > len(start):
        encoding = "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    try:
        text = data.decode(encoding or "utf-8-sig")
    except UnicodeError:
        if encoding:
            raise _no_sheet() from None
        text = _legacy_text(data.removeprefix(codecs.BOM_UTF8))
    if not text.strip():
        raise Refused(_("The file is empty."))
    if re.search(r"[\x01-\x08\x0e-\x19]", text[:100_000]) or text.lstrip().startswith(("%PDF", "<?xml", "{\\rtf")):
        raise _no_sheet()
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _legacy_text(data: bytes) -> str:
    """Windows, old Mac or DOS: whichever makes the most sensible letters. Lines that are UTF-8 stay so."""

    def sense(encoding: str) -> int:
        text = data[:100_000].decode(encoding, "replace")
        usual = len(re.findall(r"[äöüßé]|(?<![a-z])[ÄÖÜ](?=[A-Za-z])|(?<=[A-Z])[ÄÖÜ]|[–—](?![A-Za-z])", text))
        return usual - len(re.findall(r"[a-z][À-Þ]|\ufffd", text))

    encoding = max(("cp1252", "mac-roman", "cp850"), key=sense)

    def line_text(line: bytes) -> str:
        try:
            return line.decode()
        except UnicodeError:
            return line.decode(encoding, "replace")

    return "\n".join(map(line_text, data.split(b"\n", ROWS)))


def _no_sheet() -> Refused:
    return Refused(_("This is neither a night file nor a spreadsheet (CSV, TSV, xlsx, xls or ods)."))


def _text_rows(text: str) -> Iterable[tuple[int, list[str]]]:
    text = text.rstrip()
    lines = text.split("\n")
    if max(map(len, lines)) > 100_000 or sum(bool(line.strip(";,\t ")) for line in lines) > ROWS * 2:
        raise too_large()
    if all(re.fullmatch(r'"(?:[^"]|"")*"[;,]*|[^;,"]*[;,]*', line) for line in lines) and text.count('"') > 2:
        # A spreadsheet program that took each line for one cell has saved it so.
        text = "\n".join(re.sub(r'^"(.*)"[;,]*$', r"\1", line).replace('""', '"') for line in lines)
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
                raise Refused(_("A quotation mark in row {number} is never closed.").format(number=number))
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
