"""A counted tournament as plain data."""

from typing import Any

from scorekeeper.tournament.standings import Standings, wrong_sum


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
