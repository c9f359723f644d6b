"""What a treasurer does. Each is one step of the archive's undo, and none changes a booking that was made."""

import datetime
from collections.abc import Sequence
from functools import partial

from msgspec import structs

from scorekeeper.app.archive import Archive
from scorekeeper.app.reports import load_ledger, load_nights, load_settings
from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from scorekeeper.records import ARCHIVE, Label, Stored, StoredNight, StoredTable
from scorekeeper.season import statement
from scorekeeper.season.bookings import Booking, BookingKind, check_booking
from scorekeeper.season.ledger import Ledger
from scorekeeper.season.members import Span, memberships, needs_members, newcomers
from scorekeeper.season.money import NightMoney, night_money
from scorekeeper.season.night_account import NightAccount, account_of, concerns_money
from scorekeeper.season.nights import summary
from scorekeeper.season.open_debts import FEE, Debt, Debts, open_debts, open_nights, up_to
from scorekeeper.store.players import no_longer_there


def book(archive: Archive, season_id: int, bookings: Sequence[Booking]) -> None:
    """Bookings of one kind, such as a fine for several players."""
    if not bookings:
        raise Refused(_("Choose whom this concerns."))
    tidied = [structs.replace(one, note=" ".join(one.note.split())) for one in bookings]
    known = {"", *archive.store.players.names()}
    for one in tidied:
        check_booking(one)
        if not {one.name, one.other} <= known:
            raise no_longer_there()
    with archive.changing() as store, store.database.writing():
        _changeable(archive, season_id)
        with store.history.change(ARCHIVE, partial(_booking_label, tidied[0])) as change:
            for one in tidied:
                store.kasse.add(change, season_id, one)


def _booking_label(booking: Booking) -> str:
    return _("Book: {what}").format(what=statement.kind_name(booking.kind))


def everyone_has_paid(archive: Archive, season_id: int, night_id: int | None = None) -> None:
    """Books the payments that level the season, or one night of it."""
    with archive.changing() as store, store.database.writing():
        ledger = _changeable(archive, season_id)
        left = ledger.open if night_id is None else ledger.open_for(night_id)
        covered = [
            (one, _debts_paid(ledger, one, levels_all=True)) for one in left.settling(datetime.date.today(), night_id)
        ]
        _collect(archive, season_id, covered, lambda: _("Everyone has paid"))


def pay_open(archive: Archive, season_id: int, payment: Booking) -> None:
    """One of the payments that level the season. A transfer that levels the latest night is that night's."""
    with archive.changing() as store, store.database.writing():
        ledger = _changeable(archive, season_id)
        if payment not in ledger.open.settling(payment.date):
            raise no_longer_there()
        latest = next((line.night_id for line in reversed(ledger.lines) if line.among and not line.booking), None)
        if latest and payment.other and payment in ledger.open_for(latest).settling(payment.date):
            payment = structs.replace(payment, night_id=latest)
        debts = _debts_paid(ledger, payment, levels_all=len(ledger.open.payments) == 1)
        _collect(archive, season_id, [(payment, debts)], partial(_booking_label, payment))


def cancel(archive: Archive, season_id: int, bookings: Sequence[Booking]) -> None:
    """For what was booked by mistake."""
    with archive.changing() as store, store.history.change(ARCHIVE, lambda: _("Cancel booking")) as change:
        _changeable(archive, season_id)
        store.kasse.cancel(change, [one.uid for one in bookings])


def _changeable(archive: Archive, season_id: int) -> Ledger:
    ledger = load_ledger(archive, season_id)
    if ledger.carried_to:
        raise Refused(statement.carrying(ledger))
    return ledger


