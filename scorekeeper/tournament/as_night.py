"""A tournament as the one night that a season counts."""

from msgspec import structs

from scorekeeper.games import GAMES
from scorekeeper.games.base import AnyRow, Row
from scorekeeper.games.entries import Manual
from scorekeeper.games.night import Night, Score
from scorekeeper.i18n import _
from scorekeeper.tournament.standings import Standings


class TournamentScore(Score, frozen=True):
    """A row for each round, with the points made at tables. The places are the tournament's."""

    standings: Standings

    @property
    def ranks(self) -> dict[str, int]:
        return self.standings.ranks

    @property
    def best_first(self) -> list[str]:
        return [line.name for line in self.standings.ranking]

    @property
    def tables(self) -> list[Score]:
        return [table for tables in self.standings.scores for table in tables]


def as_night(standings: Standings) -> TournamentScore:
    tournament = standings.tournament
    names = tuple(line.name for line in standings.ranking)
    state = GAMES[tournament.game].start(tournament.rules, names or ("",))
    state = structs.replace(state, totals=dict.fromkeys(names, 0))
    rows: list[AnyRow] = []
    for number, tables in enumerate(standings.scores, 1):
        points = {
            name: total for table in tables if table.rows or table.finished for name, total in table.totals.items()
        }
        after = structs.replace(state, totals={name: own + points.get(name, 0) for name, own in state.totals.items()})
        entry = Manual(points=points, note=_("Round {number}").format(number=number))
        rows.append(Row(entry, state, after, points, None, (), ()))
        state = after
    night = Night(
        game=tournament.game,
        players=names,
        rules=tournament.rules,
        entries=tuple(row.entry for row in rows),
        date=tournament.date,
        title=tournament.title or _("Tournament"),
    )
    over = standings.finished
    return TournamentScore(night, tuple(rows), structs.replace(state, ended=over, finished=over), standings)


def played_rows(score: Score) -> list[tuple[AnyRow, ...]]:
    """The rows of each sitting in a night: its own, or those of a tournament's tables."""
    return [table.rows for table in score.tables if table.rows] if isinstance(score, TournamentScore) else [score.rows]
