"""The files that SQLite leaves beside a database after a crash.

SQLite lays such a log over whatever file has the database's name, also over a copy that was put there since.
The layouts read here are those of https://www.sqlite.org/fileformat.html.
"""

import re
import sqlite3
import struct
import time
from contextlib import closing, suppress
from pathlib import Path

LOGS = ("-wal", "-journal")
WAIT_SECONDS = 5
# Without a mode, SQLite would create an empty file in the place of one that was just moved.
_IMMUTABLE = "mode=ro&immutable=1"


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def connect(path: Path, mode: str) -> sqlite3.Connection:
    # SQLite takes no host name, so a Windows share is written as a path that starts with two slashes.
    uri = re.sub("^file://(?!/)", "file:////", path.absolute().as_uri())
    return sqlite3.connect(f"{uri}?{mode}", uri=True, timeout=WAIT_SECONDS, isolation_level=None)


def connect_unchanging(path: Path) -> sqlite3.Connection:
    """A connection that cannot alter the file. An ordinary one would fold a left-over log into it on closing."""
    path = path.resolve()
    if beside(path, "-wal").exists():
        return connect(path, _IMMUTABLE if _wal_is_foreign(path) else "mode=ro")
    conn = connect(path, _IMMUTABLE)
    with suppress(sqlite3.DatabaseError):
        # Only the first release wrote version 1, in WAL mode: any other way of reading it leaves a log behind.
        if conn.execute("PRAGMA user_version").fetchone()[0] > 1 and not _journal_is_hot(path):
            conn.close()
            return connect(path, "mode=ro")
    return conn


def put_foreign_logs_aside(path: Path) -> None:
    for suffix, is_foreign in (("-wal", _wal_is_foreign), ("-journal", _journal_is_foreign)):
        log = beside(path, suffix)
        with suppress(FileNotFoundError):
            if log.exists() and is_foreign(path):
                log.replace(beside(log, f".stale-{int(time.time())}"))
                beside(path, "-shm").unlink()


def unlock_logs(path: Path) -> None:
    """A log made while the database was read-only is read-only too, and would keep the database so."""
    for suffix in ("-wal", "-shm"):
        with suppress(OSError):
            log = beside(path, suffix)
            log.chmod(log.stat().st_mode | 0o200)


def _header(path: Path) -> bytes:
    """Closing the file drops this process's locks on it, so this is only for a file that it holds none on."""
    with path.open("rb") as file:
        return file.read(100)


def _wal_is_foreign(path: Path) -> bool:
    if _header(path)[18:20] == b"\x01\x01":
        return True
    # On Windows, ctime is when the file was made.
    changed = max(path.stat().st_ctime_ns, path.stat().st_mtime_ns)
    if changed <= beside(path, "-wal").stat().st_mtime_ns and _steps(path, "mode=ro") is not None:
        return False
    alone, with_log = _steps(path, _IMMUTABLE), _steps(path, "mode=ro")
    if alone is None or with_log is None:
        return alone is not None
    # A file's own log carries its undo history on.
    rewritten = any(with_log.get(step, edits) != edits for step, edits in alone.items())
    return rewritten or max(alone, default=0) > max(with_log, default=0)


def _steps(path: Path, mode: str) -> dict[int, bytes] | None:
    """None unless this is a sound database of ours."""
    with suppress(sqlite3.DatabaseError, UnicodeDecodeError), closing(connect(path, mode)) as conn:
        if conn.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]:
            column = "edits" if conn.execute("PRAGMA user_version").fetchone()[0] < 7 else "header"
            return dict(conn.execute(f"SELECT rowid, CAST({column} AS BLOB) FROM changes"))
    return None


def _journal_is_hot(path: Path) -> bool:
    """Left by a crash, and not the journal of someone who is writing right now."""
    if not beside(path, "-journal").exists():
        return False
    try:
        with closing(connect(path, "mode=ro")) as conn:
            conn.execute("PRAGMA user_version")
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK
    return False


def _journal_is_foreign(path: Path) -> bool:
    """The journal has the first page as it was. Its own database still has that, or the next change counter."""
    if not _journal_is_hot(path):
        return False
    journal, header = beside(path, "-journal").read_bytes(), _header(path)
    with suppress(struct.error):
        count, _nonce, _pages, start, page_size = struct.unpack_from(">5I", journal, 8)
        for at in range(start, start + count * (page_size + 8), page_size + 8):
            number, before = struct.unpack_from(">I100s", journal, at)
            if number == 1:
                own = header == before or int.from_bytes(header[24:28]) == int.from_bytes(before[24:28]) + 1
                return not own and _journal_is_hot(path)
    return False