def _debts_paid(ledger: Ledger, payment: Booking, levels_all: bool = False, but: int | None = None) -> Debts:
    """A payment that levels the account with the Kasse also takes what the Kasse owes.

    Between players it is for all open nights `but` one. They get no amount if it `levels_all` players.
    """
    if payment.other:
        nights = () if payment.night_id else open_nights(ledger.unfolded)
        return {Debt(night): 0 if levels_all else payment.cents for night in nights if night != but}
    debts, cents = open_debts(ledger.unfolded, payment.name), payment.cents * (1 if payment.kind == "payment" else -1)
    if payment.night_id:
        fee = up_to({debt: owed for debt, owed in debts.items() if debt == Debt(payment.night_id, FEE)}, cents)
        return fee | {Debt(payment.night_id): cents - sum(fee.values())} if fee else {}
    return debts if sum(debts.values()) == cents else up_to(debts, cents)


def _collect(archive: Archive, season_id: int, payments: Sequence[tuple[Booking, Debts]], label: Label) -> None:
    with archive.store.history.change(ARCHIVE, label) as change:
        for payment, debts in payments:
            archive.store.kasse.add(change, season_id, payment, debts)


def usual_amounts(archive: Archive, kind: BookingKind) -> dict[str, int]:
    """Each purpose that the group has used for such bookings, with its last amount. Fines begin with two."""
    usual = {_("Late"): 100, _("Absent"): 200} if kind == "fine" else {}
    for filed in archive.store.kasse.filed():
        if filed.booking.kind == kind and filed.booking.note:
            usual[filed.booking.note] = filed.booking.cents
    return usual


def first_day(archive: Archive, season_id: int) -> datetime.date:
    """Of the season, for its opening balance."""
    days = [archive.season(season_id).begun, *(night.date for night in load_nights(archive, season_id))]
    return min(filter(None, days), default=datetime.date.today())


def absentees(archive: Archive, season_id: int, day: datetime.date) -> list[str]:
    """The season's regular players who sat in no night of that day. Nobody, if there was none."""
    nights = [night for night in load_nights(archive, season_id) if night.day and night.day <= day]
    there = {name for night in nights if night.day == day for name in night.attended}
    away = {name for night in nights if night.is_ordinary for name in night.attended} - there
    playing = [one for one in archive.players() if there and one.name in away and not one.retired]
    members = memberships(playing, nights, load_settings(archive, season_id).money)
    return [name for name, (first, last) in members.items() if first <= day <= last]


def load_night_money(archive: Archive, stored: StoredNight) -> NightMoney | None:
    """What one night costs under its season's settings; None where money is off."""
    return night_money(summary(stored), load_settings(archive, stored.season_id).money)


def load_members(archive: Archive, season_id: int | None) -> dict[str, Span] | None:
    """Each member's first and last day. None for a group whose money does not ask who is one."""
    books = archive.store.kasse.books()
    if not (needs_members(books) or any(rate.guests_free for book in books for rate in book.settings.rates)):
        return None
    own = next((one for one in books if one.season_id == season_id), books[-1])
    return memberships(archive.players(), load_nights(archive, None), own.settings)


def night_account(archive: Archive, stored: Stored) -> NightAccount:
    """Empty where the night has nothing to do with money."""
    own = next((one for one in archive.store.kasse.books() if one.season_id == stored.season_id), None)
    if own is None or isinstance(stored, StoredTable) or not concerns_money(own, night := summary(stored)):
        return NightAccount()
    new = newcomers(archive.players(), night, load_members(archive, own.season_id) or {})
    return account_of(load_ledger(archive, own.season_id), night, own.settings, new)


def has_paid(archive: Archive, stored: Stored, name: str, *, older: bool = False) -> list[Booking]:
    """Books what one player owes for that night, or else from before it. Gives the new bookings, to cancel them by."""
    with archive.changing() as store, store.database.writing():
        ledger, today = _changeable(archive, stored.season_id), datetime.date.today()
        left = ledger.open_before(summary(stored)) if older else ledger.open_for(stored.id)
        payments = left.settling(today, None if older else stored.id)
        own = [(one, _debts_paid(ledger, one, but=stored.id)) for one in payments if one.name == name]
        known = {one.booking.uid for one in store.kasse.filed()}
        _collect(archive, stored.season_id, own, lambda: _("{name} has paid").format(name=name))
    return [one.booking for one in store.kasse.filed() if one.booking.uid not in known]
