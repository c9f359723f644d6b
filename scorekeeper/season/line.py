"""One line of the ledger."""

import datetime
from typing import Literal

from msgspec import Struct

from scorekeeper.season.bookings import Booking, BookingKind
from scorekeeper.season.nights import SeasonNight

# fee: a tournament's Startgeld. fee_paid: what its desk has collected of that.
# absent: what a night costs those at home.
LineKind = BookingKind | Literal["carried", "night", "dues", "absent", "membership", "fee", "fee_paid", "prize"]


class LedgerLine(Struct, frozen=True, gc=False):
    """What one event adds to the accounts with the `kasse`, to those `among` players (in sum 0), and to the `cash`.

    `period` has the first and the last day that membership dues are for.
    """

    kind: LineKind
    date: datetime.date | None
    kasse: dict[str, int] = {}
    among: dict[str, int] = {}
    cash: int = 0
    night: SeasonNight | None = None
    booking: Booking | None = None
    period: tuple[datetime.date, datetime.date] | None = None

    @property
    def night_id(self) -> int | None:
        """The night at whose end it is paid. The absent are not there to pay."""
        if self.booking:
            return self.booking.night_id
        return self.night.id if self.night and self.kind != "absent" else None

    def of(self, name: str) -> int:
        return self.kasse.get(name, 0) + self.among.get(name, 0)
