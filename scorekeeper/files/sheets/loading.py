"""From a file's bytes to its cells. Text files are read here."""

import csv
import io
import re
from collections.abc import Iterable
from itertools import islice

from scorekeeper.errors import Refused
from scorekeeper.files.sheets.cells import EXPORT, NUMERIC, Spreadsheet, cell, tab_of
from scorekeeper.files.sheets.limits import COLUMNS, ROWS, too_large
from scorekeeper.i18n import _

_NO_TABLE = re.compile(r"[\x01-\x08\x0e-\x19]|^\s*(%PDF|<\?xml|\{\\rtf)")
_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
OLD_ENCODINGS = ("cp1252", "mac-roman", "cp850")
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", *OLD_ENCODINGS)
# How an export's list of entries begins, or a tournament's list of rounds, in either language.
_EXPORTED = ("abend;datum;spiel;nr.;eintrag;", "night;date;game;no.;entry;")
_ROUNDS = ("runde;tisch;sitz;spieler;punkte;platz am tisch", "round;table;seat;player;points;place at the table")


def read_cells(data: bytes, name: str, encoding: str | None = None) -> Spreadsheet:
    if data.startswith((_ZIP, _OLE)):
        from scorekeeper.files.sheets.workbook import read_workbook

        sheet = read_workbook(data, name)
    else:
        # Room for the million empty rows that a spreadsheet program may write.
        if max(map(data.count, b"\n\r")) > ROWS * 22 or any(len(line) > 100_000 for line in data.splitlines()):
            raise too_large()
        text, encoding = _decoded(data, encoding)
        sheet = Spreadsheet(name, {"": tab_of("", _text_rows(_unwrapped(text.rstrip())))}, encoding, text_bytes=data)
    tops = (row for tab in sheet.tabs.values() for row in tab.rows[:8])
    starts = (";".join(one.text for one in row.cells if one.text).lower() for row in tops)
    if any(start.startswith(_EXPORTED + _ROUNDS) for start in starts):
        raise Refused(_(EXPORT))
    return sheet


def _decoded(data: bytes, encoding: str | None) -> tuple[str, str]:
    import chardet

    encoding = encoding or chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    try:
        text = data.decode(encoding, "replace") if encoding else ""
    except (LookupError, ValueError):
        raise Refused(_("The encoding “{name}” is unknown.").format(name=str(encoding)[:40])) from None
    if not encoding or _NO_TABLE.search(text[:100_000]):
        said = _("This is neither a night file nor a spreadsheet (CSV, TSV, xlsx, xls or ods).")
        raise Refused(said + " " + _("If it is a table in an unusual encoding, save it as UTF-8."))
    if not text.strip():
        raise Refused(_("The file is empty."))
    return re.sub(r"\r\r\n|\r\n?", "\n", text), encoding


def _unwrapped(text: str) -> str:
    """A spreadsheet program that took each line for one cell has saved it in quotes."""
    lines = (re.fullmatch(r'"(?:[^"]|"")*"[;,]*|[^;,"]*[;,]*', line) for line in text.split("\n"))
    return re.sub(r'(?m)^"(.*)"[;,]*$', r"\1", text).replace('""', '"') if text.count('"') > 2 and all(lines) else text


def _text_rows(text: str) -> Iterable[tuple[int, list[str]]]:
    separator = _separator(text[:60_000])
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    number, widths = 1, set()
    try:
        for values in reader:
            if any(re.search(rf"\n.*\d *{re.escape(separator)} *\S?\d", v[:2000]) for v in values if "\n" in v):
                raise csv.Error
            if separator == " " and sum(cell(value).kind in NUMERIC for value in values[:COLUMNS]) > 2:
                widths.add(sum(map(bool, values)))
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
        return sum(cell(value).kind in NUMERIC for row in rows if len(row) > 1 for value in row)

    counts = {separator: numbers(separator) for separator in ";\t,|:"}
    best = max(counts, key=counts.__getitem__)
    return " " if numbers(" ") > 2 * counts[best] + 2 else best
