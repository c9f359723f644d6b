"""The Kasse: what nights charge and what was booked, as lines whose sums are the balances and the cash.

Amounts are whole cents. A player has two accounts, one with the Kasse and one with the other players. On both, minus
is owed and plus is due to the player. Charges follow the nights as they stand now, while a booking stays as it was
made, so a correction leaves its difference open.
"""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from msgspec import Struct, structs

from scorekeeper.names import alphabetical
from scorekeeper.records import Player
from scorekeeper.season.bookings import PAYMENTS, Book, Booking, BookingKind
from scorekeeper.season.charges import absence_charges, night_charges
from scorekeeper.season.line import LedgerLine
from scorekeeper.season.members import membership_lines, memberships
from scorekeeper.season.nights import SeasonNight
from scorekeeper.season.payments import Payment, payments

# Charged on a day, and not at the end of a night.
_LOOSE_DEBTS = ("fine", "absent", "membership")


class Open(Struct, frozen=True):
    """Accounts that are not level."""

    kasse: dict[str, int]
    among: dict[str, int]

    def __bool__(self) -> bool:
        return bool(self.kasse or self.among)

    @property
    def payments(self) -> tuple[Payment, ...]:
        """Between players."""
        return payments(self.among)

    def settling(self, day: datetime.date, night_id: int | None = None) -> list[Booking]:
        """The payments that level it."""
        made = [
            Booking(kind="payment" if cents < 0 else "payout", cents=abs(cents), name=name, date=day)
            for name, cents in sorted(self.kasse.items(), key=lambda item: item[1])
        ]
        made += [
            Booking(kind="transfer", cents=one.cents, name=one.payer, other=one.receiver, date=day)
            for one in self.payments
        ]
        return [structs.replace(one, night_id=night_id) for one in made]

    def proposal(self, kind: BookingKind, name: str | None, day: datetime.date) -> Booking | None:
        """What such a booking is likely to be, for that player or else for the first who has something open."""
        kind = "payment" if kind == "waived" else kind
        return next((one for one in self.settling(day) if one.kind == kind and name in (None, one.name)), None)


