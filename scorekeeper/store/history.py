"""The one path for every change, and its named undo.

A change is a list of row edits. Each night has a stack of its own, so undo at one table never reaches into another
night; what concerns many nights lies on the ARCHIVE stack.
"""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import msgspec

from scorekeeper.errors import Refused
from scorekeeper.i18n import _, in_every_language, language
from scorekeeper.records import Label
from scorekeeper.store.database import Database

T = TypeVar("T")
Columns = dict[str, Any]

# Other nights may have come to use these rows, so undo leaves them if so and redo accepts finding them.
_SHARED = ("players", "seasons", "seats")


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class _Edit(msgspec.Struct, frozen=True, array_like=True):
    table: str
    key: Columns
    before: Columns | None
    after: Columns | None


class Change:
    """Edits made inside `History.change`."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.edits: list[_Edit] = []

    def create(self, table: str, columns: Columns) -> int:
        """Insert into a table whose key is a counted `id`."""
        row_id: Any = self._database.utils.table(table).insert(columns).last_rowid
        key = {"id": row_id}
        self.edits.append(_Edit(table, key, None, _read(self._database, table, key)))
        return int(row_id)

    def insert(self, table: str, key: Columns, columns: Columns) -> None:
        self._edit(_Edit(table, key, None, columns))

    def update(self, table: str, key: Columns, columns: Columns) -> None:
        row = self._existing(table, key)
        if after := {column: value for column, value in columns.items() if row[column] != value}:
            self._edit(_Edit(table, key, {column: row[column] for column in after}, after))

    def delete(self, table: str, key: Columns) -> None:
        self._edit(_Edit(table, key, self._existing(table, key), None))

    def _existing(self, table: str, key: Columns) -> Columns:
        row = _read(self._database, table, key)
        if row is None:
            raise Refused(_("This is no longer there. It may have been changed in another window."))
        return row

    def _edit(self, edit: _Edit) -> None:
        _apply(self._database, edit)
        self.edits.append(edit)


class History:
    """Each of `checks` is given the nights that an undo or redo has touched, and may refuse it."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.checks: list[Callable[[set[int]], None]] = []

    @contextmanager
    def change(self, scope: int, label: Label) -> Iterator[Change]:
        database = self._database
        with database.writing():
            change = Change(database)
            yield change
            if change.edits:
                raise_revisions(database, change.edits)
                database.utils.execute("DELETE FROM changes WHERE scope = ? AND undone = 1", [scope])
                database.utils.execute(
                    "INSERT INTO changes (scope, label, edits) VALUES (?, ?, ?)",
                    [scope, as_json(in_every_language(label)), as_json(change.edits)],
                )

    @contextmanager
    def part(self, change: Change, scope: int, label: Label) -> Iterator[Change]:
        """The part of `change` that concerns one night. It is a step at that night's table too."""
        part = Change(self._database)
        yield part
        change.edits += part.edits
        self._database.utils.execute("DELETE FROM changes WHERE scope = ? AND undone = 1", [scope])
        step = {"scope": scope, "label": as_json(in_every_language(label)), "edits": as_json(part.edits)}
        change.create("changes", step)

    def undo_name(self, scope: int) -> str | None:
        top = self._top(scope, undone=False)
        return top[1] if top else None

    def redo_name(self, scope: int) -> str | None:
        top = self._top(scope, undone=True)
        return top[1] if top else None

    def undo(self, scope: int) -> None:
        self._move(scope, undone=False)

    def redo(self, scope: int) -> None:
        self._move(scope, undone=True)

    def _top(self, scope: int, undone: bool) -> tuple[int, str] | None:
        order = "ASC" if undone else "DESC"
        sql = f"SELECT id, label FROM changes WHERE scope = ? AND undone = ? ORDER BY id {order} LIMIT 1"
        for change_id, label in self._database.rows(sql, [scope, undone]):
            names = _decoded(self._database, label, dict[str, str])
            return change_id, names.get(language()) or names.get("en", "")
        return None

    def _move(self, scope: int, undone: bool) -> None:
        database, top = self._database, None
        try:
            with database.writing():
                if top := self._top(scope, undone):
                    self._replay_all(top[0], undone)
        except sqlite3.IntegrityError:
            if top is None:
                raise
            # Left on its stack, the step would bar every step behind it for good.
            with database.writing():
                sql = "DELETE FROM changes WHERE id = ? OR (? AND scope = ? AND undone)"
                database.utils.execute(sql, [top[0], undone, scope])
            text = _("“{change}” cannot be taken back or repeated: what it concerns has been changed since.")
            raise Refused(text.format(change=top[1])) from None

    def _replay_all(self, change_id: int, undone: bool) -> None:
        database = self._database
        [(stored,)] = database.rows("SELECT edits FROM changes WHERE id = ?", [change_id])
        edits = _decoded(database, stored, list[_Edit])
        if not undone:
            edits = [_Edit(edit.table, edit.key, edit.after, edit.before) for edit in reversed(edits)]
        for edit in edits:
            _replay(database, edit)
        if _out_of_turn(database, change_id, edits):
            raise sqlite3.IntegrityError
        raise_revisions(database, edits)
        for check in self.checks:
            check(_nights_of(edits))
        database.utils.table("changes").update(change_id, {"undone": not undone})


