"""What is kept of each counted night. Any row may be deleted: it is made again from the entries."""

from collections.abc import Iterable
from contextlib import suppress

import msgspec

from scorekeeper.errors import Refused
from scorekeeper.season.nights import COUNTING, SeasonNight
from scorekeeper.store.database import Database
from scorekeeper.store.reading import OLDEST_FIRST


class Listed(msgspec.Struct, frozen=True, gc=False):
    """`stamp` changes with the night, with any of a tournament's tables, and with the program's counting."""

    id: int
    stamp: str
    summary: SeasonNight | None


class Summaries:
    def __init__(self, database: Database) -> None:
        self._database = database

    def listed(self, season_id: int | None) -> list[Listed]:
        """A season's nights, oldest first, without the deleted. None is all time."""
        rows = self._database.rows(
            f"""SELECT id, now, iif(stamp = now, CAST(body AS BLOB), NULL) FROM (
                SELECT *, printf('%s %d %d', ?, revision, (
                    SELECT sum(revision) FROM nights AS tables JOIN revisions ON night_id = tables.id
                    WHERE tables.part_of = nights.id)) AS now
                FROM nights JOIN revisions ON night_id = id
                WHERE NOT deleted AND part_of IS NULL AND coalesce(season_id = ?, 1)
            ) LEFT JOIN summaries ON summaries.night_id = id ORDER BY {OLDEST_FIRST}""",
            [COUNTING, season_id],
        )
        return [Listed(night_id, stamp, _decoded(body)) for night_id, stamp, body in rows]

    def keep(self, counted: Iterable[Listed]) -> None:
        """A file that cannot be written to is counted again next time."""
        if rows := [(one.id, one.stamp, msgspec.json.encode(one.summary).decode()) for one in counted]:
            with suppress(Refused), self._database.writing():
                self._database.conn.executemany("REPLACE INTO summaries VALUES (?, ?, ?)", rows)


def _decoded(body: bytes | None) -> SeasonNight | None:
    try:
        return msgspec.json.decode(body, type=SeasonNight) if body else None
    except ValueError:
        return None
