"""Marks tell whether a file holds a given commit, whatever has been written to it since.

A window counts its commits in the database, under a name of its own. Undo, deleting and restoring never lower a count.
A file with a lower one has taken the database's place.
"""

import os
import sqlite3
import uuid
from collections.abc import Mapping

Marks = Mapping[str, int]

_PREFIX = "mark."


def new_writer() -> str:
    return os.urandom(6).hex()


def read(conn: sqlite3.Connection) -> dict[str, int]:
    rows = conn.execute("SELECT key, CAST(value AS INTEGER) FROM preferences WHERE key GLOB ?", [_PREFIX + "*"])
    return {key.removeprefix(_PREFIX): count for key, count in rows}


def holds(conn: sqlite3.Connection, marks: Marks) -> bool:
    sql = "SELECT 1 FROM preferences WHERE key = ? AND CAST(value AS INTEGER) >= ?"
    return all(conn.execute(sql, [_PREFIX + name, count]).fetchall() for name, count in marks.items())


def write(conn: sqlite3.Connection, marks: Marks) -> None:
    conn.executemany(
        """INSERT INTO preferences VALUES (?1, ?2)
        ON CONFLICT (key) DO UPDATE SET value = max(CAST(value AS INTEGER), ?2)""",
        [(_PREFIX + name, count) for name, count in marks.items()],
    )


def new_uid() -> str:
    """What a night, a tournament or a booking is known by in every database."""
    return str(uuid.uuid4())
