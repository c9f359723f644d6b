"""Equal bookings, or points given, that were made at the same time on two laptops count once."""

from collections import defaultdict

from scorekeeper.store.tables import paid_twice
from scorekeeper.store.tables.once_groups import OnceGroups
from scorekeeper.store.tables.update import Update

_ROOT = "(SELECT root FROM players WHERE id = {})"
_PLAYER, _OTHER = _ROOT.format("player_id"), _ROOT.format("other_id")
# For each kind: its table, and the columns that make two of them equal.
_KINDS = {
    "booking": ("bookings", f"kind, {_PLAYER}, {_OTHER}, cents, coalesce(night_uid, date)"),
    "points": ("points", f"key, {_PLAYER}, points, date"),
}


def settle(update: Update) -> None:
    update.execute(
        """UPDATE bookings SET night_uid = coalesce((SELECT same_as FROM night_ids WHERE uid = for_night), for_night)
        WHERE night_uid != for_night OR for_night IN (SELECT uid FROM night_ids WHERE same_as NOT NULL)"""
    )
    overlaps: dict[str, int] = {}
    for kind, (table, columns) in _KINDS.items():
        update.execute("DELETE FROM questions WHERE kind != 'versions' AND record LIKE ?", [f"{kind}:%"])
        groups = OnceGroups(update, kind)
        if not update.log.is_one_line():
            equal = defaultdict(list)
            for uid, *values in update.rows(
                f"SELECT uid, {columns} FROM {table} WHERE NOT cancelled ORDER BY made, uid"
            ):
                equal[tuple(values)].append(uid)
            for uids in equal.values():
                groups.join_equal(uids)
            if kind == "booking":
                paid_twice.join_transfers(update, groups)
                overlaps = paid_twice.overlaps(update, groups)
                _tell_of_openings(update, groups)
        if dict(update.rows(f"SELECT uid, same_as FROM {table} WHERE same_as NOT NULL")) != groups.same_as:
            update.execute(f"UPDATE {table} SET same_as = NULL WHERE same_as NOT NULL")
            update.execute_many(f"UPDATE {table} SET same_as = ?2 WHERE uid = ?1", groups.same_as.items())
            update.season_ids.update(one for (one,) in update.rows("SELECT id FROM seasons WHERE closed_on NOT NULL"))
    update.execute("UPDATE bookings SET overlap = 0 WHERE overlap")
    update.execute_many("UPDATE bookings SET overlap = ?2 WHERE uid = ?1", overlaps.items())


def _tell_of_openings(update: Update, groups: OnceGroups) -> None:
    """Of a season's opening balances only the last says what was in the box."""
    by_season: dict[int, list[str]] = defaultdict(list)
    sql = "SELECT season_id, uid FROM bookings WHERE kind = 'opening' AND NOT cancelled ORDER BY made, uid"
    for season_id, uid in update.rows(sql):
        by_season[season_id] += [] if uid in groups.same_as else [uid]
    for *_earlier, before, last in (uids for uids in by_season.values() if len(uids) > 1):
        if groups.concurrent(before, last):
            update.ask(f"booking:{last}", "two openings", before)
