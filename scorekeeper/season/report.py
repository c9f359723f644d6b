"""Everything that is said about a season. Window, paper, workbook and `standings` all read this one report."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property

from scorekeeper.games.night import Score
from scorekeeper.records import Player, StoredNight
from scorekeeper.season.money import SeasonMoney, night_money
from scorekeeper.season.nights import SeasonNight
from scorekeeper.season.ranking import Ranking, ranking_key
from scorekeeper.season.settings import MoneySettings, Settings

# Called with (done, total). It may raise, which cancels the work.
Progress = Callable[[int, int], None]


class SeasonReport:
    """Holds no reference to the store, so it may be handed to another thread.

    `nights` has every night given, oldest first, also those left out of the ranking (see `stored.ranked`).
    `rankings` has one ranking for each game, and one more where the lowest total wins; the most played first.
    `money_by_season` is for all time, where each night is paid as its own season says.
    `scores` are those already known, by night id.
    """

    def __init__(
        self,
        name: str,
        nights: Sequence[StoredNight],
        players: Iterable[Player],
        settings: Settings,
        progress: Progress | None = None,
        money_by_season: Mapping[int, MoneySettings] | None = None,
        scores: Mapping[int, Score] | None = None,
    ) -> None:
        self.name = name
        self.players = tuple(players)
        self.settings = settings
        self._money_by_season = money_by_season or {}
        scored, known = [], scores or {}
        for done, stored in enumerate(nights, 1):
            scored.append(SeasonNight(stored, known.get(stored.id) or stored.counted()))
            if progress:
                progress(done, len(nights))
        self.nights = tuple(scored)
        self.rankings = self._rankings()

    def _rankings(self) -> tuple[Ranking, ...]:
        counted = [night for night in self.nights if night.stored.ranked]
        groups: dict[str, list[SeasonNight]] = defaultdict(list)
        for night in counted:
            groups[ranking_key(night.score.game, night.stored.night.rules)].append(night)
        guests = [player.name for player in self.players if player.guest]
        played = Counter(night.stored.night.game for night in counted)
        rankings = [Ranking(nights, self.settings, guests) for nights in groups.values()]
        return tuple(sorted(rankings, key=lambda one: (-played[one.game.key], one.game.key, -len(one.nights), one.key)))

    def ranking(self, key: str | None = None) -> Ranking | None:
        """By `Ranking.key`, or else by the game's key; without a key, the most played. None if there is none."""
        exact = [one for one in self.rankings if one.key == key]
        return next(iter(exact or [one for one in self.rankings if key in (None, one.game.key)]), None)

    @cached_property
    def money(self) -> SeasonMoney | None:
        """None where no night was played for money."""
        paid = []
        for night in self.nights:
            settings = self._money_by_season.get(night.stored.season_id, self.settings.money)
            if money := night_money(night.score, settings):
                paid.append((night, money))
        return SeasonMoney(paid) if paid else None
