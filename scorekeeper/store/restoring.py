"""Looking into a backup, putting it in the database's place, and keeping a damaged database aside."""

import datetime
import shutil
import sqlite3
import tempfile
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from msgspec import Struct

from scorekeeper.errors import Damaged, Displaced, Refused, file_trouble
from scorekeeper.files.disk import replacing
from scorekeeper.games.night import Night
from scorekeeper.i18n import _
from scorekeeper.records import Stored, StoredTournament
from scorekeeper.store import Store
from scorekeeper.store.backups import Backup, back_up, backups_of, make_folder, refuse_if_in_use
from scorekeeper.store.crash_journals import LOGS, beside, connect_unchanging
from scorekeeper.store.database import Database, plain_errors, version_of
from scorekeeper.store.preferences import SHARED_FOLDER, SHARING
from scorekeeper.tournament.model import Tournament


class Contents(Struct, frozen=True):
    """What a backup holds; the newest night first."""

    nights: tuple[Night | Tournament, ...]
    players: tuple[str, ...]


def contents(copy: Store) -> Contents:
    nights = tuple(_whole(stored) for stored in reversed(copy.nights.of_season(None)))
    return Contents(nights, tuple(player.name for player in copy.players.all()))


def _whole(stored: Stored) -> Night | Tournament:
    return stored.tournament if isinstance(stored, StoredTournament) else stored.night


def latest_good(database_path: Path, forgotten: Collection[str] = ()) -> Backup | None:
    """The latest backup that is sound, and has none of the `forgotten` changes."""
    for backup in backups_of(database_path):
        with suppress(Refused), staged(backup.path) as copy:
            if not any(map(copy.log.holds, forgotten)):
                return backup
    return None


def restore(store: Store, source: Path) -> Path | None:
    """Replace everything by `source`, all or nothing; `store` stays usable. Gives the file with the state before."""
    database = store.database
    refuse_if_in_use(database.path, source)
    # Staged first, because the backup made next may rotate `source` away.
    with staged(source) as copy:
        try:
            database.check_whole()
            _check(store)
            before = back_up(database, "restore")
        except (Damaged, Displaced):
            return _replace_damaged(database.path, copy.database, database)
        # The folder that was chosen on this laptop stays, switched off, whatever the backup says.
        copy.preferences.set(SHARED_FOLDER, store.preferences.get(SHARED_FOLDER))
        copy.preferences.set(SHARING, None if store.preferences.get(SHARING) is None else False)
        store.before_forgetting(change.id for change in store.log.between(0, store.log.count()))
        with database.plain_errors():
            copy.database.conn.backup(database.conn, progress=_stop_if_busy)
        database.note_replaced()
        store.after_commit()
    return before


def recover(database_path: Path, source: Path | None) -> Path | None:
    """Put `source`, or an empty database, in the place of a damaged or missing one. Gives the file kept aside."""
    if source is not None:
        refuse_if_in_use(database_path, source)
    with staged(source) as copy:
        return _replace_damaged(database_path, copy.database)


def _replace_damaged(path: Path, good: Database, opened: Database | None = None) -> Path | None:
    path = path.resolve()
    make_folder(path.parent)
    kept = _keep_aside(path)
    try:
        with replacing(path) as scratch:
            good.rows("VACUUM INTO ?", [str(scratch)])
            if opened:
                opened.close()
            for suffix in (*LOGS, "-shm"):
                beside(path, suffix).unlink(missing_ok=True)
    finally:
        if opened:
            opened.reopen(opened.path)
    return kept if kept.exists() else None


def _keep_aside(path: Path) -> Path:
    """Byte for byte, with its log, which may hold the last hands."""
    stamp = f"{datetime.datetime.now():%Y-%m-%d_%H-%M-%S}"
    kept = path.with_name(f"{path.stem}-damaged-{stamp}{path.suffix}")
    while kept.exists():
        kept = kept.with_stem(kept.stem + "+")
    for suffix in ("", *LOGS):
        if beside(path, suffix).exists():
            with replacing(beside(kept, suffix)) as scratch:
                shutil.copyfile(beside(path, suffix), scratch)
    return kept


@contextmanager
def staged(source: Path | None) -> Iterator[Store]:
    """A checked copy in today's format. The source itself is only read."""
    try:
        folder = tempfile.TemporaryDirectory(prefix="scorekeeper-", ignore_cleanup_errors=True)
    except OSError as error:
        raise file_trouble(error, source) from None
    with folder:
        path = Path(folder.name) / "staged.db"
        try:
            if source is not None:
                _copy(source, path)
            with Store(path) as copy:
                _check(copy)
                yield copy
        except Refused as refusal:
            if refusal.file == path:
                refusal.file = source
            raise


def _copy(source: Path, target: Path) -> None:
    if not source.is_file():
        cause = _("This is a folder, not a file.") if source.is_dir() else _("This file or folder does not exist.")
        raise Refused(cause, file=source)
    with plain_errors(source), closing(connect_unchanging(source)) as conn:
        if not version_of(conn, source):
            raise Refused(_("This file is empty."), file=source)
        with closing(sqlite3.connect(target)) as copy:
            conn.backup(copy, progress=_stop_if_busy)


def _check(store: Store) -> None:
    if store.database.rows("PRAGMA integrity_check(1)") != [("ok",)]:
        raise store.database.damaged()
    try:
        store.nights.of_season(None)
    except Refused as refusal:
        # A garbled game or setting is refused like one in a night file, without naming the database.
        if refusal.file is None:
            raise store.database.damaged() from refusal
        raise


def _stop_if_busy(status: int, _remaining: int, _total: int) -> None:
    """Left alone, Python would try again for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise Refused(_("Another program is writing to the database. Try again in a moment."))
