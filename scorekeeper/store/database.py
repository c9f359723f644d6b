"""The SQLite file: opening it, migrating it, and saying in plain words what went wrong with it.

It has a rollback journal: one file at rest, and no lock between transactions that a file dialog could drop.
"""

import os
import sqlite3
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from scorekeeper.errors import Damaged, Displaced, Missing, Refused, file_trouble
from scorekeeper.i18n import _
from scorekeeper.store import crash_journals
from scorekeeper.store.crash_journals import WAIT_SECONDS, beside, connect_unchanging

if TYPE_CHECKING:
    import sqlite_utils

APPLICATION_ID = 0x446F4B6F
VERSION = 7
BACKUPS = "-backups"
FULL_CHECK_BYTES = 8 * 1024 * 1024
_TABLES = {"players", "seasons", "nights", "seats", "entries", "changes", "rule_sets", "preferences"}
_GARBLED = ("Could not decode to UTF-8", "unsupported file format")


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def default_path() -> Path:
    from platformdirs import user_data_path

    return user_data_path("scorekeeper", appauthor=False) / "scorekeeper.db"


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


class Migration(NamedTuple):
    """What is done `before` a file gets the newest format, and in the same transaction `after` its tables have."""

    before: Callable[["Database"], object]
    after: Callable[["Database"], object]


