"""Equal bookings, or points given, that were made at the same time on two laptops count once."""

from collections import defaultdict
from typing import Any, NamedTuple

import msgspec

from scorekeeper.store.tables.update import Update

_ROOT = "(SELECT root FROM players WHERE id = {})"
_PLAYER, _OTHER = _ROOT.format("player_id"), _ROOT.format("other_id")
# For each kind: its table, and the columns that make two of them equal.
_KINDS = {
    "booking": ("bookings", f"kind, {_PLAYER}, {_OTHER}, cents, coalesce(night_uid, date)"),
    "points": ("points", f"key, {_PLAYER}, points, date"),
}


class _Payment(NamedTuple):
    kind: str
    player: int | None
    other: int | None
    cents: int
    night_or_day: str


def settle(update: Update) -> None:
    update.execute(
        """UPDATE bookings SET night_uid = coalesce((SELECT same_as FROM night_ids WHERE uid = for_night), for_night)
        WHERE night_uid != for_night OR for_night IN (SELECT uid FROM night_ids WHERE same_as NOT NULL)"""
    )
    for kind, (table, columns) in _KINDS.items():
        update.execute("DELETE FROM questions WHERE kind != 'versions' AND record LIKE ?", [f"{kind}:%"])
        groups = _Groups(update, kind)
        if not update.log.is_one_line():
            equal = defaultdict(list)
            for uid, *values in update.rows(
                f"SELECT uid, {columns} FROM {table} WHERE NOT cancelled ORDER BY made, uid"
            ):
                equal[tuple(values)].append(uid)
            for uids in equal.values():
                groups.join_equal(uids)
            if kind == "booking":
                _join_covered(update, groups, equal)
                _tell_of_openings(update, groups)
        if dict(update.rows(f"SELECT uid, same_as FROM {table} WHERE same_as NOT NULL")) != groups.same_as:
            update.execute(f"UPDATE {table} SET same_as = NULL WHERE same_as NOT NULL")
            update.execute_many(f"UPDATE {table} SET same_as = ?2 WHERE uid = ?1", groups.same_as.items())
            update.season_ids.update(one for (one,) in update.rows("SELECT id FROM seasons WHERE closed_on NOT NULL"))


class _Groups:
    """`same_as` has each that does not count, with the one that stands for it."""

    def __init__(self, update: Update, kind: str) -> None:
        self._update, self._log, self._kind = update, update.log, kind
        self.same_as: dict[str, str] = {}
        self._members: dict[str, list[str]] = defaultdict(list)
        self._made: dict[str, list[str]] = {}

    def _made_in(self, uid: str) -> list[str]:
        if uid not in self._made:
            self._made[uid] = self._log.beginnings(f"{self._kind}:{uid}")
        return self._made[uid]

    def concurrent(self, uid: str, other: str) -> bool:
        return self._log.concurrent(self._made_in(uid), self._made_in(other))

    def answer(self, uid: str) -> Any:
        return self._log.shown(f"{self._kind}:{uid}").fields.get("one_or_two")

    def cover(self, uid: str, first: str) -> bool:
        """Lets `first` stand for it, if the two were made without knowing of each other."""
        if uid == first or uid in self.same_as or not self.concurrent(uid, first) or self.answer(uid) == "two":
            return False
        members = [uid, *self._members.pop(uid, ())]
        self.same_as |= dict.fromkeys(members, first)
        self._members[first] += members
        if not self.answer(uid):
            self._update.ask(f"{self._kind}:{uid}", "counts once", first)
        return True

    def join(self, uid: str, first: str) -> bool:
        """The next that joins must not have known of this one either, so two made one after the other stay two."""
        if joined := self.cover(uid, first):
            self._made[first] = self._made_in(first) + self._made_in(uid)
        return joined

    def join_equal(self, uids: list[str]) -> None:
        for at, uid in enumerate(uids):
            for first in uids[:at]:
                if first not in self.same_as and self.join(uid, first):
                    break


def _join_covered(update: Update, groups: _Groups, equal: dict[tuple[Any, ...], list[str]]) -> None:
    """Levelling the season stands for each night's payments, and for a levelling that knew fewer of the nights."""
    roots = dict(update.rows("SELECT uid, root FROM players"))
    same = dict(update.rows("SELECT uid, same_as FROM night_ids WHERE same_as NOT NULL"))
    covered: dict[str, frozenset[_Payment]] = {}
    holders: dict[_Payment, list[str]] = defaultdict(list)
    sql = "SELECT uid, covers FROM bookings WHERE covers NOT NULL AND NOT cancelled ORDER BY cents DESC, made, uid"
    for uid, text in update.rows(sql):
        parts = (
            _Payment(one["kind"], roots.get(one["name"]), roots.get(one["other"]), one["cents"], same.get(night, night))
            for one in msgspec.json.decode(text)
            if (night := one["night"])
        )
        covered[uid] = frozenset(parts)
        larger = (one for part in list(covered[uid])[:1] for one in holders[part] if covered[uid] <= covered[one])
        if not any(groups.join(uid, one) for one in larger) and uid not in groups.same_as:
            for part in covered[uid]:
                holders[part].append(uid)
    for part in (part for part in equal if part in holders):
        for holder in holders[_Payment(*part)]:
            for one in equal[part]:
                if groups.cover(one, holder):
                    break


def _tell_of_openings(update: Update, groups: _Groups) -> None:
    """Of a season's opening balances only the last says what was in the box."""
    by_season: dict[int, list[str]] = defaultdict(list)
    sql = "SELECT season_id, uid FROM bookings WHERE kind = 'opening' AND NOT cancelled ORDER BY made, uid"
    for season_id, uid in update.rows(sql):
        by_season[season_id] += [] if uid in groups.same_as else [uid]
    for *_earlier, before, last in (uids for uids in by_season.values() if len(uids) > 1):
        if groups.concurrent(before, last):
            update.ask(f"booking:{last}", "two openings", before)
