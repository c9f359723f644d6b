"""What the store keeps about nights, players and seasons."""

from typing import Any

from msgspec import Struct

from scorekeeper.games.entries import Entry
from scorekeeper.games.night import Night

# An entry's earlier versions, oldest first. None stands for "was not there yet".
Versions = tuple[Entry | None, ...]


class Player(Struct, frozen=True):
    id: int
    name: str
    guest: bool = False
    retired: bool = False


class Season(Struct, frozen=True):
    """`settings` says how it is ranked and paid; the season package reads and writes it."""

    id: int
    name: str
    settings: dict[str, Any] = {}


class StoredNight(Struct, frozen=True):
    """`earlier` has the versions of each corrected entry, by index."""

    id: int
    night: Night
    season_id: int
    ranked: bool = True
    deleted: bool = False
    earlier: dict[int, Versions] = {}
