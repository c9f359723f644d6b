"""What one round gives to each player."""

from collections.abc import Sequence

from msgspec import Struct, structs

from scorekeeper.games import GAMES
from scorekeeper.games.night import Score
from scorekeeper.tournament.model import Tournament
from scorekeeper.tournament.table_play import is_bye, play_of


class RoundTally(Struct, frozen=True):
    """`tables` and `results` have those who sat in the round. The others get `missed`."""

    scores: tuple[Score, ...]
    tables: dict[str, int]
    results: dict[str, int]
    missed: int
    place_points: dict[str, int]
    winners: frozenset[str]


def sign_of(tournament: Tournament) -> int:
    """Times this, lower is better."""
    return 1 if GAMES[tournament.game].lowest_wins(tournament.rules) else -1


def tally(tournament: Tournament, scores: Sequence[Score], *, as_written: bool = False) -> RoundTally:
    """`as_written` takes every table's totals for results, as release 1.1 did."""
    settings, sign = tournament.settings, sign_of(tournament)
    counting = [at for at, table in enumerate(scores) if as_written or play_of(table) != "not_played"]
    contested = [scores[at] for at in counting if not is_bye(scores[at].night)]
    worst = sign * max((sign * total for table in contested for total in table.totals.values()), default=0)
    # Where the lowest total wins, a bye's 0 would be the best result of all.
    bye = worst if sign == 1 and not as_written else 0
    scores = [_as_bye(one, bye) if is_bye(one.night) else one for one in scores]
    played = {at + 1: scores[at] for at in counting}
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
