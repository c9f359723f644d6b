"""A stored night together with its score."""

from msgspec import Struct

from scorekeeper.games.night import Score
from scorekeeper.records import StoredNight
from scorekeeper.text import DOT, short_date


class SeasonNight(Struct, frozen=True):
    stored: StoredNight
    score: Score

    @property
    def label(self) -> str:
        """The date, and the title if there is one."""
        night = self.score.night
        return DOT.join(filter(None, [short_date(night.date) if night.date or not night.title else "", night.title]))

    @property
    def has_points(self) -> bool:
        return any(row.points for row in self.score.rows)

    @property
    def winners(self) -> list[str]:
        """Those in first place; nobody where all are level."""
        first = self.score.leaders
        return first if len(first) < len(self.score.totals) else []
