"""A night as a season needs it: a few figures, without its entries."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from msgspec import Raw, Struct, structs

from scorekeeper import __version__
from scorekeeper.games import GAMES
from scorekeeper.games.game import AnyGame
from scorekeeper.games.night import Result, ranks
from scorekeeper.i18n import _
from scorekeeper.records import Stored, StoredTournament
from scorekeeper.season.details import details
from scorekeeper.text import DOT, short_date
from scorekeeper.tournament.standings import Standings
from scorekeeper.tournament.table_play import is_bye

T = TypeVar("T")
# Reads these nights one at a time; None for one that is gone.
Reader = Callable[[Sequence[int]], Iterator[Stored | None]]

# Summaries kept under another mark are made again. Raise the number when a night would be summarised differently.
COUNTING = f"{__version__}/8"
LOWEST = "-lowest"


def ranking_key(game: AnyGame, lowest_wins: bool) -> str:
    return game.key + LOWEST if lowest_wins else game.key


def ranking_title(key: str) -> str:
    title = GAMES[key.removesuffix(LOWEST)].title
    return _("{game} (lowest wins)").format(game=title) if key.endswith(LOWEST) else title


def round_name(number: int) -> str:
    return _("Round {number}").format(number=number)


def is_one_sided(results: Iterable[int], lowest_wins: bool) -> bool:
    """Whether 0 is at least as good as the best of them, so that whoever stayed at home would be in front."""
    return all(one >= 0 if lowest_wins else one <= 0 for one in results)


class Hands(Struct, frozen=True, array_like=True, gc=False):
    """One player's hands, rounds or scoring plays: how many, the sum of their points, and of their squares."""

    count: int = 0
    points: int = 0
    squares: int = 0


class Stakes(Struct, frozen=True, gc=False):
    """A tournament's Startgeld, who has paid it at the desk, and the prizes that the Kasse pays. In cents."""

    fee: int
    paid: tuple[str, ...]
    prizes: dict[str, int]


