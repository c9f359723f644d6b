"""What the players are told, on the wall and on paper alike: who sits where, and what ranks."""

from msgspec import Struct

from scorekeeper.games import GAMES
from scorekeeper.i18n import _
from scorekeeper.names import alphabetical
from scorekeeper.tournament.model import Seating, Tournament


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


def how_ranked(tournament: Tournament) -> str:
    lowest = GAMES[tournament.game].lowest_wins(tournament.rules)
    breaks = {"best_round": _("the best round"), "last_round": _("the last round"), "table_wins": _("tables won")}
    order = [_("place points")] if tournament.settings.ranking == "places" else []
    order += [_("the lowest total") if lowest else _("the highest total")]
    order += [breaks[kind] for kind in tournament.settings.tie_breaks]
    order += [_("the lot")] if tournament.settings.lot else []
    return _("What decides, in this order: {order}.").format(order=", ".join(order))
