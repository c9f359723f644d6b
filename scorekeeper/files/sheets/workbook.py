"""xlsx, xls and ods.

calamine lays a tab out as one dense block, and a failed allocation ends the process it runs in. Two cells far apart
are enough for that, as is a damaged xls. So it runs in a process of its own, under a cap on memory and time.
"""

import datetime
import faulthandler
import io
import multiprocessing
import os
import sys
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum

from scorekeeper.errors import Refused
from scorekeeper.files.sheets import limits
from scorekeeper.i18n import _
from scorekeeper.limits import UNPACKED_BYTES

Texts = list[tuple[str, list[tuple[int, list[str]]]]]


def workbook_texts(data: bytes) -> Texts:
    """Each tab's name, and its rows with their numbers."""
    if data.startswith(b"PK"):
        _check_unpacked_size(data)
    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    receiver, sender = context.Pipe(duplex=False)
    reader = context.Process(target=_serve, args=(data, sender), daemon=True)
    reader.start()
    sender.close()
    try:
        answer: Texts | str = receiver.recv() if receiver.poll(limits.READER_SECONDS) else "lost"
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


def _read(data: bytes) -> Texts | str:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = [tab.name for tab in book.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
    if len(names) > limits.TABS:
        return "large"
    tabs: Texts = []
    count = 0
    for name in names:
        sheet = book.get_sheet_by_name(name)
        if sheet.end is None:
            continue
        if (sheet.end[0] + 1) * (sheet.end[1] + 1) > limits.AREA:
            return "lost"
        rows = []
        for number, values in enumerate(sheet.to_python(skip_empty_area=False), 1):
            while values and values[-1] == "":
                values.pop()
            if values:
                count += len(values)
                if count > limits.CELLS:
                    return "large"
                rows.append((number, [_text(value) for value in values]))
        tabs.append((name, rows))
    return tabs


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.6f}".rstrip("0").rstrip(".") if abs(value - round(value)) < 1e-6 else f"{value:.6f}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "minutes")
    return sys.intern(str(value)[:2000])