class Database:
    """A file that lacks one of the `expected` changes is refused, unless they were all `forgotten` on purpose."""

    def __init__(self, path: Path, migration: Migration) -> None:
        self.path = path
        self.expected: Collection[str] = ()
        self.forgotten: Callable[[], Collection[str]] = tuple
        self.after_commit: Callable[[], None] = lambda: None
        self._migration = migration
        self._connections = 0
        self.open()

    def open(self) -> None:
        """Nothing is written before the file is known to be ours, of a version we know, and sound."""
        path = self.path
        try:
            if path.is_dir():
                raise Refused(_("This is a folder, not a file."), file=path)
            self._state = _state(path)
            self._refuse_if_lost()
            path.parent.mkdir(parents=True, exist_ok=True)
            with self.plain_errors():
                self._snapshot = path.exists() and not _writable(path)
                if self._snapshot:
                    self._open_snapshot()
                else:
                    self._open_file()
        except OSError as error:
            raise file_trouble(error, path) from None

    def reopen(self, path: Path) -> None:
        """Take the file at `path` as it is. If it is refused, the open one stays."""
        other = Database(path, self._migration)
        self.close()
        self._use(other.conn)
        self.path, self._state, self._snapshot = path, other._state, other._snapshot
        self.expected = ()

    def _use(self, conn: sqlite3.Connection) -> None:
        self.conn = conn
        self._connections += 1
        self.__dict__.pop("utils", None)

    def _open_file(self) -> None:
        version = self._look_before_opening()
        self._use(crash_journals.connect(self.path, "mode=rw" if self._state else "mode=rwc"))
        try:
            version = self._examine(self.conn) if version is None else version
            if version == 0 and self._has_backups():
                # Another program may be in the middle of overwriting it.
                raise self.damaged()
            if 0 < version < VERSION:
                self._migration.before(self)
            _make_durable(self.conn)
            self._leave_wal_mode()
            self._migrate(version)
            self._state = _state(self.path)
        except BaseException:
            self.conn.close()
            raise

    def _open_snapshot(self) -> None:
        """A read-only file is read through a copy in memory, where an older version can be migrated."""
        with closing(connect_unchanging(self.path)) as source:
            version = self._examine(source)
            self._use(sqlite3.connect(":memory:", isolation_level=None))
            source.backup(self.conn)
        self._migrate(version)
        self.conn.execute("PRAGMA query_only = ON")

    @cached_property
    def utils(self) -> "sqlite_utils.Database":
        """Migrations and writes go through sqlite-utils. It loads on first use, since it takes as long as Qt does."""
        import sqlite_utils

        return sqlite_utils.Database(self.conn, execute_plugins=False)

    def _has_backups(self) -> bool:
        return any(beside(self.path, BACKUPS).glob("*.db"))

    def _refuse_if_lost(self) -> None:
        if self._state is None and self._has_backups():
            text = _("The database is missing, but there are backups in {folder}. Open the window to restore one.")
            raise Missing(text.format(folder=self.path.name + BACKUPS), file=self.path)
        # SQLite would delete the log of an empty file.
        if self._state and not self._state.size and self._has_backups():
            raise self.damaged()

    def _look_before_opening(self) -> int | None:
        """SQLite repairs what a crash left behind as soon as it may write, and it must not in a file that we refuse."""
        path = self.path.resolve()
        if not path.exists() or path.stat().st_size == 0:
            return None
        crash_journals.unlock_logs(path)
        crash_journals.put_foreign_logs_aside(path)
        if beside(path, "-wal").exists():
            with closing(crash_journals.connect(path, "mode=ro")) as conn:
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

    def _leave_wal_mode(self) -> None:
        """This folds in the log that the first release may have left. SQLite does not wait for the lock it needs."""
        give_up = time.monotonic() + WAIT_SECONDS
        while True:
            try:
                self.conn.execute("PRAGMA journal_mode = DELETE")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                    raise
                time.sleep(0.02)

    def _migrate(self, version: int) -> None:
        if version < VERSION:
            from scorekeeper.store.schema import migrations

            with self._transaction("BEGIN IMMEDIATE"):
                version_of(self.conn, self.path)
                migrations.apply(self.utils)
                self._migration.after(self)
                self.conn.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                self.conn.execute(f"PRAGMA user_version = {VERSION}")
            if version:
                # Gives back the room that the old tables took. The file is sound without that.
                with suppress(sqlite3.OperationalError):
                    self.conn.execute("VACUUM")
        self.conn.execute("PRAGMA foreign_keys = ON")

    def outside_version(self) -> tuple[int, int]:
        """Changes whenever another window or command has written to the file."""
        return self._connections, self.rows("PRAGMA data_version")[0][0]

    def close(self) -> None:
        self.conn.close()

    def rows(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        with self.plain_errors():
            return self.conn.execute(sql, parameters).fetchall()

    def reading(self) -> AbstractContextManager[None]:
        """Several queries that see one state of the file."""
        return self._transaction("BEGIN")

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All or nothing, and durable on leaving. The lock is taken first, so what is read inside stays true."""
        if self.conn.in_transaction:
            yield
            return
        self.check_whole()
        with self._transaction("BEGIN IMMEDIATE"):
            yield
        self.note_own_write()
        self.after_commit()

    @contextmanager
    def attempt(self, keep: bool = True) -> Iterator[None]:
        """A part of a write that can fail by itself. Unless it is to `keep`, it only shows what would happen."""
        with self.writing():
            self.conn.execute("SAVEPOINT attempt")
            kept = False
            try:
                yield
                kept = keep
            finally:
                if self.conn.in_transaction:
                    if not kept:
                        self.conn.execute("ROLLBACK TO attempt")
                    self.conn.execute("RELEASE attempt")

    def note_own_write(self) -> None:
        if self.is_at(self.path):
            self._state = _state(self.path)

    def note_replaced(self) -> None:
        """Another database was copied over this one, which SQLite does not count as an outside change."""
        self._connections += 1
        self.note_own_write()

    def check_whole(self) -> None:
        """Refuses a file that is gone, or that lacks a change which it was seen to hold."""
        self._follow_file()
        with suppress(Damaged), self.plain_errors():
            if self._holds_expected(self.conn):
                return
        raise self._displaced()

    def _holds_expected(self, conn: sqlite3.Connection) -> bool:
        lacking = {
            one for one in self.expected if not conn.execute("SELECT 1 FROM changes WHERE id = ?", [one]).fetchall()
        }
        return not lacking or lacking.issubset(self.forgotten())

    def _follow_file(self) -> None:
        """SQLite would go on with a file that was replaced, or with its cached pages of one that was overwritten."""
        state = _state(self.path)
        if self.conn.in_transaction:
            return
        if state is None:
            raise self._displaced()
        if self._snapshot:
            if state != self._state or _writable(self.path):
                expected = self.expected
                self.reopen(self.path)
                self.expected = expected
        elif state != self._state:
            self._reconnect()
            self._state = state
        else:
            # File times can be too coarse to show an overwrite.
            self.rows("PRAGMA shrink_memory")

    def _reconnect(self) -> None:
        with self.plain_errors():
            conn = crash_journals.connect(self.path, "mode=rw")
        try:
            with suppress(Damaged), self.plain_errors():
                if not beside(self.path.resolve(), "-wal").exists() and self._is_same(conn):
                    _make_durable(conn)
                    conn.execute("PRAGMA foreign_keys = ON")
                    conn, new = self.conn, conn
                    self._use(new)
                    return
            raise self._displaced()
        finally:
            conn.close()

    def _is_same(self, conn: sqlite3.Connection) -> bool:
        found = conn.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchall()
        return found == [(APPLICATION_ID, VERSION)] and self._holds_expected(conn)

    def is_at(self, path: Path) -> bool:
        """Whether `path` names the very file that is open."""
        state = _state(path)
        return bool(state and self._state and state.file == self._state.file)

    def _displaced(self) -> Displaced:
        return Displaced(_("The database was moved or replaced while it was open."), file=self.path)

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


def _make_durable(conn: sqlite3.Connection) -> None:
    # Deleting the journal is the commit, and only EXTRA syncs that. macOS empties the disk's cache only for fullfsync.
    conn.execute("PRAGMA synchronous = EXTRA")
    conn.execute("PRAGMA fullfsync = ON")
    # The file is touched only by the commit, whose journal then has the first page that `crash_journals` knows it by.
    conn.execute("PRAGMA cache_spill = OFF")


class _State(NamedTuple):
    """Which file a name stands for, and what changes with any write to it."""

    file: tuple[int, int]
    size: int
    times: tuple[int, int]


def _state(path: Path) -> _State | None:
    with suppress(OSError):
        found = path.stat()
        return _State((found.st_dev, found.st_ino), found.st_size, (found.st_mtime_ns, found.st_ctime_ns))
    return None


def _writable(path: Path) -> bool:
    return os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)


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
        conn.execute("SELECT * FROM changes ORDER BY rowid DESC LIMIT 20").fetchall()
    checks += [
        f"SELECT 'ok' WHERE NOT EXISTS (SELECT 1 FROM {table} WHERE NOT json_valid({column}))"
        for table, column in texts
    ]
    return all(conn.execute(check).fetchall() == [("ok",)] for check in checks)
