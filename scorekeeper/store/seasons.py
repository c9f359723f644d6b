"""Named seasons."""

import datetime
from itertools import count
from typing import Any

import msgspec

from scorekeeper.errors import Refused
from scorekeeper.games.entries import check_name
from scorekeeper.i18n import _
from scorekeeper.records import ARCHIVE, Season
from scorekeeper.season.record import Record
from scorekeeper.store.database import Database
from scorekeeper.store.history import Change, History, as_json

_COLUMNS = "seasons.id, name, settings, begun, closed"


class Seasons:
    def __init__(self, database: Database, history: History) -> None:
        self._database = database
        self._history = history

    def all(self) -> list[Season]:
        """Those that hold a night or money, were begun or are closed. First the one with the latest night or start."""
        booked = """seasons.id IN (SELECT coalesce(paid.season_id, bookings.season_id)
            FROM bookings LEFT JOIN nights paid ON paid.uid = night_uid WHERE NOT cancelled)"""
        return self._listed(
            f"nights.id OR begun NOT NULL OR closed NOT NULL OR {booked}", "coalesce(begun || ' ~', '')"
        )

    def _listed(self, where: str, since: str = "''") -> list[Season]:
        rows = self._database.rows(
            f"""SELECT {_COLUMNS} FROM seasons
            LEFT JOIN nights ON season_id = seasons.id AND NOT deleted AND part_of IS NULL WHERE {where}
            GROUP BY seasons.id
            ORDER BY max(max(printf('%s %012d', coalesce(date, ''), coalesce(turn, nights.id))), {since}) DESC,
                seasons.id DESC"""
        )
        return list(map(_season, rows))

    def get(self, season_id: int) -> Season:
        [row] = self._database.rows(f"SELECT {_COLUMNS} FROM seasons WHERE id = ?", [season_id])
        return _season(row)

    def named(self, name: str | None) -> Season | None:
        """Without a name, the season of the latest night; None while nothing is stored."""
        if name is None:
            return next(iter(self._listed("nights.id") or self.all()), None)
        seasons = self.all()
        for season in seasons:
            if season.name == name:
                return season
        known = ", ".join(season.name for season in seasons) or "–"
        raise Refused(_("There is no season “{name}”. Known: {known}.").format(name=name, known=known))

    def for_new_night(self, day: datetime.date | None) -> str:
        """A group that names or begins its seasons stays in the latest one; otherwise a season is a year.

        A night never goes into a season that was closed before it.
        """
        day, seasons = day or datetime.date.today(), self.all()
        over = {one.name for one in seasons if one.closed and one.closed <= day}
        latest = next((one for one in seasons if not one.begun or one.begun <= day), None)
        if latest and latest.name not in over:
            is_year = latest.name.isdecimal()
            if not is_year or (latest.begun and (int(latest.name) >= day.year or len(latest.name) != 4)):
                return latest.name
        return next(name for name in map(str, count(day.year)) if name not in over)

    def obtain(self, change: Change, name: str) -> int:
        """A new season is ranked and paid like the one before it."""
        check_name(name)
        for (id_,) in self._database.rows("SELECT id FROM seasons WHERE name = ?", [name]):
            return int(id_)
        settings = next((latest.settings for latest in self.all()), {})
        return change.create("seasons", {"name": name, "settings": as_json(settings)})

    def begin(self, name: str, day: datetime.date) -> int:
        with self._history.change(ARCHIVE, lambda: _("Begin season {name}").format(name=name)) as change:
            self._refuse_known(name)
            season_id = self.obtain(change, name)
            change.update("seasons", {"id": season_id}, {"begun": day.isoformat()})
        return season_id

    def update(self, season_id: int, name: str, settings: dict[str, Any]) -> None:
        check_name(name)
        with self._history.change(ARCHIVE, lambda: _("Change season {name}").format(name=name)) as change:
            for (other,) in self._database.rows("SELECT id FROM seasons WHERE name = ? AND id != ?", [name, season_id]):
                self._refuse_known(name, self._database.rows("SELECT 1 FROM nights WHERE season_id = ?", [other]) != [])
                self.write(change, other, Record(), None)
                for (booking,) in self._database.rows("SELECT id FROM bookings WHERE season_id = ?", [other]):
                    change.update("bookings", {"id": booking}, {"season_id": season_id})
                change.delete("seasons", {"id": other})
            change.update("seasons", {"id": season_id}, {"name": name, "settings": as_json(settings)})

    def _refuse_known(self, name: str, known: bool = False) -> None:
        if known or any(season.name == name for season in self.all()):
            raise Refused(_("There is already a season called “{name}”.").format(name=name))

    def record(self, season_id: int) -> Record:
        """It is stored under the names of its day, and `season_seats` ties each of them to a player."""
        with self._database.reading():
            [(text,)] = self._database.rows("SELECT record FROM seasons WHERE id = ?", [season_id])
            sql = """SELECT label, name FROM season_seats JOIN players ON id = player_id
                WHERE season_id = ? AND label != name"""
            names = dict(self._database.rows(sql, [season_id]))
        try:
            return msgspec.json.decode(text, type=Record).renamed(names)
        except ValueError as error:
            raise self._database.damaged() from error

    def write(self, change: Change, season_id: int, record: Record, closed: datetime.date | None) -> None:
        names, rows = record.names, self._database.rows
        seats = {(name, id_) for name, id_ in rows("SELECT name, id FROM players") if name in names}
        old = set(rows("SELECT label, player_id FROM season_seats WHERE season_id = ?", [season_id]))
        for label, _player_id in old - seats:
            change.delete("season_seats", {"season_id": season_id, "label": label})
        for label, player_id in seats - old:
            change.insert("season_seats", {"season_id": season_id, "label": label}, {"player_id": player_id})
        change.update(
            "seasons", {"id": season_id}, {"record": as_json(record), "closed": closed and closed.isoformat()}
        )


def _season(row: Any) -> Season:
    id_, name, settings, *days = row
    begun, closed = (datetime.date.fromisoformat(day) if day else None for day in days)
    return Season(id_, name, msgspec.json.decode(settings), begun, closed)
