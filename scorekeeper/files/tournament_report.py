"""A counted tournament as plain data and as text."""

from typing import Any

from scorekeeper.games import GAMES
from scorekeeper.i18n import _
from scorekeeper.text import DOT, aligned, long_date
from scorekeeper.tournament.model import Tournament
from scorekeeper.tournament.report import money_in_words, points_format, ranking_grid, ranking_title, table_status
from scorekeeper.tournament.standings import Standings, wrong_sum


def tournament_heading(tournament: Tournament) -> str:
    date = long_date(tournament.date) if tournament.date else ""
    return DOT.join(filter(None, [GAMES[tournament.game].title, tournament.title or _("Tournament"), date]))


def as_data(standings: Standings) -> dict[str, Any]:
    settings, teams = standings.tournament.settings, standings.teams
    of_teams = {
        "team_totals": {one.name: one.total for one in teams},
        "team_ranks": {one.name: one.rank for one in teams},
    }
    return {
        "totals": standings.totals,
        "ranks": standings.ranks,
        "place_points": {line.name: line.place_points for line in standings.everyone},
        "prizes": {line.name: line.prize for line in standings.ranking},
        **({"awards": standings.awards} if settings.awards else {}),
        **(of_teams if settings.teams else {}),
        "finished": standings.finished,
        "rounds": [
            [
                {"totals": one.totals, "finished": one.finished, "warnings": ["sum_not_zero"] if wrong_sum(one) else []}
                for one in tables
            ]
            for tables in standings.scores
        ],
    }


def as_text(standings: Standings) -> str:
    tournament, points = standings.tournament, points_format(standings.tournament)
    lines = [tournament_heading(tournament)]
    for number, tables in enumerate(standings.scores, 1):
        rows = [
            [
                _("Table {number}").format(number=at),
                ("! " if wrong_sum(table) else "") + table_status(table, wrong_sum(table)),
                ", ".join(f"{name} {points(total)}" for name, total in table.totals.items()),
            ]
            for at, table in enumerate(tables, 1)
        ]
        heading = _("Round {number} of {count}").format(number=number, count=tournament.settings.rounds)
        lines += ["", heading, *aligned(rows, left=(0, 1, 2))]
    if not standings.ranking:
        return "\n".join([*lines, "", _("No round has begun yet.")])
    grid = ranking_grid(standings)
    lines += ["", ranking_title(standings), *aligned([grid.headers, *grid.rows], left=(1,))]
    if standings.prize_money:
        lines += ["", money_in_words(standings)]
    return "\n".join(lines)
