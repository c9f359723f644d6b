"""Opening the database for a night's play. What to do about trouble is in `safety`, which loads when there is some."""

import os
from pathlib import Path

from scorekeeper.app.archive import Archive
from scorekeeper.errors import Missing
from scorekeeper.i18n import _
from scorekeeper.store import marks
from scorekeeper.store.database import default_path
from scorekeeper.store.spares import Spares


def _exists(path: Path) -> bool:
    # Path.exists raises where a folder may not be entered.
    return os.access(path, os.F_OK)


def locate(path: Path | None) -> Path:
    """`path` or the default, unless that is gone and the player chose to carry on in the moved file."""
    path = place = path or default_path()
    visited = set()
    while place not in visited and not _exists(place):
        visited.add(place)
        place = Spares(place).moved_to() or place
    return path if place in visited else place


def open_guarded(path: Path) -> Archive:
    """An archive that keeps a spare of each night it changes, and notices a file that lacks its commits."""
    spares = Spares(path)
    if not _exists(path) and (any(spares.all()) or spares.moved_to()):
        raise Missing(_("The database is missing."), file=path)
    if (away := spares.moved_to()) and _exists(path) and not _exists(away):
        # The file was moved back.
        Spares(away).hand_over(path)
    archive = Archive(path)
    archive.spares = spares
    archive.store.database.begin_marking()
    return archive


def spare_marks(archive: Archive) -> dict[str, int]:
    spares = archive.spares.all() if archive.spares else ()
    return dict(sorted((spare.writer, spare.count) for spare in spares))


def is_whole(archive: Archive) -> bool:
    """Whether the file has seen every hand that has a spare. If so, that is demanded of it from now on."""
    database, expected = archive.store.database, spare_marks(archive)
    with database.reading():
        whole = marks.holds(database.conn, expected)
    if whole and archive.spares:
        database.expected = expected | database.expected
        archive.spares.drop_old()
    return whole
