"""What the store keeps about nights, players and seasons."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from scorekeeper.games.entries import Entry
from scorekeeper.games.night import Night

# An entry's earlier versions, oldest first. None stands for "was not there yet".
Versions = tuple[Entry | None, ...]
# Words a change's name. It is stored in every language, since the language may be switched before the undo.
Label = Callable[[], str]
# The undo stack of what concerns many nights. Each night has its own, under its id.
ARCHIVE = 0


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
    """`earlier` has the versions of each corrected entry, by index. `revision` rises with every change of the night.

    `id` counts within one database; `uid` goes with the night into every file and database.
    """

    id: int
    night: Night
    season_id: int
    ranked: bool = True
    deleted: bool = False
    earlier: dict[int, Versions] = {}
    revision: int = 0
    uid: str = ""
