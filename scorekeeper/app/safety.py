"""Backups and copies, and the ways back when the database is damaged, missing, moved or overwritten."""

from contextlib import suppress
from itertools import islice
from pathlib import Path

from msgspec import Struct

from scorekeeper.app.archive import Archive
from scorekeeper.app.changes_in_words import changed_since, differences
from scorekeeper.app.open_with_recovery import open_guarded
from scorekeeper.errors import Damaged, Displaced, Missing, Refused
from scorekeeper.history.changes import Change, kind_of, uid_of
from scorekeeper.i18n import _
from scorekeeper.store import backups, restoring
from scorekeeper.store.backups import Backup, backups_of
from scorekeeper.store.restoring import Contents, recover
from scorekeeper.store.second_copy import SecondCopy

__all__ = ["Backup", "Contents", "backups_of", "recover"]

Changes = list[Change]
_SEARCHED = 2000


def back_up_night(archive: Archive) -> None:
    archive.store.database.check_whole()
    backups.back_up(archive.store.database, "night")


def save_copy(archive: Archive, target: Path) -> None:
    backups.save_copy(archive.store.database, target)


class Restoring(Struct, frozen=True):
    """What a backup holds, and what would be `gone` with it. None: that cannot be told."""

    contents: Contents
    gone: list[str] | None


def look_into(source: Path, archive: Archive | None = None) -> Restoring:
    with restoring.staged(source) as copy:
        contents = restoring.contents(copy)
        if archive and in_place(archive):
            with suppress(Refused):
                log = archive.store.log
                later = [change for change in log.between(0, log.count()) if not copy.log.holds(change.id)]
                records = dict.fromkeys(record for change in later for record in change.edits)
                return Restoring(
                    contents, differences(archive.store, records, lambda name: copy.log.shown(name).fields)
                )
    return Restoring(contents, None)


def latest_good(path: Path) -> Backup | None:
    """Not one from before a restore, which would bring back what was given up."""
    return restoring.latest_good(path, SecondCopy(path).set_aside()) or restoring.latest_good(path)


def open_repaired(path: Path) -> tuple[Archive, list[str]]:
    """A damaged or missing database begins again from its latest backup. Also says what was done."""
    try:
        return open_guarded(path), []
    except (Damaged, Missing):
        if not SecondCopy(path).has_changes():
            raise
    backup = restoring.latest_good(path, SecondCopy(path).set_aside())
    kept = recover(path, backup.path if backup else None)
    said = [_("The database could not be opened, and was made anew from its backups and second copy.")]
    return open_guarded(path), [*said, *([_("The damaged file was kept") + f": {kept}"] if kept else [])]


def restore(archive: Archive, source: Path) -> Path | None:
    """Gives the file that keeps the state before, if there was one."""
    with archive.changing() as store:
        return restoring.restore(store, source)


# The open file is no longer at its place


def in_place(archive: Archive) -> bool:
    try:
        archive.store.database.check_whole()
    except Displaced:
        return False
    return True


def find_moved(archive: Archive) -> Path | None:
    """Looks where a slip of the mouse puts a file or its folder: next to it, one folder down, or one up."""
    path = archive.path.resolve()
    above = path.parent.parent
    for folder, pattern in ((path.parent, "*"), (path.parent, "*/*"), (above, "*"), (above, "*/*")):
        with suppress(OSError):
            for candidate in islice(folder.glob(pattern), _SEARCHED):
                # Sync folders keep what they have replaced in hidden files.
                hidden = any(part.startswith(".") for part in candidate.relative_to(folder).parts)
                if candidate != path and not hidden and archive.store.database.is_at(candidate):
                    return candidate
    return None


def carry_on_in(archive: Archive, path: Path) -> None:
    """Take the file at `path` as it is, also after a restart. It may lack changes: ask `open_with_recovery.lacking`."""
    if not path.is_file():
        raise Refused(_("This file or folder does not exist."), file=path)
    old = archive.path
    with archive.changing() as store:
        store.database.reopen(path)
        if store.second_copy and path.resolve() != old.resolve():
            store.second_copy.hand_over(path)
            store.guard(SecondCopy(path))


def save_in_place(archive: Archive) -> None:
    """Write all that is open, with its undo history, to where the database was."""
    if not archive.path.exists():
        backups.make_folder(archive.path.parent)
        save_copy(archive, archive.path)
    carry_on_in(archive, archive.path)


# The file lacks confirmed changes


def forgotten(archive: Archive) -> list[Change]:
    """What was set aside by restoring, by undoing an import, or by going on without it."""
    store = archive.store
    return store.second_copy.forgotten(store.log) if store.second_copy else []


def in_words(archive: Archive, changes: list[Change]) -> list[str]:
    """What these would bring."""
    store = archive.store
    with store.database.attempt(keep=False):
        before = store.log.count()
        store.history.receive(changes)
        return changed_since(store, before)


def bring_back(archive: Archive, changes: list[Change]) -> tuple[int, int | None]:
    """Gives their number, and the night that they changed last if it is still being played."""
    if not changes:
        return 0, None
    with suppress(Refused):
        backups.back_up(archive.store.database, "restore")
    with archive.changing() as store, store.database.writing():
        received = store.history.receive(changes)
        edited = (name for change in reversed(received.taken) for name in change.edits if kind_of(name) == "night")
        nights = [store.nights.id_of(uid_of(name)) for name in dict.fromkeys(edited)]
        for night_id in nights:
            # What was half entered when the copy was made has been booked since.
            store.preferences.set(f"drafts.{night_id}", None)
        last = store.nights.get(nights[0]) if nights else None
    leave_out(archive, received.refused + received.waiting)
    return len(received.taken), last.id if last and not (last.deleted or last.counted().finished) else None


def leave_out(archive: Archive, changes: list[Change]) -> None:
    """They raise no offer again, and can still be had as `forgotten`."""
    if changes and archive.store.second_copy:
        archive.store.second_copy.put_aside(change.id for change in changes)
