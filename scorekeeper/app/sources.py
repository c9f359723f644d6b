"""What can be imported: the files that `files.importing` reads, and another laptop's database."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from scorekeeper.files.found import Reading
from scorekeeper.files.importing import Source
from scorekeeper.files.sheets.layout import Choices, Habits, SheetLayout
from scorekeeper.history.changes import Change
from scorekeeper.store.restoring import staged


class DatabaseReading(Reading):
    path: Path = Path()
    changes: list[Change] = []


class _Database(Source):
    def __init__(self, path: Path) -> None:
        self.path, self.night, self.sheet = path, None, None
        with staged(path) as other:
            self._reading = DatabaseReading(path=path, changes=list(other.log.checked()))

    def read(
        self,
        choices: Choices,
        known: Sequence[str] = (),
        habits: Habits | None = None,
        layout: SheetLayout | None = None,
    ) -> Reading:
        return self._reading


def open_source(path: Path, encoding: str | None = None) -> Source:
    is_database = path.suffix.lower() == ".db"
    with suppress(OSError):
        if not is_database and path.is_file():
            with path.open("rb") as file:
                is_database = file.read(16) == b"SQLite format 3\0"
    return _Database(path) if is_database else Source(path, encoding)
