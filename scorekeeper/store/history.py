"""The one way in which a database changes: a change is appended to the log, and the tables follow."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from msgspec import Struct

from scorekeeper.errors import Refused
from scorekeeper.history.changes import GONE, Change, Edit, Fields, kind_of, make_change
from scorekeeper.i18n import in_every_language
from scorekeeper.records import Label
from scorekeeper.store.database import Database
from scorekeeper.store.log import Log
from scorekeeper.store.new_change import REMOVAL, NewChange


class Received(Struct, frozen=True):
    """`waiting` build on a change that is not here. `refused` are no changes that Scorekeeper could have made."""

    taken: list[Change] = []
    waiting: list[Change] = []
    refused: list[Change] = []


def in_order(log: Log, changes: Iterable[Change]) -> tuple[list[Change], list[Change]]:
    """The new changes that have all that they build on, parents first, and those that must wait."""
    new = {change.id: change for change in changes if not log.holds(change.id)}
    children, lacking = defaultdict(list), {}
    for change in new.values():
        lacking[change.id] = {one for one in change.header.parents if one in new or not log.holds(one)}
        for parent in lacking[change.id]:
            children[parent].append(change)
    todo, ready = [change for change in reversed(new.values()) if not lacking[change.id]], []
    while todo:
        ready.append(change := todo.pop())
        for child in children[change.id]:
            lacking[child.id].remove(change.id)
            todo += [] if lacking[child.id] else [child]
    return ready, [change for change in new.values() if lacking[change.id]]


class History:
    """`on_append` is given every change that is appended, inside its transaction."""

    def __init__(self, database: Database, log: Log) -> None:
        self._database, self.log = database, log
        self.on_append: Callable[[Change], None] = lambda _change: None

    @contextmanager
    def change(self, scope: int | None, label: Label, check: bool = False) -> Iterator[NewChange]:
        """One step of that scope's undo. Without a scope it cannot be undone."""
        from scorekeeper.store import steps

        with self._database.writing():
            change = NewChange(self.log)
            yield change
            if change.writes:
                names = in_every_language(label)
                self.commit(change, names, check)
                if scope is not None and change.undo:
                    steps.add(self._database, self.log, scope, names, change)

    def commit(self, change: NewChange, label: Mapping[str, str], check: bool = False) -> None:
        from scorekeeper.store.tables import update_tables

        self._keep_equal_nights_one(change)
        edits = {record: self._edit(record, fields) for record, fields in change.writes.items()}
        self._append(make_change(change.time, label, self.log.heads(), edits), own=True)
        update_tables(self._database, self.log, {record: edit.fields for record, edit in edits.items()}, check)

    def _edit(self, name: str, fields: Fields) -> Edit:
        shown, record, removal = self.log.shown(name), self.log.record(name), REMOVAL.get(kind_of(name), "")
        kept = {removal: shown.fields[removal]} if shown.fields.get(removal) else {}
        return Edit(tuple(sorted(record.changes[at] for at in record.heads)), shown.pending_writes | kept | fields)

    def _keep_equal_nights_one(self, change: NewChange) -> None:
        """Nights that count once because they are equal must stay one when the one on show changes."""
        sql = """SELECT 'night:' || uid, same_as FROM night_ids JOIN nights USING (uid)
            WHERE same_as IS NOT NULL AND part_of IS NULL"""
        for twin, shown in self._database.rows(sql):
            if f"night:{shown}" in change.writes and twin not in change.writes:
                change.write(twin, {"deleted": GONE, "same_as": shown})

    def _append(self, change: Change, own: bool = False) -> None:
        self.log.append(change, own)
        self.on_append(change)

    def receive(self, changes: Iterable[Change]) -> Received:
        """Takes in, in whatever order they come, those that are new here and have all that they build on."""
        with self._database.writing():
            ready, waiting = in_order(self.log, changes)
            taken = self._take(ready)
            if len(taken) == len(ready):
                return Received(taken, waiting)
            left = [change for change in ready if not self.log.holds(change.id)]
            refused = [change for change in left if all(map(self.log.holds, change.header.parents))]
            return Received(taken, waiting + [change for change in left if change not in refused], refused)

    def _take(self, changes: Sequence[Change]) -> list[Change]:
        """All at once. If that fails, halving finds those that are to blame."""
        from scorekeeper.history.night_merging import MALFORMED
        from scorekeeper.store.tables import update_tables

        taken, before = [], self.log.count()
        try:
            with self._database.attempt():
                for change in changes:
                    if all(map(self.log.holds, change.header.parents)):
                        self._append(change)
                        taken.append(change)
                if taken:
                    update_tables(self._database, self.log, self.log.written_after(before), check=True)
        except (*MALFORMED, sqlite3.IntegrityError, sqlite3.ProgrammingError) as error:
            if isinstance(error, Refused) and isinstance(error.__cause__, sqlite3.Error):
                raise
            half = len(changes) // 2
            return self._take(changes[:half]) + self._take(changes[half:]) if half else []
        return taken

    def forget(self, last: int) -> None:
        """The database becomes what it was after the change of that number."""
        from scorekeeper.store.tables import update_tables

        with self._database.writing():
            edited = self.log.edited_after(last)
            self.log.cut(last)
            update_tables(self._database, self.log, dict.fromkeys(edited), check=False)

    def rebuild(self) -> None:
        """Makes the tables anew from the log alone."""
        from scorekeeper.store.tables import clear_tables, update_tables

        with self._database.writing():
            clear_tables(self._database)
            update_tables(self._database, self.log, dict.fromkeys(self.log.edited_after(0)), check=False)
