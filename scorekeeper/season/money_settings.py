"""How a season is paid."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

# settle: with each other. minus, gap: minus points, or the gap to the winner, go into the Kasse.
MoneyMode = Literal["off", "settle", "minus", "gap"]

MOST_CENTS = 10_000
MOST_CAP = 1_000_000


class MoneySettings(Struct, frozen=True, kw_only=True):
    """`cap` is the most that one player pays in a night, in cents. `free_games` are not played for money."""

    mode: MoneyMode = "off"
    cents: Annotated[int, Meta(ge=1, le=MOST_CENTS)] = 5
    cap: Annotated[int, Meta(ge=1, le=MOST_CAP)] | None = None
    free_games: tuple[str, ...] = ()

    def applies_to(self, game: str) -> bool:
        return self.mode != "off" and game not in self.free_games
