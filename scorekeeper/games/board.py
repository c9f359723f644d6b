"""What the table is told, as data."""

from typing import Any

from msgspec import Struct

from scorekeeper.games.draft import Draft
from scorekeeper.games.night import ranks
from scorekeeper.i18n import _


class Gauge(Struct, frozen=True):
    """A tile beside the sentence: with `share` it has a bar, and `lit` it is gold. A click `opens` a draft."""

    title: str
    detail: str = ""
    share: float | None = None
    lit: bool = False
    opens: Draft | None = None


class Face(Struct, frozen=True, kw_only=True):
    """A player's card. `tags` are pills, each with whether it is done; `mark` is the word on a chosen card."""

    name: str
    total: str
    key: str = ""
    place: str = ""
    role: str = ""
    tags: tuple[tuple[str, bool], ...] = ()
    footer: str = ""
    alert: bool = False
    progress: float | None = None
    mark: str = ""
    resting: bool = False


class Board(Struct, frozen=True, kw_only=True):
    """`own` is what only the game's own widget draws, such as Bambuti's rows."""

    headline: str
    subline: str = ""
    gauges: tuple[Gauge, ...] = ()
    faces: tuple[Face, ...] = ()
    own: Any = None
    # Whether dragging a card changes the seats.
    movable: bool = False


def places(totals: dict[str, int], lowest_wins: bool = False) -> dict[str, str]:
    """Nobody has a place before the first points."""
    begun = any(totals.values())
    return {
        name: _("Place {place}").format(place=at) if begun else "" for name, at in ranks(totals, lowest_wins).items()
    }
