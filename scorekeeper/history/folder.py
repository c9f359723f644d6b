"""The files of a shared folder or a second copy.

A file is a line that names its format, then one line for each change: its id, a space and its JSON. The id is a
checksum, so a change counts whole or not yet. Only the program run that made a file writes to it, and only at its end.
"""

import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from scorekeeper import limits
from scorekeeper.errors import Refused, file_trouble
from scorekeeper.history.changes import ID_LENGTH, Change, checksum, decode_change
from scorekeeper.i18n import _

FORMAT = 1
SUFFIX = ".changes"

_FIRST_LINE = b"Scorekeeper changes %d\n" % FORMAT
_ANY_FORMAT = re.compile(rb"Scorekeeper changes (\d{1,9})\r?\n")
# A sync program sends a file anew whenever it grows.
_FULL_BYTES = 256 * 1024

# A file's size, and the time of its last change.
Stamp = tuple[int, int]


class FileContents(Struct):
    """`ids` are all of the file's whole changes, `new` those that were not known. `trouble` is said of the file."""

    ids: list[str] = []
    new: list[Change] = []
    trouble: str = ""


def listing(folder: Path) -> dict[str, Stamp]:
    """Sync programs keep their own and half arrived files under hidden names."""
    stamps = {}
    try:
        with os.scandir(folder) as entries:
            for entry in entries:
                with suppress(FileNotFoundError):
                    if not entry.name.startswith((".", "~")) and entry.is_file():
                        found = entry.stat()
                        stamps[entry.name] = found.st_size, found.st_mtime_ns
    except OSError as error:
        raise file_trouble(error, folder) from None
    return stamps


def read_file(path: Path, is_known: Callable[[str], bool]) -> FileContents:
    """A file is known by its first line, whatever it has been renamed to. Any other has no contents."""
    contents = FileContents()
    try:
        with path.open("rb") as file:
            first = file.readline(40)
            found = _ANY_FORMAT.fullmatch(first)
            if found and int(found[1]) > FORMAT:
                contents.trouble = _("This file was written by a newer version of Scorekeeper.")
            elif found:
                while line := file.readline(limits.CHANGE_BYTES):
                    if len(line) == limits.CHANGE_BYTES:
                        text = _("A change in this file is larger than {limit} MB.")
                        return FileContents(trouble=text.format(limit=limits.CHANGE_BYTES >> 20))
                    _read_line(line, is_known, contents)
            elif path.suffix == SUFFIX and not _FIRST_LINE.startswith(first):
                contents.trouble = damaged()
    except OSError as error:
        if path.suffix == SUFFIX and not isinstance(error, FileNotFoundError):
            contents.trouble = file_trouble(error, path).cause
    return contents


def damaged() -> str:
    return _("This file is damaged.")


def _read_line(line: bytes, is_known: Callable[[str], bool], contents: FileContents) -> None:
    change_id, data = line[:ID_LENGTH].decode("latin-1"), line[ID_LENGTH + 1 :].rstrip(b"\r\n")
    try:
        if checksum(data) != change_id:
            raise ValueError(change_id)
        if not is_known(change_id):
            contents.new.append(decode_change(change_id, data))
        contents.ids.append(change_id)
    except (ValueError, RecursionError):
        # Without its end, the line is still on its way.
        if line.endswith(b"\n"):
            contents.trouble = damaged()


class Writer:
    """Its files have random names, so no other laptop writes to them, even one with a copy of this database."""

    def __init__(self, folder: Path, durable: bool) -> None:
        self.folder, self._durable = folder, durable
        self._path: Path | None = None
        self._size = 0

    def append(self, changes: Iterable[Change], first_change: str) -> tuple[int, set[str]]:
        """Gives their number and the files' names. These begin with the id of the database's `first_change`."""
        count, names, waiting, size = 0, set(), [], 0
        try:
            for count, change in enumerate(changes, 1):  # noqa: B007
                waiting.append(b"%s %s\n" % (change.id.encode(), change.encoded()))
                if (size := size + len(waiting[-1])) > _FULL_BYTES:
                    names.add(self._write(b"".join(waiting), first_change))
                    waiting, size = [], 0
            if waiting:
                names.add(self._write(b"".join(waiting), first_change))
        except OSError as error:
            raise Refused(file_trouble(error, self.folder).cause, file=self.folder) from None
        return count, names

    def _write(self, data: bytes, first_change: str) -> str:
        path, self._path = self._path, None
        if not (path and path.name.startswith(first_change) and self._size < _FULL_BYTES and _size(path) == self._size):
            path = self.folder / f"{first_change}-{os.urandom(8).hex()}{SUFFIX}"
            data, self._size = _FIRST_LINE + data, 0
        with path.open("ab") as file:
            file.write(data)
            if self._durable:
                file.flush()
                os.fsync(file.fileno())
        self._path, self._size = path, self._size + len(data)
        return path.name


def _size(path: Path) -> int | None:
    with suppress(OSError):
        return path.stat().st_size
    return None
