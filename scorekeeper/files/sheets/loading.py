"""From a file's bytes to its cells. Text files are read here."""

import csv
import io
import re
from collections.abc import Iterable
from itertools import islice

from scorekeeper.errors import Refused
from scorekeeper.files.sheets.cells import EXPORT, NUMERIC, Spreadsheet, cell, tab_of
from scorekeeper.files.sheets.limits import ROWS, too_large
from scorekeeper.i18n import _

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
        sheet = Spreadsheet(name, {"": tab_of("", _text_rows(text.rstrip()))}, encoding, text_bytes=data)
    tops = (row for tab in sheet.tabs.values() for row in tab.rows[:8])
    starts = (";".join(one.text for one in row.cells if one.text).lower() for row in tops)
    if any(start.startswith(_EXPORTED + _ROUNDS) for start in starts):
        raise Refused(_(EXPORT))
    return sheet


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


def _text_rows(text: str) -> Iterable[tuple[int, list[str]]]:
    separator = _separator(text[:60_000])
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for values in reader:
            if any(re.search(rf"\n.*\d *{re.escape(separator)} *\S?\d", v[:2000]) for v in values if "\n" in v):
                raise csv.Error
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

    return max(";\t,|:", key=numbers)
