"""What a treasurer does. Each is one step of the archive's undo, and none changes a booking that was made."""

import datetime
from collections.abc import Sequence

from msgspec import Struct, structs

from scorekeeper.app.archive import Archive
from scorekeeper.app.reports import load_ledger, load_nights, load_settings
from scorekeeper.errors import Refused
from scorekeeper.games.night import Score
from scorekeeper.i18n import _
from scorekeeper.records import ARCHIVE, Label, StoredNight
from scorekeeper.season import statement
from scorekeeper.season.bookings import Booking, BookingKind, check_booking
from scorekeeper.season.ledger import Ledger
from scorekeeper.season.money import NightMoney, night_money
from scorekeeper.season.money_settings import MoneySettings
from scorekeeper.season.nights import ranking_title, summary
from scorekeeper.text import DOT, euros

# Levelling a season stands for the payments of so many of its latest nights.
_COVERED_NIGHTS = 60


def book(archive: Archive, season_id: int, bookings: Sequence[Booking]) -> None:
    """Bookings of one kind, such as a fine for several players."""
    if not bookings:
        raise Refused(_("Choose whom this concerns."))
    tidied = [structs.replace(one, note=" ".join(one.note.split())) for one in bookings]
    known = {"", *archive.store.players.names()}
    for one in tidied:
        check_booking(one)
        if not {one.name, one.other} <= known:
            raise Refused(_("This is no longer there. It may have been changed in another window."))
    with archive.changing() as store, store.database.writing():
        _changeable(archive, season_id)
        _add(archive, season_id, tidied, lambda: _("Book: {what}").format(what=statement.kind_name(tidied[0].kind)))


def everyone_has_paid(archive: Archive, season_id: int, night_id: int | None = None) -> None:
    """Books the payments that level the season, or one night of it."""
    with archive.changing() as store, store.database.writing():
        ledger = _changeable(archive, season_id)
        left, today = ledger.open if night_id is None else ledger.open_for(night_id), datetime.date.today()
        nights = [] if night_id else list(dict.fromkeys(line.night_id for line in ledger.lines if line.night_id))
        covered = [one for night in nights[-_COVERED_NIGHTS:] for one in ledger.open_for(night).settling(today, night)]
        _add(archive, season_id, left.settling(today, night_id), lambda: _("Everyone has paid"), covered)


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


def _add(
    archive: Archive, season_id: int, bookings: Sequence[Booking], label: Label, covered: Sequence[Booking] = ()
) -> None:
    """Each of the `covered` payments goes with its player's booking, or else with the first."""
    store = archive.store
    with store.history.change(ARCHIVE, label) as change:
        owners = [next((one for one in bookings if one.name == part.name), bookings[0]) for part in covered if bookings]
        for one in bookings:
            own = [part for part, owner in zip(covered, owners, strict=False) if owner is one]
            store.kasse.add(change, season_id, one, own)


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
    there = {name for night in nights if night.day == day for name in night.totals}
    away = {name for night in nights if not night.is_tournament for name in night.totals} - there
    return [one.name for one in archive.players() if there and one.name in away and not (one.guest or one.retired)]


def load_night_money(archive: Archive, stored: StoredNight, score: Score) -> NightMoney | None:
    """What one night costs under its season's settings; None where money is off."""
    return night_money(score, load_settings(archive, stored.season_id).money)


class NightAccount(Struct, frozen=True):
    """For a night's closing page. `payments` are those booked for this night."""

    sentences: tuple[str, ...] = ()
    is_open: bool = False
    payments: tuple[Booking, ...] = ()


def night_account(archive: Archive, stored: StoredNight) -> NightAccount:
    """Empty where the night has nothing to do with money."""
    own = next((one for one in archive.store.kasse.books() if one.season_id == stored.season_id), None)
    if own is None or stored.place:
        return NightAccount()
    rate, paid = own.settings.on(stored.night.date), tuple(one for one in own.bookings if one.night_id == stored.id)
    if not (paid or rate.dues or rate.applies_to(stored.night.game)):
        return NightAccount()
    ledger = load_ledger(archive, stored.season_id)
    if not any(line.night_id == stored.id for line in ledger.lines):
        return NightAccount((_("Nobody pays anything."),))
    left = ledger.open_for(stored.id)
    sentences = statement.open_sentences(left)
    if not left:
        sentences = [_("Everything is paid.")]
    elif paid:
        sentences.insert(0, _("Changed since it was paid:"))
    elif any(line.kind == "dues" and line.night_id == stored.id for line in ledger.lines):
        sentences.append(_("This includes dues of {amount}.").format(amount=euros(rate.dues)))
    if ledger.carried_to:
        return NightAccount((*sentences, statement.carrying(ledger)))
    return NightAccount(tuple(sentences), bool(left), paid)


class Trial:
    """The season's latest nights, to try a rate on."""

    def __init__(self, archive: Archive, season_id: int | None) -> None:
        nights = [] if season_id is None else load_nights(archive, season_id)
        self.has_nights = any(night.has_points for night in nights)
        self.games = {night.game.key for night in nights}
        # A season that has only begun borrows the last night of the one before.
        borrowed = [] if nights or season_id is None else archive.latest_nights(1)
        played = [night for night in (*nights, *map(summary, borrowed)) if night.has_points and not night.is_tournament]
        # Of a game that is played both ways, the night in which the lowest total wins: its amounts surprise.
        self._latest = {night.game.key: night for night in sorted(played, key=lambda night: night.lowest_wins)}
        over = [night.date + datetime.timedelta(days=1) for night in nights if night.date and night.finished]
        self.next_day = max([datetime.date.today(), *over])

    def lines(self, rate: MoneySettings) -> list[str]:
        """What the latest night of each game played for money would cost."""
        lines: list[str] = []
        for night in sorted(self._latest.values(), key=lambda night: night.lowest_wins):
            if money := night_money(night, rate):
                amounts = {name: cents - rate.dues for name, cents in money.balances.items()}
                each = [f"{name} {euros(amounts[name])}" for name in sorted(amounts, key=amounts.__getitem__)]
                lines.append(f"{night.label}, {ranking_title(night.key)}: {DOT.join(each)}")
                if night.lowest_wins and rate.mode == "minus":
                    lines.append(_("Where the lowest total wins, every point is a minus point: the winner pays too."))
        return lines
