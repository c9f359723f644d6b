"""Which season follows which in the Kasse. An old night that is put into a later season must not turn that round."""

import datetime
from collections.abc import Sequence

from msgspec import structs

from scorekeeper.season.bookings import Book

# The dates of a season's nights, in the order in which they were entered. None for a season without nights.
Days = Sequence[datetime.date] | None


def in_order(books: Sequence[tuple[Book, Days]]) -> list[Book]:
    """Oldest first, each with its `start`."""
    closed = [days for book, days in books if book.closed and days]
    dated = [(_first_day(book, days, closed), book, days or ()) for book, days in books]
    ordered, taken = [], datetime.date.min
    for first, book, days in sorted(dated, key=lambda one: (one[0], one[1].name)):
        # The days until the last night of the seasons before are theirs, unless this one ran wholly beside them.
        later = [day for day in (*days, book.begun) if day and day > taken]
        ordered.append(structs.replace(book, start=min(later, default=first)))
        taken = max([taken, *days])
    return ordered


def _first_day(book: Book, days: Days, closed: Sequence[Sequence[datetime.date]]) -> datetime.date:
    """The day it was begun by hand, or its first night in the year it is named after, or else the first entered."""
    if days is None:
        return book.begun or book.closed or min(one.date for one in book.bookings)
    # One that is closed with older nights alone was begun to type in an old season.
    if book.begun and (not book.closed or any(day >= book.begun for day in days)):
        return book.begun
    if own := [day for day in days if book.name == str(day.year)]:
        return min(own)
    return next((day for day in days if not _is_stray(day, days, closed)), datetime.date.min)


def _is_stray(day: datetime.date, days: Sequence[datetime.date], closed: Sequence[Sequence[datetime.date]]) -> bool:
    """Moved here from the past: a closed season follows it, with more nights than this one had until then."""
    spans = ((min(other), max(other), min(len(other), len(days))) for other in closed)
    return any(day <= first and sum(one <= last for one in days) < most for first, last, most in spans)
