"""The tables, as numbered migrations. A released migration is never edited; add one and raise `database.VERSION`."""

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
