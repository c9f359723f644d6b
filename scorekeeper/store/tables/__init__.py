"""The tables that the program reads. They follow from the log alone, whatever order its changes came in."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from scorekeeper.history.changes import kind_of
from scorekeeper.store.database import Database
from scorekeeper.store.log import Log
from scorekeeper.store.tables import bookings, counting_once, equal_nights, nights, players, seasons, settings
from scorekeeper.store.tables.update import Update

_WRITERS = {
    "player": players.write_player,
    "season": seasons.write_season,
    "rules": settings.write_rule_set,
    "settings": settings.write_all_time_settings,
    "booking": bookings.write_booking,
    "points": bookings.write_points,
}


def update_tables(database: Database, log: Log, edited: Mapping[str, Collection[str] | None], check: bool) -> None:
    """`edited` has each record that changed, with the names of the fields if they are known.

    With `check`, what no Scorekeeper would have written raises an error.
    """
    update, by_kind = Update(database, log, check), defaultdict(list)
    for record in edited:
        by_kind[kind_of(record)].append(record)
    for kind, write in _WRITERS.items():
        for record in by_kind[kind]:
            write(update, record, update.shown(record).fields)
    if by_kind["season"]:
        seasons.write_settings(update)
    for record in by_kind["night"]:
        nights.write_night(update, record, edited[record])
    if update.players_changed and players.settle(update):
        for (uid,) in database.rows("SELECT uid FROM nights WHERE depends_on_merges"):
            nights.write_night(update, f"night:{uid}", None)
        update.likenesses.update(one for (one,) in database.rows("SELECT likeness FROM nights WHERE likeness NOT NULL"))
        update.bookings_changed = True
    update.raise_revisions()
    equal_nights.settle(update)
    if update.bookings_changed:
        counting_once.settle(update)
        update.seasons_changed = True
    seasons.settle(update)
    update.finish()


def clear_tables(database: Database) -> None:
    """The ids that this database gives to players, seasons and nights stay."""
    derived = (
        "questions",
        "points",
        "bookings",
        "entries",
        "seats",
        "season_seats",
        "nights",
        "rule_sets",
        "summaries",
    )
    for table in derived:
        database.conn.execute(f"DELETE FROM {table}")
    database.conn.execute("UPDATE night_ids SET same_as = NULL")
    database.conn.execute("UPDATE players SET name = '', root = id, used = 0")
    database.conn.execute("UPDATE seasons SET name = '', closed = NULL, used = 0")
