"""What is written down at a Domino table."""

from typing import Annotated

from msgspec import Meta

from scorekeeper import limits
from scorekeeper.games.entries import Entry

Pips = Annotated[int, Meta(ge=0, le=limits.POINTS)]
Tile = tuple[Pips, Pips]
# What a player still holds: his tiles, or their pips already added up.
Leftover = Pips | Annotated[tuple[Tile, ...], Meta(max_length=190)]
# An open end: its pips, or a crosswise double as a pair.
# `int`, not `Pips`: msgspec misreads a bounded number beside a fixed tuple, and then crashes the interpreter.
OpenEnd = int | Tile


class Round(Entry, tag="round", frozen=True, kw_only=True):
    out: str | None = None
    left: dict[str, Leftover]

    name_fields = ("out", "left")
    is_play = True
    is_numbered = True


class Ends(Entry, tag="ends", frozen=True, kw_only=True):
    player: str
    ends: Pips | Annotated[tuple[OpenEnd, ...], Meta(min_length=1, max_length=50)]
    stolen_by: str | None = None

    name_fields = ("player", "stolen_by")
    is_play = True
