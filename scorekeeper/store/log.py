"""The changes that a database holds. Their `number` is the order in which they came here, parents first."""

from collections.abc import Collection, Iterable, Iterator
from itertools import groupby

import msgspec
from msgspec import Raw

from scorekeeper.history.changes import Change, Edit, Fields, Header, checksum, decode_change, kind_of
from scorekeeper.history.record import Record, Shown
from scorekeeper.store.database import Database

_CACHED_RECORDS = 64
_AT_A_TIME = 500
_EDIT, _HEADER = msgspec.json.Decoder(Edit), msgspec.json.Decoder(Header)


class Log:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._rows = database.rows
        self._records: dict[str, tuple[int, Record]] = {}
        self._last_night: tuple[Record | None, int, dict[str, str], Shown] = None, 0, {}, Shown({})

    def count(self) -> int:
        return int(self._rows("SELECT coalesce(max(number), 0) FROM changes")[0][0])

    def heads(self) -> list[str]:
        """The changes that no other builds on."""
        return [change for (change,) in self._rows("SELECT id FROM heads")]

    def first(self) -> str:
        return next((change for (change,) in self._rows("SELECT id FROM changes WHERE number = 1")), "")

    def number(self, change_id: str) -> int:
        """0 for a change that is not here."""
        return next((number for (number,) in self._rows("SELECT number FROM changes WHERE id = ?", [change_id])), 0)

    def holds(self, change_id: str) -> bool:
        return bool(self.number(change_id))

    def is_own(self, change_id: str) -> bool:
        return bool(self._rows("SELECT 1 FROM changes WHERE id = ? AND step NOT NULL", [change_id]))

    def latest_time(self) -> int:
        return int(self._rows("SELECT coalesce(max(time), 0) FROM heads JOIN changes USING (id)")[0][0])

    def append(self, change: Change, own: bool) -> None:
        """A change that was made here has a `step`: that of the undo, or else 0."""
        conn, header, number = self._database.conn, change.header, self.count() + 1
        before = self._rows("SELECT id, run_start FROM changes WHERE number = ?", [number - 1])
        run_start = before[0][1] if before and header.parents == (before[0][0],) else number
        row = number, change.id, header.time, str(change.raw_header, "utf-8"), run_start, 0 if own else None
        conn.execute("INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?)", row)
        edits = [(number, record, str(edit, "utf-8")) for record, edit in change.edits.items()]
        conn.executemany("INSERT INTO edits (change, record, body) VALUES (?, ?, ?)", edits)
        conn.executemany("DELETE FROM heads WHERE id = ?", [(parent,) for parent in header.parents])
        conn.execute("INSERT INTO heads VALUES (?)", [change.id])

    def between(self, after: int, last: int) -> Iterator[Change]:
        """Read a few at a time, so that no writer is kept waiting."""
        for start in range(after, last, _AT_A_TIME):
            rows = self._rows(
                """SELECT changes.id, CAST(header AS BLOB), record, CAST(body AS BLOB) FROM changes
                LEFT JOIN edits ON change = number WHERE number > ? AND number <= ? ORDER BY number, edits.id""",
                [start, min(start + _AT_A_TIME, last)],
            )
            for (change_id, header), edits in groupby(rows, lambda row: row[:2]):
                bodies = {record: Raw(body) for _id, _header, record, body in edits if record}
                yield Change(change_id, self._header(header), Raw(header), bodies)

    def checked(self) -> Iterator[Change]:
        """All of them, each held against its checksum."""
        for change in self.between(0, self.count()):
            try:
                if checksum(data := change.encoded()) != change.id:
                    raise ValueError(change.id)
                yield decode_change(change.id, data)
            except ValueError as error:
                raise self._database.damaged() from error

    def _header(self, text: str | bytes) -> Header:
        try:
            return _HEADER.decode(text)
        except ValueError as error:
            raise self._database.damaged() from error

    def edited_after(self, number: int) -> list[str]:
        sql = "SELECT record FROM edits WHERE change > ? ORDER BY change, id"
        return list(dict.fromkeys(record for (record,) in self._rows(sql, [number])))

    def cut(self, last: int) -> None:
        """Drop all changes after that number."""
        conn = self._database.conn
        conn.execute("DELETE FROM edits WHERE change > ?", [last])
        conn.execute("DELETE FROM changes WHERE number > ?", [last])
        conn.execute("DELETE FROM heads")
        conn.execute(
            """INSERT INTO heads SELECT id FROM changes
            EXCEPT SELECT parent.value FROM changes, json_each(header, '$[2]') AS parent"""
        )

    # Records

    def record(self, name: str) -> Record:
        """Only the edits that are new since it was last asked for are read."""
        last, record = self._records.pop(name) if name in self._records else (0, Record())
        sql = """SELECT number, changes.id, time, body, (SELECT count(*) FROM edits WHERE record = ?1)
            FROM edits JOIN changes ON number = change WHERE record = ?1 AND change >= ?2 ORDER BY change"""
        rows = self._rows(sql, [name, last])
        if last:
            if not rows or (rows[0][1], rows[0][4]) != (record.changes[-1], len(record.edits) + len(rows) - 1):
                return self.record(name)
            del rows[0]
        try:
            for last, change, time, body, _count in rows:  # noqa: B007
                record.add(change, time, _EDIT.decode(body))
        except (ValueError, KeyError) as error:
            raise self._database.damaged() from error
        self._records[name] = last, record
        if len(self._records) > _CACHED_RECORDS:
            del self._records[next(iter(self._records))]
        return record

    def shown(self, name: str) -> Shown:
        """Valid until the record's next edit."""
        from scorekeeper.history.night_merging import merge_night

        record = self.record(name)
        if kind_of(name) != "night":
            return self.merge(kind_of(name), record)
        merged = self.merged_players() if record.contested or len(record.heads) > 1 else {}
        if self._last_night[:3] != (record, len(record.edits), merged):
            self._last_night = record, len(record.edits), merged, merge_night(record, merged)
        return self._last_night[3]

    def merge(self, kind: str, record: Record) -> Shown:
        """For all kinds but nights."""
        from scorekeeper.history.merging import merge_record
        from scorekeeper.store.inheriting import merge_season

        return merge_season(self, record, {}) if kind == "season" else merge_record(kind, record)

    def narrowed(self, name: str, tables: Iterable[str | None] = ()) -> Fields:
        return self.record(name).narrowed(self.shown(name), tables)

    def written_after(self, number: int) -> dict[str, set[str] | None]:
        """Each record that was edited since, with the names of the fields if nothing else about it can have changed."""
        sql = "SELECT record, count(*) FROM edits WHERE change > ? GROUP BY record ORDER BY min(id)"
        counts = self._rows(sql, [number])
        return {
            name: self.record(name).fields_of_last(new) if len(counts) < _CACHED_RECORDS else None
            for name, new in counts
        }

    def merged_players(self) -> dict[str, str]:
        sql = "SELECT one.uid, root.uid FROM players one JOIN players root ON root.id = one.root AND root.id != one.id"
        return dict(self._rows(sql))

    def beginnings(self, name: str) -> list[str]:
        record = self.record(name)
        return [record.changes[at] for at in record.beginnings]

    # Which change knew of which

    def is_one_line(self) -> bool:
        """Whether each change was made knowing all before it, as on a laptop that has met no other."""
        return self._rows("SELECT run_start FROM changes ORDER BY number DESC LIMIT 1") in ([], [(1,)])

    def builds_on(self, change_id: str, earlier_id: str) -> bool:
        """A run is a stretch of changes that each build on just the one before, so it is crossed in one step."""
        wanted, todo, seen = self.number(earlier_id), [change_id], set()
        sql = """SELECT one.number, one.run_start, start.header FROM changes one
            JOIN changes start ON start.number = one.run_start WHERE one.id = ?"""
        while todo:
            for number, run_start, header in self._rows(sql, [todo.pop()]):
                if run_start <= wanted <= number:
                    return True
                if number > wanted and run_start not in seen:
                    seen.add(run_start)
                    todo += self._header(header).parents
        return False

    def concurrent(self, some: Iterable[str], others: Collection[str]) -> bool:
        """Whether none of these was made knowing one of the others, nor the other way round."""
        return not any(self.builds_on(one, two) or self.builds_on(two, one) for one in some for two in others)
