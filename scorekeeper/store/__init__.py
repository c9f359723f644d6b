"""One SQLite file with a group's history. A Store belongs to the thread that opened it."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from scorekeeper.history.changes import Change
from scorekeeper.store.database import Database, Migration, default_path
from scorekeeper.store.history import History
from scorekeeper.store.log import Log
from scorekeeper.store.nights import Nights
from scorekeeper.store.players import Players
from scorekeeper.store.preferences import SHARING, Preferences
from scorekeeper.store.questions import Questions
from scorekeeper.store.seasons import Seasons
from scorekeeper.store.second_copy import SecondCopy
from scorekeeper.store.tournaments import Tournaments
from scorekeeper.store.undo import Undo

if TYPE_CHECKING:
    from scorekeeper.store.kasse import Kasse
    from scorekeeper.store.phones import Phones
    from scorekeeper.store.summaries import Summaries


def _back_up_before_migration(database: Database) -> None:
    from scorekeeper.store.backups import back_up

    back_up(database, "migration")


def _begin_history(database: Database) -> None:
    from scorekeeper.store.upgrade import begin_history

    begin_history(database)


class Store:
    def __init__(self, path: Path | None = None) -> None:
        self.database = Database(path or default_path(), Migration(_back_up_before_migration, _begin_history))
        self.log = Log(self.database)
        self.history = History(self.database, self.log)
        self.questions = Questions(self.database)
        self.steps = Undo(self.database, self.history, self.questions, self._forget)
        self.players = Players(self.database, self.history)
        self.seasons = Seasons(self.database, self.history, self.players)
        self.nights = Nights(self.database, self.history, self.players, self.seasons)
        self.tournaments = Tournaments(self.database, self.history, self.nights)
        self.preferences = Preferences(self.database, self.history)
        self.second_copy: SecondCopy | None = None
        self._appended: list[Change] = []
        self._forgotten: list[str] = []

    # These three load when they are first used, since a table opens without them.

    @cached_property
    def kasse(self) -> "Kasse":
        from scorekeeper.store.kasse import Kasse

        return Kasse(self.database, self.players)

    @cached_property
    def phones(self) -> "Phones":
        from scorekeeper.store.phones import Phones

        return Phones(self.database)

    @cached_property
    def summaries(self) -> "Summaries":
        from scorekeeper.store.summaries import Summaries

        return Summaries(self.database)

    @property
    def path(self) -> Path:
        return self.database.path

    def guard(self, second_copy: SecondCopy) -> None:
        """From now on every change also goes into the second copy, and a file that lacks one is refused."""
        self.second_copy = second_copy
        self.database.forgotten = self.second_copy.set_aside
        self.database.after_commit = self.after_commit
        self.history.on_append = self._appended.append
        self.expect_what_is_here()

    def expect_what_is_here(self) -> None:
        if self.second_copy:
            self.database.expected = self.log.heads()

    def after_commit(self) -> None:
        # Those of an attempt that was rolled back are not here.
        changes = list({change.id: change for change in self._appended if self.log.holds(change.id)}.values())
        self._appended.clear()
        self.expect_what_is_here()
        if self._forgotten and self.second_copy:
            self.second_copy.put_aside(one for one in self._forgotten if not self.log.holds(one))
            self._forgotten = []
        if changes and self.second_copy:
            self.second_copy.keep(self.database, self.log, changes)

    def before_forgetting(self, change_ids: Iterable[str]) -> None:
        """Once they are gone they are set aside, at the next commit."""
        if self.second_copy:
            self.second_copy.keep(self.database, self.log, [])
            self._forgotten = list(change_ids)

    def _forget(self, changes: Sequence[Change]) -> None:
        """The shared folder stops, or it would bring them back."""
        self.before_forgetting(change.id for change in changes)
        if self.preferences.get(SHARING):
            self.preferences.set(SHARING, False)

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()
