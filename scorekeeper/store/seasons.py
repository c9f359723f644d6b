"""Named seasons, the points given in them, and their closed tables."""

import datetime
import uuid
from itertools import count
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import replace

from scorekeeper.errors import Refused
from scorekeeper.games.entries import check_name
from scorekeeper.history.changes import Fields, uid_of
from scorekeeper.history.fields import flattened, plain, replacing, season_id
from scorekeeper.history.merging import FOLLOWS
from scorekeeper.i18n import _
from scorekeeper.records import ARCHIVE, Season
from scorekeeper.store.database import Database
from scorekeeper.store.history import History
from scorekeeper.store.inheriting import comes_after, first_rate_field
from scorekeeper.store.new_change import NewChange
from scorekeeper.store.players import Players

# A table opens without the season package.
if TYPE_CHECKING:
    from scorekeeper.season.record import Bonus, Closing, SeasonExtras

_COLUMNS = "seasons.id, name, settings, begun, closed"


def settings_fields(old: Fields, data: dict[str, Any]) -> Fields:
    """Only what is not as usual, so that two laptops that change different settings write different fields."""
    from scorekeeper.season.settings import Settings, TableRule

    tables = {key: TableRule() for key in data.get("tables", ())}
    usual = flattened(plain(Settings(tables=tables)))
    own = {name: value for name, value in flattened(data).items() if usual.get(name) != value}
    return replacing(old, "settings/", own | {f"tables/{key}": {} for key in tables})


def closed_field(day: datetime.date, closing: "Closing", night_uids: list[str], players: dict[str, str]) -> Fields:
    """With nothing that holds in this database alone."""
    from scorekeeper.season.record import SeasonExtras

    table = SeasonExtras(closing=closing).renamed(players).closing or closing
    nights = tuple(replace(night, id=0, season_id=0) for night in table.nights)
    return {"closed": plain({"day": day, "table": replace(table, nights=nights), "nights": night_uids})}


