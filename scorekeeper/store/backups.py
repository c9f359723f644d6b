"""Rotating backups, each a whole database in one file. They are written by SQLite, never copied from an open file."""

import datetime
import re
import time
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from scorekeeper.errors import Damaged, Refused, file_trouble
from scorekeeper.files.disk import replacing
from scorekeeper.i18n import _
from scorekeeper.store.crash_journals import LOGS, beside
from scorekeeper.store.database import BACKUPS, Database

KEPT_PER_REASON = 10
KEPT_MONTHS = 12

_STAMP = "%Y-%m-%d_%H-%M-%S"
_NAME = re.compile(r"(\d+)_(\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d)_(\w+)\.db")
_ABANDONED_SECONDS = 3600


class Backup(Struct, frozen=True):
    """`number` counts up, so the order holds even if the clock was wrong."""

    path: Path
    number: int
    made: datetime.datetime
    reason: str


def folder_of(database_path: Path) -> Path:
    return beside(database_path, BACKUPS)


def backups_of(database_path: Path) -> list[Backup]:
    """The newest first."""
    found = []
    with suppress(OSError):
        for path in folder_of(database_path).iterdir():
            if match := _NAME.fullmatch(path.name):
                with suppress(ValueError):
                    found.append(Backup(path, int(match[1]), datetime.datetime.strptime(match[2], _STAMP), match[3]))
    return sorted(found, key=lambda backup: (backup.number, backup.made), reverse=True)


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise file_trouble(error, folder) from None


def back_up(database: Database, reason: str) -> Path:
    """`reason` is one word: night, import, imported, exchange, restore or migration. Call it outside a transaction."""
    folder = folder_of(database.path)
    make_folder(folder)
    number = max((backup.number for backup in backups_of(database.path)), default=0) + 1
    word = re.sub(r"\W+", "_", reason) or "backup"
    path = folder / f"{number:05}_{datetime.datetime.now().strftime(_STAMP)}_{word}.db"
    save_copy(database, path)
    _rotate(database.path)
    return path


def back_up_daily(database: Database, reason: str) -> None:
    """Unless there is one of today. What follows does not depend on it."""
    if not any(one.made.date() == datetime.date.today() for one in backups_of(database.path)):
        with suppress(Refused):
            back_up(database, reason)


def save_copy(database: Database, target: Path) -> None:
    """Everything in one file. SQLite reads every row for it, so a damaged database fails here and leaves no copy."""
    refuse_if_in_use(database.path, target)
    if any(beside(target, suffix).exists() for suffix in LOGS):
        # SQLite would lay that log over the copy.
        raise Refused(_("A database of this name is open, or was not closed. Choose another name."), file=target)
    with replacing(target) as scratch:
        try:
            database.rows("VACUUM INTO ?", [str(scratch.absolute())])
        except Damaged:
            raise
        except Refused as refusal:
            refusal.file = target
            raise


def refuse_if_in_use(database_path: Path, other: Path) -> None:
    for suffix in ("", *LOGS):
        with suppress(OSError):
            if other.samefile(beside(database_path, suffix)):
                raise Refused(_("This is the database that is in use. Choose another file."), file=other)


def surplus(backups: list[Backup]) -> list[Backup]:
    """Counted by reason, so that an afternoon of imports cannot push out the backups of the nights."""
    kept = set()
    for reason in {backup.reason for backup in backups}:
        kept.update([backup for backup in backups if backup.reason == reason][:KEPT_PER_REASON])
    last_of_month: dict[tuple[int, int], Backup] = {}
    for backup in backups:
        last_of_month.setdefault((backup.made.year, backup.made.month), backup)
    kept.update(list(last_of_month.values())[:KEPT_MONTHS])
    return [backup for backup in backups if backup not in kept]


def _rotate(database_path: Path) -> None:
    for backup in surplus(backups_of(database_path)):
        with suppress(OSError):
            backup.path.unlink()
    for scratch in folder_of(database_path).glob(".*.part*"):
        with suppress(OSError):
            if time.time() - scratch.stat().st_mtime > _ABANDONED_SECONDS:
                scratch.unlink()
