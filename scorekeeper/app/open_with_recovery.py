"""Opening the database to change it. What to do about trouble is in `safety`, which loads when there is some."""

import os
from contextlib import suppress
from pathlib import Path

from scorekeeper.app.archive import Archive
from scorekeeper.errors import Missing, Refused
from scorekeeper.i18n import _
from scorekeeper.store.database import default_path
from scorekeeper.store.preferences import UNFINISHED_MOVE
from scorekeeper.store.second_copy import OLD_SPARE, Lacking, SecondCopy, current_path

__all__ = ["THROWAWAY", "Lacking", "lacking", "locate", "open_guarded"]

# The preference that marks a database of which nothing is to be kept.
THROWAWAY = "throwaway"


def _exists(path: Path) -> bool:
    # Path.exists raises where a folder may not be entered.
    return os.access(path, os.F_OK)


def locate(path: Path | None) -> Path:
    """`path` or the default, unless that is gone and the player chose to carry on in the moved file."""
    return current_path(path or default_path())


def open_guarded(path: Path, may_be_new: bool = False) -> Archive:
    """An archive that keeps a second copy of each change, and notices a file that lacks one.

    Unless it `may_be_new`, a database that has a second copy and is not there is missed.
    """
    copy = SecondCopy(path)
    if not (_exists(path) or may_be_new) and (copy.has_changes() or copy.moved_to()):
        raise Missing(_("The database is missing."), file=path)
    if (away := copy.moved_to()) and _exists(path) and not _exists(away):
        # The file was moved back.
        SecondCopy(away).hand_over(path)
    archive = Archive(path)
    if not archive.preference(THROWAWAY):
        if copy.files(OLD_SPARE):
            from scorekeeper.store.upgrade.old_spares import convert_spares

            convert_spares(archive.store, copy)
        archive.store.guard(copy)
    if archive.preference(UNFINISHED_MOVE):
        from scorekeeper.store.moving import settle

        # A database that cannot be written can still be read.
        with suppress(Refused):
            settle(archive.store)
    return archive


def lacking(archive: Archive) -> Lacking:
    """What the second copy has and the database has lost. Settle it with `safety.bring_back` or `leave_out`."""
    store = archive.store
    return store.second_copy.compare(store.database, store.log) if store.second_copy else Lacking()
