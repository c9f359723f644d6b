"""The open questions between laptops, as `tables` has noted them, and what their answers need to look up."""

from scorekeeper.store.database import Database

# A record, the kind of question, and what else tells it from an earlier question of that kind.
Key = tuple[str, str, str]
# These kinds only tell of something, and leave no figure provisional.
NOTICES = ("counts once", "two openings")


class Questions:
    def __init__(self, database: Database) -> None:
        self._rows = database.rows

    def open(self) -> list[Key]:
        """At most one for a record, and the notices last."""
        first: dict[str, Key] = {}
        for key in sorted(
            self._rows("SELECT * FROM questions"), key=lambda key: (key[1] in NOTICES, key[1] != "versions")
        ):
            first.setdefault(key[0], key)
        return list(first.values())

    def asked(self) -> set[tuple[str, str]]:
        return {(record, kind) for record, kind, _other in self._rows("SELECT * FROM questions") if kind not in NOTICES}

    def gained_by(self, season: str) -> list[str]:
        """The records that came into a season while it was being closed."""
        sql = "SELECT other FROM questions WHERE record = ? AND kind = 'closed' ORDER BY other"
        return [record for (record,) in self._rows(sql, [season])]

    def filed_in(self, season_uid: str) -> list[str]:
        sql = """WITH own AS (SELECT id FROM seasons WHERE uid = ?)
            SELECT 'night:' || uid FROM nights WHERE season_id IN own AND part_of IS NULL
            UNION SELECT 'booking:' || uid FROM bookings WHERE season_id IN own
            UNION SELECT 'points:' || uid FROM points WHERE season_id IN own"""
        return [record for (record,) in self._rows(sql, [season_uid])]

    def naming(self, player_uid: str) -> list[tuple[str, str, bool]]:
        """The record and change of each edit that names him, oldest first, and whether the record begins there."""
        sql = """SELECT record, changes.id, json_extract(body, '$[0]') = '[]' FROM edits JOIN changes ON number = change
            WHERE instr(body, ?) ORDER BY number"""
        return self._rows(sql, [player_uid])

    def counts_with_another(self, uid: str) -> bool:
        """Whether this night, booking or gift of points and an equal one from another laptop count once."""
        sql = """SELECT 1 FROM (SELECT uid, same_as FROM night_ids WHERE same_as NOT NULL
            UNION ALL SELECT uid, same_as FROM bookings WHERE same_as NOT NULL
            UNION ALL SELECT uid, same_as FROM points WHERE same_as NOT NULL) WHERE ? IN (uid, same_as)"""
        return bool(self._rows(sql, [uid]))
