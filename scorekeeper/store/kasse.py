"""The Kasse's bookings."""

import datetime
import uuid
from collections import defaultdict
from collections.abc import Iterable

import msgspec
from msgspec import Struct

from scorekeeper.history.changes import Fields
from scorekeeper.history.fields import debt_name
from scorekeeper.season.book_order import in_order
from scorekeeper.season.bookings import Book, Booking
from scorekeeper.season.open_debts import Debts
from scorekeeper.season.settings import Settings
from scorekeeper.store.database import Database
from scorekeeper.store.new_change import NewChange
from scorekeeper.store.players import Players


class Filed(Struct, frozen=True):
    """A booking, and the season that it counts in."""

    booking: Booking
    season_id: int


class Kasse:
    def __init__(self, database: Database, players: Players) -> None:
        self._database = database
        self._players = players

    def filed(self) -> list[Filed]:
        """Those that count, in the order in which they were made."""
        rows = self._database.rows(
            """SELECT kind, cents - overlap, bookings.date, coalesce(one.name, ''), coalesce(other.name, ''), note,
                nights.id, bookings.uid, coalesce(nights.season_id, bookings.season_id)
            FROM bookings LEFT JOIN nights ON nights.uid = night_uid
            LEFT JOIN players one ON one.id = player_id LEFT JOIN players other ON other.id = other_id
            WHERE NOT cancelled AND same_as IS NULL AND (overlap < cents OR NOT overlap) ORDER BY made, bookings.uid"""
        )
        fields = Booking.__struct_fields__
        try:
            bookings = msgspec.convert([dict(zip(fields, row, strict=False)) for row in rows], list[Booking])
        except msgspec.ValidationError as error:
            raise self._database.damaged() from error
        return [Filed(one, row[8]) for one, row in zip(bookings, rows, strict=True)]

    def books(self) -> list[Book]:
        """One for each season in use, in the order in which they began."""
        booked = defaultdict(list)
        for one in self.filed():
            booked[one.season_id].append(one.booking)
        rows = self._database.rows(
            """SELECT seasons.id, name, settings, closed, begun, coalesce(dates, ''), season_id NOT NULL
            FROM seasons LEFT JOIN (
                SELECT season_id, group_concat(printf('%020d:', turn) || date, ' ') AS dates
                FROM nights WHERE NOT deleted AND part_of IS NULL GROUP BY season_id
            ) ON season_id = seasons.id"""
        )
        books = []
        for id_, name, settings, closed, begun, dates, has_nights in rows:
            if has_nights or begun or closed or booked[id_]:
                own = Settings.read(msgspec.json.decode(settings))
                day, ended = (one and datetime.date.fromisoformat(one) for one in (begun, closed))
                book = Book(id_, name, own.money, ended, tuple(booked[id_]), own.membership, day)
                days = [datetime.date.fromisoformat(one.rpartition(":")[2]) for one in sorted(dates.split())]
                books.append((book, days if has_nights else None))
        return in_order(books)

    def add(self, change: NewChange, season_id: int, booking: Booking, covers: Debts | None = None) -> None:
        """Its id is random, since two equal payments can both be real.

        If another laptop is collecting a debt that it `covers`, that debt is paid once.
        """
        season = self._database.rows("SELECT uid FROM seasons WHERE id = ?", [season_id])[0][0]
        player, other = (self._players.obtain(change, name) if name else None for name in (booking.name, booking.other))
        night = self._night_uid(booking.night_id)
        debts = {debt_name(self._night_uid(one.night_id), one.what): cents for one, cents in (covers or {}).items()}
        fields: Fields = {"kind": booking.kind, "cents": booking.cents, "name": player, "other": other, "night": night}
        fields |= {"date": booking.date.isoformat(), "note": booking.note or None, "covers": debts or None}
        change.make(f"booking:{uuid.uuid4()}", fields | {"season": season, "made": change.turn()}, {"cancelled": True})
        if night:
            # So the night is not deleted in silence on a laptop that knew nothing of this.
            change.write(f"night:{night}", {})

    def _night_uid(self, night_id: int | None) -> str | None:
        return next((uid for (uid,) in self._database.rows("SELECT uid FROM nights WHERE id = ?", [night_id])), None)

    def for_night(self, uid: str) -> list[str]:
        """The records of the bookings that pay for that night."""
        sql = "SELECT 'booking:' || uid FROM bookings WHERE night_uid = ? AND NOT cancelled"
        return [record for (record,) in self._database.rows(sql, [uid])]

    def overlap(self, uid: str) -> int:
        """The cents of this booking that do not count, because another laptop collected them too."""
        return next((cents for (cents,) in self._database.rows("SELECT overlap FROM bookings WHERE uid = ?", [uid])), 0)

    def cancel(self, change: NewChange, uids: Iterable[str]) -> None:
        """With those that they stand for."""
        for uid in uids:
            for (one,) in self._database.rows("SELECT uid FROM bookings WHERE ? IN (uid, same_as)", [uid]):
                change.set(f"booking:{one}", {"cancelled": True})
