"""What the draw knows about a tournament."""

import dataclasses
from collections.abc import Mapping

from scorekeeper.games import GAMES
from scorekeeper.tournament.draw.sizes import TableSizes, layout_of
from scorekeeper.tournament.model import Seating
from scorekeeper.tournament.standings import Standings


@dataclasses.dataclass(frozen=True)
class DrawInput:
    players: tuple[str, ...]
    """Those who are drawn, in the order of signing up."""
    layout: TableSizes
    rounds_left: int
    played: tuple[Seating, ...] = ()
    """The rounds that have begun, with those who joined a table later."""
    apart: tuple[tuple[str, ...], ...] = ()
    fixed: Mapping[str, int] = dataclasses.field(default_factory=dict)
    ranking: tuple[str, ...] | None = None
    """The best first, where the draw goes by the standings."""
    seeded: bool = False
    """Round 1 is seated in the order of `players`."""


def field_of(standings: Standings) -> DrawInput:
    tournament = standings.tournament
    settings = tournament.settings
    return DrawInput(
        players=tournament.present,
        layout=layout_of(settings.table_size, GAMES[tournament.game].player_range(tournament.rules)),
        rounds_left=settings.rounds - len(tournament.rounds),
        played=tuple(tuple(tuple(table.totals) for table in tables) for tables in standings.scores),
        apart=(*settings.apart, *settings.teams.values()),
        fixed=settings.fixed,
        ranking=tuple(line.name for line in standings.ranking) if settings.draw == "standings" else None,
        seeded=settings.seeded,
    )
