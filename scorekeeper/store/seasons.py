"""Named seasons."""

import datetime
from typing import Any

import msgspec

from scorekeeper.errors import Refused
from scorekeeper.games.entries import check_name
from scorekeeper.i18n import _
from scorekeeper.records import ARCHIVE, Season
from scorekeeper.store.database import Database
from scorekeeper.store.history import Change, History, as_json


class Seasons:
    def __init__(self, database: Database, history: History) -> None:
        self._database = database
        self._history = history

    def all(self) -> list[Season]:
        """The seasons that hold a night; that of the latest night first."""
        rows = self._database.rows(
            """SELECT seasons.id, name, settings FROM seasons JOIN nights ON season_id = seasons.id
            WHERE NOT deleted AND part_of IS NULL
            GROUP BY seasons.id ORDER BY max(printf('%s %012d', coalesce(date, ''), nights.id)) DESC"""
        )
        return [Season(id_, name, msgspec.json.decode(settings)) for id_, name, settings in rows]

    def get(self, season_id: int) -> Season:
        [(name, settings)] = self._database.rows("SELECT name, settings FROM seasons WHERE id = ?", [season_id])
        return Season(season_id, name, msgspec.json.decode(settings))

    def named(self, name: str | None) -> Season | None:
        """Without a name, the season of the latest night; None while nothing is stored."""
        seasons = self.all()
        if name is None:
            return seasons[0] if seasons else None
        for season in seasons:
            if season.name == name:
                return season
        known = ", ".join(season.name for season in seasons) or "–"
        raise Refused(_("There is no season “{name}”. Known: {known}.").format(name=name, known=known))

    def for_new_night(self, day: datetime.date | None) -> str:
        """A group that names its seasons stays in the latest one; otherwise a season is a year."""
        latest = self.named(None)
        return latest.name if latest and not latest.name.isdigit() else str((day or datetime.date.today()).year)

    def obtain(self, change: Change, name: str) -> int:
        """A new season is ranked and paid like the one before it."""
        check_name(name)
        for (id_,) in self._database.rows("SELECT id FROM seasons WHERE name = ?", [name]):
            return int(id_)
        latest = self.named(None)
        return change.create("seasons", {"name": name, "settings": as_json(latest.settings if latest else {})})

    def update(self, season_id: int, name: str, settings: dict[str, Any]) -> None:
        check_name(name)
        with self._history.change(ARCHIVE, lambda: _("Change season {name}").format(name=name)) as change:
            for (other,) in self._database.rows("SELECT id FROM seasons WHERE name = ? AND id != ?", [name, season_id]):
                if self._database.rows("SELECT 1 FROM nights WHERE season_id = ? LIMIT 1", [other]):
                    raise Refused(_("There is already a season called “{name}”.").format(name=name))
                change.delete("seasons", {"id": other})
            change.update("seasons", {"id": season_id}, {"name": name, "settings": as_json(settings)})
