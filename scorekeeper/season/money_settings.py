"""How a season is paid."""

import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

# settle: with each other. minus, gap: minus points, or the gap to the winner, go into the Kasse.
MoneyMode = Literal["off", "settle", "minus", "gap"]

MOST_CENTS = 10_000
MOST_CAP = 1_000_000


class MoneySettings(Struct, frozen=True, kw_only=True):
    """`cap` is the most that one player's points cost in a night, in cents. `free_games` are not played for money.

    `dues` go into the Kasse for each evening attended. `earlier` has the rates that this one has followed, oldest
    first, each with the first day on which it no longer held.
    """

    mode: MoneyMode = "off"
    cents: Annotated[int, Meta(ge=1, le=MOST_CENTS)] = 5
    cap: Annotated[int, Meta(ge=1, le=MOST_CAP)] | None = None
    free_games: tuple[str, ...] = ()
    dues: Annotated[int, Meta(ge=0, le=MOST_CAP)] = 0
    earlier: "tuple[tuple[datetime.date, MoneySettings], ...]" = ()

    @property
    def charges(self) -> bool:
        return self.mode != "off" or bool(self.dues)

    @property
    def rate(self) -> "MoneySettings":
        """The latest rate alone."""
        return structs.replace(self, earlier=()) if self.earlier else self

    def applies_to(self, game: str) -> bool:
        return self.mode != "off" and game not in self.free_games

    def on(self, day: datetime.date | None) -> "MoneySettings":
        """The rate of that day. A night without a date is older than any other."""
        return next((rate for end, rate in self.earlier if day is None or day < end), None) or self.rate

    def changed(self, rate: "MoneySettings", since: datetime.date | None) -> "MoneySettings":
        """`rate` from that day on, or else for every night."""
        if since is None:
            return rate
        earlier = [(end, old) for end, old in self.earlier if end < since]
        before = next((old for end, old in self.earlier if end >= since), self.rate)
        return structs.replace(rate, earlier=(*earlier, *([] if before == rate else [(since, before)])))
