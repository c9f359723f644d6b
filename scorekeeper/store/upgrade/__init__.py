"""What a database of format 6 or older holds becomes the beginning of its history.

The same file always gives the same changes, so a backup from before the upgrade meets its database again.
"""

import sqlite3

from scorekeeper.history.changes import Edit, kind_of, make_change
from scorekeeper.store.database import Database
from scorekeeper.store.log import Log

_RECORDS_IN_A_CHANGE = 200
_LABEL = {"de": "Stand vor dem Update", "en": "As it was before the update"}
_OLD = ("entries", "seats", "season_seats", "bookings", "nights", "players", "seasons", "changes", "rule_sets")


def begin_history(database: Database) -> None:
    if not database.rows("SELECT 1 FROM sqlite_master WHERE name = 'old_nights'"):
        return
    if database.rows("SELECT 1 FROM old_seasons UNION SELECT 1 FROM old_rule_sets UNION SELECT 1 FROM preferences"):
        from scorekeeper.history.night_merging import MALFORMED

        try:
            _convert(database)
        except (*MALFORMED, sqlite3.IntegrityError) as error:
            if isinstance(error.__cause__, sqlite3.OperationalError):
                raise
            raise database.damaged() from error
    for table in _OLD:
        database.conn.execute(f"DROP TABLE old_{table}")


def _convert(database: Database) -> None:
    from scorekeeper.store.steps import push
    from scorekeeper.store.tables import update_tables
    from scorekeeper.store.upgrade.old_fields import OldFields
    from scorekeeper.store.upgrade.old_rows import OldRows
    from scorekeeper.store.upgrade.old_steps import convert_steps

    conn, log, old = database.conn, Log(database), OldFields(OldRows(database))
    records = old.everything()
    steps = convert_steps(old, records)
    old.keep_ids(conn)
    names = sorted(records, key=lambda name: kind_of(name) not in ("player", "season"))
    for start in range(0, len(names), _RECORDS_IN_A_CHANGE):
        edits = {name: Edit((), records[name]) for name in names[start : start + _RECORDS_IN_A_CHANGE]}
        log.append(make_change(0, _LABEL, log.heads(), edits, salted=False), own=True)
    revisions = database.rows("SELECT * FROM revisions")
    update_tables(database, log, dict.fromkeys(names), check=False)
    # A half-entered hand is kept with its night's revision.
    conn.executemany("REPLACE INTO revisions VALUES (?, ?)", revisions)
    conn.execute("DELETE FROM preferences WHERE key GLOB 'rematch_of.*'")
    ids: dict[int, int] = {}
    for one in steps:
        ids[one.id] = push(database, one.scope, one.label, one.step)
    for one in steps:
        sql = "UPDATE steps SET undone = ?, part_of = ? WHERE id = ?"
        conn.execute(sql, [one.undone, ids.get(one.part_of), ids[one.id]])
