"""A night as a season needs it: a few figures, without its entries."""

import datetime
from collections import defaultdict
from collections.abc import Mapping
from typing import TypeVar

from msgspec import Raw, Struct, structs

from scorekeeper import __version__
from scorekeeper.games import GAMES
from scorekeeper.games.base import AnyGame
from scorekeeper.games.night import Result
from scorekeeper.i18n import _
from scorekeeper.records import Stored, StoredTournament
from scorekeeper.season.details import details
from scorekeeper.text import DOT, short_date
from scorekeeper.tournament.standings import Standings

T = TypeVar("T")

# Summaries kept under another mark are made again. Raise the number when a night would be summarised differently.
COUNTING = f"{__version__}/3"
LOWEST = "-lowest"


def ranking_key(game: AnyGame, lowest_wins: bool) -> str:
    return game.key + LOWEST if lowest_wins else game.key


def ranking_title(key: str) -> str:
    title = GAMES[key.removesuffix(LOWEST)].title
    return _("{game} (lowest wins)").format(game=title) if key.endswith(LOWEST) else title


class Hands(Struct, frozen=True, array_like=True, gc=False):
    """One player's hands, rounds or scoring plays: how many, the sum of their points, and of their squares."""

    count: int = 0
    points: int = 0
    squares: int = 0


class Stakes(Struct, frozen=True, gc=False):
    """A tournament's Startgeld, who has paid it at the desk, and the prizes. In cents."""

    fee: int
    paid: tuple[str, ...]
    prizes: dict[str, int]


class SeasonNight(Struct, frozen=True, kw_only=True, gc=False):
    """`key` names its ranking. `totals` are in seat order, `ranks` best first; a tournament's are not by its totals.

    `hands` lacks those who played none, as on a night from paper. `played` is the number of its last hand or play.
    `details` has each player's `Detail`, left as JSON since only his own page reads it. A closed table keeps none.
    """

    id: int
    season_id: int
    ranked: bool
    key: str
    date: datetime.date | None
    title: str
    totals: dict[str, int]
    ranks: dict[str, int]
    hands: dict[str, Hands]
    played: int
    finished: bool
    has_points: bool
    from_paper: bool
    is_tournament: bool
    stakes: Stakes | None = None
    details: dict[str, Raw] = {}

    @property
    def game(self) -> AnyGame:
        return GAMES[self.key.removesuffix(LOWEST)]

    @property
    def lowest_wins(self) -> bool:
        return self.key.endswith(LOWEST)

    @property
    def label(self) -> str:
        """The date, and the title if there is one."""
        title = self.title or (_("Tournament") if self.is_tournament else "")
        return DOT.join(filter(None, [short_date(self.date) if self.date or not title else "", title]))

    @property
    def leaders(self) -> list[str]:
        """Those in first place; nobody where all are level."""
        first = [name for name, place in self.ranks.items() if place == 1]
        return first if len(first) < len(self.ranks) else []

    @property
    def winners(self) -> list[str]:
        return self.leaders if self.finished else []

    def renamed(self, names: Mapping[str, str]) -> "SeasonNight":
        def each(figures: dict[str, T]) -> dict[str, T]:
            return {names.get(name, name): one for name, one in figures.items()}

        if stakes := self.stakes:
            stakes = Stakes(stakes.fee, tuple(each(dict.fromkeys(stakes.paid))), each(stakes.prizes))
        return structs.replace(
            self, totals=each(self.totals), ranks=each(self.ranks), hands=each(self.hands), stakes=stakes
        )


def summary(stored: Stored) -> SeasonNight:
    if isinstance(stored, StoredTournament):
        counted = stored.counted()
        return structs.replace(_summary(stored, counted), is_tournament=True, stakes=_stakes(stored, counted))
    score = stored.counted()
    return structs.replace(_summary(stored, score), played=score.state.played)


def _summary(stored: Stored, result: Result) -> SeasonNight:
    head, ranks = stored.head, result.ranks
    return SeasonNight(
        id=stored.id,
        season_id=stored.season_id,
        ranked=stored.ranked,
        key=ranking_key(result.game, result.lowest_wins),
        date=head.date,
        title=head.title,
        totals=result.made,
        ranks={name: ranks[name] for name in result.best_first},
        hands=_hands(result),
        played=0,
        finished=result.finished,
        has_points=any(line.points for line in result.lines),
        from_paper=head.from_paper,
        is_tournament=False,
        details=details(result),
    )


def _stakes(stored: StoredTournament, counted: Standings) -> Stakes | None:
    fee = stored.tournament.settings.fee
    prizes = {line.name: line.prize for line in counted.ranking if line.prize}
    return Stakes(fee, stored.register.paid, prizes) if fee else None


def _hands(result: Result) -> dict[str, Hands]:
    results = defaultdict(list)
    for rows in result.sittings:
        for row in rows:
            if row.entry.is_numbered:
                for name, points in row.points.items():
                    results[name].append(points)
    return {name: Hands(len(own), sum(own), sum(one * one for one in own)) for name, own in results.items()}
