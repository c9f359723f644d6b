"""Seasons with their closed tables."""

import datetime
from typing import Any

from msgspec.structs import replace

from scorekeeper.games.decoding import convert
from scorekeeper.games.entries import check_name
from scorekeeper.history.changes import Fields, uid_of
from scorekeeper.history.fields import PLAYER_ID, nested, under
from scorekeeper.history.night_fields import sheet_prefix
from scorekeeper.season.record import Closing
from scorekeeper.store.database import as_json
from scorekeeper.store.tables.update import Update, night_id


def write_season(update: Update, record: str, fields: Fields) -> None:
    uid, update.seasons_changed, update.players_changed = uid_of(record), True, True
    update.execute("DELETE FROM season_seats WHERE season_id IN (SELECT id FROM seasons WHERE uid = ?)", [uid])
    update.execute("DELETE FROM questions WHERE record = ? AND kind = 'closed'", [record])
    if not fields:
        update.execute("UPDATE seasons SET begun = NULL, closed = NULL, closed_on = NULL WHERE uid = ?", [uid])
        update.forgotten.append(("seasons", uid))
        return
    check_name(convert(fields["name"], str))
    closed = fields.get("closed")
    columns = {
        "own_name": fields["name"],
        "named": update.named_at(record),
        "begun": _day(fields.get("begun")),
        "closed_on": closed and _day(closed["day"]),
        "closed": None,
        "closing": None,
    }
    update.put("seasons", uid, columns)
    season_id = update.id_in("seasons", uid)
    update.season_ids.add(season_id)
    if closed:
        _write_closing(update, season_id, convert(closed["table"], Closing), closed["nights"])


def write_settings(update: Update) -> None:
    """Of every season, since each may take over those of another."""
    for (uid,) in update.rows("SELECT uid FROM seasons"):
        settings = as_json(nested(under(update.shown(f"season:{uid}").fields, "settings/")))
        update.execute("UPDATE seasons SET settings = ?2 WHERE uid = ?1 AND settings != ?2", [uid, settings])


def _day(value: Any) -> str | None:
    return convert(value, datetime.date).isoformat() if value else None


def _write_closing(update: Update, season_id: int, closing: Closing, uids: list[str]) -> None:
    nights = tuple(
        replace(night, id=night_id(update.database, uid), season_id=season_id)
        for night, uid in zip(closing.nights, uids, strict=True)
    )
    update.execute("UPDATE seasons SET closing = ? WHERE id = ?", [as_json(replace(closing, nights=nights)), season_id])
    people = {name for night in nights for name in night.written if PLAYER_ID.fullmatch(name)}
    seats = [(season_id, uid, update.id_in("players", uid)) for uid in people]
    update.execute_many("INSERT INTO season_seats VALUES (?, ?, ?)", seats)


def settle(update: Update) -> None:
    for season_id in update.season_ids:
        for uid, day in update.rows(
            "SELECT uid, closed_on FROM seasons WHERE id = ? AND closed_on NOT NULL", [season_id]
        ):
            record = f"season:{uid}"
            update.execute("DELETE FROM questions WHERE record = ? AND kind = 'closed'", [record])
            for one in (gained := _gained(update, record, season_id)):
                update.ask(record, "closed", one)
            update.execute("UPDATE seasons SET closed = ? WHERE id = ?", [None if gained else day, season_id])
    if update.seasons_changed:
        update.execute(
            """UPDATE seasons SET name = own_name, used = begun NOT NULL OR closed_on NOT NULL OR id IN (
                SELECT season_id FROM nights UNION SELECT season_id FROM points WHERE NOT cancelled
                UNION SELECT season_id FROM bookings WHERE NOT cancelled AND for_night IS NULL
                UNION SELECT season_id FROM bookings WHERE NOT cancelled
                    AND night_uid NOT IN (SELECT uid FROM nights))"""
        )
        names = update.tell_apart("season", update.rows("SELECT uid, name FROM seasons WHERE used ORDER BY named, uid"))
        update.execute_many("UPDATE seasons SET name = ?2 WHERE uid = ?1 AND name != ?2", names.items())


def _gained(update: Update, record: str, season_id: int) -> list[str]:
    """The nights, points and bookings that came into a season while someone else was closing it."""
    log = update.log
    if log.is_one_line():
        return []
    season, closed = log.record(record), log.shown(record).fields["closed"]
    closings = [season.changes[at] for at in season.writers("closed")]
    same = dict(update.rows("SELECT uid, same_as FROM night_ids WHERE same_as NOT NULL"))
    counted = {same.get(uid, uid): one for uid, one in zip(closed["nights"], closed["table"]["nights"], strict=True)}
    gained = []
    sql = "SELECT uid FROM nights WHERE season_id = ? AND ranked AND NOT deleted AND part_of IS NULL ORDER BY uid"
    for (uid,) in update.rows(sql, [season_id]):
        if uid in counted and counted[uid]["finished"]:
            continue
        night = log.record(f"night:{uid}")
        if uid in counted:
            edits = [at for at, edit in enumerate(night.edits) if edit.parents and _plays(edit.fields)]
        else:
            edits = [at for name in ("season", "deleted", "left_out") for at in night.writers(name)]
        gained += [f"night:{uid}"] if any(log.concurrent([night.changes[at]], closings) for at in edits) else []
    together: dict[str, list[str]] = {}
    for one, shown in update.rows(
        """SELECT 'booking:' || bookings.uid, 'booking:' || coalesce(same_as, bookings.uid)
        FROM bookings LEFT JOIN nights ON nights.uid = night_uid
        WHERE NOT cancelled AND coalesce(nights.season_id, bookings.season_id) = ?1
        UNION SELECT 'points:' || uid, 'points:' || coalesce(same_as, uid) FROM points
        WHERE NOT cancelled AND season_id = ?1""",
        [season_id],
    ):
        together.setdefault(shown, []).extend(log.beginnings(one))
    return gained + [one for one, made in together.items() if log.concurrent(made, closings)]


def _plays(fields: Fields) -> bool:
    return any(value is not None and sheet_prefix(name) is not None for name, value in fields.items())
