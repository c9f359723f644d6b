"""Nights that were begun on two laptops at the same time. Equal ones count once, and similar ones are asked about."""

from itertools import combinations

from msgspec.structs import replace

from scorekeeper.games.seating import Join
from scorekeeper.records import Stored, StoredNight, StoredTournament
from scorekeeper.store.comparing import first_difference
from scorekeeper.store.reading import COUNTS_ONCE, read_nights
from scorekeeper.store.tables.update import Update


def settle(update: Update) -> None:
    for likeness in update.likenesses - {""}:
        sql = "SELECT uid, id, deleted FROM nights WHERE likeness = ? AND deleted != 1 ORDER BY turn, uid"
        rows = update.rows(sql, [likeness])
        records = [(f"night:{uid}",) for uid, _id, _deleted in rows]
        update.execute_many("DELETE FROM questions WHERE record = ? AND kind IN ('similar', 'counts once')", records)
        same_as = {} if update.log.is_one_line() else _Comparison(update, likeness, [row[0] for row in rows]).same_as
        for uid, own_id, deleted in rows:
            if deleted or uid in same_as:
                _hide(update, own_id, same_as.get(uid))


def _hide(update: Update, own_id: int, same_as: str | None) -> None:
    sql = "UPDATE night_ids SET same_as = ?1 WHERE id = ?2 AND same_as IS NOT ?1"
    update.bookings_changed |= bool(update.execute(sql, [same_as, own_id]).rowcount)
    if same_as:
        update.hand_over(own_id, same_as)
    sql = "UPDATE nights SET deleted = ?1 WHERE (id = ?2 OR part_of = ?2) AND deleted != ?1"
    if update.execute(sql, [COUNTS_ONCE if same_as else 0, own_id]).rowcount:
        hidden = update.rows("SELECT id FROM nights WHERE id = ?1 OR part_of = ?1", [own_id])
        update.changed_nights.update(one for (one,) in hidden)


class _Comparison:
    def __init__(self, update: Update, likeness: str, uids: list[str]) -> None:
        self._update, self._log = update, update.log
        self.same_as: dict[str, str] = {}
        self._known: dict[tuple[frozenset[str], frozenset[str]], bool] = {}
        self._began = {uid: self._beginnings(uid) for uid in uids}
        for uid in uids:
            record = update.log.record(f"night:{uid}")
            if len(record.beginnings) > 1 and record.values.get("typed") and not record.values.get("one_or_two"):
                update.ask(f"night:{uid}", "counts once")
        if any(self._concurrent(*pair) for pair in combinations(set(self._began.values()), 2)):
            stored = {one.uid: one for one in read_nights(update.database, "likeness = ? AND deleted != 1", [likeness])}
            companies: dict[frozenset[str], list[Stored]] = {}
            for uid in uids:
                companies.setdefault(frozenset(stored[uid].head.players), []).append(stored[uid])
            for company in companies.values():
                self._compare(company)
            self._ask_about_similar([stored[uid] for uid in uids if uid not in self.same_as])

    def _ask_about_similar(self, nights: list[Stored]) -> None:
        alike: dict[object, list[Stored]] = {}
        for night in (one for one in nights if one.head.date and _has_begun(one)):
            for mark in _marks(night):
                alike.setdefault(mark, []).append(night)
        for one, other in (pair for some in alike.values() for pair in combinations(some, 2)):
            if self._may_be_one(one, other):
                self._update.ask(f"night:{other.uid}", "similar", one.uid)

    def _beginnings(self, uid: str) -> frozenset[str]:
        """Also those of the nights that it has taken the place of for good."""
        sql = "SELECT uid FROM night_ids WHERE same_as = ? AND id NOT IN (SELECT id FROM nights)"
        uids = [uid, *(one for (one,) in self._update.rows(sql, [uid]))]
        return frozenset(change for one in uids for change in self._log.beginnings(f"night:{one}"))

    def _concurrent(self, some: frozenset[str], others: frozenset[str]) -> bool:
        if (some, others) not in self._known:
            self._known[some, others] = self._log.concurrent(some, others)
        return self._known[some, others]

    def _may_be_one(self, one: Stored, other: Stored) -> bool:
        return self._concurrent(self._began[one.uid], self._began[other.uid]) and not any(
            self._log.record(f"night:{own.uid}").values.get(f"other_than/{their.uid}")
            for own, their in ((one, other), (other, one))
        )

    def _compare(self, company: list[Stored]) -> None:
        kept: list[Stored] = []
        for night in company:
            first = next((one for one in kept if self._may_be_one(one, night) and _equal(one, night)), None)
            if first is None or self._log.shown(f"night:{night.uid}").disputes:
                kept.append(night)
                continue
            self.same_as[night.uid] = first.uid
            self._began[first.uid] |= self._began[night.uid]
            self._update.ask(f"night:{night.uid}", "counts once", first.uid)


def _marks(stored: Stored) -> set[object]:
    """Nights that share one may be the same: by who was listed, by who sat down, or as a table and its file."""
    sheets = [stored] if isinstance(stored, StoredNight) else [table for row in stored.tables for table in row]
    joined = (entry.player for one in sheets for entry in one.night.entries if isinstance(entry, Join))
    sat = frozenset(joined).union(*(one.night.players for one in sheets))
    return {frozenset(stored.head.players), sat, *(one.uid for one in sheets)}


def _has_begun(*nights: Stored) -> bool:
    return all(one.night.entries if isinstance(one, StoredNight) else one.tournament.rounds for one in nights)


def _equal(one: Stored, other: Stored) -> bool:
    if (one.season_id, one.ranked) != (other.season_id, other.ranked) or not _has_begun(one, other):
        return False
    if isinstance(one, StoredTournament) and isinstance(other, StoredTournament):
        return (one.tournament, set(one.register.paid)) == (other.tournament, set(other.register.paid))
    if not (isinstance(one, StoredNight) and isinstance(other, StoredNight)):
        return False
    heads = [(replace(each.night, entries=()), len(each.night.entries)) for each in (one, other)]
    return heads[0] == heads[1] and first_difference(one.counted(), other.counted()) is None
