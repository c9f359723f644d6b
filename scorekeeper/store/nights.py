"""Stored nights. Writing takes a Score, so nothing impossible can be stored."""

import datetime
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, cast

import msgspec
from msgspec import structs

from scorekeeper.errors import Refused, Stale
from scorekeeper.games.correction import Amendment
from scorekeeper.games.decoding import checked
from scorekeeper.games.entries import Entry
from scorekeeper.games.night import Night, Score
from scorekeeper.i18n import _
from scorekeeper.names import known_spelling, respellings
from scorekeeper.records import ARCHIVE, Label, Place, Stored, StoredNight, Versions
from scorekeeper.store.database import Database
from scorekeeper.store.history import Change, Columns, History, as_json, raise_revisions
from scorekeeper.store.marks import new_uid
from scorekeeper.store.players import Players
from scorekeeper.store.reading import NEWEST_FIRST, OLDEST_FIRST, read_nights, read_tables, renamed_versions
from scorekeeper.store.seasons import Seasons
from scorekeeper.tournament.model import Tournament
from scorekeeper.tournament.standings import score_table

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

    def get(self, night_id: int) -> Stored | None:
        return next(iter(read_nights(self._database, "id = ?", [night_id])), None)

    def uid_of(self, night_id: int) -> str:
        return str(self._database.rows("SELECT uid FROM nights WHERE id = ?", [night_id])[0][0])

    def each(self, night_ids: Sequence[int]) -> Iterator[Stored | None]:
        """In this order, and never many in memory. None for a night that is not stored."""
        for start in range(0, len(night_ids), _AT_A_TIME):
            some = night_ids[start : start + _AT_A_TIME]
            found = read_nights(self._database, "id IN (SELECT value FROM json_each(?))", [as_json(some)])
            yield from map({stored.id: stored for stored in found}.get, some)

    def with_uid(self, uid: str) -> Stored | None:
        return next(iter(read_nights(self._database, "uid = ?", [uid])), None)

    def of_season(self, season_id: int | None) -> list[Stored]:
        """Oldest first, without the deleted. None is all time."""
        return read_nights(self._database, f"{_LISTED} AND coalesce(season_id = ?, 1)", [season_id])

    def latest(self, count: int, game: str | None = None, tournaments: bool = True) -> list[Stored]:
        order = f"{NEWEST_FIRST} LIMIT {int(count)}"
        where = f"{_LISTED} AND coalesce(game = ?, 1) AND (? OR tournament IS NULL)"
        return read_nights(self._database, where, [game, tournaments], order)

    def deleted(self) -> list[Stored]:
        return read_nights(self._database, "deleted AND part_of IS NULL", order=NEWEST_FIRST)

    def begin(self, score: Score, season: str | None = None, **columns: object) -> StoredNight:
        """Not an undo step, which its first hand would make impossible. A night is deleted instead."""
        with self._database.writing():
            change = Change(self._database)
            night_id = self.create(change, score, season, {}, **columns)
            raise_revisions(self._database, change.edits)
            return self._created(night_id)

    def add(self, score: Score, season: str | None, label: Label) -> StoredNight:
        """A whole night, as one undo step."""
        with self._history.change(ARCHIVE, label) as change:
            night_id = self.create(change, score, season, {})
        return self._created(night_id)

    def _created(self, night_id: int) -> StoredNight:
        return cast(StoredNight, self.get(night_id))

    def revisions(self, night_ids: Iterable[int]) -> dict[int, int | None]:
        """None for a night that is not stored."""
        sql = """SELECT value, (SELECT revision FROM revisions JOIN nights ON id = night_id WHERE night_id = value)
            FROM json_each(?)"""
        return dict(self._database.rows(sql, [as_json(list(night_ids))]))

    def add_all(self, groups: Iterable[Iterable[Score]], season: str | None = None) -> list[int]:
        """Sample nights, as one undo step. Nothing is compared: that is `app.importing`'s job."""
        with self._history.change(ARCHIVE, lambda: _("Import")) as change:
            return [self.create(change, score, season, {}) for scores in groups for score in scores]

    def uids(self) -> set[str]:
        return {uid for (uid,) in self._database.rows("SELECT uid FROM nights WHERE NOT deleted")}

    def sources(self) -> dict[int, str | None]:
        """Each imported night's fingerprint as it came in."""
        return dict(self._database.rows("SELECT id, source FROM nights"))

    def overwrite(
        self,
        change: Change,
        old: StoredNight,
        score: Score,
        earlier: dict[int, Versions],
        by_phone: frozenset[int] | None = None,
    ) -> None:
        if by_phone is None:
            before, after = old.night.entries, score.night.entries
            by_phone = frozenset(at for at in old.by_phone if after[at : at + 1] == before[at : at + 1])
        labels = self._write_entries(change, old, score, earlier, by_phone)
        if structs.replace(score.night, entries=()) != structs.replace(old.night, entries=()):
            change.update("nights", {"id": old.id}, head_columns(score.night, labels))

    def save(self, stored: StoredNight, score: Score, label: Label) -> StoredNight:
        """Store a night that has grown, or has another date or title."""
        added = range(len(stored.night.entries), len(score.rows)) if self.for_phones else ()
        return self._save(stored, score, stored.earlier, stored.by_phone.union(added), label)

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
        return self._save(stored, amendment.score, earlier, by_phone, label)

    def move(self, night_ids: Sequence[int], season: str) -> None:
        with self._history.change(ARCHIVE, lambda: _("Move night to {season}").format(season=season)) as change:
            self.update_all(change, night_ids, {"season_id": self._seasons.obtain(change, season)})

    def ranked_ids(self, season_id: int) -> set[int]:
        sql = f"SELECT id FROM nights WHERE {_LISTED} AND ranked AND season_id = ?"
        return {night_id for (night_id,) in self._database.rows(sql, [season_id])}

    def of_same_day(self, night_id: int) -> list[int]:
        """In order, with the night itself."""
        sql = f"""SELECT id FROM nights WHERE {_LISTED} AND date IS (SELECT date FROM nights WHERE id = ?)
            ORDER BY {OLDEST_FIRST}"""
        return [other for (other,) in self._database.rows(sql, [night_id])]

    def put_in_order(self, change: Change, night_ids: Sequence[int]) -> None:
        """A night's turn is its id until it is given another, so these share out their ids."""
        for night_id, turn in zip(night_ids, sorted(night_ids), strict=True):
            change.update("nights", {"id": night_id}, {"turn": turn})

    def put_in_order_by_hand(self) -> list[tuple[str | None, int]]:
        """The date and id of each such night, in order."""
        return self._database.rows(f"SELECT date, id FROM nights WHERE {_LISTED} AND turn ORDER BY {OLDEST_FIRST}")

    def set_ranked(self, night_ids: Sequence[int], ranked: bool) -> None:
        with self._history.change(ARCHIVE, lambda: _("Count night") if ranked else _("Leave night out")) as change:
            self.update_all(change, night_ids, {"ranked": int(ranked)})

    def set_deleted(self, night_ids: Sequence[int], deleted: bool) -> None:
        with self._history.change(ARCHIVE, lambda: _("Delete night") if deleted else _("Restore night")) as change:
            self.update_all(change, night_ids, {"deleted": int(deleted)})

    def create(
        self, change: Change, score: Score, season: str | None, earlier: dict[int, Versions], **columns: object
    ) -> int:
        night = score.night
        if season is None:
            season = str((night.date or datetime.date.today()).year)
        season_id = self._seasons.obtain(change, season)
        night_id = change.create(
            "nights", {"season_id": season_id, "uid": new_uid()} | columns | head_columns(night, {})
        )
        self.overwrite(change, StoredNight(night_id, structs.replace(night, entries=()), season_id), score, earlier)
        return night_id

    def update_all(self, change: Change, night_ids: Sequence[int], columns: Columns) -> None:
        """A tournament's tables go with it."""
        for night_id in night_ids:
            if self._database.rows("SELECT 1 FROM nights WHERE id = ? AND part_of IS NOT NULL", [night_id]):
                raise Refused(_("This table belongs to a tournament, which is filed and deleted as a whole."))
            tables = self._database.rows("SELECT id FROM nights WHERE part_of = ?", [night_id])
            for (one,) in [(night_id,), *tables]:
                change.update("nights", {"id": one}, columns)

    def _check_table(self, stored: StoredNight, place: Place, score: Score) -> None:
        """What one table of a tournament may not do on its own."""
        if score.night.rules != stored.night.rules:
            raise Refused(_("The rules of a tournament hold for all its tables. Change them at the desk."))
        for name in score.totals.keys() - set(score.night.players):
            name = known_spelling(name, self._players.names())
            where = """part_of = ? AND round = ? AND id != ?
                AND id IN (SELECT night_id FROM seats WHERE player_id = ?)"""
            keys = [place.tournament_id, place.round, stored.id, self._players.id_of(name)]
            for other in read_tables(self._database, where, keys):
                if name in score_table(other.night).totals:
                    text = _("{name} also sits at table {table} in this round.")
                    raise Refused(text.format(name=name, table=other.place.table))

    def _save(
        self, stored: StoredNight, score: Score, earlier: dict[int, Versions], by_phone: frozenset[int], label: Label
    ) -> StoredNight:
        with self._database.writing():
            if stored.deleted or self.revisions([stored.id])[stored.id] != stored.revision:
                current = self.get(stored.id)
                if current is None or current.deleted:
                    raise Refused(_("This night was deleted in another window. Restore it on the season page."))
                raise Stale(_("This night was changed elsewhere in the meantime."))
            if stored.place:
                self._check_table(stored, stored.place, score)
            with self._history.change(stored.id, label) as change:
                self.overwrite(change, stored, score, earlier, by_phone)
            if any(edit.table == "seats" for edit in change.edits):
                # A newcomer may have been seated under a known player's spelling.
                return self._created(stored.id)
            revision = self.revisions([stored.id])[stored.id]
        return structs.replace(stored, night=score.night, earlier=earlier, revision=revision, by_phone=by_phone)

    def _write_entries(
        self, change: Change, old: StoredNight, score: Score, earlier: dict[int, Versions], by_phone: frozenset[int]
    ) -> dict[str, str]:
        labels = self.seat(change, old.id, score.totals)
        before, after = old.night.entries, score.night.entries
        grown = after[: len(before)] == before and earlier == old.earlier
        for at in range(len(before) if grown else 0, max(len(before), len(after))):
            key = {"night_id": old.id, "position": at}
            if at >= len(after):
                change.delete("entries", key)
            elif at >= len(before) or (before[at], old.earlier.get(at)) != (after[at], earlier.get(at)):
                write = change.insert if at >= len(before) else change.update
                write("entries", key, _columns(checked(score.game, after[at]), earlier.get(at), labels))
        for at in sorted(by_phone ^ old.by_phone):
            if at < len(after):
                change.update("entries", {"night_id": old.id, "position": at}, {"by_phone": int(at in by_phone)})
        return labels

    def seat(self, change: Change, night_id: int, names: Collection[str]) -> dict[str, str]:
        """Each name's label in this night. Newcomers get a seat, as the known player whose name it is."""
        sql = "SELECT name, label FROM seats JOIN players ON players.id = player_id WHERE night_id = ?"
        labels: dict[str, str] = dict(self._database.rows(sql, [night_id]))
        if all(name in labels for name in names):
            return labels
        for name, player in respellings(names, dict.fromkeys([*labels, *self._players.names()])).items():
            if player not in labels:
                label = name
                while label in labels.values():
                    label += "'"
                player_id = self._players.obtain(change, player)
                change.insert("seats", {"night_id": night_id, "label": label}, {"player_id": player_id})
                labels[player] = label
            labels[name] = labels[player]
        return labels


