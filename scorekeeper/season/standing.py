"""One player's line in a season's ranking."""

from msgspec import Struct


class Standing(Struct):
    """`place` is None for a guest left out, and for too few nights. `played` counts hands or rounds."""

    name: str
    guest: bool
    place: int | None = None
    total: int = 0
    nights: int = 0
    played: int = 0
    wins: int = 0
    place_points: int = 0

    @property
    def mean(self) -> float:
        return self.total / max(1, self.nights)
