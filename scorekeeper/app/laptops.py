"""Keeping level with other laptops through a shared folder."""

import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from msgspec import Struct

from scorekeeper.app.archive import Archive
from scorekeeper.app.changes_in_words import changed_since
from scorekeeper.errors import Refused
from scorekeeper.history.changes import Change, in_language, kind_of
from scorekeeper.history.folder import Stamp, listing
from scorekeeper.i18n import _
from scorekeeper.store import Store
from scorekeeper.store.backups import back_up_daily
from scorekeeper.store.exchange import Folder, Survey
from scorekeeper.store.history import Received, in_order
from scorekeeper.store.preferences import SHARED_FOLDER, SHARING
from scorekeeper.store.second_copy import SecondCopy

# So many bytes of changes are taken in at a time while the window is open, so that no key waits for more.
_BATCH_BYTES = 8_000
# A larger change than this waits until nobody is entering hands.
_SMALL_BYTES = 40_000
_PAUSE_SECONDS = 0.05


class Unrelated(Refused):
    """The folder has changes, but none that the database has too."""


class Exchange(Struct, frozen=True):
    """`remarks` name what could not be taken in, `latest` the last change that was. More may have been `postponed`."""

    received: int = 0
    sent: int = 0
    remarks: tuple[str, ...] = ()
    latest: str = ""
    missing: bool = False
    postponed: bool = False


class Preview(Struct, frozen=True):
    """What a first exchange would bring in."""

    lines: list[str]
    unrelated: bool
    questions: int
    remarks: tuple[str, ...]


def shared_folder(archive: Archive) -> Path | None:
    """The one that was chosen last, whether or not it is in use."""
    return Path(name) if (name := archive.preference(SHARED_FOLDER)) else None


def share_through(archive: Archive, folder: Path | None) -> None:
    """None stops sharing."""
    with archive.changing() as store, store.database.writing():
        store.preferences.set(SHARING, True if folder else None)
        if folder:
            store.preferences.set(SHARED_FOLDER, str(folder))


def state_of(archive: Archive) -> object:
    """Is another once the database has gained or lost a change."""
    return archive.store.log.heads()


def _folder(store: Store, path: Path) -> Folder:
    return Folder(path, store.second_copy.path if store.second_copy else None)


def _is_unrelated(store: Store, survey: Survey) -> bool:
    return bool(survey.present and store.log.count()) and not survey.shares_changes


def _offered(store: Store, survey: Survey) -> list[Change]:
    """With those that were forgotten here, if one of the folder's changes builds on them."""
    changes = survey.changes
    return changes + (store.second_copy.forgotten_parents(store.log, changes) if store.second_copy else [])


def preview(archive: Archive, path: Path) -> Preview:
    store = archive.store
    survey = _folder(store, path).survey(store.log, everything=True)
    nights = {name for change in survey.changes for name in change.edits if kind_of(name) == "night"}
    # Two laptops that imported the same sheet, or upgraded the same database, share nights but no change.
    unrelated = _is_unrelated(store, survey) and not nights & {f"night:{uid}" for uid in store.nights.listed_uids()}
    before, asked = store.log.count(), archive.question_count()
    with store.database.attempt(keep=False):
        received = store.history.receive(_offered(store, survey))
        remarks = survey.remarks(received.refused, received.waiting)
        return Preview(changed_since(store, before), unrelated, max(0, archive.question_count() - asked), remarks)


def exchange(archive: Archive, path: Path, join: bool = False) -> Exchange:
    """Raises Unrelated for what may be another group's folder, unless it is to `join` that."""
    with archive.changing() as store:
        return _exchange(store, _folder(store, path), join, partial(_take_at_once, store))


def _take_at_once(store: Store, ready: list[Change]) -> list[Received]:
    _back_up(store)
    return [store.history.receive(ready)]


def _back_up(store: Store) -> None:
    """A laptop that only receives ends no night, and would have none."""
    if store.log.count():
        back_up_daily(store.database, "exchange")


def _exchange(store: Store, folder: Folder, join: bool, take: Callable[[list[Change]], Iterable[Received]]) -> Exchange:
    if not folder.path.exists():
        return Exchange(
            remarks=(_("The shared folder {folder} is not there.").format(folder=folder.path),), missing=True
        )
    if not folder.path.is_dir():
        raise Refused(_("This is a file, not a folder."), file=folder.path)
    survey = folder.survey(store.log)
    if not join and _is_unrelated(store, survey):
        text = _("This folder has nothing in common with this database, so it may be another group's.")
        raise Unrelated(text, file=folder.path)
    (ready, waiting), taken, refused = in_order(store.log, _offered(store, survey)), list[Change](), list[Change]()
    left = len(ready)
    for received in take(ready) if ready else ():
        taken += received.taken
        refused += received.refused
        waiting += received.waiting
        left -= len(received.taken) + len(received.refused) + len(received.waiting)
    sent = folder.send(store.database, store.log, survey)
    latest = in_language(taken[-1].header.label) if taken else ""
    return Exchange(len(taken), sent, survey.remarks(refused, waiting), latest, postponed=left > 0)


class Sharing:
    """Exchanges for a window, in one other thread at a time. It holds the database only during an exchange.

    So that no key is kept waiting, nothing is taken in while someone is `typing`, and nothing large `at_table`.
    """

    def __init__(self, database: Path, folder: Path, typing: Callable[[], bool] = bool) -> None:
        self.database, self.path, self._typing = database, folder, typing
        self.at_table = self.stopped = False
        self._copy = SecondCopy(database)
        self._folder = Folder(folder, self._copy.path)
        self._level: tuple[dict[str, Stamp], object] | None = None
        self._last = Exchange()

    def exchange(self, state: object, join: bool = False) -> Exchange:
        """Does nothing if the folder and the database's `state` are as after the last time."""
        seen = (listing(self.path), state) if self.path.is_dir() else None
        if seen and seen == self._level and not (self._last.postponed and not self.at_table):
            return Exchange(remarks=self._last.remarks, postponed=self._last.postponed)
        if not self.database.exists():
            return Exchange()
        with Store(self.database) as store:
            store.guard(self._copy)
            self._last = _exchange(store, self._folder, join, lambda ready: self._take(store, ready))
            if self._last.received:
                self._bookmark_second_copy(store)
        self._level = seen
        return self._last

    def _bookmark_second_copy(self, store: Store) -> None:
        """Or the next hand would have to read through what has just come in."""
        self._copy.compare(store.database, store.log)

    def _take(self, store: Store, ready: list[Change]) -> Iterator[Received]:
        if not (self.at_table or self.stopped):
            _back_up(store)
        for batch in _batches(ready):
            if self._typing():
                self._bookmark_second_copy(store)
            while self._typing() and not self.stopped:
                time.sleep(_PAUSE_SECONDS)
            if self.stopped or (self.at_table and sum(map(_size, batch)) > _SMALL_BYTES):
                return
            with store.database.writing():
                # A restore switches the folder off, and what it forgot must not come back.
                if not store.preferences.get(SHARING):
                    return
                received = store.history.receive(batch)
            yield received
            if self.at_table:
                # SQLite serves waiting writers in no order, so the window's turn has to be left open.
                time.sleep(_PAUSE_SECONDS)


def _size(change: Change) -> int:
    return sum(map(len, change.edits.values()))


def _batches(changes: list[Change]) -> Iterator[list[Change]]:
    batch, size = list[Change](), 0
    for change in changes:
        if batch and size + _size(change) > _BATCH_BYTES:
            yield batch
            batch, size = [], 0
        batch.append(change)
        size += _size(change)
    yield batch
