"""From the store to the players' pages, which look at all time and at each season."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from scorekeeper.app.archive import Archive
from scorekeeper.app.reports import PreparedReport
from scorekeeper.records import Season
from scorekeeper.season.bookings import Book
from scorekeeper.season.ledger import ledger_of
from scorekeeper.season.nights import SeasonNight
from scorekeeper.season.player.profile import Profile, counts
from scorekeeper.season.record import SeasonExtras
from scorekeeper.season.report import Progress, SeasonReport
from scorekeeper.season.settings import Settings


class Careers:
    """`reports` go by season id, the latest first, and end with None for all time."""

    def __init__(
        self, whole: SeasonReport, seasons: Sequence[tuple[Season, SeasonExtras]], books: Sequence[Book]
    ) -> None:
        nights: dict[int, list[SeasonNight]] = defaultdict(list)
        for night in whole.nights:
            nights[night.season_id].append(night)

        def report(season: Season, record: SeasonExtras) -> SeasonReport:
            known = season.name, nights[season.id], whole.players, Settings.read(season.settings), whole.read
            made = SeasonReport(*known, record=record, closed=season.closed, caveat=whole.caveat)
            return made.with_ledger(
                lambda: ledger_of(books, season.id, whole.nights, whole.players, datetime.date.today())
            )

        self.players = whole.players
        self.names = {season.id: season.name for season, _record in seasons}
        self.reports: dict[int | None, SeasonReport] = {season.id: report(season, one) for season, one in seasons}
        self.reports[None] = whole

    def keys(self, name: str, season_id: int | None) -> list[str]:
        """The tables that he has nights in, the most played first."""
        nights = self.reports[season_id].nights
        played = Counter(night.key for night in nights if name in night.totals and counts(night))
        return [key for key, _count in played.most_common()]

    def profile(self, name: str, season_id: int | None, key: str) -> Profile:
        return Profile(name, self.reports[season_id], key)

    def seasons(self, name: str, key: str) -> list[Profile]:
        """Those in which he played that game, the latest first."""
        return [one for season_id in self.names if (one := self.profile(name, season_id, key)).nights]


def prepare_careers(archive: Archive) -> tuple[PreparedReport, Callable[[Progress | None], Careers]]:
    """The call may run in any thread. The report is for `uncounted` and `keep`."""
    store = archive.store
    with store.database.reading():
        prepared, books = PreparedReport(archive, None), store.kasse.books()
        seasons = [(season, store.seasons.record(season.id)) for season in store.seasons.all()]
    return prepared, lambda progress: Careers(prepared(progress), seasons, books)
