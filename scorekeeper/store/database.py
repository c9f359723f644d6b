"""The SQLite file: opening it, migrating it, and saying in plain words what went wrong with it."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from scorekeeper.errors import Refused, file_trouble
from scorekeeper.i18n import _

if TYPE_CHECKING:
    import sqlite_utils

APPLICATION_ID = 0x446F4B6F
VERSION = 1
_WAIT_SECONDS = 5


class Damaged(Refused):
    """The file is ours, or was, but cannot be read."""


def default_path() -> Path:
    from platformdirs import user_data_path

    return user_data_path("scorekeeper", appauthor=False) / "scorekeeper.db"


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise file_trouble(error, path) from None
        with self.plain_errors():
            self.conn = sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)
            try:
                self._prepare()
            except BaseException:
                self.conn.close()
                raise

    @cached_property
    def utils(self) -> "sqlite_utils.Database":
        """Migrations and writes go through sqlite-utils. It loads on first use, since it takes as long as Qt does."""
        import sqlite_utils

        return sqlite_utils.Database(self.conn, execute_plugins=False)

    def _prepare(self) -> None:
        version = self._version()
        self.conn.execute("PRAGMA journal_mode = WAL")
        self.conn.execute("PRAGMA synchronous = FULL")
        if version < VERSION:
            self._migrate()
        self.conn.execute("PRAGMA foreign_keys = ON")

    def _version(self) -> int:
        owner, version, tables = self.conn.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if owner != APPLICATION_ID and (owner or tables):
            raise Refused(_("This database belongs to another program. It was left unchanged."), file=self.path)
        if version > VERSION:
            text = _("This database was written by a newer version of Scorekeeper. It was left unchanged.")
            raise Refused(text, file=self.path)
        return int(version)

    def _migrate(self) -> None:
        from scorekeeper.store.schema import migrations

        with self.writing():
            migrations.apply(self.utils)
            self.conn.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            self.conn.execute(f"PRAGMA user_version = {VERSION}")

    def close(self) -> None:
        self.conn.close()

    def rows(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        with self.plain_errors():
            return self.conn.execute(sql, parameters).fetchall()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Several queries that see one state of the file."""
        with self._transaction("BEGIN"):
            yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All or nothing, and durable on leaving. The lock is taken first, so what is read inside stays true."""
        with self._transaction("BEGIN IMMEDIATE"):
            yield

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        if self.conn.in_transaction:
            yield
            return
        with self.plain_errors():
            self.conn.execute(begin)
            try:
                yield
                self.conn.commit()
            except BaseException:
                self.conn.rollback()
                raise

    @contextmanager
    def plain_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.IntegrityError:
            raise
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise self.damaged() from error
            causes = {
                sqlite3.SQLITE_FULL: _("The disk is full."),
                sqlite3.SQLITE_IOERR: _("The disk cannot be written to or read. It may be full."),
                sqlite3.SQLITE_READONLY: _("The database or its folder is read-only."),
                sqlite3.SQLITE_CANTOPEN: _("The database cannot be opened. Its folder may be read-only."),
                sqlite3.SQLITE_BUSY: _("Another program is writing to the database. Try again in a moment."),
            }
            raise Refused(causes.get(code, str(error)), file=self.path) from error

    def damaged(self) -> Damaged:
        return Damaged(_("The database is damaged, or it is no database."), file=self.path)
