"""What the store keeps about nights, tournaments, players and seasons."""

import datetime
from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from scorekeeper.games.entries import Entry
from scorekeeper.games.night import Night, Score, score
from scorekeeper.tournament.model import Seating, Tournament
from scorekeeper.tournament.standings import Standings, standings

# An entry's earlier versions, oldest first. None stands for "was not there yet".
Versions = tuple[Entry | None, ...]
# Words a change's name. It is stored in every language, since the language may be switched before the undo.
Label = Callable[[], str]
# The undo stack of what concerns many nights. Each night has its own, under its id.
ARCHIVE = 0


class Player(Struct, frozen=True):
    """A day of membership that nobody has set is None, and follows from his nights or `retired_on`."""

    id: int
    name: str
    guest: bool = False
    retired: bool = False
    retired_on: datetime.date | None = None
    member_since: datetime.date | None = None
    member_until: datetime.date | None = None


class Season(Struct, frozen=True):
    """`settings` says how it is ranked and paid; the season package reads and writes it.

    `closed` is the day it was closed, and None while it is open. `begun` is set where it was begun by hand.
    """

    id: int
    name: str
    settings: dict[str, Any] = {}
    begun: datetime.date | None = None
    closed: datetime.date | None = None


class Place(Struct, frozen=True):
    """Where in a tournament a night is played. Rounds and tables count from 1."""

    tournament_id: int
    round: int
    table: int


class Register(Struct, frozen=True, omit_defaults=True):
    """What a tournament's desk notes besides its file.

    `plan` is the proposed seating of the next rounds. Under `standings`, `basis` is the ranking it was drawn from.
    `lots` has who took part in each lot, which the file's one list does not tell.
    `old_prizes`: it was over before an upgrade that would have changed its prizes, and the Kasse keeps those.
    """

    paid: tuple[str, ...] = ()
    plan: tuple[Seating, ...] = ()
    seed: int = 0
    basis: tuple[str, ...] = ()
    lots: tuple[tuple[str, ...], ...] = ()
    old_prizes: bool = False

    def renamed(self, names: Mapping[str, str]) -> "Register":
        def each(some: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(names.get(name, name) for name in some)

        plan, lots = tuple(tuple(map(each, one)) for one in self.plan), tuple(map(each, self.lots))
        return Register(each(self.paid), plan, self.seed, each(self.basis), lots, self.old_prizes)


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
    # The indexes of the entries that came from a phone, and were not corrected here since.
    by_phone: frozenset[int] = frozenset()
    # The id of the night that this one followed as its rematch.
    rematch_of: int | None = None
    # Only a `StoredTable` has one.
    place: Place | None = None

    @property
    def head(self) -> Night:
        return self.night

    def counted(self) -> Score:
        return score(self.night)


class StoredTable(StoredNight, frozen=True, kw_only=True):
    """One table in one round of a tournament. It is played like any night, and never listed."""

    place: Place


class StoredTournament(Struct, frozen=True, kw_only=True):
    """`tables` are by round, each with a revision of its own. Ids are shared with the nights."""

    id: int
    uid: str
    season_id: int
    ranked: bool = True
    deleted: bool = False
    revision: int = 0
    # Left out of the ranking under an earlier release, which charged its points all the same.
    charged: bool = False
    tournament: Tournament
    register: Register = Register()
    tables: tuple[tuple[StoredTable, ...], ...] = ()

    @property
    def head(self) -> Night:
        return self.tournament.head

    def counted(self) -> Standings:
        return standings(self.tournament)


# What a season lists.
Stored = StoredNight | StoredTournament
