"""Every change of a database, kept away from its folder. It is a shared folder that happens to be local.

It is not synced to disk, so that a hand waits for one durable commit only. It outlasts a killed process.
"""

import os
import shutil
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

import platformdirs
from msgspec import Struct

from scorekeeper.errors import Refused, file_trouble
from scorekeeper.history.changes import ID_LENGTH, Change
from scorekeeper.history.folder import SUFFIX
from scorekeeper.i18n import _
from scorekeeper.store.database import Database
from scorekeeper.store.exchange import Folder, Survey, path_key, write_quietly
from scorekeeper.store.history import in_order
from scorekeeper.store.log import Log

OLD_SPARE = ".spare"
_SET_ASIDE, _MOVED = ".set-aside", "moved"


class Lacking(Struct, frozen=True):
    """What the database lacks. The `unrelated` changes were made in one that it has nothing in common with.

    Those that are `stuck` build on one that is lost in the second copy too, as the `remarks` say.
    """

    own: list[Change] = []
    unrelated: list[Change] = []
    stuck: list[Change] = []
    remarks: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.own or self.unrelated or self.stuck)


class SecondCopy:
    """A write error stops nothing, since the change is already in the database. It is noted as `trouble`."""

    def __init__(self, database_path: Path) -> None:
        self.path = platformdirs.user_data_path("scorekeeper-spares", appauthor=False) / path_key(database_path)
        self.folder = Folder(self.path, self.path, durable=False)
        self.trouble = ""
        # The database's latest changes when the second copy was last known to have all of it.
        self._heads: set[str] | None = None

    def files(self, *suffixes: str) -> list[Path]:
        with suppress(OSError):
            return [self.path / name for name in os.listdir(self.path) if name.endswith(suffixes)]  # noqa: PTH208
        return []

    def has_changes(self) -> bool:
        return bool(self.files(SUFFIX, OLD_SPARE))

    def keep(self, database: Database, log: Log, changes: list[Change]) -> None:
        """For changes that were just committed."""
        known, self._heads, self.trouble = self._heads, None, ""
        try:
            if known is not None and _follow(known, changes) and self.path.exists():
                self.folder.writer.append(changes, log.first())
                self._heads = _heads_after(known, changes)
            else:
                self.path.mkdir(parents=True, exist_ok=True)
                self._catch_up(database, log, self.folder.survey(log))
        except (OSError, Refused) as error:
            self._note(error)
        if os.access(self.path / _SET_ASIDE, os.F_OK):
            self._write_set_aside(self.set_aside().difference(change.id for change in changes))

    def _catch_up(self, database: Database, log: Log, survey: Survey) -> None:
        heads = set(log.heads())
        self.folder.send(database, log, survey, self.set_aside())
        self._heads = heads

    def _note(self, error: OSError | Refused) -> None:
        cause = (file_trouble(error, self.path) if isinstance(error, OSError) else error).cause
        self.trouble = _("The second copy cannot be written: {cause}").format(cause=cause)

    def compare(self, database: Database, log: Log) -> Lacking:
        """Also gives the second copy what it lacks."""
        try:
            survey, aside = self.folder.survey(log), self.set_aside()
        except Refused:
            return Lacking()
        try:
            self._catch_up(database, log, survey)
        except Refused as refusal:
            self._note(refusal)
        if back := {one for one in aside if log.holds(one)}:
            self._write_set_aside(aside - back)
        lacking = [change for change in survey.changes if change.id not in aside]
        ready, stuck = in_order(log, [*lacking, *self.forgotten_parents(log, lacking)])
        remarks = survey.remarks((), stuck) if stuck else ()
        # A file's name begins with the first change of the database that wrote it.
        unrelated = {
            one for one, (_change, file) in survey.new.items() if log.count() and not log.holds(file[:ID_LENGTH])
        }
        if any(log.holds(parent) for one in ready if one.id in unrelated for parent in one.header.parents):
            unrelated = set()
        own = [one for one in ready if one.id not in unrelated]
        return Lacking(own, [one for one in ready if one.id in unrelated], stuck, remarks)

    # What was forgotten on purpose

    def set_aside(self) -> set[str]:
        with suppress(OSError):
            return set((self.path / _SET_ASIDE).read_text("latin-1").split())
        return set()

    def put_aside(self, change_ids: Iterable[str]) -> None:
        self._write_set_aside(self.set_aside().union(change_ids))

    def _write_set_aside(self, change_ids: Collection[str]) -> None:
        if change_ids != self.set_aside():
            write_quietly(self.path / _SET_ASIDE, "\n".join(sorted(change_ids)).encode())

    def forgotten(self, log: Log) -> list[Change]:
        """Those that were set aside, and that the database still lacks."""
        aside = self.set_aside()
        with suppress(Refused):
            return [one for one in self.folder.survey(log, everything=True).changes if one.id in aside] if aside else []
        return []

    def forgotten_parents(self, log: Log, changes: Collection[Change]) -> list[Change]:
        """The forgotten changes that these build on."""
        wanted = self.set_aside().intersection(parent for change in changes for parent in change.header.parents)
        wanted.difference_update(change.id for change in changes)
        kept, found = {change.id: change for change in self.forgotten(log)} if wanted else {}, []
        while wanted:
            if change := kept.pop(wanted.pop(), None):
                found.append(change)
                wanted.update(change.header.parents)
        return found

    # A database that was moved

    def hand_over(self, new_path: Path) -> None:
        """The database is at `new_path` from now on."""
        new = SecondCopy(new_path)
        paths = self.files(SUFFIX, OLD_SPARE)
        # In this order, a kill at any point leaves a whole set where the next start looks.
        with suppress(OSError):
            new.path.mkdir(parents=True, exist_ok=True)
            new.put_aside(self.set_aside())
            for path in paths:
                shutil.copyfile(path, new.path / path.name)
            write_quietly(self.path / _MOVED, os.fsencode(new_path.resolve()))
            for path in (new.path / _MOVED, *paths):
                path.unlink(missing_ok=True)

    def moved_to(self) -> Path | None:
        with suppress(OSError):
            return Path(os.fsdecode((self.path / _MOVED).read_bytes()))
        return None


def current_path(path: Path) -> Path:
    """`path`, unless that is gone and the player chose to carry on in the moved file."""
    place, visited = path, set()
    while place not in visited and not os.access(place, os.F_OK):
        visited.add(place)
        place = SecondCopy(place).moved_to() or place
    return path if place in visited else place


def _heads_after(heads: set[str], changes: list[Change]) -> set[str]:
    built_on = {parent for change in changes for parent in change.header.parents}
    return heads.union(change.id for change in changes) - built_on


def _follow(heads: set[str], changes: list[Change]) -> bool:
    """False where another program's change lies between, which it may have been killed before keeping."""
    known = heads.union(change.id for change in changes)
    return bool(changes) and all(parent in known for change in changes for parent in change.header.parents)
