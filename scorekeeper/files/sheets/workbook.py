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
import re
import struct
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct
from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from scorekeeper.errors import Refused
from scorekeeper.files.sheets import limits
from scorekeeper.i18n import _
from scorekeeper.limits import UNPACKED_BYTES

_TELLING = re.compile(r"xl/work.*xml$|docProps/core|content.xml")
_UNSAVED = rb'<c (?![^>]*t="str")[^>]*><f[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
_ODS_ERROR = rb'(?:office:string-value="" )?calcext:value-type="error"'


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
    book, markup, count = WorkbookTexts(), b"", 0
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > UNPACKED_BYTES:
                return "unpacked"
            markup = b"".join(archive.read(name) for name in archive.namelist() if _TELLING.match(name))
            data = _ods_errors_as_text(archive) if re.search(_ODS_ERROR, markup) else data
    book.exported = b">Scorekeeper</dc:creator>" in markup
    book.day_zero = datetime.date(1904, 1, 1) if re.search(rb'date1904="(1|true)"', markup) else book.day_zero
    # calamine takes an error, and a formula without a saved value, for an empty cell.
    tabs = _by_openpyxl if b' t="e"' in markup or re.search(_UNSAVED, markup) else _by_calamine
    for name, visible, rows in tabs(data):
        own = book.tabs.setdefault(name, [])
        book.hidden |= set() if visible else {name}
        for number, row in enumerate(rows, 1):
            while row and row[-1] == "":
                row.pop()
            own += [(number, list(map(_text, row)))] * bool(row)
            if (count := count + len(row)) > limits.CELLS or len(book.tabs) > limits.TABS:
                return "large"
    return book


def _by_calamine(data: bytes) -> Iterator[tuple[str, bool, Any]]:
    source = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for tab in [tab for tab in source.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]:
        sheet = source.get_sheet_by_name(tab.name)
        if sheet.end and (sheet.end[0] + 1) * (sheet.end[1] + 1) > limits.AREA:
            raise ValueError("limit exceeded")
        yield tab.name, tab.visible == SheetVisibleEnum.Visible, sheet.to_python(skip_empty_area=False)


def _by_openpyxl(data: bytes) -> Iterator[tuple[str, bool, Any]]:
    """It gives either the saved values or the formulas, so the two are read side by side."""
    from openpyxl import load_workbook

    def value(saved: Any, written: Any) -> object:
        unsaved = written.data_type == "f" and saved.data_type != "str"
        return saved.value if saved.value is not None else "=…" if unsaved else ""

    books = (load_workbook(io.BytesIO(data), read_only=True, data_only=only).worksheets for only in (True, False))
    for saved, written in zip(*books, strict=True):
        saved.reset_dimensions()
        written.reset_dimensions()
        rows = (list(map(value, *pair)) for pair in zip(saved.iter_rows(), written.iter_rows(), strict=True))
        yield saved.title, saved.sheet_state == "visible", rows


def _ods_errors_as_text(archive: zipfile.ZipFile) -> bytes:
    with zipfile.ZipFile(copy := io.BytesIO(), "w") as changed:
        for name in archive.namelist():
            changed.writestr(name, re.sub(_ODS_ERROR, b"", archive.read(name)))
    return copy.getvalue()


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.6f}".rstrip("0").rstrip(".") if abs(value - round(value)) < 1e-6 else f"{value:.6f}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "minutes").removesuffix(" 00:00")
    return sys.intern(str(value)[:2000])
