"""The values that every game's rules work with."""

from collections.abc import Container
from typing import Any, Generic, TypeVar

from msgspec import Struct

from scorekeeper.games.entries import Entry
from scorekeeper.i18n import _


class Rules(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    preset: str


# `gc=False`: states and rows form no cycles, so the collector need not track a season's worth of them.
class State(Struct, frozen=True, kw_only=True, gc=False):
    """A night between two entries. Each game adds its own fields; no state's dict is ever changed in place."""

    totals: dict[str, int]
    played: int = 0
    ended: bool = False
    finished: bool = False
    # For a player, who plays his cards just now.
    stand_ins: dict[str, str] = {}

    @property
    def resting(self) -> tuple[str, ...]:
        """Those at the table who have no part in the next play."""
        return ()

    def standing_in(self, among: Container[str]) -> list[str]:
        text = _("{name} for {player}")
        return [text.format(name=name, player=player) for player, name in self.stand_ins.items() if player in among]


R = TypeVar("R", bound=Rules)
S = TypeVar("S", bound=State)
D = TypeVar("D")


class Outcome(Struct, Generic[S, D], frozen=True, gc=False):
    """What a game makes of one of its own entries. `detail` is the arithmetic, as data."""

    state: S
    points: dict[str, int] = {}
    detail: D | None = None
    warnings: tuple[str, ...] = ()
    winners: tuple[str, ...] = ()


class Row(Struct, Generic[S, D], frozen=True, gc=False):
    entry: Entry
    before: S
    after: S
    points: dict[str, int]
    detail: D | None
    warnings: tuple[str, ...]
    winners: tuple[str, ...]

    @property
    def number(self) -> int | None:
        return self.after.played if self.entry.is_numbered else None


AnyRow = Row[Any, Any]
