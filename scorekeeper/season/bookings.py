"""What a treasurer writes down. What nights charge is never written down: it follows from their results."""

import datetime
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct, structs

from scorekeeper import limits
from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from scorekeeper.season.membership import Schedule
from scorekeeper.season.money_settings import MoneySettings
from scorekeeper.text import euros

# payment: `name` into the Kasse. payout: the Kasse to `name`. transfer: `name` to `other`.
# fine, debt: `name` owes the Kasse more. waived: less. income, spending, opening: the cash alone.
BookingKind = Literal["payment", "payout", "transfer", "fine", "debt", "waived", "income", "spending", "opening"]

PAYMENTS = ("payment", "payout", "transfer")
CASH_ALONE = ("income", "spending", "opening")
MOST_BOOKED = 100_000_000


class Booking(Struct, frozen=True, kw_only=True):
    """`uid` goes with it into other databases. `night_id` is the night it pays for, whose season it follows."""

    kind: BookingKind
    cents: int
    date: datetime.date
    name: str = ""
    other: str = ""
    note: str = ""
    night_id: int | None = None
    uid: str = ""

    def renamed(self, names: Mapping[str, str]) -> "Booking":
        return structs.replace(self, name=names.get(self.name, self.name), other=names.get(self.other, self.other))


class Book(Struct, frozen=True):
    """One season's part of the ledger. `start` is its first day, whatever older nights were put into it later."""

    season_id: int
    name: str
    settings: MoneySettings
    closed: datetime.date | None = None
    bookings: tuple[Booking, ...] = ()
    membership: Schedule = ()
    begun: datetime.date | None = None
    start: datetime.date = datetime.date.min


def check_booking(booking: Booking) -> None:
    least = 0 if booking.kind == "opening" else 1
    if not least <= booking.cents <= MOST_BOOKED:
        raise Refused(_("Type an amount from {least} to {most}.").format(least=euros(least), most=euros(MOST_BOOKED)))
    if bool(booking.name) == (booking.kind in CASH_ALONE) or bool(booking.other) != (booking.kind == "transfer"):
        raise Refused(_("Choose whom this concerns."))
    if booking.other and booking.other == booking.name:
        raise Refused(_("{name} cannot be both payer and receiver.").format(name=booking.name))
    if len(booking.note) > limits.TITLE_LETTERS:
        raise Refused(_("Say what it is for in at most {limit} letters.").format(limit=limits.TITLE_LETTERS))
