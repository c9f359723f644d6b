"""What a tournament's phones are told at one moment: where each person sits, and as much of the ranking as is shown."""

from collections.abc import Iterable
from functools import cached_property

from msgspec import Struct

from scorekeeper.app.desk import Clock, Desk
from scorekeeper.i18n import _
from scorekeeper.report.prizes import team_table
from scorekeeper.report.tournament import ranking_table
from scorekeeper.tables import Placing, placings
from scorekeeper.text import DOT
from scorekeeper.tournament.prize_giving import Call
from scorekeeper.tournament.report import has_results, points_format
from scorekeeper.tournament.standings import TournamentStanding

# For each name, its table and all who sit there.
_Seats = dict[str, tuple[int, tuple[str, ...]]]


class Whereabouts(Struct, frozen=True):
    """`table` is 0 for one who has no seat in `round`. `onward` tells of the round after it, once `round` is on."""

    name: str
    round: int
    table: int = 0
    seat: int = 0
    others: tuple[str, ...] = ()
    onward: str = ""


class PhoneStandings:
    def __init__(self, desk: Desk, same_seats: "PhoneStandings | None" = None) -> None:
        self.desk = desk
        self.scene, self.round = desk.room.scene()
        self.secret = desk.room.secret
        self._points = points_format(desk.tournament)
        self.players: frozenset[str] = same_seats.players if same_seats else frozenset(desk.tournament.players)
        self._seats: list[_Seats] = same_seats._seats if same_seats else self._find_seats()
        self._timed = desk.room.timed
        begun = has_results(*desk.standings.scores)
        self.ranking: tuple[TournamentStanding, ...] = desk.standings.ranking if begun and not self.secret else ()

    @cached_property
    def placings(self) -> list[Placing]:
        return placings(ranking_table(self.desk.standings)) if self.ranking else []

    @cached_property
    def teams(self) -> list[Placing]:
        return placings(team_table(self.desk.standings)) if self.ranking else []

    @cached_property
    def groups(self) -> dict[str, str]:
        """Each player's team, or else his home club."""
        return self.desk.settings.clubs | self.desk.settings.team_of

    @cached_property
    def _lines(self) -> dict[str, TournamentStanding]:
        return {line.name: line for line in self.ranking}

    def _find_seats(self) -> list[_Seats]:
        """Of this round and the next."""
        rounds, known = self.desk.rounds, self.desk.rounds.known
        seatings = [rounds.seating(at) if 1 <= at <= known else () for at in (self.round, self.round + 1)]
        return [{name: (at, names) for at, names in enumerate(one, 1) for name in names} for one in seatings]

    def whereabouts(self, name: str) -> Whereabouts:
        table, names = self._seats[0].get(name, (0, (name,)))
        at, onward = names.index(name), self.onward([name]).get(name, "") if self.round == self.desk.round else ""
        return Whereabouts(name, self.round, table, at + 1, names[at + 1 :] + names[:at], onward)

    def onward(self, names: Iterable[str]) -> dict[str, str]:
        """Where they sit in the round after the one that began last, as far as it is drawn."""
        seats = self._seats[self.round == self.desk.round]
        return {name: _onward(*seats[name]) for name in names if name in seats}

    def place(self, name: str) -> str:
        """'Place 4 · +47', or nothing while there is no ranking to show."""
        line = self.line(name)
        return _("Place {place}").format(place=line.rank) + DOT + self._points(line.total) if line else ""

    def table(self, name: str) -> int:
        seat = self._seats[0].get(name)
        return seat[0] if seat else 0

    def line(self, name: str) -> TournamentStanding | None:
        return self._lines.get(name)

    def awards(self) -> list[Call]:
        """Those revealed so far, the best first."""
        return self.desk.room.awards()[: self.desk.room.revealed][::-1] if self.scene == "prizes" else []

    def clock(self) -> Clock | None:
        return self.desk.room.clock() if self._timed else None


def _onward(table: int, names: tuple[str, ...]) -> str:
    return _("Next round: table {table}").format(table=table) if len(names) > 1 else _("Next round: a bye")
