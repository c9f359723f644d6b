"""The Kasse's bookings. One that is cancelled stays as a row, so that an import does not bring it back."""

from collections import defaultdict
from collections.abc import Iterable

import msgspec
from msgspec import Struct

from scorekeeper.season.bookings import Book, Booking
from scorekeeper.season.settings import Settings
from scorekeeper.store.database import Database
from scorekeeper.store.history import Change
from scorekeeper.store.marks import new_uid
from scorekeeper.store.players import Players


class Filed(Struct, frozen=True):
    """A booking with its place, in terms that hold in another database too."""

    booking: Booking
    season_id: int
    season: str
    night_uid: str | None
    cancelled: bool


class Kasse:
    def __init__(self, database: Database, players: Players) -> None:
        self._database = database
        self._players = players

    def filed(self) -> list[Filed]:
        """In the order in which they were made."""
        rows = self._database.rows(
            """SELECT kind, cents, bookings.date, coalesce(one.name, ''), coalesce(other.name, ''), note, nights.id,
                bookings.uid, seasons.id, seasons.name, night_uid, cancelled
            FROM bookings LEFT JOIN nights ON nights.uid = night_uid
            JOIN seasons ON seasons.id = coalesce(nights.season_id, bookings.season_id)
            LEFT JOIN players one ON one.id = player_id LEFT JOIN players other ON other.id = other_id
            ORDER BY bookings.id"""
        )
        fields = Booking.__struct_fields__
        try:
            bookings = msgspec.convert([dict(zip(fields, row, strict=False)) for row in rows], list[Booking])
        except msgspec.ValidationError as error:
            raise self._database.damaged() from error
        return [Filed(one, row[8], row[9], row[10], bool(row[11])) for one, row in zip(bookings, rows, strict=True)]

    def books(self) -> list[Book]:
        """One for each season in use, in the order in which they began."""
        booked = defaultdict(list)
        for one in self.filed():
            if not one.cancelled:
                booked[one.season_id].append(one.booking)
        rows = self._database.rows(
            """SELECT seasons.id, name, settings, closed, begun, min(date), count(nights.id)
            FROM seasons LEFT JOIN nights ON season_id = seasons.id AND NOT deleted GROUP BY seasons.id"""
        )
        books = {}
        for id_, name, settings, closed, begun, first, nights in rows:
            if nights or begun or closed or booked[id_]:
                start = first or begun or ("" if nights else closed or str(min(one.date for one in booked[id_])))
                money = Settings.read(msgspec.json.decode(settings)).money
                books[start, id_] = Book(id_, name, money, bool(closed), tuple(booked[id_]))
        return [books[key] for key in sorted(books)]

    def add(self, change: Change, season_id: int, booking: Booking, night_uid: str | None = None) -> None:
        player, other = (self._players.obtain(change, name) if name else None for name in (booking.name, booking.other))
        columns = {"kind": booking.kind, "cents": booking.cents, "date": booking.date.isoformat()}
        columns |= {"note": booking.note, "uid": booking.uid or new_uid()}
        place = {"season_id": season_id, "night_uid": night_uid, "player_id": player, "other_id": other}
        change.create("bookings", {**columns, **place})

    def cancel(self, change: Change, uids: Iterable[str]) -> None:
        for uid in uids:
            change.update("bookings", {"uid": uid}, {"cancelled": 1})
