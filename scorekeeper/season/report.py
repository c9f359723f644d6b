"""Everything that is said about a season. Window, paper, workbook and `standings` all read this one report.

A report holds no entries. Its `nights` are summaries (`season.nights.SeasonNight`), which the store keeps under each
night's revision and makes again when that or `COUNTING` has changed. Standings and money need nothing else.

What needs the rows asks `report.scores()` or `ranking.scores()`. They read and count one night at a time, in any
thread and also after the archive was closed; keep only what you need of each.
"""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from scorekeeper.errors import Stale
from scorekeeper.games.night import Result
from scorekeeper.games.wording import Statistics
from scorekeeper.i18n import _
from scorekeeper.records import Player
from scorekeeper.season.ledger import Ledger
from scorekeeper.season.money import SeasonMoney, night_money
from scorekeeper.season.money_settings import MoneySettings
from scorekeeper.season.nights import Reader, SeasonNight
from scorekeeper.season.ranking import Ranking
from scorekeeper.season.record import SeasonExtras
from scorekeeper.season.settings import Settings

# Called with (done, total). It may raise, which cancels the work.
Progress = Callable[[int, int], None]


class SeasonReport:
    """Holds no open store, so it may be handed to another thread.

    `nights` has every night given, oldest first, also those left out of the ranking (see `ranked`).
    `rankings` has one ranking for each game, and one more where the lowest total wins; the most played first.
    `money_by_season` is for all time, where each night is paid as its own season says.
    In a season that is `closed`, the rankings have the nights as they were then; `nights` and money are today's.
    `caveat` is a line that everything made from this report has to carry.
    """

    def __init__(
        self,
        name: str,
        nights: Sequence[SeasonNight],
        players: Iterable[Player],
        settings: Settings,
        read: Reader,
        money_by_season: Mapping[int, MoneySettings] | None = None,
        record: SeasonExtras | None = None,
        closed: datetime.date | None = None,
        caveat: str = "",
    ) -> None:
        self.caveat = caveat
        self.name = name
        self.nights = tuple(nights)
        self.players = tuple(players)
        self.settings = settings
        self.read = read
        self._make_ledger: Callable[[], Ledger] | None = None
        self._money_by_season = money_by_season or {}
        self.record = record = record or SeasonExtras()
        self.closed = closed
        if closed:
            self.rankings = closed_rankings(record, closed, read)
        else:
            guests = [player.name for player in self.players if player.guest]
            self.rankings = _rankings(
                self.nights, lambda some: Ranking(some, settings.rule(some[0].key), read, guests, record.bonuses)
            )

    def scores(self, nights: Sequence[SeasonNight] | None = None) -> Iterator[tuple[SeasonNight, Result]]:
        """Each of `nights`, by default all, with its rows. Stale if a night no longer has the totals reported."""
        nights = self.nights if nights is None else nights
        for night, stored in zip(nights, self.read([night.id for night in nights]), strict=True):
            score = stored.counted() if stored else None
            if score is None or score.made != night.written:
                raise Stale(_("This night was changed elsewhere in the meantime."))
            yield night, score

    def statistics_reading(
        self, read: Callable[[Sequence[SeasonNight]], Iterable[Result]]
    ) -> list[tuple[Ranking, Statistics]]:
        """Each ranking's statistics, for a caller who needs the rows too. `read` gets each of `nights` once."""
        # A closed table's nights may no longer be the season's.
        found = [(one, one.statistics if self.closed else one.statistics_of(read(one.nights))) for one in self.rankings]
        for _result in read([night for night in self.nights if self.closed or not night.ranked]):
            pass
        return found

    @cached_property
    def changed_since_closing(self) -> bool:
        """Whether reopening would count other results than the closed tables do."""

        def results(nights: Iterable[SeasonNight]) -> list[object]:
            counting = (night for night in nights if night.ranked and night.has_points)
            # Only a tournament's places can change while its totals stay.
            return [(night.key, night.written, night.is_tournament and night.ranks) for night in counting]

        return self.record.closing is not None and results(self.nights) != results(self.record.closing.nights)

    def ranking(self, key: str | None = None) -> Ranking | None:
        """By `Ranking.key`, or else by the game's key; without a key, the most played. None if there is none."""
        exact = [one for one in self.rankings if one.key == key]
        return next(iter(exact or [one for one in self.rankings if key in (None, one.game.key)]), None)

    def with_ledger(self, make: Callable[[], Ledger]) -> "SeasonReport":
        self._make_ledger = make
        return self

    @cached_property
    def ledger(self) -> Ledger | None:
        """None where nothing was charged, booked or carried over."""
        ledger = self._make_ledger() if self._make_ledger else None
        return ledger if ledger and ledger.lines else None

    @property
    def uses_money(self) -> bool:
        return self.settings.money.charges or bool(self.settings.membership) or self.ledger is not None

    @cached_property
    def money(self) -> SeasonMoney | None:
        """None where no night was played for money."""
        paid = []
        for night in self.nights:
            settings = self._money_by_season.get(night.season_id, self.settings.money)
            if money := night_money(night, settings):
                paid.append((night, money))
        return SeasonMoney(paid) if paid else None


def closed_rankings(record: SeasonExtras, closed: datetime.date, read: Reader) -> tuple[Ranking, ...]:
    if (closing := record.closing) is None:
        return ()
    return _rankings(
        closing.nights,
        lambda some: Ranking(some, closing.rules[some[0].key], read, closing.guests, record.bonuses, closed),
    )


def _rankings(nights: Iterable[SeasonNight], rank: Callable[[list[SeasonNight]], Ranking]) -> tuple[Ranking, ...]:
    groups: dict[str, list[SeasonNight]] = defaultdict(list)
    for night in nights:
        if night.ranked:
            groups[night.key].append(night)
    rankings = list(map(rank, groups.values()))
    played: Counter[str] = Counter()
    for one in rankings:
        played[one.game.key] += len(one.nights)
    return tuple(sorted(rankings, key=lambda one: (-played[one.game.key], one.game.key, -len(one.nights), one.key)))