class SeasonNight(Struct, frozen=True, kw_only=True, gc=False):
    """`key` names its ranking. `totals` are in seat order, `ranks` best first; a tournament's are not by its totals.

    `hands` lacks those who played none, as on a night from paper. `played` is the number of its last hand or play.
    `details` has each player's `Detail`, left as JSON since only his own page reads it. A closed table keeps none.

    A closed season stores its nights for good. The defaults are what a table closed before that field ranks by.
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
    # Only where the sheet names someone who did not attend, and whom `totals` and `ranks` therefore lack.
    with_absent: dict[str, int] = {}
    # What the rounds that a player missed count in a one-sided tournament.
    missed_rounds: dict[str, int] = {}
    # `with_rematch_days` turns this into `day` and `sat_before`, so that no closed table keeps another night's id.
    rematch_of: int | None = None
    # Its date, or for a rematch its first game's. `sat_before` are those who played the games between.
    day: datetime.date | None = None
    sat_before: tuple[str, ...] = ()
    # The rest is a tournament's. `rounds` has the results of those who sat in each.
    is_evening: bool = False
    rounds: tuple[dict[str, int], ...] = ()
    # The totals of its final ranking, where a missed round makes them differ from `totals`.
    final: dict[str, int] = {}
    excluded: tuple[str, ...] = ()
    # What byes add to a total.
    byes: dict[str, int] = {}
    points_cost: bool = True

    @property
    def is_ordinary(self) -> bool:
        """A night at one table or at several. It costs dues, and members are expected."""
        return self.is_evening or not self.is_tournament

    @property
    def attended(self) -> list[str]:
        """Also the disqualified, who have no result."""
        return [*self.totals, *self.excluded]

    @property
    def played_for(self) -> dict[str, int]:
        """The totals that cost money."""
        if not self.byes:
            return self.written
        return {name: total - self.byes.get(name, 0) for name, total in self.written.items()}

    def by_round(self) -> "list[SeasonNight]":
        """Each round as a night of its own. A night at one table is one round."""
        if not self.rounds:
            return [self]
        return [
            structs.replace(
                self,
                # Short, since it heads a row with a column for each player.
                title=_("R{number}").format(number=number),
                totals=results,
                has_points=bool(results),
                missed_rounds={},
            )
            for number, results in enumerate(self.rounds, 1)
        ]

    @property
    def written(self) -> dict[str, int]:
        """The totals as its sheet has them."""
        return self.with_absent or self.totals

    @property
    def counted(self) -> dict[str, int]:
        """The totals as a ranking counts them."""
        if not self.missed_rounds:
            return self.totals
        return {name: total + self.missed_rounds.get(name, 0) for name, total in self.totals.items()}

    @property
    def game(self) -> AnyGame:
        return GAMES[self.key.removesuffix(LOWEST)]

    @property
    def lowest_wins(self) -> bool:
        return self.key.endswith(LOWEST)

    @property
    def label(self) -> str:
        """The date, and the title if there is one."""
        title = self.title or (_("Club evening") if self.is_evening else _("Tournament") if self.is_tournament else "")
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
            self,
            totals=each(self.totals),
            ranks=each(self.ranks),
            hands=each(self.hands),
            stakes=stakes,
            with_absent=each(self.with_absent),
            missed_rounds=each(self.missed_rounds),
            sat_before=tuple(names.get(name, name) for name in self.sat_before),
            rounds=tuple(map(each, self.rounds)),
            final=each(self.final),
            excluded=tuple(names.get(name, name) for name in self.excluded),
            byes=each(self.byes),
        )


def summary(stored: Stored) -> SeasonNight:
    if isinstance(stored, StoredTournament):
        return _tournament_summary(stored, stored.counted())
    score = stored.counted()
    return structs.replace(
        _summary(stored, score, score.absent), played=score.state.played, rematch_of=stored.rematch_of
    )


def _tournament_summary(stored: StoredTournament, counted: Standings) -> SeasonNight:
    tables = [table for tables in counted.scores for table in tables]
    attended = set[str]().union(*(table.totals.keys() - table.absent for table in tables))
    night = _summary(stored, counted, counted.made.keys() - (attended & counted.ranks.keys()))
    missed = {
        one.name: one.total - one.made for one in counted.ranking if one.name in attended and one.total != one.made
    }
    settings = stored.tournament.settings
    rounds = []
    for line, own in zip(counted.lines, counted.scores, strict=True):
        absent = set[str]().union(*(table.absent for table in own))
        rounds.append({name: one for name, one in line.points.items() if name in night.totals and name not in absent})
    byes = Counter[str]()
    for table in tables:
        if is_bye(table.night):
            byes.update(table.totals)
    # A table that never played counts for no ranking, but a tournament charges everyone whom it seated.
    idle = {name: 0 for table in tables for name in table.totals if name not in night.written}
    return structs.replace(
        night,
        with_absent=night.written | idle if idle and not settings.evening else night.with_absent,
        is_tournament=True,
        is_evening=settings.evening,
        rounds=tuple(rounds),
        final={name: night.totals[name] + points for name, points in missed.items()},
        excluded=tuple(one.name for one in counted.excluded if one.name in attended),
        byes={name: points for name, points in byes.items() if points},
        points_cost=settings.evening or (not settings.fee and (stored.ranked or stored.charged)),
        stakes=_stakes(stored, counted),
        missed_rounds=missed if is_one_sided(night.totals.values(), night.lowest_wins) else {},
    )


def _summary(stored: Stored, result: Result, absent: Collection[str]) -> SeasonNight:
    head, made, places = stored.head, result.made, result.ranks
    places = {name: places[name] for name in result.best_first if name not in absent}
    return SeasonNight(
        id=stored.id,
        season_id=stored.season_id,
        ranked=stored.ranked,
        key=ranking_key(result.game, result.lowest_wins),
        date=head.date,
        title=head.title,
        totals={name: total for name, total in made.items() if name not in absent},
        ranks=ranks(places, lowest_wins=True) if absent else places,
        hands={name: own for name, own in _hands(result).items() if name not in absent},
        played=0,
        finished=result.finished,
        has_points=any(line.points for line in result.lines),
        from_paper=head.from_paper,
        is_tournament=False,
        details=details(result),
        with_absent=made if absent else {},
        day=head.date,
    )


def _stakes(stored: StoredTournament, counted: Standings) -> Stakes | None:
    fee = stored.tournament.settings.fee
    prizes = (counted.as_before_upgrade() if stored.register.old_prizes else counted).from_kasse
    return Stakes(fee, stored.register.paid, prizes) if fee or prizes else None


def _hands(result: Result) -> dict[str, Hands]:
    results = defaultdict(list)
    for rows in result.sittings:
        for row in rows:
            if row.entry.is_numbered:
                for name, points in row.points.items():
                    results[name].append(points)
    return {name: Hands(len(own), sum(own), sum(one * one for one in own)) for name, own in results.items()}