def head_columns(night: Night, labels: dict[str, str]) -> Columns:
    return {
        "game": night.game,
        "date": night.date.isoformat() if night.date else None,
        "title": night.title,
        "players": as_json([labels.get(name, name) for name in night.players]),
        "rules": as_json(night.rules),
    }


def _columns(entry: Entry, versions: Versions | None, labels: dict[str, str]) -> Columns:
    return {
        "body": as_json(entry.renamed(labels)),
        "earlier": as_json(renamed_versions(versions, labels)) if versions else None,
    }


def fingerprint(night: Night | Tournament | dict[str, Any]) -> str:
    """The same for a night however its file was spelled."""
    import hashlib

    return hashlib.sha256(msgspec.json.encode(night, order="sorted")).hexdigest()


def first_fingerprint(night: Night) -> str:
    """As the first release marked an imported night. Rules that came later would change the mark."""
    first = """preset bock_per_trigger bock_triggers calls closing_rounds distinct_pflichtsoli extras forced_solos
        gegen_die_alten hands_per_player kadamu_must_seat max_bock max_redeals nines pflichtsoli pot pot_takes
        replay_calls replays solo_extras solos writing award blocked double_blank fives scoring set target teams"""
    rules = msgspec.to_builtins(night.rules)
    return fingerprint(structs.asdict(night) | {"rules": {key: rules[key] for key in first.split() if key in rules}})
