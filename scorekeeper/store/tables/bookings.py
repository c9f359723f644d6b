"""Bookings and points given. Equal ones that were made at the same time on two laptops count once."""

from typing import Annotated

from msgspec import Meta, Struct, json

from scorekeeper import limits
from scorekeeper.games import GAMES
from scorekeeper.games.decoding import convert
from scorekeeper.history.changes import Fields, uid_of
from scorekeeper.season.bookings import MOST_BOOKED, Booking, check_booking
from scorekeeper.season.nights import LOWEST
from scorekeeper.season.record import Bonus
from scorekeeper.store.database import as_json
from scorekeeper.store.tables.update import Columns, Update

_ROOT = "(SELECT root FROM players WHERE id = {})"
# What makes two of each kind equal.
_LIKENESS = {
    "booking": f"kind, cents, {_ROOT.format('player_id')}, {_ROOT.format('other_id')}, coalesce(night_uid, date)",
    "points": f"key, points, {_ROOT.format('player_id')}, date",
}
_TABLES = {"booking": "bookings", "points": "points"}


class _Covered(Struct):
    kind: str
    cents: Annotated[int, Meta(ge=0, le=MOST_BOOKED)]
    name: str
    other: str | None
    night: str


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
    covers = {"covers": as_json(convert(fields["covers"], list[_Covered])) if fields.get("covers") else None}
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
    return "date" in fields


def _common(update: Update, fields: Fields) -> Columns:
    season_id = update.id_in("seasons", fields["season"])
    return {"season_id": season_id, "made": convert(fields["made"], int), "cancelled": bool(fields.get("cancelled"))}


def settle(update: Update) -> None:
    update.season_ids.update(one for (one,) in update.rows("SELECT id FROM seasons WHERE closed_on NOT NULL"))
    update.seasons_changed = True
    update.execute(
        """UPDATE bookings SET night_uid = coalesce((SELECT same_as FROM night_ids WHERE uid = for_night), for_night)
        WHERE night_uid != for_night OR for_night IN (SELECT uid FROM night_ids WHERE same_as NOT NULL)"""
    )
    for kind, table in _TABLES.items():
        update.execute("DELETE FROM questions WHERE kind = 'twin' AND record LIKE ?", [f"{kind}:%"])
        update.execute(f"UPDATE {table} SET same_as = NULL WHERE same_as NOT NULL")
        if not update.log.is_one_line():
            sql = f"""SELECT group_concat(printf('%020d %s', made, uid), ',') FROM {table} WHERE NOT cancelled
                GROUP BY {_LIKENESS[kind]} HAVING count(*) > 1"""
            for (alike,) in update.rows(sql):
                _count_once(update, kind, [one.split()[1] for one in sorted(alike.split(","))])
    if not update.log.is_one_line():
        sql = "SELECT uid, covers FROM bookings WHERE covers NOT NULL AND NOT cancelled AND same_as IS NULL"
        for uid, covers in update.rows(f"{sql} ORDER BY made, uid"):
            _cover(update, uid, json.decode(covers, type=list[_Covered]))


def _cover(update: Update, uid: str, covers: list[_Covered]) -> None:
    """Levelling the season on one laptop and a night on another notes that night's payments twice."""
    log, root = update.log, "(SELECT root FROM players WHERE uid = ?)"
    sql = f"""SELECT uid FROM bookings WHERE NOT cancelled AND same_as IS NULL AND kind = ? AND cents = ?
        AND night_uid = (SELECT coalesce(same_as, uid) FROM night_ids WHERE uid = ?)
        AND {_ROOT.format("player_id")} = {root} AND {_ROOT.format("other_id")} IS {root} ORDER BY made, uid"""

    def made(first: str) -> list[str]:
        group = update.rows("SELECT uid FROM bookings WHERE ? IN (uid, same_as)", [first])
        return [change for (one,) in group for change in log.beginnings(f"booking:{one}")]

    own = made(uid)
    for part in covers:
        for (one,) in update.rows(sql, [part.kind, part.cents, part.night, part.name, part.other]):
            answer = log.shown(f"booking:{one}").fields.get("twin")
            if answer != "two" and log.concurrent(made(one), own):
                update.execute("UPDATE bookings SET same_as = ? WHERE ? IN (uid, same_as)", [uid, one])
                if not answer:
                    update.ask(f"booking:{one}", "twin", uid)
                break


def _count_once(update: Update, kind: str, uids: list[str]) -> None:
    """Each joins the first group of which it knew nothing, so two made one after the other stay two."""
    groups: dict[str, list[str]] = {}
    for uid in uids:
        record = f"{kind}:{uid}"
        made, answer = update.log.beginnings(record), update.log.shown(record).fields.get("twin")
        if answer == "two":
            continue
        first = next((first for first, others in groups.items() if update.log.concurrent(made, others)), uid)
        groups.setdefault(first, []).extend(made)
        if first != uid:
            update.execute(f"UPDATE {_TABLES[kind]} SET same_as = ? WHERE uid = ?", [first, uid])
            if not answer:
                update.ask(record, "twin", first)
