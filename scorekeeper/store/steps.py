"""This laptop's undo steps. A step says which values to put back, and what it expects to find in their place.

Each night has a stack of its own, so undo at one table never reaches into another night; what concerns many nights lies
on the ARCHIVE stack.
"""

from collections.abc import Collection, Mapping

from msgspec import Struct

from scorekeeper.history.changes import Fields, digest
from scorekeeper.history.night_fields import CAME_WITH, entry_keys, sheet_prefix, sheets_in
from scorekeeper.store.database import Database, as_json
from scorekeeper.store.log import Log
from scorekeeper.store.new_change import NewChange


class Reversal(Struct, frozen=True, array_like=True):
    """For one record. A step that has `made` it expects all of it unchanged."""

    record: str
    fields: Fields
    expected: str
    made: bool = False


class Step(Struct, frozen=True, omit_defaults=True):
    """Undoing the import of a database forgets the changes from `first` to `last`, and keeps them for redo.

    The nights that were `moved` to another database are fetched back by `store.moving`.
    """

    reversals: list[Reversal] = []
    answers: bool = False
    first: str = ""
    last: str = ""
    forgotten: list[tuple[str, str]] = []
    moved: list[str] = []
    moved_to: str = ""


def expectation(fields: Fields, names: Collection[str], made: bool, beginnings: int = 1) -> str:
    """Covers these fields, and what builds on them: the seats and other entries of a sheet, a draw's round."""
    if made:
        values = {name: value for name, value in fields.items() if value is not None and name != CAME_WITH}
        return digest(values, beginnings)
    begun = [f"{table}players" for table in _first_tables(names)]
    watched = {name: fields.get(name) for name in (*names, *begun)}
    there = sheets_in(fields)
    sheets = {prefix: there.get(prefix, {}) for prefix in map(sheet_prefix, names) if prefix is not None}
    return digest(watched, {prefix: (sheet.get("players"), entry_keys(sheet)) for prefix, sheet in sheets.items()})


def _first_tables(names: Collection[str]) -> list[str]:
    """Of the rounds whose proposed seating is among these fields."""
    return [f"table/{name.removeprefix('proposed/')}/1/" for name in names if name.startswith("proposed/")]


def reversal(log: Log, record: str, fields: Fields, made: bool) -> Reversal:
    now = (
        log.shown(record).fields if made else log.narrowed(record, [*map(sheet_prefix, fields), *_first_tables(fields)])
    )
    expected = expectation(now, fields, made, len(log.record(record).beginnings))
    return Reversal(record, fields, expected, made)


def add(database: Database, log: Log, scope: int, label: Mapping[str, str], change: NewChange) -> None:
    """For the change that was appended last."""
    reversals = [reversal(log, record, fields, record in change.made) for record, fields in change.undo.items()]
    step = push(database, scope, label, Step(reversals, change.answers))
    note_change(database, step)
    for own_scope, record, names in change.parts:
        part = reversal(log, record, {name: change.undo[record][name] for name in names}, made=False)
        push(database, own_scope, label, Step([part]), part_of=step)


def push(database: Database, scope: int, label: Mapping[str, str], step: Step, part_of: int | None = None) -> int:
    database.conn.execute("DELETE FROM steps WHERE scope = ? AND undone = 1", [scope])
    sql = "INSERT INTO steps (scope, label, body, part_of) VALUES (?, ?, ?, ?)"
    return database.conn.execute(sql, [scope, as_json(label), as_json(step), part_of]).lastrowid or 0


def note_change(database: Database, step: int) -> None:
    """The change that was appended last does, undoes or redoes this step."""
    database.conn.execute("UPDATE changes SET step = ? WHERE number = (SELECT max(number) FROM changes)", [step])
