"""Bookings and points given."""

from typing import Annotated

from msgspec import Meta

from scorekeeper import limits
from scorekeeper.games import GAMES
from scorekeeper.games.decoding import convert
from scorekeeper.history.changes import Fields, uid_of
from scorekeeper.season.bookings import MOST_BOOKED, Booking, check_booking
from scorekeeper.season.nights import LOWEST
from scorekeeper.season.record import Bonus
from scorekeeper.store.database import as_json
from scorekeeper.store.tables.update import Columns, Update

_Covers = dict[str, Annotated[int, Meta(ge=-MOST_BOOKED * 100, le=MOST_BOOKED * 100)]]


def write_booking(update: Update, record: str, fields: Fields) -> None:
    if not _clear(update, "bookings", record, fields):
        return
    given = {
        name: fields[name]
        for name in ("kind", "cents", "date", "name", "other", "note")
        if fields.get(name) is not None
    }
    booking = convert(given, Booking)
    if update.check:
        check_booking(booking)
    player, other = (update.id_in("players", uid) if uid else None for uid in (booking.name, booking.other))
    columns = {"kind": booking.kind, "cents": booking.cents, "date": booking.date.isoformat(), "note": booking.note}
    night = convert(fields.get("night") or "", str) or None
    people = {"player_id": player, "other_id": other, "for_night": night, "night_uid": night}
    covers = {"covers": as_json(convert(fields["covers"], _Covers)) if fields.get("covers") else None}
    update.put("bookings", uid_of(record), columns | covers | people | _common(update, fields))


def write_points(update: Update, record: str, fields: Fields) -> None:
    if not _clear(update, "points", record, fields):
        return
    given = {name: fields[name] for name in ("key", "name", "points", "date", "note") if fields.get(name) is not None}
    bonus = convert(given | {"uid": ""}, Bonus)
    known = bonus.key.removesuffix(LOWEST) in GAMES
    if not known or abs(bonus.points) > limits.POINTS or len(bonus.note) > limits.TITLE_LETTERS:
        raise ValueError(record)
    columns = {"key": bonus.key, "points": bonus.points, "date": bonus.date.isoformat(), "note": bonus.note}
    player = {"player_id": update.id_in("players", bonus.name)}
    update.put("points", uid_of(record), columns | player | _common(update, fields))


def _clear(update: Update, table: str, record: str, fields: Fields) -> bool:
    """False if there is no row to write: it was forgotten, or all that is known of it is that it was removed."""
    update.bookings_changed = update.players_changed = update.seasons_changed = True
    update.execute(f"DELETE FROM {table} WHERE uid = ?", [uid_of(record)])
    # It counts in its season or its night's. If it was forgotten or moved, it may have been gained by another.
    sql = """SELECT id FROM seasons WHERE uid = ? OR 'season:' || uid IN (SELECT record FROM questions)
        UNION SELECT season_id FROM nights WHERE uid IN (?2, (SELECT same_as FROM night_ids WHERE uid = ?2))"""
    update.season_ids.update(one for (one,) in update.rows(sql, [fields.get("season"), fields.get("night")]))
    return "date" in fields


def _common(update: Update, fields: Fields) -> Columns:
    season_id = update.id_in("seasons", fields["season"])
    return {"season_id": season_id, "made": convert(fields["made"], int), "cancelled": bool(fields.get("cancelled"))}
