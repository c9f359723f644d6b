"""Who is a member when, and in which season's book his membership dues stand."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from scorekeeper.records import Player
from scorekeeper.season.bookings import Book
from scorekeeper.season.line import LedgerLine
from scorekeeper.season.membership import periods_begun
from scorekeeper.season.money_settings import MoneySettings
from scorekeeper.season.nights import SeasonNight

# The first and the last day.
Span = tuple[datetime.date, datetime.date]
EVER, FOR_GOOD = datetime.date.min, datetime.date.max


def needs_members(books: Iterable[Book]) -> bool:
    """Then a season's ledger takes the nights of all seasons."""
    return any(book.membership or any(rate.absent_pay for rate in book.settings.rates) for book in books)


def is_guest(player: Player, day: datetime.date | None) -> bool:
    """Also someone who has joined since, or had left by then."""
    return player.guest or not (player.member_since or EVER) <= (day or EVER) <= (player.member_until or FOR_GOOD)


def memberships(players: Iterable[Player], nights: Iterable[SeasonNight], money: MoneySettings) -> dict[str, Span]:
    """Nobody joins by entering a tournament, or by playing a game that the money was not set for."""
    days: dict[str, list[datetime.date]] = defaultdict(list)
    for night in nights:
        if night.has_points and night.is_ordinary and money.on(night.date).holds_for(night.game.key):
            for name in night.attended:
                days[name].append(night.day or EVER)
    spans = {}
    for player in players:
        first = player.member_since or min(days[player.name], default=None)
        if first and not player.guest:
            # Earlier releases did not note when someone stopped playing.
            retired = player.retired_on or max(days[player.name], default=first)
            spans[player.name] = first, player.member_until or (retired if player.retired else FOR_GOOD)
    return {name: span for name, span in spans.items() if span[0] <= span[1]}


def membership_lines(
    books: Sequence[Book], nights: Sequence[SeasonNight], players: Sequence[Player], today: datetime.date
) -> dict[int, list[LedgerLine]]:
    """By season. Seasons take over each other's settings, and still each period is charged by one of them."""
    lines: dict[int, list[LedgerLine]] = defaultdict(list)
    if not any(book.membership for book in books):
        return lines
    calendar = _Calendar(books, nights)
    for book in filter(lambda one: one.membership, books):
        spans = memberships(players, nights, book.settings)
        for first, last, cents in periods_begun(book.membership, today):
            if calendar.charging(first) is not book:
                continue
            owing: dict[datetime.date, dict[str, int]] = defaultdict(dict)
            for name, (since, until) in spans.items():
                if since <= min(last, today) and first <= until:
                    owing[max(first, since)][name] = -cents
            for day, amounts in owing.items():
                filed = book if day == first else calendar.charging(day) or book
                lines[filed.season_id].append(LedgerLine("membership", day, amounts, period=(first, last)))
    return lines


class _Calendar:
    """A season runs from the first of its first month, or of its year, until its last night or the next season."""

    def __init__(self, books: Sequence[Book], nights: Sequence[SeasonNight]) -> None:
        days = defaultdict(list)
        for night in nights:
            if night.date:
                days[night.season_id].append(night.date)
        self._runs: list[tuple[datetime.date, datetime.date, Book]] = []
        for book in books:
            own = [*days[book.season_id], *filter(None, [book.begun])] or [one.date for one in book.bookings] or [EVER]
            first = (book.start if days[book.season_id] or book.begun else min(own)).replace(day=1)
            self._runs.append((first.replace(month=1) if book.name == str(first.year) else first, max(own), book))

    def charging(self, day: datetime.date) -> Book | None:
        """The season of that day. If it has set no dues for the day, one that runs beside it or later and has."""
        begun = [run for run in self._runs if run[0] <= day]
        current = sorted(begun, key=lambda run: (min(run[1], day), run[0]))[-1:]
        asked = [*(run for run in current if day <= _end(run[2])), *(run for run in self._runs if run[1] >= day)]
        return next((book for _first, _last, book in asked if any(one.since <= day for one in book.membership)), None)


def _end(book: Book) -> datetime.date:
    """A year is often closed in January, and the new year's dues are not its own."""
    if not book.closed:
        return FOR_GOOD
    before = book.closed.year - 1
    return datetime.date(before, 12, 31) if book.name == str(before) else book.closed


def newcomers(players: Iterable[Player], night: SeasonNight, members: Mapping[str, Span]) -> tuple[str, ...]:
    """Those whom this night makes members, unless they are marked as guests. On a club's first day, nobody."""
    if not any(first < (night.day or EVER) for first, _last in members.values()):
        return ()
    unset = {one.name for one in players if not one.member_since} & members.keys()
    return tuple(name for name in night.attended if name in unset and members[name][0] == night.day)
