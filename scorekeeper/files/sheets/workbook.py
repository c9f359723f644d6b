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
import zlib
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

_WORTH_A_LOOK = re.compile(rb'<(\w+:)?f[ >/]| t="e"|date1904="(1|true)"')


class WorkbookTexts(Struct):
    """Each tab's rows with their numbers."""

    tabs: dict[str, list[tuple[int, list[str]]]] = {}
    hidden: set[str] = set()
    day_zero: datetime.date = datetime.date(1899, 12, 30)
    exported: bool = False


def read_workbook(data: bytes) -> WorkbookTexts:
    if data.startswith(b"PK"):
        _check_unpacked_size(data)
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
        "password": Refused(_("The spreadsheet has a password. Save a copy without one.")),
        "lost": Refused(_("The spreadsheet is too large or damaged. Look for stray cells far below or to the right.")),
    }.get(answer, _damaged())


def _damaged() -> Refused:
    return Refused(_("The file is damaged, or it is no spreadsheet."))


def _check_unpacked_size(data: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > UNPACKED_BYTES:
                raise Refused(_("The file unpacks to more than {limit} MB.").format(limit=UNPACKED_BYTES >> 20))
            # A member that is larger than it claims fails its checksum here.
            if archive.testzip():
                raise _damaged()
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError, RuntimeError, OverflowError):
        raise _damaged() from None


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
    source, book = CalamineWorkbook.from_filelike(io.BytesIO(data)), WorkbookTexts()
    tabs = [tab for tab in source.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
    if len(tabs) > limits.TABS:
        return "large"
    book.hidden = {tab.name for tab in tabs if tab.visible != SheetVisibleEnum.Visible}
    count = 0
    for tab in tabs:
        sheet = source.get_sheet_by_name(tab.name)
        if sheet.end and (sheet.end[0] + 1) * (sheet.end[1] + 1) > limits.AREA:
            return "lost"
        rows = book.tabs[tab.name] = []
        for number, values in enumerate(sheet.to_python(skip_empty_area=False) if sheet.end else [], 1):
            while values and values[-1] == "":
                values.pop()
            if values:
                count += len(values)
                if count > limits.CELLS:
                    return "large"
                rows.append((number, [_text(value) for value in values]))
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = {
                name: archive.read(name)
                for name in archive.namelist()
                if re.match(r"xl/work.*xml$|docProps/core", name)
            }
        book.exported = b">Scorekeeper</dc:creator>" in parts.get("docProps/core.xml", b"")
        if not book.exported and any(map(_WORTH_A_LOOK.search, parts.values())):
            _add_what_calamine_hides(data, book)
    return book


def _add_what_calamine_hides(data: bytes, book: WorkbookTexts) -> None:
    """It reads an error, and a formula without a saved value, as an empty cell."""
    import openpyxl

    formulas, saved = (
        openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=only) for only in (False, True)
    )
    book.day_zero = formulas.epoch.date()

    def cells(tab: Any) -> Iterator[Any]:
        tab.reset_dimensions()
        return (one for row in tab.iter_rows() for one in row if hasattr(one, "row"))

    for name, numbered in book.tabs.items():
        rows = dict(numbered)
        computed = ((one.row, one.column) for one in cells(formulas[name]) if one.data_type in ("f", "e"))
        blank = {(row, column) for row, column in computed if not any(rows.get(row, [])[column - 1 : column])}
        for one in cells(saved[name]) if blank else ():
            if (one.row, one.column) in blank and one.data_type in ("e", "n"):
                texts = rows.setdefault(one.row, [])
                texts += [""] * (one.column - len(texts))
                texts[one.column - 1] = str(one.value or "=…")
        book.tabs[name] = sorted(rows.items())


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.6f}".rstrip("0").rstrip(".") if abs(value - round(value)) < 1e-6 else f"{value:.6f}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "minutes")
    return sys.intern(str(value)[:2000])