class Ledger:
    """`lines` are oldest first.

    `carried_from` and `carried_to` name the seasons that the balances come from and have gone to. `waiting` names the
    season before, if it is not closed and so has carried nothing over. The balance `stays` in a closed season that
    has none after it yet. `paid_later` names the season after one that is not closed, if payments were booked there.
    `unfolded` has the lines of the seasons before in place of the one that carries them over.
    """

    def __init__(
        self,
        lines: Iterable[LedgerLine],
        carried_from: str = "",
        carried_to: str = "",
        waiting: str = "",
        stays: bool = False,
        paid_later: str = "",
        unfolded: Sequence[LedgerLine] = (),
    ) -> None:
        self.lines, self.stays, self.paid_later = tuple(lines), stays, paid_later
        self.carried_from, self.carried_to, self.waiting = carried_from, carried_to, waiting
        self.unfolded = unfolded or self.lines
        self.cash = sum(line.cash for line in self.lines)
        self.open = _open(self.lines)

    @cached_property
    def names(self) -> list[str]:
        """Everyone on a line, in alphabetical order."""
        return sorted({name for line in self.lines for name in (*line.kasse, *line.among)}, key=alphabetical)

    @property
    def has_box(self) -> bool:
        """False for a group that only settles with each other."""
        return any(line.kasse or line.cash or line.kind == "opening" for line in self.lines)

    @property
    def worth(self) -> int:
        """The cash once everyone has paid."""
        return self.cash - sum(self.open.kasse.values())

    def balance(self, name: str) -> int:
        return self.open.kasse.get(name, 0) + self.open.among.get(name, 0)

    def lines_of(self, name: str) -> list[LedgerLine]:
        return [line for line in self.lines if name in line.kasse or name in line.among]

    def open_for(self, night_id: int) -> Open:
        """What is still to be paid of one night. Payments for no night in particular go to the oldest debts."""
        by_night: dict[int | None, list[LedgerLine]] = defaultdict(list)
        for line in sorted(self.lines, key=lambda line: line.booking is not None):
            by_night[line.night_id].append(line)
        loose = by_night.pop(None, [])
        if night_id not in by_night:
            return Open({}, {})
        own, *later = (_open(lines) for lines in list(by_night.values())[list(by_night).index(night_id) :])
        day = _day(by_night[night_id][0])
        kasse, among = own.kasse, own.among
        if paid := {name for line in loose if line.kind in (*PAYMENTS, "waived") for name in line.kasse}:
            fines = [line.kasse for line in loose if line.kind in _LOOSE_DEBTS and _day(line) >= day]
            since = _summed([*fines, *(one.kasse for one in later)])
            older = {name: self.open.kasse.get(name, 0) - min(0, since.get(name, 0)) for name in paid}
            kasse = _at_most(kasse, kasse | older)
        if moved := _summed(line.among for line in loose if line.kind == "transfer" and _day(line) >= day):
            among = _unsettled(among, [one.among for one in later], self.open.among, moved)
        return Open(kasse, among)

    def open_before(self, night: SeasonNight) -> Open:
        """What is still owed from before that night. Of the accounts with the Kasse, only the debts."""
        own, day = self.open_for(night.id), night.date or datetime.date.min
        order = list(dict.fromkeys(line.night_id for line in self.lines if line.night_id and not line.booking))
        # A night that cost nothing has no line to give its place, so it goes by when it was begun.
        same_day = [line.night_id for line in self.lines if _day(line) == day and line.night_id and not line.booking]
        after = set(
            order[order.index(night.id) + 1 :] if night.id in order else (at for at in same_day if at > night.id)
        )
        later = _open(
            [
                line
                for line in self.lines
                if line.night_id in after
                or (_day(line) > day and line.night_id != night.id and not (line.booking and line.kind != "fine"))
            ]
        )
        kasse, among = Counter(self.open.kasse), Counter(self.open.among)
        kasse.subtract(own.kasse)
        kasse.subtract({name: cents for name, cents in later.kasse.items() if cents < 0})
        among.subtract(own.among)
        earlier = Counter(among)
        earlier.subtract(later.among)
        return Open({name: cents for name, cents in kasse.items() if cents < 0}, _at_most(earlier, among))


def _unsettled(
    own: dict[str, int], later: Sequence[dict[str, int]], balances: dict[str, int], moved: dict[str, int]
) -> dict[str, int]:
    """Wins and losses offset each other, so a night is settled if the balances are just those of some later ones.

    It is untouched if what has been `moved` since was just the payers' older debts.
    """
    left = Counter(balances)
    for amounts in reversed(later):
        if not any(left.values()):
            break
        left.subtract(amounts)
    if not any(left.values()):
        return {}
    left.subtract(own)
    if all(left[name] == 0 if cents > 0 else left[name] >= 0 for name, cents in moved.items() if cents):
        return own
    return _summed({one.payer: -one.cents, one.receiver: one.cents} for one in payments(_at_most(own, balances)))


def _at_most(amounts: Mapping[str, int], limits: Mapping[str, int]) -> dict[str, int]:
    """Of each amount, what lies between 0 and its limit."""
    return _without_zeros({name: sorted((0, cents, limits.get(name, 0)))[1] for name, cents in amounts.items()})


def _day(line: LedgerLine) -> datetime.date:
    return line.date or datetime.date.min


def carried_into(books: Sequence[Book], season_id: int | None) -> Sequence[Book]:
    """Of `books`, oldest first, the season's own and the unbroken row of closed ones before it."""
    ids = [book.season_id for book in books]
    if season_id not in ids:
        return books if season_id is None else ()
    first = last = ids.index(season_id)
    while first and books[first - 1].closed:
        first -= 1
    return books[first : last + 1]


