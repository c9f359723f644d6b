"""From the store to a season's report and settings. A `season_id` of None is all time."""

from msgspec import Struct

from scorekeeper.app.archive import Archive
from scorekeeper.games.night import Score
from scorekeeper.i18n import _
from scorekeeper.records import Player, StoredNight
from scorekeeper.season.money import NightMoney, night_money
from scorekeeper.season.report import Progress, SeasonReport
from scorekeeper.season.settings import MoneySettings, Settings

_ALL_TIME = "all_time_settings"


class PreparedReport(Struct, frozen=True):
    """All that a report needs from the store. Calling it scores the nights, in any thread."""

    name: str
    nights: list[StoredNight]
    players: list[Player]
    settings: Settings
    money: dict[int, MoneySettings]
    scores: dict[int, Score]

    @property
    def entries(self) -> int:
        """How many are still to be scored."""
        return sum(len(stored.night.entries) for stored in self.nights if stored.id not in self.scores)

    def __call__(self, progress: Progress | None = None) -> SeasonReport:
        return SeasonReport(self.name, self.nights, self.players, self.settings, progress, self.money, self.scores)


def load_report(archive: Archive, season_id: int | None, progress: Progress | None = None) -> SeasonReport:
    """`progress(done, total)` is called after each night, and may raise to cancel."""
    return prepare_report(archive, season_id)(progress)


def load_named_report(archive: Archive, name: str | None) -> SeasonReport:
    """Without a name, the season of the latest night."""
    season = archive.store.seasons.named(name)
    return load_report(archive, season.id if season else None)


def prepare_report(archive: Archive, season_id: int | None, earlier: SeasonReport | None = None) -> PreparedReport:
    """Read now, which is quick, and score later. Nights that are as in an `earlier` report keep their score."""
    store = archive.store
    with store.database.reading():
        name = _("All time") if season_id is None else store.seasons.get(season_id).name
        settings = load_settings(archive, season_id)
        money = {season.id: Settings.read(season.settings).money for season in store.seasons.all()}
        nights, players = store.nights.of_season(season_id), store.players.all()
    old = {night.stored.id: night.score for night in earlier.nights} if earlier else {}
    scores = {one.id: old[one.id] for one in nights if one.id in old and old[one.id].night == one.night}
    return PreparedReport(name, nights, players, settings, money, scores)


def load_settings(archive: Archive, season_id: int | None) -> Settings:
    if season_id is None:
        return Settings.read(archive.preference(_ALL_TIME))
    return Settings.read(archive.season(season_id).settings)


def save_settings(archive: Archive, season_id: int | None, settings: Settings, name: str | None = None) -> None:
    """`name` renames a season. All time has neither a name nor money of its own."""
    with archive.changing() as store:
        if season_id is None:
            store.preferences.set(_ALL_TIME, settings.as_data())
        else:
            store.seasons.update(
                season_id, store.seasons.get(season_id).name if name is None else name, settings.as_data()
            )


def load_night_money(archive: Archive, stored: StoredNight, score: Score) -> NightMoney | None:
    """What one night costs under its season's settings; None where money is off."""
    return night_money(score, load_settings(archive, stored.season_id).money)


def money_sentences(archive: Archive, stored: StoredNight, score: Score) -> list[str]:
    """Who pays what for one night; empty where money is off."""
    money = load_night_money(archive, stored, score)
    return money.sentences() if money else []
