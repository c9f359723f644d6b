"""xlsx, xls and ods.

calamine lays a tab out as one dense block, and a failed allocation ends the process it runs in. Two cells far apart
are enough for that, as is a damaged xls. So it runs in a process of its own, under a cap on memory and time.
"""

import datetime
import faulthandler
import io
import multiprocessing
import os
import posixpath
import re
import sys
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from xml.etree import ElementTree

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, PasswordError, SheetTypeEnum, SheetVisibleEnum

from scorekeeper.errors import Refused
from scorekeeper.files.memory_cap import cap_memory
from scorekeeper.files.sheets import limits
from scorekeeper.files.sheets.cells import EXPORT, UNSAVED, Spreadsheet, column_at, tab_of
from scorekeeper.i18n import N_, _, language, set_language
from scorekeeper.limits import UNPACKED_BYTES

_LOST = N_("The spreadsheet is too large or damaged. Look for stray cells far below or to the right.")
_FORMULA = re.compile(rb'<(?:\w+:)?c\s[^>]*?\br="([A-Z]+)(\d+)"[^>]*>\s*<(?:\w+:)?f\b')
_ODS_UNSAVED = re.compile(rb"<table:table-cell(?![^>]*value-type)[^>]*table:formula[^>]*(?:/>|></)")


def read_workbook(data: bytes, name: str) -> Spreadsheet:
    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    receiver, sender = context.Pipe(duplex=False)
    reader = context.Process(target=_serve, args=(data, name, language(), sender), daemon=True)
    reader.start()
    sender.close()
    try:
        answer: Spreadsheet | str = receiver.recv() if receiver.poll(limits.READER_SECONDS) else _(_LOST)
    except (EOFError, OSError):
        answer = _(_LOST)
    finally:
        reader.kill()
        reader.join()
        receiver.close()
    if isinstance(answer, str):
        raise Refused(answer)
    return answer


def _serve(data: bytes, name: str, spoken: str, sender: Any) -> None:
    set_language(spoken)
    faulthandler.disable()
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    with suppress(OSError, ValueError):
        cap_memory(limits.READER_BYTES)
    try:
        sender.send(_read(data, name))
    except Refused as refusal:
        sender.send(refusal.cause)
    except PasswordError:
        sender.send(_("The spreadsheet has a password. Save a copy without one."))
    except BaseException as error:  # A Rust panic is no Exception.
        is_large = isinstance(error, MemoryError) or "limit exceeded" in str(error)
        sender.send(_(_LOST) if is_large else _("The file is damaged, or it is no spreadsheet."))


def _read(data: bytes, name: str) -> Spreadsheet:
    book, formulas, count = Spreadsheet(name, {}), dict[str, list[tuple[bytes, bytes]]](), 0
    if data.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(member.file_size for member in archive.infolist()) > UNPACKED_BYTES:
            raise Refused(_("The file unpacks to more than {limit} MB.").format(limit=UNPACKED_BYTES >> 20))
        if "content.xml" in archive.namelist() and _ODS_UNSAVED.search(archive.read("content.xml")):
            raise Refused(_("Some formulas have no saved value. Open the spreadsheet and save it again."))
        if "xl/workbook.xml" in archive.namelist():
            formulas = _formulas(archive, index := ElementTree.XML(archive.read("xl/workbook.xml")))
            if any(one.get("date1904") in ("1", "true") for one in index):
                book = Spreadsheet(name, {}, day_zero=datetime.date(1904, 1, 1))
    source = CalamineWorkbook.from_filelike(io.BytesIO(data))
    if source.workbook_properties.creator == "Scorekeeper":
        raise Refused(_(EXPORT))
    for tab in [tab for tab in source.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]:
        sheet = source.get_sheet_by_name(tab.name, load_merged_cells=False)
        if sheet.end and (sheet.end[0] + 1) * (sheet.end[1] + 1) > limits.AREA:
            raise Refused(_(_LOST))
        rows = _rows(sheet, formulas.get(tab.name, []))
        book.tabs[tab.name] = own = tab_of(tab.name, rows, tab.visible != SheetVisibleEnum.Visible)
        if (count := count + sum(len(row.cells) for row in own.rows)) > limits.CELLS or len(book.tabs) > limits.TABS:
            raise limits.too_large()
    return book


def _formulas(archive: zipfile.ZipFile, index: ElementTree.Element) -> dict[str, list[tuple[bytes, bytes]]]:
    """Where each tab of an xlsx file has them. calamine gives their saved values, and nothing for one that has none."""
    links = ElementTree.XML(archive.read("xl/_rels/workbook.xml.rels"))
    paths = {link.get("Id"): posixpath.join("/xl", link.get("Target", ""))[1:] for link in links}
    tabs = ((tab, own) for tab in index.iterfind(".//{*}sheet") for key, own in tab.items() if key.endswith("}id"))
    return {tab.attrib["name"]: _FORMULA.findall(archive.read(paths[link])) for tab, link in tabs if link}


def _rows(sheet: CalamineSheet, formulas: list[tuple[bytes, bytes]]) -> Iterator[tuple[int, list[str]]]:
    rows: dict[int, dict[int, str]] = defaultdict(dict)
    for letters, digits in formulas:
        rows[int(digits)][column_at(letters.decode())] = UNSAVED
    for number, row in enumerate(sheet.to_python(skip_empty_area=False, preserve_errors=True, empty_as_none=True), 1):
        rows[number] |= {at: _text(value) for at, value in enumerate(row, 1) if value is not None}
    return ((at, [own.get(n, "") for n in range(1, max(own) + 1)]) for at, own in sorted(rows.items()) if own)


def _text(value: object) -> str:
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, float):
        return f"{value:.6f}".rstrip("0").rstrip(".") if abs(value - round(value)) < 1e-6 else f"{value:.6f}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "minutes").removesuffix(" 00:00")
    return str(value)