def ledger_of(
    books: Sequence[Book],
    season_id: int | None,
    nights: Sequence[SeasonNight],
    players: Sequence[Player],
    today: datetime.date,
) -> Ledger:
    """`nights` are those of the books `carried_into` the season, or of all if it `needs_members`. None is all time."""
    membership = membership_lines(books, nights, players, today)
    by_season = defaultdict(list)
    for night in nights:
        by_season[night.season_id].append(night)
    counted = carried_into(books, season_id)
    lines: list[LedgerLine] = []
    unfolded: list[LedgerLine] = []
    for book in counted:
        cash = sum(line.cash for line in lines)
        if season_id is not None:
            left = _open(lines)
            lines = [LedgerLine("carried", None, left.kasse, left.among, cash)] if left or cash else []
        held = by_season[book.season_id]
        charges = [*membership[book.season_id], *night_charges(book.settings, held, players)]
        if any(rate.absent_pay for rate in book.settings.rates):
            charges += absence_charges(book.settings, held, memberships(players, nights, book.settings))
        lines += (new := _lines(book, held, charges, cash))
        unfolded += new
    if season_id is None or not counted:
        return Ledger(lines)
    at = books.index(own := counted[-1])
    before, after = books[at - 1] if at else None, books[at + 1] if at + 1 < len(books) else None
    has_money = any(one.bookings for one in books[:at]) or (
        before and (before.settings.charges or before.membership) and own.bookings
    )
    return Ledger(
        lines,
        carried_from=before.name if before and before.closed else "",
        carried_to=after.name if after and own.closed else "",
        waiting=before.name if before and not before.closed and has_money else "",
        stays=bool(own.closed) and after is None,
        paid_later=after.name
        if after and not own.closed and any(one.kind in PAYMENTS for one in after.bookings)
        else "",
        unfolded=unfolded,
    )


def _lines(book: Book, nights: Sequence[SeasonNight], charges: Sequence[LedgerLine], cash: int) -> list[LedgerLine]:
    openings, lines = [], list(charges)
    by_id = {night.id: night for night in nights}
    for booking in book.bookings:
        if booking.kind == "opening":
            # It says what was in the box, so it replaces what was carried over.
            openings.append(LedgerLine("opening", booking.date, cash=booking.cents - cash, booking=booking))
            cash = booking.cents
        else:
            lines.append(_booked(booking, by_id.get(booking.night_id or 0)))
    return [*openings, *sorted(lines, key=_day)]


def _booked(booking: Booking, night: SeasonNight | None) -> LedgerLine:
    kind, cents = booking.kind, booking.cents
    if kind == "transfer":
        # The two may have been merged since.
        among = _summed([{booking.name: cents}, {booking.other: -cents}])
        return LedgerLine(kind, booking.date, among=among, night=night, booking=booking)
    account, cash = {
        "payment": (cents, cents),
        "payout": (-cents, -cents),
        "fine": (-cents, 0),
        "debt": (-cents, 0),
        "waived": (cents, 0),
        "income": (0, cents),
        "spending": (0, -cents),
    }[kind]
    return LedgerLine(kind, booking.date, {booking.name: account} if account else {}, {}, cash, night, booking)


def _summed(amounts: Iterable[Mapping[str, int]]) -> dict[str, int]:
    sums: dict[str, int] = {}
    for some in amounts:
        for name, cents in some.items():
            sums[name] = sums.get(name, 0) + cents
    return sums


def _without_zeros(amounts: Mapping[str, int]) -> dict[str, int]:
    return {name: cents for name, cents in amounts.items() if cents}


def _open(lines: Sequence[LedgerLine]) -> Open:
    return Open(
        _without_zeros(_summed(line.kasse for line in lines)), _without_zeros(_summed(line.among for line in lines))
    )
