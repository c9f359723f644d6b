"""One player's line in a season's ranking."""

from msgspec import Struct


class Standing(Struct, frozen=True):
    """`place` is None for a guest left out, and for too few nights. `played` counts hands or rounds."""

    name: str
    place: int | None
    total: int
    nights: int
    played: int
    wins: int
    place_points: int
    guest: bool

    @property
    def mean(self) -> float:
        return self.total / max(1, self.nights)
