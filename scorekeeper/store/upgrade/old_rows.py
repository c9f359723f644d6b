"""The tables of format 6 in memory, where their undo steps can be played back and forth."""

from collections import defaultdict
from typing import Any

import msgspec
from msgspec import Struct

from scorekeeper.store.database import Database

Row = dict[str, Any]
# A table's name, and the id of a night, player, season or booking.
Unit = tuple[str, int]

_KEYS = {
    "players": ("id",),
    "seasons": ("id",),
    "nights": ("id",),
    "bookings": ("id",),
    "seats": ("night_id", "label"),
    "entries": ("night_id", "position"),
    "season_seats": ("season_id", "label"),
}
_OWNERS = {"seats": "nights", "entries": "nights", "season_seats": "seasons"}


class RowEdit(Struct, array_like=True):
    table: str
    key: Row
    before: Row | None
    after: Row | None

    def reversed(self) -> "RowEdit":
        return RowEdit(self.table, self.key, self.after, self.before)


class OldStep(Struct):
    id: int
    scope: int
    label: dict[str, str]
    undone: int
    edits: list[RowEdit]


class OldRows:
    """`tables` has each row by the first of its keys, and then by the rest."""

    def __init__(self, database: Database) -> None:
        self.tables: dict[str, dict[int, dict[object, Row]]] = {table: defaultdict(dict) for table in _KEYS}
        for table, keys in _KEYS.items():
            cursor = database.conn.execute(f"SELECT * FROM old_{table} ORDER BY {', '.join(keys)}")
            names = [column[0] for column in cursor.description]
            for values in cursor:
                row = dict(zip(names, values, strict=True))
                self.tables[table][row[keys[0]]][row[keys[-1]]] = row
        self.preferences = {
            key: msgspec.json.decode(value) for key, value in database.rows("SELECT * FROM preferences")
        }
        self.rule_sets = database.rows("SELECT game, name, rules FROM old_rule_sets ORDER BY game, name")
        self.steps = _steps(database)
        self.tables_of: dict[int, set[int]] = defaultdict(set)
        self.whole_of: dict[int, int] = {}
        for night_id, row in self.ever("nights").items():
            if row.get("part_of"):
                self.tables_of[row["part_of"]].add(night_id)
                self.whole_of[night_id] = row["part_of"]
        bookings = {row["uid"]: booking_id for booking_id, row in self.ever("bookings").items()}
        for step in self.steps:
            for edit in step.edits:
                if edit.table == "bookings" and "uid" in edit.key:
                    edit.key = {"id": bookings.get(edit.key["uid"], 0)}
        for step in reversed(self.steps):
            self._merge_by_pointer(step)

    def row(self, table: str, row_id: int) -> Row | None:
        return self.tables[table][row_id].get(row_id)

    def ever(self, table: str) -> dict[int, Row]:
        """Also the rows that only undo or redo would bring back."""
        edits = (edit for step in self.steps for edit in step.edits if edit.table == table)
        rows = {edit.key["id"]: edit.before or edit.after or {} for edit in edits if not (edit.before and edit.after)}
        return dict(sorted((rows | {key: own[key] for key, own in self.tables[table].items() if own}).items()))

    def _merge_by_pointer(self, step: OldStep) -> None:
        """A merge moved seats and bookings and deleted a player. Now they stay his, and he points to the other."""
        moves = [
            (edit, column)
            for edit in step.edits
            for column in ("player_id", "other_id")
            if edit.before and edit.after and column in edit.after
        ]
        into = {(edit.before or {})[column]: (edit.after or {})[column] for edit, column in moves}
        step.edits = [edit for edit in step.edits if not any(edit is move for move, _column in moves)]
        for edit, _column in () if step.undone else moves:
            self.apply(edit.reversed())
        for edit in step.edits:
            if edit.table == "players" and edit.before and not edit.after and (gone := edit.key["id"]) in into:
                if not step.undone:
                    self.tables["players"][gone][gone] = edit.before | {"into": into[gone]}
                edit.before, edit.after = {"into": None}, {"into": into[gone]}

    def unit(self, edit: RowEdit) -> Unit | None:
        if edit.table not in _KEYS:
            return None
        table, row_id = _OWNERS.get(edit.table, edit.table), int(edit.key[_KEYS[edit.table][0]])
        return table, self.whole_of.get(row_id, row_id) if table == "nights" else row_id

    def apply(self, edit: RowEdit) -> None:
        """Players and seasons stay, since other nights may have come to use them."""
        if edit.table in _KEYS:
            keys = _KEYS[edit.table]
            rows, key = self.tables[edit.table][edit.key[keys[0]]], edit.key[keys[-1]]
            if edit.after is None:
                if edit.table not in ("players", "seasons", "seats"):
                    rows.pop(key, None)
            elif edit.before is None or key in rows:
                rows[key] = rows.get(key, {}) | edit.key | edit.after

    def fits(self, edit: RowEdit) -> bool:
        """Whether the row is as this edit found it."""
        if edit.table not in _KEYS or (
            edit.table in ("players", "seasons", "seats") and not (edit.before and edit.after)
        ):
            return True
        keys = _KEYS[edit.table]
        row = self.tables[edit.table][edit.key[keys[0]]].get(edit.key[keys[-1]])
        if row is None or edit.before is None:
            return row is edit.before
        return all(row.get(column) == value for column, value in edit.before.items() if column != "turn" or value)


def _steps(database: Database) -> list[OldStep]:
    """One that cannot be read could not be undone before either."""
    steps = []
    for step_id, scope, label, undone, edits in database.rows("SELECT * FROM old_changes ORDER BY id"):
        try:
            names, decoded = (
                msgspec.json.decode(label, type=dict[str, str]),
                msgspec.json.decode(edits, type=list[RowEdit]),
            )
        except (ValueError, TypeError):
            continue
        steps.append(OldStep(step_id, scope, names, undone, decoded))
    return steps
