"""Bringing a database and a folder level: the shared folder, or the second copy."""

import os
import zlib
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from scorekeeper.history.changes import Change, in_language
from scorekeeper.history.folder import Stamp, Writer, damaged, listing, read_file
from scorekeeper.i18n import plural
from scorekeeper.store.database import Database
from scorekeeper.store.log import Log


class _Bookmark(Struct, frozen=True):
    """When its `files` were so, the folder held the database's first `count` changes, whose latest were `heads`.

    The database held all that is in these files, except in those to read `again`.
    """

    files: dict[str, Stamp] = {}
    again: frozenset[str] = frozenset()
    heads: list[str] = []
    count: int = 0


class Survey(Struct):
    """`new` is what the database lacks, each with the name of a file that has it. `troubles` go by file name."""

    bookmark: _Bookmark
    files: dict[str, Stamp]
    present: set[str] = set()
    new: dict[str, tuple[Change, str]] = {}
    troubles: dict[str, str] = {}

    @property
    def changes(self) -> list[Change]:
        return [change for change, _file in self.new.values()]

    @property
    def shares_changes(self) -> bool:
        return bool(self.bookmark.count) or len(self.present) > len(self.new)

    def remarks(self, refused: Collection[Change], waiting: Collection[Change]) -> tuple[str, ...]:
        """Name the files and the changes that could not be taken in."""
        troubles = {self.new[one.id][1]: damaged() for one in refused if one.id in self.new} | self.troubles
        remarks = [f"{name}: {trouble}" for name, trouble in sorted(troubles.items())]
        if waiting:
            first = min(waiting, key=lambda change: change.header.time)
            text = plural(
                "{count} change waits for an earlier one that has not arrived yet",
                "{count} changes wait for earlier ones that have not arrived yet",
                len(waiting),
            )
            remarks.append(f"{text}: {in_language(first.header.label)}" + (" …" if len(waiting) > 1 else ""))
        return tuple(remarks)


def path_key(path: Path) -> str:
    return f"{zlib.crc32(os.fsencode(path.resolve())):08x}"


def write_quietly(path: Path, data: bytes) -> None:
    """For files that only spare work."""
    scratch = path.with_name(f".{os.urandom(6).hex()}")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        scratch.write_bytes(data)
        scratch.replace(path)


class Folder:
    """Its bookmark spares reading the files again that have not changed. It is kept in the folder `bookmarks`."""

    def __init__(self, path: Path, bookmarks: Path | None, durable: bool = True) -> None:
        self.path = path
        self.writer = Writer(path, durable)
        self._bookmark_file = bookmarks / f".bookmark-{path_key(path)}" if bookmarks else None

    def _bookmark(self, log: Log, files: dict[str, Stamp]) -> _Bookmark:
        """It holds while files have only grown, and the database has only gone on."""
        with suppress(OSError, ValueError):
            old = msgspec.json.decode(self._bookmark_file.read_bytes() if self._bookmark_file else b"", type=_Bookmark)
            numbers = [log.number(head) for head in old.heads]
            grown = all(
                name in files and (files[name] == was or files[name][0] > was[0]) for name, was in old.files.items()
            )
            if grown and all(numbers) and max(numbers, default=0) == old.count:
                return old
        return _Bookmark()

    def survey(self, log: Log, everything: bool = False) -> Survey:
        files = listing(self.path)
        survey = Survey(_Bookmark() if everything else self._bookmark(log, files), files)
        for name in sorted(files, key=lambda name: files[name][1]):
            unchanged = survey.bookmark.files.get(name) == files[name]
            if unchanged and name not in survey.bookmark.again:
                continue
            contents = read_file(self.path / name, log.holds)
            if contents.trouble:
                if name in survey.bookmark.files and not unchanged:
                    return self.survey(log, everything=True)
                survey.troubles[name] = contents.trouble
            survey.present.update(contents.ids)
            survey.new |= {change.id: (change, name) for change in contents.new}
        return survey

    def send(self, database: Database, log: Log, survey: Survey, unwanted: Collection[str] = ()) -> int:
        """Writes all that the folder lacks, and gives the number of changes. The `unwanted` are not offered again."""
        open_files = {name for one, (_change, name) in survey.new.items() if not (one in unwanted or log.holds(one))}
        with database.reading():
            count, heads, first = log.count(), log.heads(), log.first()
        lacking = (change for change in log.between(survey.bookmark.count, count) if change.id not in survey.present)
        sent, written = self.writer.append(lacking, first)
        files = survey.files | (
            {name: stamp for name, stamp in listing(self.path).items() if name in written} if sent else {}
        )
        bookmark = _Bookmark(files, frozenset(open_files | survey.troubles.keys()), heads, count)
        if self._bookmark_file and bookmark != survey.bookmark:
            write_quietly(self._bookmark_file, msgspec.json.encode(bookmark))
        return sent
