"""What the players are told, on the wall and on paper alike: who sits where, and who is honoured."""

from itertools import groupby

from msgspec import Struct

from scorekeeper.games import GAMES
from scorekeeper.i18n import _, plural
from scorekeeper.names import alphabetical
from scorekeeper.text import DOT
from scorekeeper.tournament.model import Seating, Tournament
from scorekeeper.tournament.report import points_format
from scorekeeper.tournament.standings import Standing, Standings

_PODIUM = 3


class Seat(Struct, frozen=True):
    """Tables and seats count from 1."""

    name: str
    table: int
    seat: int
    bye: bool


def seats_of(seating: Seating) -> list[Seat]:
    return [
        Seat(name, table, seat, len(names) == 1)
        for table, names in enumerate(seating, 1)
        for seat, name in enumerate(names, 1)
    ]


def seats_by_name(seating: Seating) -> list[Seat]:
    return sorted(seats_of(seating), key=lambda seat: alphabetical(seat.name))


def honoured(standings: Standings) -> list[tuple[Standing, ...]]:
    """The places that have a prize, or else the first three, each with all who share it. The best first."""
    last = len(standings.tournament.settings.prizes) or _PODIUM
    return [tuple(lines) for rank, lines in groupby(standings.ranking, lambda line: line.rank) if rank <= last]


def place_name(rank: int) -> str:
    named = {1: _("First place"), 2: _("Second place"), 3: _("Third place")}
    return named.get(rank) or _("Place {number}").format(number=rank)


def achievement(tournament: Tournament, line: Standing) -> str:
    """'11 place points · 240 points'."""
    points = _("{points} point") if abs(line.total) == 1 else _("{points} points")
    parts = [points.format(points=points_format(tournament)(line.total))]
    if tournament.settings.ranking == "places":
        parts.insert(0, plural("{count} place point", "{count} place points", line.place_points))
    return DOT.join(parts)


def how_ranked(tournament: Tournament) -> str:
    lowest = GAMES[tournament.game].lowest_wins(tournament.rules)
    breaks = {"best_round": _("the best round"), "last_round": _("the last round"), "table_wins": _("tables won")}
    order = [_("place points")] if tournament.settings.ranking == "places" else []
    order += [_("the lowest total") if lowest else _("the highest total")]
    order += [breaks[kind] for kind in tournament.settings.tie_breaks]
    return _("What decides, in this order: {order}.").format(order=", ".join(order))
