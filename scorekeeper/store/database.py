"""The SQLite file: opening it, migrating it, and saying in plain words what went wrong with it."""

import os
import re
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from scorekeeper.errors import Damaged, Refused, file_trouble
from scorekeeper.i18n import _

if TYPE_CHECKING:
    import sqlite_utils

APPLICATION_ID = 0x446F4B6F
VERSION = 2
BACKUPS = "-backups"
FULL_CHECK_BYTES = 8 * 1024 * 1024
_WAIT_SECONDS = 5
_TABLES = {"players", "seasons", "nights", "seats", "entries", "changes", "rule_sets", "preferences"}
_GARBLED = ("Could not decode to UTF-8", "unsupported file format")


def default_path() -> Path:
    from platformdirs import user_data_path

    return user_data_path("scorekeeper", appauthor=False) / "scorekeeper.db"


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def connect_unchanging(path: Path) -> sqlite3.Connection:
    """A connection that cannot alter the file. An ordinary one would fold a left-over log into it on closing."""
    mode = "mode=ro" if beside(path.resolve(), "-wal").exists() else "immutable=1"
    # SQLite takes no host name, so a Windows share is written as a path that starts with two slashes.
    uri = re.sub("^file://(?!/)", "file:////", path.absolute().as_uri())
    return sqlite3.connect(f"{uri}?{mode}", uri=True, timeout=_WAIT_SECONDS, isolation_level=None)


def version_of(conn: sqlite3.Connection, path: Path) -> int:
    """0 for an empty file. Another program's database is refused, and so is a newer one."""
    owner, version, tables = conn.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if owner != APPLICATION_ID and (owner or version or tables):
        raise Refused(_("This database belongs to another program. It was left unchanged."), file=path)
    if version > VERSION:
        text = _("This database was written by a newer version of Scorekeeper. It was left unchanged.")
        raise Refused(text, file=path)
    return int(version)


def _damaged(path: Path) -> Damaged:
    return Damaged(_("The database is damaged, or it is no database."), file=path)


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise
    except UnicodeDecodeError as error:
        raise _damaged(path) from error
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or str(error).startswith(_GARBLED):
            raise _damaged(path) from error
        causes = {
            sqlite3.SQLITE_FULL: _("The disk is full."),
            sqlite3.SQLITE_IOERR: _("The disk cannot be written to or read. It may be full."),
            sqlite3.SQLITE_READONLY: _("The database or its folder is read-only."),
            sqlite3.SQLITE_CANTOPEN: _("The database cannot be opened. Its folder may be read-only."),
            sqlite3.SQLITE_BUSY: _("Another program is writing to the database. Try again in a moment."),
        }
        raise Refused(causes.get(code, str(error)), file=path) from error


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.open()

    def open(self) -> None:
        """Nothing is written before the file is known to be ours, of a version we know, and sound."""
        path = self.path
        self.__dict__.pop("utils", None)
        try:
            if path.is_dir():
                raise Refused(_("This is a folder, not a file."), file=path)
            path.parent.mkdir(parents=True, exist_ok=True)
            with self.plain_errors():
                version = self._look_before_opening()
                self.conn = sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)
                try:
                    self._prepare(self._examine(self.conn) if version is None else version)
                    self._identity = _identity(path)
                except BaseException:
                    self.conn.close()
                    raise
        except OSError as error:
            raise file_trouble(error, path) from None

    @cached_property
    def utils(self) -> "sqlite_utils.Database":
        """Migrations and writes go through sqlite-utils. It loads on first use, since it takes as long as Qt does."""
        import sqlite_utils

        return sqlite_utils.Database(self.conn, execute_plugins=False)

    def _look_before_opening(self) -> int | None:
        """SQLite repairs what a crash left behind as soon as it may write, and it must not in a file that we refuse."""
        path = self.path.resolve()
        if not path.exists():
            return None
        if path.stat().st_size == 0:
            if any(beside(self.path, BACKUPS).glob("*.db")):
                raise self.damaged()
        elif beside(path, "-wal").exists():
            with closing(connect_unchanging(self.path)) as conn:
                return self._examine(conn)
        elif beside(path, "-journal").exists():
            with closing(connect_unchanging(self.path)) as conn, suppress(sqlite3.DatabaseError):
                version_of(conn, self.path)
        return None

    def _examine(self, conn: sqlite3.Connection) -> int:
        version = version_of(conn, self.path)
        if version and not _looks_sound(conn, self.path.stat().st_size):
            raise self.damaged()
        return version

    def _prepare(self, version: int) -> None:
        if 0 < version < VERSION:
            from scorekeeper.store.backups import back_up

            back_up(self, "migration")
        self._use_log()
        self.conn.execute("PRAGMA synchronous = FULL")
        if version < VERSION:
            self._migrate()
        self.conn.execute("PRAGMA foreign_keys = ON")

    def _use_log(self) -> None:
        # SQLite does not wait for this lock, which two programs starting on a new file both want.
        give_up = time.monotonic() + _WAIT_SECONDS
        while True:
            try:
                self.conn.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                    raise
                time.sleep(0.02)

    def _migrate(self) -> None:
        from scorekeeper.store.schema import migrations

        with self._transaction("BEGIN IMMEDIATE"):
            version_of(self.conn, self.path)
            migrations.apply(self.utils)
            self.conn.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            self.conn.execute(f"PRAGMA user_version = {VERSION}")

    def outside_version(self) -> int:
        """Changes whenever another window or command has written to the file."""
        return int(self.rows("PRAGMA data_version")[0][0])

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
        self.check_in_place()
        with self._transaction("BEGIN IMMEDIATE"):
            yield

    def check_in_place(self) -> None:
        """SQLite would go on writing to a file that was deleted or replaced, where nobody finds it again."""
        if _identity(self.path) != self._identity:
            text = _("The database was moved or replaced while it was open. Start Scorekeeper again.")
            raise Refused(text, file=self.path)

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

    def plain_errors(self) -> AbstractContextManager[None]:
        return plain_errors(self.path)

    def damaged(self) -> Damaged:
        return _damaged(self.path)


def _identity(path: Path) -> int | None:
    """Which file the name stands for. Windows lets nobody move a file that is open."""
    with suppress(OSError):
        return path.stat().st_ino if os.name == "posix" else 0
    return None


def _looks_sound(conn: sqlite3.Connection, size: int) -> bool:
    """To keep the start quick, only the small tables of a large file are read in full."""
    tables = {name for (name,) in conn.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
    if not tables >= _TABLES:
        return False
    texts = [("preferences", "value"), ("seasons", "settings"), ("rule_sets", "rules")]
    if size <= FULL_CHECK_BYTES:
        checks = ["PRAGMA quick_check(1)"]
        texts += [("nights", "players"), ("nights", "rules"), ("entries", "body")]
    else:
        checks = [f"PRAGMA quick_check({table})" for table in _TABLES - {"entries", "changes"}]
        conn.execute("SELECT * FROM entries ORDER BY night_id DESC, position DESC LIMIT 200").fetchall()
        conn.execute("SELECT * FROM changes ORDER BY id DESC LIMIT 20").fetchall()
    checks += [
        f"SELECT 'ok' WHERE NOT EXISTS (SELECT 1 FROM {table} WHERE NOT json_valid({column}))"
        for table, column in texts
    ]
    return all(conn.execute(check).fetchall() == [("ok",)] for check in checks)
