"""Which nights a player has missed, where a club plays at several tables on one day."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from scorekeeper.games.night import rounded
from scorekeeper.season.nights import SeasonNight


class Occasion(Struct):
    """Nights of one day that share no player, by their index. They are held once and missed once."""

    nights: list[int]
    players: set[str]
    # Who sat in a night of that day beside these, as when one table got in more games than the other.
    elsewhere: set[str] = set()

    def missed_by(self, everyone: Sequence[str]) -> list[str]:
        return [name for name in everyone if name not in self.players and name not in self.elsewhere]


def occasions(nights: Sequence[SeasonNight]) -> dict[int, Occasion]:
    """By the index of their first night. A night without points is in none."""
    by_day: dict[object, list[int]] = defaultdict(list)
    for at, night in enumerate(nights):
        if night.has_points:
            by_day[night.day or at].append(at)
    return {one.nights[0]: one for day in by_day.values() for one in _of_one_day(nights, day)}


def _of_one_day(nights: Sequence[SeasonNight], day: Sequence[int]) -> list[Occasion]:
    found: list[Occasion] = []
    for at in day:
        players = nights[at].totals
        if beside := next((one for one in found if one.players.isdisjoint(players)), None):
            beside.nights.append(at)
            beside.players.update(players)
        else:
            found.append(Occasion([at], set(players)))
    if len(found) > 1:
        tables = {frozenset(nights[at].totals) for at in day}
        for one in found:
            one.elsewhere.update(*filter(one.players.isdisjoint, tables))
    return found


def rounded_mean(results: Sequence[int]) -> int:
    return rounded(sum(results), len(results))
