"""The tables, as numbered migrations. A released migration is never edited; add one and raise `database.VERSION`."""

import json
import uuid
from collections import defaultdict

from sqlite_utils import Database, Migrations

migrations = Migrations("scorekeeper")


@migrations()
def m001_first_tables(db: Database) -> None:
    # AUTOINCREMENT keeps an id from being used again while the undo history may still name it.
    for statement in (
        """CREATE TABLE players (
            id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE,
            guest INTEGER NOT NULL DEFAULT 0, retired INTEGER NOT NULL DEFAULT 0)""",
        """CREATE TABLE seasons (
            id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, settings TEXT NOT NULL DEFAULT '{}')""",
        """CREATE TABLE nights (
            id INTEGER PRIMARY KEY AUTOINCREMENT, season_id INTEGER NOT NULL REFERENCES seasons,
            game TEXT NOT NULL, date TEXT, title TEXT NOT NULL, players TEXT NOT NULL, rules TEXT NOT NULL,
            ranked INTEGER NOT NULL DEFAULT 1, deleted INTEGER NOT NULL DEFAULT 0, source TEXT)""",
        """CREATE TABLE seats (
            night_id INTEGER NOT NULL REFERENCES nights, label TEXT NOT NULL,
            player_id INTEGER NOT NULL REFERENCES players,
            PRIMARY KEY (night_id, label), UNIQUE (player_id, night_id)) WITHOUT ROWID""",
        """CREATE TABLE entries (
            night_id INTEGER NOT NULL REFERENCES nights, position INTEGER NOT NULL, body TEXT NOT NULL, earlier TEXT,
            PRIMARY KEY (night_id, position)) WITHOUT ROWID""",
        """CREATE TABLE changes (
            id INTEGER PRIMARY KEY AUTOINCREMENT, scope INTEGER NOT NULL, label TEXT NOT NULL,
            undone INTEGER NOT NULL DEFAULT 0, edits TEXT NOT NULL)""",
        "CREATE INDEX changes_by_scope ON changes (scope, undone, id)",
        """CREATE TABLE rule_sets (
            game TEXT NOT NULL, name TEXT NOT NULL, rules TEXT NOT NULL, PRIMARY KEY (game, name))""",
        "CREATE TABLE preferences (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ):
        db.execute(statement)


@migrations()
def m002_revisions(db: Database) -> None:
    # Apart from `nights`, since undo puts that table's rows back and a revision must never fall.
    db.execute("CREATE TABLE revisions (night_id INTEGER PRIMARY KEY, revision INTEGER NOT NULL)")
    db.execute("INSERT INTO revisions SELECT id, strftime('%s') * 1000 FROM nights")


@migrations()
def m003_night_ids(db: Database) -> None:
    """An id is derived from how its night began, so that two copies of one database agree however they went on."""
    db.execute("ALTER TABLE nights ADD COLUMN uid TEXT")
    changes = {
        id_: json.loads(edits)
        for id_, edits in db.execute("SELECT id, edits FROM changes WHERE json_valid(edits) ORDER BY id")
    }
    began: dict[int, dict[str, object]] = defaultdict(dict)
    rows = [(table, key, before or after) for edits in changes.values() for table, key, before, after in edits]
    rows += [("nights", row, row) for row in db.query("SELECT * FROM nights")]
    rows += [("entries", row, row) for row in db.query("SELECT * FROM entries WHERE position = 0")]
    for table, key, row in rows:
        if table == "nights" or (table == "entries" and key.get("position") == 0):
            night_id = key.get("id" if table == "nights" else "night_id")
            began[night_id] = row | began[night_id]

    def uid(night_id: int) -> str:
        marks = [night_id, *map(began[night_id].get, ("game", "date", "players", "source", "body"))]
        return str(uuid.uuid5(uuid.NAMESPACE_OID, json.dumps(marks)))

    db.conn.executemany("UPDATE nights SET uid = ? WHERE id = ?", [(uid(id_), id_) for id_ in list(began)])
    db.execute("CREATE UNIQUE INDEX nights_by_uid ON nights (uid)")
    # Redo stores a night again from its step, which must therefore hold the id too.
    for id_, edits in changes.items():
        if created := [(key, after) for table, key, before, after in edits if table == "nights" and not before]:
            for key, after in created:
                after["uid"] = uid(key.get("id"))
            db.execute("UPDATE changes SET edits = ? WHERE id = ?", [json.dumps(edits), id_])


@migrations()
def m004_bambuti_habits(db: Database) -> None:
    db.execute(
        """INSERT OR IGNORE INTO preferences
        SELECT 'habits.bambuti', json_group_object(iif(key = 'bambuti_pad', 'pad', 'colours'), json(value))
        FROM preferences WHERE key IN ('bambuti_pad', 'bambuti.colours') AND json_valid(value) GROUP BY NULL"""
    )


@migrations()
def m005_tournaments(db: Database) -> None:
    for column in ("tournament TEXT", "part_of INTEGER REFERENCES nights", "round INTEGER", "number INTEGER"):
        db.execute(f"ALTER TABLE nights ADD COLUMN {column}")
    db.execute("CREATE UNIQUE INDEX tables_by_tournament ON nights (part_of, round, number) WHERE part_of IS NOT NULL")


@migrations()
def m006_summaries_and_closings(db: Database) -> None:
    for statement in (
        "CREATE TABLE summaries (night_id INTEGER PRIMARY KEY, stamp TEXT NOT NULL, body TEXT NOT NULL)",
        "ALTER TABLE nights ADD COLUMN turn INTEGER",
        "ALTER TABLE seasons ADD COLUMN fair INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE seasons ADD COLUMN begun TEXT",
        "ALTER TABLE seasons ADD COLUMN closed TEXT",
        "ALTER TABLE seasons ADD COLUMN record TEXT NOT NULL DEFAULT '{}'",
        """CREATE TABLE season_seats (
            season_id INTEGER NOT NULL REFERENCES seasons, label TEXT NOT NULL,
            player_id INTEGER NOT NULL, PRIMARY KEY (season_id, label)) WITHOUT ROWID""",
    ):
        db.execute(statement)


@migrations()
def m007_kasse(db: Database) -> None:
    # A night is named by its uid and is no foreign key: a payment outlives whatever becomes of its night.
    db.execute(
        """CREATE TABLE bookings (
            id INTEGER PRIMARY KEY AUTOINCREMENT, uid TEXT NOT NULL UNIQUE,
            season_id INTEGER NOT NULL REFERENCES seasons, night_uid TEXT,
            kind TEXT NOT NULL, cents INTEGER NOT NULL, date TEXT NOT NULL, note TEXT NOT NULL,
            player_id INTEGER REFERENCES players, other_id INTEGER REFERENCES players,
            cancelled INTEGER NOT NULL DEFAULT 0)"""
    )


@migrations()
def m008_phones(db: Database) -> None:
    # No foreign keys: an undo that takes a night away knows nothing of its codes.
    for statement in (
        "ALTER TABLE entries ADD COLUMN by_phone INTEGER NOT NULL DEFAULT 0",
        """CREATE TABLE codes (
            night_id INTEGER NOT NULL, number INTEGER NOT NULL, code TEXT NOT NULL,
            PRIMARY KEY (night_id, number)) WITHOUT ROWID""",
        """CREATE TABLE receipts (
            id INTEGER PRIMARY KEY, night_id INTEGER NOT NULL, number INTEGER NOT NULL, key BLOB NOT NULL,
            answer BLOB NOT NULL, UNIQUE (night_id, number, key))""",
    ):
        db.execute(statement)


@migrations()
def m009_history(db: Database) -> None:
    """The old tables are put aside for `upgrade`, which makes them the beginning of the history."""
    for index in ("changes_by_scope", "nights_by_uid", "tables_by_tournament"):
        db.execute(f"DROP INDEX {index}")
    for table in (
        "players",
        "seasons",
        "nights",
        "seats",
        "entries",
        "changes",
        "rule_sets",
        "season_seats",
        "bookings",
    ):
        db.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
    for statement in (
        # The history.
        """CREATE TABLE changes (
            number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, time INTEGER NOT NULL, header TEXT NOT NULL,
            run_start INTEGER NOT NULL, step INTEGER)""",
        """CREATE TABLE edits (
            id INTEGER PRIMARY KEY, change INTEGER NOT NULL, record TEXT NOT NULL, body TEXT NOT NULL)""",
        "CREATE INDEX edits_by_record ON edits (record, change)",
        "CREATE INDEX edits_by_change ON edits (change)",
        "CREATE TABLE heads (id TEXT PRIMARY KEY) WITHOUT ROWID",
        # This laptop's own.
        """CREATE TABLE steps (
            id INTEGER PRIMARY KEY AUTOINCREMENT, scope INTEGER NOT NULL, label TEXT NOT NULL,
            undone INTEGER NOT NULL DEFAULT 0, part_of INTEGER, body TEXT NOT NULL)""",
        "CREATE INDEX steps_by_scope ON steps (scope, undone, id)",
        "CREATE INDEX parts_of_steps ON steps (part_of) WHERE part_of IS NOT NULL",
        "CREATE TABLE night_ids (id INTEGER PRIMARY KEY AUTOINCREMENT, uid TEXT NOT NULL UNIQUE, same_as TEXT)",
        "CREATE INDEX twins ON night_ids (same_as) WHERE same_as IS NOT NULL",
        # What follows from the history.
        """CREATE TABLE players (
            id INTEGER PRIMARY KEY AUTOINCREMENT, uid TEXT NOT NULL UNIQUE, own_name TEXT NOT NULL DEFAULT '',
            named INTEGER, merged_into TEXT, guest INTEGER, retired INTEGER,
            retired_on TEXT, member_since TEXT, member_until TEXT,
            name TEXT NOT NULL DEFAULT '', root INTEGER, used INTEGER NOT NULL DEFAULT 0)""",
        """CREATE TABLE seasons (
            id INTEGER PRIMARY KEY AUTOINCREMENT, uid TEXT NOT NULL UNIQUE, own_name TEXT NOT NULL DEFAULT '',
            named INTEGER, settings TEXT NOT NULL DEFAULT '{}', begun TEXT, closed_on TEXT, closing TEXT,
            name TEXT NOT NULL DEFAULT '', closed TEXT, used INTEGER NOT NULL DEFAULT 0)""",
        """CREATE TABLE season_seats (
            season_id INTEGER NOT NULL REFERENCES seasons, label TEXT NOT NULL,
            player_id INTEGER NOT NULL REFERENCES players, PRIMARY KEY (season_id, label)) WITHOUT ROWID""",
        """CREATE TABLE nights (
            id INTEGER PRIMARY KEY, uid TEXT NOT NULL UNIQUE, season_id INTEGER NOT NULL REFERENCES seasons,
            game TEXT NOT NULL, date TEXT, turn INTEGER NOT NULL, ranked INTEGER NOT NULL, deleted INTEGER NOT NULL,
            part_of INTEGER, round INTEGER, number INTEGER, rematch_of INTEGER, likeness TEXT,
            depends_on_merges INTEGER, charged INTEGER NOT NULL DEFAULT 0,
            source TEXT, title TEXT NOT NULL, players TEXT NOT NULL, rules TEXT NOT NULL, tournament TEXT)""",
        "CREATE UNIQUE INDEX tables_by_tournament ON nights (part_of, round, number) WHERE part_of IS NOT NULL",
        "CREATE INDEX nights_by_likeness ON nights (likeness)",
        """CREATE TABLE seats (
            night_id INTEGER NOT NULL, label TEXT NOT NULL, player_id INTEGER NOT NULL REFERENCES players,
            PRIMARY KEY (night_id, label), UNIQUE (player_id, night_id)) WITHOUT ROWID""",
        """CREATE TABLE entries (
            night_id INTEGER NOT NULL REFERENCES nights, position INTEGER NOT NULL, body TEXT NOT NULL, earlier TEXT,
            by_phone INTEGER NOT NULL, PRIMARY KEY (night_id, position)) WITHOUT ROWID""",
        # A night is no foreign key: a payment outlives whatever becomes of its night.
        """CREATE TABLE bookings (
            uid TEXT PRIMARY KEY, season_id INTEGER NOT NULL REFERENCES seasons, for_night TEXT, night_uid TEXT,
            kind TEXT NOT NULL, cents INTEGER NOT NULL, date TEXT NOT NULL, note TEXT NOT NULL,
            player_id INTEGER REFERENCES players, other_id INTEGER REFERENCES players,
            made INTEGER NOT NULL, cancelled INTEGER NOT NULL, same_as TEXT, covers TEXT,
            overlap INTEGER NOT NULL DEFAULT 0)""",
        "CREATE INDEX bookings_by_night ON bookings (night_uid)",
        """CREATE TABLE points (
            uid TEXT PRIMARY KEY, season_id INTEGER NOT NULL REFERENCES seasons, key TEXT NOT NULL,
            player_id INTEGER NOT NULL REFERENCES players, points INTEGER NOT NULL, date TEXT NOT NULL,
            note TEXT NOT NULL, made INTEGER NOT NULL, cancelled INTEGER NOT NULL, same_as TEXT)""",
        """CREATE TABLE rule_sets (
            uid TEXT PRIMARY KEY, game TEXT NOT NULL, name TEXT NOT NULL, rules TEXT NOT NULL, UNIQUE (game, name))""",
        """CREATE TABLE questions (
            record TEXT NOT NULL, kind TEXT NOT NULL, other TEXT NOT NULL,
            PRIMARY KEY (record, kind, other)) WITHOUT ROWID""",
    ):
        db.execute(statement)
