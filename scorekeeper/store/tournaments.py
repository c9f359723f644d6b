"""Stored tournaments. One has a row of `nights` without entries, and its tables have rows that are `part_of` it."""

from collections.abc import Collection, Sequence

from scorekeeper.i18n import _
from scorekeeper.records import Register, StoredTable, StoredTournament
from scorekeeper.store.database import Database, as_json
from scorekeeper.store.history import History
from scorekeeper.store.new_change import NewChange
from scorekeeper.store.nights import Nights
from scorekeeper.store.reading import read_nights, read_tables
from scorekeeper.tournament.standings import Standings


class Tournaments:
    def __init__(self, database: Database, history: History, nights: Nights) -> None:
        self._database = database
        self._history = history
        self._nights = nights

    def get(self, tournament_id: int, known: Sequence[StoredTable] = ()) -> StoredTournament | None:
        """The `known` tables that have not changed are not read again."""
        found = read_nights(self._database, "id = ?", [tournament_id], known=known)
        return next((one for one in found if isinstance(one, StoredTournament)), None)

    def tables(self, night_ids: Collection[int]) -> list[StoredTable]:
        return read_tables(self._database, "id IN (SELECT value FROM json_each(?))", [as_json(list(night_ids))])

    def revisions(self, tournament_id: int) -> dict[int, int]:
        """Of the tournament and each of its tables."""
        sql = "SELECT id, revision FROM nights JOIN revisions ON night_id = id WHERE id = ?1 OR part_of = ?1"
        return dict(self._database.rows(sql, [tournament_id]))

    def begin(self, counted: Standings, register: Register, season: str | None, ranked: bool = True) -> int:
        """Not an undo step."""
        import uuid

        def label() -> str:
            return _("New club evening") if counted.tournament.settings.evening else _("New tournament")

        with self._history.change(None, label) as change:
            more = {"left_out": not ranked or None}
            uid = self._nights.writer(change).create_tournament(counted, register, season, str(uuid.uuid4()), more)
        return int(self._database.rows("SELECT id FROM nights WHERE uid = ?", [uid])[0][0])

    def write(self, change: NewChange, old: StoredTournament, counted: Standings, register: Register) -> None:
        """Store what differs from `old`."""
        self._nights.writer(change).rewrite_tournament(old, counted, register)
