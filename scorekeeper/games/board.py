"""What the table is told, as data."""

from typing import Any

from msgspec import Struct

from scorekeeper.games.draft import Draft, DraftContext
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


def places(now: DraftContext) -> dict[str, str]:
    """Nobody has a place before the first points, nor before he has played."""
    totals, absent = now.state.totals, now.game.absent(now.rows, now.state.totals)
    attending = {name: total for name, total in totals.items() if name not in absent and any(totals.values())}
    ranked = ranks(attending, now.game.lowest_wins(now.state.rules))
    return {name: _("Place {place}").format(place=ranked[name]) if name in ranked else "" for name in totals}
