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

    Points and dues are charged only in the `games` that they were set for. These are keys, so that two laptops can each
    add one. None is every game, or in an earlier rate those of the latest.
    """

    mode: MoneyMode = "off"
    cents: Cents = 5
    game_cents: dict[str, Cents] = {}
    cap: Annotated[int, Meta(ge=1, le=MOST_CAP)] | None = None
    free_games: tuple[str, ...] = ()
    dues: Annotated[int, Meta(ge=0, le=MOST_CAP)] = 0
    guests_free: bool = False
    absent_pay: bool = False
    games: dict[str, bool] | None = None
    earlier: "tuple[tuple[datetime.date, MoneySettings], ...]" = ()

    @property
    def charges(self) -> bool:
        return self.mode != "off" or bool(self.dues)

    @property
    def rate(self) -> "MoneySettings":
        """The latest rate alone."""
        return structs.replace(self, earlier=()) if self.earlier else self

    @property
    def rates(self) -> "list[MoneySettings]":
        return [*(rate for _end, rate in self.dated), self.rate]

    @property
    def dated(self) -> "list[tuple[datetime.date, MoneySettings]]":
        """`earlier`, each with its games."""
        return [(end, self._with_games(rate)) for end, rate in self.earlier]

    def _with_games(self, rate: "MoneySettings") -> "MoneySettings":
        return structs.replace(rate, games=self.games) if rate.games is None else rate

    @property
    def charges_the_absent(self) -> bool:
        """Where players settle with each other, a night costs nothing on average."""
        return self.absent_pay and self.mode in ("minus", "gap")

    def holds_for(self, game: str) -> bool:
        return self.games is None or game in self.games

    def applies_to(self, game: str) -> bool:
        """Whether its points cost money."""
        return self.mode != "off" and game not in self.free_games and self.holds_for(game)

    def set_for(self, played: Collection[str], members_pay: bool = False) -> "MoneySettings":
        """Money that names no games yet is tied to those played, and those with a rate of their own."""
        if self.games is not None or not (played and (self.charges or self.earlier or members_pay)):
            return self
        return structs.replace(self, games=dict.fromkeys(sorted({*played, *self.game_cents}), True))

    def for_game(self, game: str) -> "MoneySettings":
        """With that game's own `cents`."""
        if not self.game_cents:
            return self
        return structs.replace(self, cents=self.game_cents.get(game, self.cents), game_cents={})

    def games_to_set(self, played: Collection[str]) -> list[str]:
        """Those played or named. All of them while there is none to go by, and none for a group of one game."""
        games = [key for key in GAMES if key in played or key in (self.games or ())] or list(GAMES)
        return games if len(games) > 1 or games[0] in self.free_games else []

    def with_games(self, cents: Mapping[str, int]) -> "MoneySettings":
        """For just these games. One of 0 cents a point costs only dues, and the first other gives the common rate."""
        paid = {game: own for game, own in cents.items() if own}
        common = next(iter(paid.values()), self.cents)
        return structs.replace(
            self,
            cents=common,
            game_cents={game: own for game, own in paid.items() if own != common},
            free_games=tuple(game for game in cents if game not in paid),
            games=dict.fromkeys(cents, True),
        )

    def on(self, day: datetime.date | None) -> "MoneySettings":
        """The rate of that day. A night without a date is older than any other."""
        earlier = next((rate for end, rate in self.earlier if day is None or day < end), None)
        return self._with_games(earlier) if earlier else self.rate

    def changed(self, rate: "MoneySettings", since: datetime.date | None) -> "MoneySettings":
        """`rate` from that day on, or else for every night."""
        if since is None:
            return rate
        earlier = [(end, old) for end, old in self.dated if end < since]
        before = next((old for end, old in self.dated if end >= since), self.rate)
        return structs.replace(rate, earlier=(*earlier, *([] if before == rate else [(since, before)])))
