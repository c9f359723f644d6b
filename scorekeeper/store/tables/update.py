"""One run of bringing the tables up to date, and what its parts leave for each other."""

import time
from collections.abc import Sequence
from typing import Any

from scorekeeper import limits
from scorekeeper.history.changes import digest
from scorekeeper.history.record import Shown
from scorekeeper.names import name_key
from scorekeeper.store.database import Database
from scorekeeper.store.log import Log

Columns = dict[str, Any]


def night_id(database: Database, uid: str) -> int:
    """This database's number for that night, also before it is stored and after it is gone."""
    for (found,) in database.rows("SELECT id FROM night_ids WHERE uid = ?", [uid]):
        return int(found)
    return database.conn.execute("INSERT INTO night_ids (uid) VALUES (?)", [uid]).lastrowid or 0


class Update:
    def __init__(self, database: Database, log: Log, check: bool) -> None:
        self.database, self.log, self.check = database, log, check
        self.rows, self.execute, self.execute_many = database.rows, database.conn.execute, database.conn.executemany
        self.players_changed = self.seasons_changed = self.bookings_changed = False
        self.changed_nights: set[int] = set()
        self.likenesses: set[str] = set()
        self.season_ids: set[int] = set()
        # The table and uid of each player and season that was forgotten.
        self.forgotten: list[tuple[str, str]] = []
        self._ids: dict[tuple[str, str], int] = {}

    def shown(self, record: str) -> Shown:
        """Also notes whether there is a question about its versions."""
        shown = self.log.shown(record)
        self.execute("DELETE FROM questions WHERE record = ? AND kind = 'versions'", [record])
        if shown.disputes:
            self.ask(record, "versions", digest(sorted({side.change for one in shown.disputes for side in one})))
        return shown

    def ask(self, record: str, kind: str, other: str = "") -> None:
        self.execute("INSERT OR IGNORE INTO questions VALUES (?, ?, ?)", [record, kind, other])

    def hand_over(self, old_id: int, uid: str) -> None:
        """A night counts once with that one. Its phones, its clock and what is half entered go on there."""
        new_id = night_id(self.database, uid)
        for table in ("codes", "receipts"):
            self.execute(f"UPDATE OR IGNORE {table} SET night_id = ? WHERE night_id = ?", [new_id, old_id])
        keys = [(f"{kind}.{new_id}", f"{kind}.{old_id}") for kind in ("room", "drafts")]
        self.execute_many("UPDATE OR IGNORE preferences SET key = ? WHERE key = ?", keys)

    def id_in(self, table: str, uid: str) -> int:
        if (table, uid) not in self._ids:
            self._ids[table, uid] = self.rows(f"SELECT id FROM {table} WHERE uid = ?", [uid])[0][0]
        return self._ids[table, uid]

    def put(self, table: str, uid: str, columns: Columns) -> None:
        names, values = ", ".join(columns), [*columns.values(), uid]
        marks = ", ".join("?" * len(columns))
        if not self.execute(f"UPDATE {table} SET ({names}) = ({marks}) WHERE uid = ?", values).rowcount:
            self.execute(f"INSERT INTO {table} ({names}, uid) VALUES ({marks}, ?)", values)

    def named_at(self, record: str) -> int:
        edits = self.log.record(record)
        return min(edits.times[at] for at in edits.writers("name"))

    def _named_concurrently(self, kind: str, *uids: str) -> bool:
        records = (self.log.record(f"{kind}:{uid}") for uid in uids)
        return self.log.concurrent(*([one.changes[at] for at in one.writers("name")] for one in records))

    def tell_apart(self, kind: str, named: Sequence[tuple[str, str]]) -> dict[str, str]:
        """Gives each uid a name of its own. Of those who share one the first keeps it, and there is a question."""
        self.execute("DELETE FROM questions WHERE kind = 'name' AND record LIKE ?", [f"{kind}:%"])
        holders = {name: uid for uid, name in reversed(named)}
        first_alike, shown = {name_key(name): uid for uid, name in reversed(named)}, {}
        for uid, name in named:
            # Two spellings that one laptop has put side by side are meant to be two.
            if (alike := first_alike[name_key(name)]) != uid and self._named_concurrently(kind, uid, alike):
                holders[name] = alike
            shown[uid], number = name, 1
            while holders.setdefault(shown[uid], uid) != uid:
                number += 1
                shown[uid] = f"{name[: limits.NAME_LETTERS - 6]} ({number})"
            if number > 1:
                self.ask(f"{kind}:{uid}", "name", holders[name])
        return shown

    def raise_revisions(self) -> None:
        """A revision is at least the time in milliseconds, so two copies of a database do not share one by chance."""
        self.execute_many(
            """INSERT INTO revisions VALUES (?, ?)
            ON CONFLICT (night_id) DO UPDATE SET revision = max(revision + 1, excluded.revision)""",
            [(one, time.time_ns() // 1_000_000) for one in self.changed_nights],
        )
        self.changed_nights.clear()

    def finish(self) -> None:
        self.raise_revisions()
        for table, uid in self.forgotten:
            self.execute(f"DELETE FROM {table} WHERE uid = ?", [uid])