class Seasons:
    def __init__(self, database: Database, history: History, players: Players) -> None:
        self._database = database
        self._history = history
        self._players = players

    def all(self) -> list[Season]:
        """Those that hold a night or money, were begun or are closed. First the one with the latest night or start."""
        booked = """seasons.id IN (SELECT coalesce(paid.season_id, bookings.season_id)
            FROM bookings LEFT JOIN nights paid ON paid.uid = night_uid WHERE NOT cancelled)
            OR seasons.id IN (SELECT season_id FROM points WHERE NOT cancelled)"""
        return self._listed(
            f"nights.id OR begun NOT NULL OR closed NOT NULL OR {booked}", "coalesce(begun || ' ~', '')"
        )

    def _listed(self, where: str, since: str = "''") -> list[Season]:
        rows = self._database.rows(
            f"""SELECT {_COLUMNS} FROM seasons
            LEFT JOIN nights ON season_id = seasons.id AND NOT deleted AND part_of IS NULL WHERE {where}
            GROUP BY seasons.id
            ORDER BY max(max(printf('%s %020d', coalesce(date, ''), turn)), {since}) DESC,
                named DESC, name DESC"""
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
        day = day or datetime.date.today()
        if (latest := self._running(day)) and _takes(latest, day):
            return latest.name
        over = {one.name for one in self.all() if one.closed and one.closed <= day}
        return next(name for name in map(str, count(day.year)) if name not in over)

    def _running(self, day: datetime.date) -> Season | None:
        """The latest. One that was begun by hand gives way only to a season that was made knowing of it."""
        seasons = [one for one in self.all() if not one.begun or one.begun <= day]
        begun = max(seasons, key=lambda one: one.begun or datetime.date.min, default=None)
        if begun and begun.begun and _takes(begun, day):
            log = self._history.log
            record = log.record(self.record_name(begun.id))
            change = record.changes[record.writers("begun")[0]]
            for one in seasons:
                if one is begun or all(log.builds_on(own, change) for own in log.beginnings(self.record_name(one.id))):
                    return one
        return next(iter(seasons), None)

    def for_moved_night(self, day: datetime.date | None) -> str:
        """The season that ran on its day. In a later one, it would put that one before those it carries over from."""
        usual, seasons = self.for_new_night(day), self.all()
        sql = "SELECT season_id, min(date) FROM nights WHERE NOT deleted AND date NOT NULL GROUP BY season_id"
        firsts = {id_: datetime.date.fromisoformat(first) for id_, first in self._database.rows(sql)}
        starts = {one.name: start for one in seasons if (start := firsts.get(one.id) or one.begun)}
        if not day or usual == str(day.year) or starts.get(usual, day) <= day or starts[usual] == min(starts.values()):
            return usual
        begun = [one for one in seasons if one.name in starts and starts[one.name] <= day]
        if (running := max(begun, key=lambda one: starts[one.name], default=None)) is None:
            return str(day.year)
        return usual if running.closed and running.closed < day else running.name

    def names_by_uid(self) -> dict[str, str]:
        return dict(self._database.rows("SELECT uid, name FROM seasons"))

    def record_name(self, season_id: int) -> str:
        return f"season:{self._database.rows('SELECT uid FROM seasons WHERE id = ?', [season_id])[0][0]}"

    def obtain(self, change: NewChange, name: str) -> str:
        """Gives its uid, which follows from its first name."""
        check_name(name)
        if name not in change.seasons:
            used = dict(self._database.rows("SELECT name, uid FROM seasons WHERE used"))
            uid = change.seasons[name] = used.get(name) or next(
                one
                for one in (season_id(name, number) for number in count())
                if one not in used.values() and change.fields(f"season:{one}").get("name", name) == name
            )
            if all(one.name != name for one in self.all()):
                self._start(change, uid, name)
        return change.seasons[name]

    def _start(self, change: NewChange, uid: str, name: str) -> None:
        """A new season is ranked and paid like the latest. So is one that a slip had made and left empty."""
        old, latest = change.fields(record := f"season:{uid}"), self._running(datetime.date.max)
        if not old:
            change.write(record, {"name": name})
        before = latest and uid_of(self.record_name(latest.id))
        if before and not comes_after(self._history.log, before, uid):
            change.write(record, replacing(old, FOLLOWS, {before: True}))

    def begin(self, name: str, day: datetime.date) -> int:
        with self._history.change(ARCHIVE, lambda: _("Begin season {name}").format(name=name)) as change:
            self._refuse_known(name)
            uid = self.obtain(change, name)
            change.set(f"season:{uid}", {"begun": day.isoformat()})
        return self.id_of(uid)

    def id_of(self, uid: str) -> int:
        return int(self._database.rows("SELECT id FROM seasons WHERE uid = ?", [uid])[0][0])

    def update(self, season_id: int, name: str, settings: dict[str, Any]) -> None:
        check_name(name)
        with self._history.change(ARCHIVE, lambda: _("Change season {name}").format(name=name)) as change:
            record = self.record_name(season_id)
            if name != self.get(season_id).name:
                self._refuse_known(
                    name, bool(self._database.rows("SELECT 1 FROM seasons WHERE used AND name = ?", [name]))
                )
                change.set(record, {"name": name})
            fields = settings_fields(change.fields(record), settings)
            written = change.set(record, fields)
            # Those that were taken over would not outlast a first rate of its own.
            if steps := {one: value for one, value in fields.items() if first_rate_field(one) in written}:
                change.write(record, steps)

    def update_all_time(self, settings: dict[str, Any]) -> None:
        with self._history.change(None, lambda: _("All time")) as change:
            change.set("settings:all-time", settings_fields(change.fields("settings:all-time"), settings))

    def _refuse_known(self, name: str, known: bool = False) -> None:
        if known or any(season.name == name for season in self.all()):
            raise Refused(_("There is already a season called “{name}”.").format(name=name))

    def record(self, season_id: int, as_closed: bool = False) -> "SeasonExtras":
        """A closed table names players by their ids, and `season_seats` ties each of them to a name.

        `as_closed` gives it also while a question keeps the season open.
        """
        from scorekeeper.season.record import Bonus, Closing, SeasonExtras

        rows = self._database.rows
        with self._database.reading():
            [(text,)] = rows("SELECT iif(closed OR ?, closing, NULL) FROM seasons WHERE id = ?", [as_closed, season_id])
            sql = "SELECT label, name FROM season_seats JOIN players ON id = player_id WHERE season_id = ?"
            names = dict(rows(sql, [season_id]))
            given = rows(
                """SELECT points.uid, key, name, points, date, note FROM points JOIN players ON id = player_id
                WHERE season_id = ? AND NOT cancelled AND same_as IS NULL ORDER BY made, points.uid""",
                [season_id],
            )
        try:
            closing = (
                SeasonExtras(closing=msgspec.json.decode(text, type=Closing)).renamed(names).closing if text else None
            )
            bonuses = [dict(zip(Bonus.__struct_fields__, row, strict=True)) for row in given]
            return SeasonExtras(msgspec.convert(bonuses, tuple[Bonus, ...]), closing)
        except ValueError as error:
            raise self._database.damaged() from error

    def give(self, change: NewChange, season_id: int, bonus: "Bonus") -> None:
        fields = {"key": bonus.key, "points": bonus.points, "date": bonus.date.isoformat(), "note": bonus.note or None}
        fields |= {"name": self._players.obtain(change, bonus.name), "made": change.turn()}
        season = {"season": self.record_name(season_id).partition(":")[2]}
        change.make(f"points:{uuid.uuid4()}", fields | season, {"cancelled": True})

    def take_back(self, change: NewChange, bonus: "Bonus") -> None:
        """With those that it stands for."""
        for (uid,) in self._database.rows("SELECT uid FROM points WHERE ? IN (uid, same_as)", [bonus.uid]):
            change.set(f"points:{uid}", {"cancelled": True})

    def close(self, change: NewChange, season_id: int, closing: "Closing", day: datetime.date) -> None:
        sql = "SELECT uid FROM night_ids WHERE id = ?"
        uids = [self._database.rows(sql, [night.id])[0][0] for night in closing.nights]
        record, fields = self.record_name(season_id), closed_field(day, closing, uids, self._players.known(change))
        change.set(record, fields)
        # Closing again answers the question about an earlier closing, also with an equal table.
        change.write(record, fields)

    def reopen(self, change: NewChange, season_id: int) -> None:
        change.set(self.record_name(season_id), {"closed": None})


def _takes(season: Season, day: datetime.date) -> bool:
    """Whether a night of that day stays in it, instead of going under its year."""
    if season.closed and season.closed <= day:
        return False
    name = season.name
    return not name.isdecimal() or bool(season.begun and (int(name) >= day.year or len(name) != 4))


def _season(row: Any) -> Season:
    id_, name, settings, *days = row
    begun, closed = (datetime.date.fromisoformat(day) if day else None for day in days)
    return Season(id_, name, msgspec.json.decode(settings), begun, closed)
