"""xlsx, xls and ods.

calamine lays a tab out as one dense block, and a failed allocation ends the process it runs in. Two cells far apart
are enough for that, as is a damaged xls. So it runs in a process of its own, under a cap on memory and time.
"""

import ctypes
import datetime
import faulthandler
import io
import multiprocessing
import os
import posixpath
import re
import struct
import sys
import zipfile
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from msgspec import Struct
from python_calamine import CalamineSheet, CalamineWorkbook, CellError, PasswordError, SheetTypeEnum, SheetVisibleEnum

from scorekeeper.errors import Refused
from scorekeeper.files.sheets import limits
from scorekeeper.files.sheets.cells import UNSAVED, column_at
from scorekeeper.i18n import _
from scorekeeper.limits import UNPACKED_BYTES

_FORMULA = re.compile(rb'<(?:\w+:)?c\s[^>]*?\br="([A-Z]+)(\d+)"[^>]*>\s*<(?:\w+:)?f\b')
_ODS_UNSAVED = re.compile(rb"<table:table-cell(?![^>]*value-type)[^>]*table:formula[^>]*(?:/>|></)")


class WorkbookTexts(Struct):
    """Each tab's rows with their numbers."""

    tabs: dict[str, list[tuple[int, list[str]]]] = {}
    hidden: set[str] = set()
    day_zero: datetime.date = datetime.date(1899, 12, 30)
    exported: bool = False


def read_workbook(data: bytes) -> WorkbookTexts:
    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    receiver, sender = context.Pipe(duplex=False)
    reader = context.Process(target=_serve, args=(data, sender), daemon=True)
    reader.start()
    sender.close()
    try:
        answer: WorkbookTexts | str = receiver.recv() if receiver.poll(limits.READER_SECONDS) else "lost"
    except (EOFError, OSError):
        answer = "lost"
    finally:
        reader.kill()
        reader.join()
        receiver.close()
    if not isinstance(answer, str):
        return answer
    raise {
        "large": limits.too_large(),
        "unpacked": Refused(_("The file unpacks to more than {limit} MB.").format(limit=UNPACKED_BYTES >> 20)),
        "password": Refused(_("The spreadsheet has a password. Save a copy without one.")),
        "unsaved": Refused(_("Some formulas have no saved value. Open the spreadsheet and save it again.")),
        "lost": Refused(_("The spreadsheet is too large or damaged. Look for stray cells far below or to the right.")),
    }.get(answer, Refused(_("The file is damaged, or it is no spreadsheet.")))


def _serve(data: bytes, sender: Any) -> None:
    faulthandler.disable()
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    with suppress(OSError, ValueError):
        _cap_memory()
    try:
        sender.send(_read(data))
    except PasswordError:
        sender.send("password")
    except MemoryError:
        sender.send("large")
    except BaseException as error:  # A Rust panic is no Exception.
        sender.send("lost" if "limit exceeded" in str(error) else "damaged")


def _cap_memory() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        cap = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize() + limits.READER_BYTES
        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        if soft == resource.RLIM_INFINITY or cap < soft:
            resource.setrlimit(resource.RLIMIT_AS, (cap, hard))
    elif sys.platform == "win32":
        cap_job(ctypes.WinDLL("kernel32"))


def cap_job(kernel: Any) -> None:
    """Windows caps a process through the job that it belongs to."""
    process_memory, extended_limits = 0x100, 9
    # JOBOBJECT_EXTENDED_LIMIT_INFORMATION
    limit = struct.pack("2qI2NIN2I6Q4N", 0, 0, process_memory, *[0] * 12, limits.READER_BYTES, 0, 0, 0)
    kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = ctypes.c_void_p
    job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
    kernel.SetInformationJobObject(job, extended_limits, limit, len(limit))
    kernel.AssignProcessToJobObject(job, ctypes.c_void_p(kernel.GetCurrentProcess()))


def _read(data: bytes) -> WorkbookTexts | str:
    book, formulas, count = WorkbookTexts(), dict[str, list[tuple[bytes, bytes]]](), 0
    if data.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(member.file_size for member in archive.infolist()) > UNPACKED_BYTES:
            return "unpacked"
        if "content.xml" in archive.namelist() and _ODS_UNSAVED.search(archive.read("content.xml")):
            return "unsaved"
        if "xl/workbook.xml" in archive.namelist():
            index = ElementTree.XML(archive.read("xl/workbook.xml"))
            formulas = _formulas(archive, index)
            if any(one.get("date1904") in ("1", "true") for one in index):
                book.day_zero = datetime.date(1904, 1, 1)
    source = CalamineWorkbook.from_filelike(io.BytesIO(data))
    book.exported = source.workbook_properties.creator == "Scorekeeper"
    for tab in [tab for tab in source.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]:
        sheet = source.get_sheet_by_name(tab.name, load_merged_cells=False)
        if sheet.end and (sheet.end[0] + 1) * (sheet.end[1] + 1) > limits.AREA:
            return "lost"
        rows = _rows(sheet, formulas.get(tab.name, []))
        book.tabs[tab.name] = [(at, [_text(row.get(n, "")) for n in range(1, max(row) + 1)]) for at, row in rows]
        book.hidden |= set() if tab.visible == SheetVisibleEnum.Visible else {tab.name}
        if (count := count + sum(max(row) for _at, row in rows)) > limits.CELLS or len(book.tabs) > limits.TABS:
            return "large"
    return book


def _formulas(archive: zipfile.ZipFile, index: ElementTree.Element) -> dict[str, list[tuple[bytes, bytes]]]:
    """Where each tab of an xlsx file has them. calamine gives their saved values, and nothing for one that has none."""
    links = ElementTree.XML(archive.read("xl/_rels/workbook.xml.rels"))
    paths = {link.get("Id"): posixpath.join("/xl", link.get("Target", ""))[1:] for link in links}
    tabs = ((tab, own) for tab in index.iterfind(".//{*}sheet") for key, own in tab.items() if key.endswith("}id"))
    return {tab.attrib["name"]: _FORMULA.findall(archive.read(paths[link])) for tab, link in tabs if link}


def _rows(sheet: CalamineSheet, formulas: list[tuple[bytes, bytes]]) -> list[tuple[int, dict[int, object]]]:
    """Each row that is not empty, with its values by column."""
    rows: dict[int, dict[int, object]] = defaultdict(dict)
    for letters, digits in formulas:
        rows[int(digits)][column_at(letters.decode())] = UNSAVED
    for number, row in enumerate(sheet.to_python(skip_empty_area=False, preserve_errors=True, empty_as_none=True), 1):
        rows[number] |= {at: value for at, value in enumerate(row, 1) if value is not None}
    return [(at, own) for at in sorted(rows) if (own := {n: one for n, one in rows[at].items() if one != ""})]


def _text(value: object) -> str:
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, float):
        return f"{value:.6f}".rstrip("0").rstrip(".") if abs(value - round(value)) < 1e-6 else f"{value:.6f}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "minutes").removesuffix(" 00:00")
    return sys.intern(str(value)[:2000])