def _nights_of(edits: list[_Edit]) -> set[int]:
    return {night for edit in edits if (night := edit.key.get("id" if edit.table == "nights" else "night_id"))}


def raise_revisions(database: Database, edits: list[_Edit]) -> None:
    """A revision is at least the time in milliseconds, so two copies of a database do not share one by chance."""
    nights = _nights_of(edits)
    for edit in edits:
        if edit.table == "players" and edit.before and edit.after and "name" in edit.after:
            seated = database.rows("SELECT night_id FROM seats WHERE player_id = ?", [edit.key["id"]])
            nights.update(night_id for (night_id,) in seated)
    database.conn.executemany(
        """INSERT INTO revisions VALUES (?, ?)
        ON CONFLICT (night_id) DO UPDATE SET revision = max(revision + 1, excluded.revision)""",
        [(night_id, time.time_ns() // 1_000_000) for night_id in nights],
    )


def _out_of_turn(database: Database, change_id: int, edits: list[_Edit]) -> bool:
    """An import that continued a night shares it with that night's own stack, and either may have moved on."""
    gap = "SELECT 1 FROM entries WHERE night_id = ? GROUP BY night_id HAVING max(position) >= count(*)"
    later = "SELECT 1 FROM changes WHERE scope = ? AND id > ? AND NOT undone"
    nights = {edit.key["night_id"] for edit in edits if edit.table == "entries"}
    parts = [[(edit.before or edit.after or {})["scope"], edit.key["id"]] for edit in edits if edit.table == "changes"]
    # Other seats would give a hand that was entered since to other people.
    parts += [[edit.key["id"], change_id] for edit in edits if _reseats_table(database, edit)]
    return any(database.rows(gap, [night]) for night in nights) or any(database.rows(later, part) for part in parts)


def _reseats_table(database: Database, edit: _Edit) -> bool:
    if edit.table != "nights" or not (edit.before and edit.after and "players" in edit.after):
        return False
    return bool(database.rows("SELECT 1 FROM nights WHERE id = ? AND part_of IS NOT NULL", [edit.key["id"]]))


def _decoded(database: Database, text: str, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, TypeError) as error:
        raise database.damaged() from error


def _replay(database: Database, edit: _Edit) -> None:
    found = _read(database, edit.table, edit.key)
    if edit.table == "rule_sets" and found != edit.before:
        # Saving rules is no step, so what was saved since an import stays.
        return
    if edit.table in _SHARED and edit.after is None:
        with suppress(sqlite3.IntegrityError):
            _apply(database, edit)
    elif edit.table in _SHARED and edit.before is None and found is not None:
        return
    elif edit.before is None or (found is not None and edit.before.items() <= found.items()):
        _apply(database, edit)
    else:
        raise sqlite3.IntegrityError


def _where(key: Columns) -> str:
    return " AND ".join(f'"{column}" = ?' for column in key)


def _read(database: Database, table: str, key: Columns) -> Columns | None:
    cursor = database.conn.execute(f'SELECT * FROM "{table}" WHERE {_where(key)}', [*key.values()])
    for row in cursor:
        return {column[0]: value for column, value in zip(cursor.description, row, strict=True) if column[0] not in key}
    return None


def _apply(database: Database, edit: _Edit) -> None:
    key, after = edit.key, edit.after
    if after is None:
        database.utils.execute(f'DELETE FROM "{edit.table}" WHERE {_where(key)}', [*key.values()])
    elif edit.before is None:
        row = key | after
        columns, marks = ", ".join(f'"{column}"' for column in row), ", ".join("?" * len(row))
        database.utils.execute(f'INSERT INTO "{edit.table}" ({columns}) VALUES ({marks})', [*row.values()])
    else:
        assignments = ", ".join(f'"{column}" = ?' for column in after)
        sql = f'UPDATE "{edit.table}" SET {assignments} WHERE {_where(key)}'
        database.utils.execute(sql, [*after.values(), *key.values()])
