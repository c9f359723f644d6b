"""The teams' ranking."""

from collections.abc import Collection, Sequence

from msgspec import Struct, structs

from scorekeeper.tournament.model import Tournament
from scorekeeper.tournament.tally import RoundTally, sign_of


class TeamStanding(Struct, frozen=True, kw_only=True):
    """`members` are those who are ranked. `results` and `counted` have an item for each round begun."""

    name: str
    rank: int
    total: int
    place_points: int
    members: tuple[str, ...]
    results: tuple[int, ...]
    counted: tuple[tuple[str, ...], ...]


def team_ranking(
    tournament: Tournament, rounds: Sequence[RoundTally], ranked: Collection[str]
) -> tuple[TeamStanding, ...]:
    """The best first, and level teams by name."""
    settings, sign = tournament.settings, sign_of(tournament)
    size, by_places = settings.counting_members, settings.ranking == "places"

    def best(members: Sequence[str], one: RoundTally) -> tuple[str, ...]:
        sat = [name for name in members if name in one.results]
        sat.sort(key=lambda name: (-one.place_points.get(name, 0) * by_places, sign * one.results[name]))
        return tuple(sat[:size])

    def line(team: str, members: tuple[str, ...]) -> TeamStanding:
        counted = [(one, best(members, one)) for one in rounds]
        results = [sum(map(one.results.__getitem__, own)) + one.missed * (size - len(own)) for one, own in counted]
        return TeamStanding(
            name=team,
            rank=0,
            total=sum(results),
            place_points=sum(one.place_points.get(name, 0) for one, own in counted for name in own),
            members=members,
            results=tuple(results),
            counted=tuple(own for _one, own in counted),
        )

    def key(team: TeamStanding) -> tuple[int, int]:
        return -team.place_points * by_places, sign * team.total

    teams = {team: tuple(name for name in names if name in ranked) for team, names in settings.teams.items()}
    lines = sorted((line(team, members) for team, members in sorted(teams.items()) if members), key=key)
    keys = list(map(key, lines))
    return tuple(structs.replace(one, rank=keys.index(key(one)) + 1) for one in lines)
