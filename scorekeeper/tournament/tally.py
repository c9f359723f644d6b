"""What one round gives to each player."""

from collections.abc import Sequence

from msgspec import Struct, structs

from scorekeeper.games import GAMES
from scorekeeper.games.entries import End
from scorekeeper.games.night import Night, Score
from scorekeeper.tournament.model import Tournament


class RoundTally(Struct, frozen=True):
    """`tables` and `results` have those who sat in the round. The others get `missed`."""

    scores: tuple[Score, ...]
    tables: dict[str, int]
    results: dict[str, int]
    missed: int
    place_points: dict[str, int]
    winners: frozenset[str]


def never_played(night: Night) -> bool:
    """It was ended, and nothing else was written. Its players did not sit in that round."""
    return bool(night.entries) and all(isinstance(entry, End) for entry in night.entries)


def sign_of(tournament: Tournament) -> int:
    """Times this, lower is better."""
    return 1 if GAMES[tournament.game].lowest_wins(tournament.rules) else -1


def tally(tournament: Tournament, scores: Sequence[Score]) -> RoundTally:
    settings, sign = tournament.settings, sign_of(tournament)
    contested = [table for table in scores if len(table.night.players) > 1 and not never_played(table.night)]
    worst = sign * max((sign * total for table in contested for total in table.totals.values()), default=0)
    # Where the lowest total wins, a bye's 0 would be the best result of all.
    scores = [_as_bye(one, worst) if sign == 1 and len(one.night.players) == 1 else one for one in scores]
    played = {at: table for at, table in enumerate(scores, 1) if not never_played(table.night)}
    worth = settings.place_points
    place_points: dict[str, int] = {}
    winners: set[str] = set()
    for places in (table.ranks for table in played.values() if table.finished):
        all_level = len(places) > 1 and max(places.values()) == 1
        place_points |= {name: worth[place - 1] for name, place in places.items() if place <= len(worth)}
        winners |= {name for name, place in places.items() if place == 1 and not all_level}
    return RoundTally(
        tuple(scores),
        {name: at for at, table in played.items() for name in table.totals},
        {name: total for table in played.values() for name, total in table.totals.items()},
        worst if settings.missed == "worst" else 0,
        place_points,
        frozenset(winners),
    )


def _as_bye(table: Score, total: int) -> Score:
    return structs.replace(table, state=structs.replace(table.state, totals=dict.fromkeys(table.totals, total)))
