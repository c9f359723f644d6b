"""The table between two plays."""

from typing import Literal

from scorekeeper.games.bambuti.masks import marker
from scorekeeper.games.base import Rules, State

PRESETS = {"standard": Rules(preset="standard")}
PLAYS = 32
SCORING_CARDS = 2
Scoring = Literal["symmetry", "card", "final"]


class BambutiState(State, frozen=True, kw_only=True):
    """`rows` is empty before the layout. `turn` is None while either player may play.

    `scorings` are those of the turn just made.
    """

    players: tuple[str, ...]
    scoring_cards: dict[str, int]
    rows: dict[str, tuple[str, ...]] = {}
    laid: frozenset[str] = frozenset()
    turn: str | None = None
    scorings: tuple[Scoring, ...] = ()

    @property
    def plays_left(self) -> int:
        return max(PLAYS - self.played, 0)

    @property
    def markers(self) -> tuple[int, ...]:
        """Positive for the first player."""
        return tuple(map(marker, *(self.rows[name] for name in self.players))) if self.rows else ()

    def markers_for(self, name: str) -> list[int]:
        side = 1 if name == self.players[0] else -1
        return [points * side for points in self.markers if points * side > 0]

    @property
    def scoring_now(self) -> dict[str, int]:
        return {name: sum(self.markers_for(name)) for name in self.players}

    def opponent(self, name: str) -> str:
        return self.players[1 - self.players.index(name)]
