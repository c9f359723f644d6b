"""How a season is paid."""

import datetime
from collections.abc import Collection, Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from scorekeeper.games import GAMES

# settle: with each other. minus, gap: minus points, or the gap to the winner, go into the Kasse.
MoneyMode = Literal["off", "settle", "minus", "gap"]

MOST_CENTS = 10_000
MOST_CAP = 1_000_000

Cents = Annotated[int, Meta(ge=1, le=MOST_CENTS)]


class MoneySettings(Struct, frozen=True, kw_only=True):
    """`cap` is the most that one player's points cost in a night, in cents. `free_games` are not played for money.

    A point costs `cents`, except in the games of `game_cents`. `dues` go into the Kasse for each evening attended.
    `earlier` has the rates before this one, oldest first, each with the first day on which it no longer held.
    """

    mode: MoneyMode = "off"
    cents: Cents = 5
    game_cents: dict[str, Cents] = {}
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

    def for_game(self, game: str) -> "MoneySettings":
        """With that game's own `cents`."""
        if not self.game_cents:
            return self
        return structs.replace(self, cents=self.game_cents.get(game, self.cents), game_cents={})

    def games_to_set(self, played: Collection[str]) -> list[str]:
        """Those played or set apart, and always one that has the common rate. None for a group of one game."""
        apart = {*self.game_cents, *self.free_games}
        games = [key for key in GAMES if key in apart or key in played or (apart and apart.issuperset(played))]
        return games if len(games) > 1 else []

    def with_games(self, cents: Mapping[str, int], free: Collection[str]) -> "MoneySettings":
        """The first game played for money gives the common rate, which also holds for games that are not named."""
        paid = {game: own for game, own in cents.items() if game not in free}
        common = next(iter(paid.values()), self.cents)
        apart = {game: own for game, own in paid.items() if own != common}
        return structs.replace(self, cents=common, game_cents=apart, free_games=tuple(free))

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
