"""What the store keeps about nights, players and seasons."""

import datetime
from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from scorekeeper.games.entries import Entry
from scorekeeper.games.night import Night, Score, score
from scorekeeper.tournament.as_night import as_night
from scorekeeper.tournament.model import Seating, Tournament
from scorekeeper.tournament.standings import standings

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
    """`settings` says how it is ranked and paid; the season package reads and writes it.

    `closed` is the day it was closed, and None while it is open. `begun` is set where it was begun by hand.
    A season that is not `fair` dates from when a missed night counted nothing even where the lowest total wins.
    """

    id: int
    name: str
    settings: dict[str, Any] = {}
    fair: bool = False
    begun: datetime.date | None = None
    closed: datetime.date | None = None


class Place(Struct, frozen=True):
    """Where in a tournament a night is played. Rounds and tables count from 1."""

    tournament_id: int
    round: int
    table: int


class Register(Struct, frozen=True):
    """What a tournament's desk notes besides its file.

    `plan` is the proposed seating of the next rounds. Under `standings`, `basis` is the ranking it was drawn from.
    """

    paid: tuple[str, ...] = ()
    plan: tuple[Seating, ...] = ()
    seed: int = 0
    basis: tuple[str, ...] = ()

    def renamed(self, names: Mapping[str, str]) -> "Register":
        def each(some: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(names.get(name, name) for name in some)

        return Register(each(self.paid), tuple(tuple(map(each, one)) for one in self.plan), self.seed, each(self.basis))


class StoredTournament(Struct, frozen=True):
    """`tables` are by round. `step` counts the changes of the sign-up, the settings and the seating."""

    tournament: Tournament
    register: Register
    tables: "tuple[tuple[StoredNight, ...], ...]"
    step: int


class StoredNight(Struct, frozen=True):
    """`earlier` has the versions of each corrected entry, by index. `revision` rises with every change of the night.

    `id` counts within one database; `uid` goes with the night into every file and database.

    A tournament is listed as one night: `tournament` has it, and `night` only its date, title, rules and players.
    Its tables are not listed; each has a `place`.
    """

    id: int
    night: Night
    season_id: int
    ranked: bool = True
    deleted: bool = False
    earlier: dict[int, Versions] = {}
    revision: int = 0
    uid: str = ""
    tournament: StoredTournament | None = None
    place: Place | None = None
    # The indexes of the entries that came from a phone, and were not corrected here since.
    by_phone: frozenset[int] = frozenset()

    def counted(self) -> Score:
        """The night's score; a tournament's as the one night that a season counts."""
        return as_night(standings(self.tournament.tournament)) if self.tournament else score(self.night)
