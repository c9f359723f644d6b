"""What being a member costs, and for which periods."""

import datetime
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Annotated, Literal

from msgspec import Meta, Struct

from scorekeeper.i18n import _
from scorekeeper.season.money_settings import MOST_CAP
from scorekeeper.text import euros, short_date

Every = Literal["month", "quarter", "year"]
_MONTHS = {"month": 1, "quarter": 3, "year": 12}
_DAY = datetime.timedelta(days=1)


class MembershipDues(Struct, frozen=True):
    """They hold from `since` until the next ones do. Those of 0 cents end the ones before."""

    since: datetime.date
    cents: Annotated[int, Meta(ge=0, le=MOST_CAP)]
    every: Every

    def periods(self) -> Iterator[tuple[datetime.date, datetime.date]]:
        """Each one's first and last day. They are whole months, so that a club's year can begin in July."""
        step = _MONTHS[self.every]
        for month in count(self.since.year * 12 + self.since.month - 1, step):
            if (month + step) // 12 > datetime.MAXYEAR:
                return
            yield max(self.since, _first_of(month)), _first_of(month + step) - _DAY

    def next_period(self, today: datetime.date) -> datetime.date:
        return next((first for first, _last in self.periods() if first > today), self.since)


Schedule = tuple[MembershipDues, ...]


def _first_of(month: int) -> datetime.date:
    return datetime.date(month // 12, month % 12 + 1, 1)


def periods_begun(schedule: Schedule, today: datetime.date) -> Iterator[tuple[datetime.date, datetime.date, int]]:
    """First day, last day and cents. A period ends early where other dues begin."""
    for at, dues in enumerate(schedule):
        end = min((one.since - _DAY for one in schedule[at + 1 :] if one.since > dues.since), default=datetime.date.max)
        for first, last in dues.periods() if dues.cents else ():
            if first > min(today, end):
                break
            yield first, min(last, end), dues.cents


def rescheduled(schedule: Schedule, new: MembershipDues) -> Schedule:
    """With `new` from its day on. If it differs from the latest dues by its day alone, it corrects their day."""
    if schedule and (schedule[-1].cents, schedule[-1].every) == (new.cents, new.every):
        schedule = schedule[:-1]
    kept = tuple(one for one in schedule if one.since < new.since)
    return (*kept, new) if new.cents or (kept and kept[-1].cents) else kept


def describe_membership(schedule: Sequence[MembershipDues]) -> list[str]:
    texts = {
        "month": _("Members pay {amount} a month from {day}."),
        "quarter": _("Members pay {amount} a quarter from {day}."),
        "year": _("Members pay {amount} a year from {day}."),
    }
    ended = _("From {day} there are no membership dues.")
    return [
        (texts[one.every] if one.cents else ended).format(amount=euros(one.cents), day=short_date(one.since))
        for one in schedule
    ]
