"""Stored nights. Writing takes a Score, so nothing impossible can be stored."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, cast

from msgspec import structs

from scorekeeper.errors import Refused, Stale
from scorekeeper.games.correction import Amendment
from scorekeeper.games.night import Night, Score
from scorekeeper.history.changes import TRASH, Fields
from scorekeeper.i18n import _
from scorekeeper.names import known_spelling
from scorekeeper.records import ARCHIVE, Label, Place, Stored, StoredNight, StoredTable, Versions
from scorekeeper.store.database import Database, as_json
from scorekeeper.store.history import History
from scorekeeper.store.new_change import NewChange
from scorekeeper.store.players import Players, no_longer_there
from scorekeeper.store.reading import COUNTS_ONCE, NEWEST_FIRST, OLDEST_FIRST, TABLE, read_nights, read_tables
from scorekeeper.store.seasons import Seasons
from scorekeeper.tournament.model import Tournament
from scorekeeper.tournament.standings import score_table

if TYPE_CHECKING:
    from scorekeeper.store.night_writer import NightWriter

_LISTED = "NOT deleted AND part_of IS NULL"
_AT_A_TIME = 50


class Nights:
    """What a store that is `for_phones` adds or corrects is marked as having come from a phone."""

    def __init__(self, database: Database, history: History, players: Players, seasons: Seasons) -> None:
        self._database = database
        self._history = history
        self._players = players
        self._seasons = seasons
        self.for_phones = False

    def writer(self, change: NewChange) -> "NightWriter":
        from scorekeeper.store.night_writer import NightWriter

        return NightWriter(self._database, change, self._players, self._seasons)

    # Reading

    def get(self, night_id: int) -> Stored | None:
        return next(iter(read_nights(self._database, "id = ?", [night_id])), None)

    def each(self, night_ids: Sequence[int]) -> Iterator[Stored | None]:
        """In this order, and never many in memory. None for a night that is not stored."""
        for start in range(0, len(night_ids), _AT_A_TIME):
            some = night_ids[start : start + _AT_A_TIME]
            found = read_nights(self._database, "id IN (SELECT value FROM json_each(?))", [as_json(some)])
            yield from map({stored.id: stored for stored in found}.get, some)

    def with_uid(self, uid: str, table: bool = False) -> Stored | None:
        return next(iter(read_nights(self._database, "uid = ?", [TABLE + uid if table else uid])), None)

    def of_season(self, season_id: int | None) -> list[Stored]:
        """Oldest first, without the deleted. None is all time."""
        return read_nights(self._database, f"{_LISTED} AND coalesce(season_id = ?, 1)", [season_id])

    def latest(self, count: int, game: str | None = None, tournaments: bool = True) -> list[Stored]:
        order = f"{NEWEST_FIRST} LIMIT {int(count)}"
        where = f"{_LISTED} AND coalesce(game = ?, 1) AND (? OR tournament IS NULL)"
        return read_nights(self._database, where, [game, tournaments], order)

    def deleted(self) -> list[Stored]:
        return read_nights(self._database, "deleted = 1 AND part_of IS NULL", order=NEWEST_FIRST)

    def revisions(self, night_ids: Iterable[int]) -> dict[int, int | None]:
        """None for a night that is not stored."""
        sql = """SELECT value, (SELECT revision FROM revisions JOIN nights ON id = night_id WHERE night_id = value)
            FROM json_each(?)"""
        return dict(self._database.rows(sql, [as_json(list(night_ids))]))

    def sources(self) -> dict[int, str | None]:
        """Each imported night's fingerprint as it came in."""
        return dict(self._database.rows("SELECT id, source FROM nights"))

    def of_same_day(self, night_id: int) -> list[int]:
        """In order, with the night itself."""
        sql = f"""SELECT id FROM nights WHERE {_LISTED} AND date IS (SELECT date FROM nights WHERE id = ?)
            ORDER BY {OLDEST_FIRST}"""
        return [other for (other,) in self._database.rows(sql, [night_id])]

    def id_of(self, uid: str) -> int:
        """Or of the night that it counts once with."""
        sql = "SELECT id FROM night_ids WHERE uid = (SELECT coalesce(same_as, uid) FROM night_ids WHERE uid = ?)"
        return int(self._database.rows(sql, [uid])[0][0])

    def in_place_of(self, uid: str) -> Stored | None:
        """That night or tournament, or the one on show that it counts once with."""
        sql = """WITH RECURSIVE same(uid) AS (SELECT ? UNION SELECT same_as FROM night_ids JOIN same USING (uid))
            SELECT uid FROM same"""
        found = read_nights(self._database, f"uid IN ({sql}) AND deleted != {COUNTS_ONCE}", [uid])
        return next(iter(found), None)

    def table_in_place_of(self, old: StoredTable) -> Stored | None:
        found = self.with_uid(old.uid, table=True)
        if found is None or found.deleted:
            sql = "SELECT uid FROM night_ids WHERE id = ? AND same_as NOT NULL"
            for (uid,) in self._database.rows(sql, [old.place.tournament_id]):
                if whole := self.in_place_of(uid):
                    place = [whole.id, old.place.round, old.place.table]
                    return next(iter(read_nights(self._database, "(part_of, round, number) = (?, ?, ?)", place)), None)
        return found

    def listed_uids(self) -> set[str]:
        return {uid for (uid,) in self._database.rows(f"SELECT uid FROM nights WHERE {_LISTED}")}

    def aliases(self) -> dict[str, str]:
        """The uid of each night that counts once with another, with that one's."""
        return dict(self._database.rows("SELECT uid, same_as FROM night_ids WHERE same_as IS NOT NULL"))

    def earlier_versions(self, stored: Stored, length: int) -> Iterator[Night | Tournament]:
        """As it has been with that many entries, under today's names."""
        from scorekeeper.history.night_merging import versions_of_length

        names = self._players.names_by_uid()
        for version in versions_of_length(self._history.log.record(f"night:{stored.uid}"), length):
            yield version.renamed(names)

    # New nights

    def begin(self, score: Score, season: str | None = None, rematch_of: StoredNight | None = None) -> StoredNight:
        """Not an undo step, which its first hand would make impossible. A night is deleted instead."""
        import uuid

        with self._history.change(None, lambda: _("New night")) as change:
            more = {"rematch_of": rematch_of and rematch_of.uid}
            uid = self.writer(change).create(score, season, str(uuid.uuid4()), more)
        return cast(StoredNight, self.get(self.id_of(uid)))

    def add(self, score: Score, season: str | None, label: Label) -> StoredNight:
        """A whole night that was typed in, as one undo step."""
        with self._history.change(ARCHIVE, label) as change:
            uid = self.writer(change).create(score, season, None, {"typed": True})
        return cast(StoredNight, self.get(self.id_of(uid)))

    def add_all(self, groups: Iterable[Iterable[Score]], season: str | None = None) -> list[int]:
        """Sample nights, as one undo step. Nothing is compared: that is `app.importing`'s job."""
        with self._history.change(ARCHIVE, lambda: _("Import")) as change:
            uids = [self.writer(change).create(score, season, None, {}) for scores in groups for score in scores]
        return list(map(self.id_of, uids))

    # At the table

    def save(self, stored: StoredNight, score: Score, label: Label) -> StoredNight:
        """Store a night that has grown."""
        added = range(len(stored.night.entries), len(score.rows)) if self.for_phones else ()
        return self._save(stored, score, stored.earlier, stored.by_phone.union(added), None, label)

    def amend(self, stored: StoredNight, amendment: Amendment, label: Label) -> StoredNight:
        """Store a correction, and keep what the corrected row said before."""
        origins, touched = amendment.origins, amendment.touched
        earlier = {
            at: stored.earlier[old] for at, old in enumerate(origins) if old is not None and old in stored.earlier
        }
        if touched is not None:
            old = origins[touched]
            earlier[touched] = (*earlier.get(touched, ()), None if old is None else stored.night.entries[old])
        by_phone = frozenset(
            at for at, old in enumerate(origins) if (self.for_phones if at == touched else old in stored.by_phone)
        )
        return self._save(stored, amendment.score, earlier, by_phone, origins, label)

    def _save(
        self,
        stored: StoredNight,
        score: Score,
        earlier: dict[int, Versions],
        by_phone: frozenset[int],
        origins: Sequence[int | None] | None,
        label: Label,
    ) -> StoredNight:
        with self._database.writing():
            self._check_current(stored)
            if stored.place:
                self._check_table(stored, stored.place, score)
            with self._history.change(stored.id, label) as change:
                self.writer(change).rewrite(stored, score, earlier, by_phone, origins)
            return cast(StoredNight, self.get(stored.id))

    def _check_current(self, stored: StoredNight) -> None:
        if stored.deleted or self.revisions([stored.id])[stored.id] != stored.revision:
            current = self.get(stored.id)
            if current is None or current.deleted:
                raise Refused(_("This night was deleted in another window. Restore it on the season page."))
            raise Stale(_("This night was changed elsewhere in the meantime."))

    def _check_table(self, stored: StoredNight, place: Place, score: Score) -> None:
        """What one table of a tournament may not do on its own."""
        if score.night.rules != stored.night.rules:
            raise Refused(_("The rules of a tournament hold for all its tables. Change them at the desk."))
        for name in score.totals.keys() - set(stored.night.players):
            name = known_spelling(name, self._players.names())
            where = """part_of = ? AND round = ? AND id != ?
                AND id IN (SELECT night_id FROM seats JOIN players ON players.id = player_id WHERE name = ?)"""
            for other in read_tables(self._database, where, [place.tournament_id, place.round, stored.id, name]):
                if name in score_table(other.night).totals:
                    text = _("{name} also sits at table {table} in this round.")
                    raise Refused(text.format(name=name, table=other.place.table))

    def set_details(self, stored: StoredNight, day: datetime.date | None, title: str) -> None:
        """A night filed under its year moves to the new one."""
        from scorekeeper.games.night import score

        score(structs.replace(stored.night, title=(title := title.strip())))
        with self._history.change(stored.id, lambda: _("Date and title")) as change:
            self._check_current(stored)
            self.file(change, [stored.id], {"date": day and day.isoformat(), "title": title or None})
            self.writer(change).follow_date(stored, day)

    # Filing

    def move(self, night_ids: Sequence[int], season: str) -> None:
        with self._history.change(ARCHIVE, lambda: _("Move night to {season}").format(season=season)) as change:
            self.file(change, night_ids, {"season": self._seasons.obtain(change, season)})

    def set_ranked(self, night_ids: Sequence[int], ranked: bool) -> None:
        with self._history.change(ARCHIVE, lambda: _("Count night") if ranked else _("Leave night out")) as change:
            self.file(change, night_ids, {"left_out": not ranked or None})

    def set_deleted(self, night_ids: Sequence[int], deleted: bool) -> None:
        with self._history.change(ARCHIVE, lambda: _("Delete night") if deleted else _("Restore night")) as change:
            self.file(change, night_ids, {"deleted": TRASH if deleted else None})

    def swap(self, change: NewChange, one: int, other: int) -> None:
        turns = dict(self._database.rows("SELECT id, turn FROM nights WHERE id IN (?, ?)", [one, other]))
        # Nights of two old databases can share a turn.
        first = self.of_same_day(one).index(one) < self.of_same_day(one).index(other)
        tied = turns[one] == turns[other]
        self.file(change, [one], {"turn": turns[other] + (tied and first)})
        self.file(change, [other], {"turn": turns[one] + (tied and not first)})

    def file(self, change: NewChange, night_ids: Sequence[int], fields: Fields) -> None:
        for night_id in night_ids:
            found = self._database.rows("SELECT uid, part_of FROM nights WHERE id = ?", [night_id])
            if not found:
                raise no_longer_there()
            if found[0][1]:
                raise Refused(_("This table belongs to a tournament, which is filed and deleted as a whole."))
            change.set(f"night:{found[0][0]}", fields)
